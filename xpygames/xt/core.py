"""Core: a widget's window, place in the tree, geometry and translations."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from Xlib import X

from xpygames.messages import excerpt, warn
from xpygames.xt.actions import ActionError, actions_of, global_owner, invoke
from xpygames.xt.color import Color
from xpygames.xt.connection import Window
from xpygames.xt.converters import (
    BOOLEAN,
    BORDER_PIXMAP,
    DIMENSION,
    PIXEL,
    PIXMAP,
    POSITION,
    TRANSLATIONS,
    NoPixmap,
)
from xpygames.xt.database import Scope
from xpygames.xt.events import INPUT_EVENTS, Event
from xpygames.xt.resources import Configurable, Resource
from xpygames.xt.translationparser import parse_translations
from xpygames.xt.translations import REPLACE, Call, Table
from xpygames.xt.translator import Translator

if TYPE_CHECKING:
    from xpygames.xt.application import Application
    from xpygames.xt.pixmaps import Pixmap
    from xpygames.xt.shell import Shell

Size = tuple[int, int]

LARGEST_SIZE = 0x7FFF


def clamp(value: int, low: int = -LARGEST_SIZE, high: int = LARGEST_SIZE) -> int:
    return max(low, min(value, high))


class Core(Configurable):
    """The base of all widgets."""

    class_name: ClassVar[str] = "Core"
    default_translations: ClassVar[str] = ""
    child_constraints: ClassVar[type[Constraints] | None] = None
    """The resources that this widget gives each of its children."""
    draws: ClassVar[bool] = False
    """Whether draw() paints anything over the background."""
    is_managed = True
    """If not, its Form gives it no room, it is not mapped, and its accelerators rest."""
    keeps_keys = False
    """Whether keys that it has no use for stop here, rather than going on to its parent."""

    x = Resource("x", "Position", POSITION, 0)
    y = Resource("y", "Position", POSITION, 0)
    width = Resource("width", "Width", DIMENSION, 0)
    height = Resource("height", "Height", DIMENSION, 0)
    border_width = Resource("borderWidth", "BorderWidth", DIMENSION, 1)
    background = Resource("background", "Background", PIXEL, "XtDefaultBackground")
    border_color = Resource("borderColor", "BorderColor", PIXEL, "XtDefaultForeground")
    background_pixmap = Resource("backgroundPixmap", "Pixmap", PIXMAP, None)
    border_pixmap = Resource("borderPixmap", "Pixmap", BORDER_PIXMAP, None)
    sensitive = Resource("sensitive", "Sensitive", BOOLEAN, True)
    ancestor_sensitive = Resource("ancestorSensitive", "Sensitive", BOOLEAN, True)
    mapped_when_managed = Resource("mappedWhenManaged", "MappedWhenManaged", BOOLEAN, True)
    base_translations = Resource("baseTranslations", "BaseTranslations", TRANSLATIONS, None)
    translations = Resource("translations", "Translations", TRANSLATIONS, None)
    accelerators = Resource("accelerators", "Accelerators", TRANSLATIONS, None)

    def __init__(self, parent: Core, name: str) -> None:
        self._create(parent.app, parent, name, parent.scope.child(name, self.class_name))
        parent.adopt(self)

    def _create(self, app: Application, parent: Core | None, name: str, scope: Scope) -> None:
        Configurable.__init__(self, app, scope)
        self.parent = parent
        self.name = name
        self.window_id = 0
        self._children: list[Core] = []
        self.popups: list[Core] = []
        self.wanted_size: Size = (self.width, self.height)
        kind = parent.child_constraints if parent else None
        self.constraints = kind(self) if kind else None
        self._compose_translations()
        if self.background_pixmap and self.declines_pixmap():
            self.background_pixmap = None
        self.initialize()
        app.colormap.reserve(*self.colors_in_use())

    def initialize(self) -> None:
        """Subclasses set up their own state here, once the resources are in."""

    def complete(self) -> None:
        """Set up what needs other widgets: after the first paint, once all of them exist."""
        if self.accelerators:
            self._install_accelerators()
        for table in filter(None, (self.table, self.accelerators)):
            for call in (call for line in table.productions for call in line.calls):
                if prepare := getattr(global_owner(call.action), "prepare", None):
                    prepare(self, *call.parameters)
        for child in (*self.distinct_children, *self.popups):
            child.complete()

    def copy(self, name: str) -> Self:
        """A sibling with the same resources, made without looking them up again."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), name=name, _translator=None)
        return twin

    def adopt(self, child: Core) -> None:
        self._children.append(child)

    @property
    def children(self) -> Sequence[Core]:
        return self._children

    @property
    def distinct_children(self) -> Sequence[Core]:
        """The children, with one standing for many that have the same resources."""
        return self.children

    @property
    def described_name(self) -> str:
        """What to call it among its parent's distinct_children."""
        return self.name

    @property
    def lineage(self) -> list[Core]:
        """This widget, its parent, and so on."""
        return [self, *self.parent.lineage] if self.parent else [self]

    @property
    def shell(self) -> Shell:
        """The nearest shell: this widget, or one above it."""
        assert self.parent is not None
        return self.parent.shell

    @property
    def is_shown(self) -> bool:
        is_mapped = bool(self.window_id) and self.mapped_when_managed and self.is_managed
        return is_mapped and (self.parent is None or self.parent.is_shown)

    @property
    def window(self) -> Window:
        return self.app.connection.window(self.window_id)

    def root_position(self) -> tuple[int, int]:
        """Where the window's inside begins on the screen. This waits for the server."""
        found = self.app.connection.root.translate_coords(self.window_id, 0, 0)
        return found.x, found.y

    @property
    def is_sensitive(self) -> bool:
        is_allowed = self.sensitive and self.ancestor_sensitive
        return is_allowed and (self.parent is None or self.parent.is_sensitive)

    # Geometry: a child says what it wants, and its parent configures it.

    def preferred_size(self) -> Size:
        return self.wanted_size

    def minimum_size(self) -> Size:
        return self.preferred_size()

    def request_size(self, size: Size) -> None:
        if not self.window_id:
            self.wanted_size = size
        elif self.parent and size != self.wanted_size and self.parent.allows_resize(self):
            self.wanted_size = size
            self.parent.child_changed()

    def allows_resize(self, child: Core) -> bool:
        return True

    def child_changed(self) -> None:
        """A child wants another size or place."""
        if self.parent and self.window_id:
            self.parent.child_changed()

    def configure(self, x: int, y: int, width: int, height: int) -> None:
        box = (clamp(x), clamp(y), clamp(width, 1), clamp(height, 1))
        if box != (self.x, self.y, self.width, self.height):
            self.x, self.y, self.width, self.height = box
            if self.window_id:
                self.window.configure(x=self.x, y=self.y, width=self.width, height=self.height)
        self.lay_out()

    def lay_out(self) -> None:
        """Fit the content to the present size."""

    # The window

    def ground(self) -> Color:
        """The colour behind everything that the widget draws.

        Under a pixmap that is dark where the background is light, or the reverse, it is the
        pixmap's, so that an ink that suits it can be read.
        """
        seen = self.background
        if self.background_pixmap is NoPixmap.PARENT_RELATIVE and self.shell is not self:
            seen = self.parent.ground() if self.parent else seen
        elif pixmap := self.backdrop():
            seen = pixmap.average
        is_alike = seen is self.background or seen.opposite == self.background.opposite
        return self.background if is_alike else seen

    def backdrop(self) -> Pixmap | None:
        """The picture behind everything that the widget draws: its own, or its parent's."""
        pixmap = self.background_pixmap
        if pixmap is NoPixmap.PARENT_RELATIVE and self.parent and self.shell is not self:
            return self.parent.backdrop()
        return None if not pixmap or isinstance(pixmap, NoPixmap) else pixmap.over(self.background)

    def paint_ground(self, drawable: int, width: int, height: int) -> None:
        """Give a buffer for this window the background that the window has."""
        owner, x, y = self, 0, 0
        while owner.background_pixmap is NoPixmap.PARENT_RELATIVE and owner.parent:
            x, y = x - owner.x - owner.border_width, y - owner.y - owner.border_width
            owner = owner.parent
        if pixmap := self.backdrop():
            pixmap.fill(drawable, (0, 0, width, height), (x, y))
        else:
            self.app.canvas.fill(drawable, owner.ground(), [(0, 0, width, height)])

    def declines_pixmap(self) -> bool:
        """Whether to drop the backgroundPixmap that a line gives."""
        return self.yields_to_theme("background_pixmap")

    def yields_to_theme(self, attribute: str) -> bool:
        """Whether an ornament comes from our app-defaults, while the colours are the user's."""
        if attribute in self.chosen or attribute not in self.given:
            return False
        # A Form has no foreground, but must suit the labels that lie on it.
        ink = self.scope.lookup("foreground", "Foreground")
        has_ink = ink is not None and not ink.is_default
        return has_ink or self.app.reverse_video or not self.chosen.isdisjoint(_THEME)

    def has_stray_pixmap(self, *names: str) -> bool:
        """Whether the line for backgroundPixmap names neither the program nor any of `names`."""
        entry = self.scope.lookup("backgroundPixmap", "Pixmap")
        ours = {self.app.name, self.app.class_name, *names}
        return entry is not None and ours.isdisjoint(part for _, part in entry.specifier)

    def border_tile(self) -> Pixmap | NoPixmap | None:
        """What the border shows in place of its colour."""
        return self.border_pixmap

    def border_attributes(self, color: Color) -> dict[str, Any]:
        tile = self.border_tile()
        if tile is None:
            return {"border_pixel": self.app.colormap.pixel(color)}
        pixmap = X.CopyFromParent if isinstance(tile, NoPixmap) else tile.over(color).id
        return {"border_pixmap": pixmap}

    def _background_attributes(self) -> dict[str, Any]:
        pixmap = self.background_pixmap
        if pixmap is NoPixmap.PARENT_RELATIVE:
            return {"background_pixmap": X.ParentRelative}
        # A window with X's background None is never cleared, and each text would cover the last.
        if pixmap is None or pixmap is NoPixmap.NONE:
            return {"background_pixel": self.app.colormap.pixel(self.ground())}
        return {"background_pixmap": pixmap.over(self.background).id}

    def colors_in_use(self) -> list[Color]:
        return [self.ground(), self.border_color]

    def event_mask(self) -> int:
        return self.table.event_mask | (X.ExposureMask if self.has_content() else 0)

    def window_attributes(self) -> dict[str, Any]:
        return {
            **self._background_attributes(),
            **self.border_attributes(self.border_color),
            "event_mask": self.event_mask(),
        }

    def realize(self, inside: Window) -> None:
        """Create the window. Children are mapped first: the other way is quadratic."""
        box = (self.x, self.y, clamp(self.width, 1), clamp(self.height, 1), self.border_width)
        self.window_id = inside.create_window(*box, X.CopyFromParent, **self.window_attributes()).id
        self.app.windows[self.window_id] = self
        self.check_actions()
        self.realize_children()

    def realize_children(self) -> None:
        # As in Xt, the first child ends up on top.
        for child in reversed(self.children):
            child.realize(self.window)
            child.update_mapping()

    def update_mapping(self) -> None:
        if self.mapped_when_managed and self.is_managed:
            self.window.map()
        else:
            self.window.unmap()

    def draw(self) -> None:
        """Paint the whole content over the background."""

    def has_content(self) -> bool:
        """Whether draw() paints anything just now."""
        return self.draws

    def exposed(self) -> None:
        self.draw()

    def redraw(self) -> None:
        if self.window_id and self.has_content():
            self.window.clear_area()
            self.draw()

    def focus_lost(self) -> None:
        """Its shell now sends the keys to another widget."""
        self.redraw()

    def values_changed(self, attributes: set[str]) -> None:
        if attributes & {"translations", "base_translations"}:
            # As with XtSetValues, a table is merged into the one in force.
            self._use_table(self.table.merge(getattr(self, max(attributes & _TABLES))))
        if attributes & _THEME and self.yields_to_theme("background_pixmap"):
            self.background_pixmap = None
        if "accelerators" in attributes:
            self._install_accelerators()
        if attributes & {"width", "height"}:
            self._request_new_size(attributes)
        if not self.window_id:
            return
        if attributes - _CONTENT:
            self.window.change_attributes(**self.window_attributes())
            self.window.clear_area()
        if "border_width" in attributes:
            self.window.configure(border_width=self.border_width)
            self.child_changed()
        if "mapped_when_managed" in attributes:
            self.update_mapping()
        for child in self.children if attributes & {"sensitive", "ancestor_sensitive"} else ():
            child.values_changed({"sensitive"})
        if attributes & {"background", "background_pixmap"}:
            for child in self._children:
                if getattr(child, "background_pixmap", None) is NoPixmap.PARENT_RELATIVE:
                    child.values_changed({"background_pixmap"})
        self.redraw()

    def _request_new_size(self, attributes: set[str]) -> None:
        width, height = self.wanted_size
        size = (
            self.width if "width" in attributes else width,
            self.height if "height" in attributes else height,
        )
        self.width = self.height = 0  # unknown, until the parent has had its say
        self.request_size(size)
        self.child_changed()

    # For -explain

    def why_ignored(self, attribute: str) -> str:
        container = self.parent if self.parent and self not in self.parent.popups else None
        if container and (reason := container.why_ignored_in(self, attribute)):
            return reason
        if attribute in ("border_color", "border_pixmap") and not self.border_width:
            return "its borderWidth is 0"
        is_declined = attribute == "background_pixmap" and attribute in self.chosen
        if is_declined and self.background_pixmap is None and self.declines_pixmap():
            return "it must stay readable, so only a line that names it or the program counts"
        over = self.translations if attribute == "base_translations" else None
        if over and over.directive == REPLACE:
            return "its translations replace them: start those with #override"
        return super().why_ignored(attribute)

    def why_ignored_in(self, child: Core, attribute: str) -> str:
        """Why this widget pays no heed to a resource or constraint of its child, or nothing."""
        return ""

    def why_no_child(self, name: str) -> str:
        """Why there is no child of this name, if it is one that this widget gives its children."""
        return ""

    # Events

    def _compose_translations(self) -> None:
        table = parse_translations(self.default_translations)
        self._use_table(table.merge(self.base_translations).merge(self.translations))

    def _use_table(self, table: Table) -> None:
        self.table = table
        self._translator: Translator | None = None
        if self.window_id:
            self.check_actions()

    def _install_accelerators(self) -> None:
        from xpygames.xt.accelerators import install  # few runs need it

        install(self)

    def has_action(self, name: str) -> bool:
        return self._owner_of(name) is not None

    def missing_actions(self, table: Table) -> list[str]:
        names = (call.action for line in table.productions for call in line.calls)
        return [name for name in dict.fromkeys(names) if not self.has_action(name)]

    def check_actions(self, table: Table | None = None) -> None:
        missing = self.missing_actions(table or self.table)
        if missing and not self.app.is_explaining:
            warn(f"Actions not found: {excerpt(', '.join(missing))}")

    def _owner_of(self, action: str) -> object | None:
        owners = (*self.lineage, self.app.program)
        found = next((owner for owner in owners if action in actions_of(owner)), None)
        return found or global_owner(action)

    def handle_event(self, event: Event) -> bool:
        """Say whether the translations had a use for the event."""
        if event.type in INPUT_EVENTS and not self.is_sensitive:
            return False
        if event.type == X.Expose and not event.count:
            self.exposed()
        if self._translator is None:
            self._translator = Translator(self.app, self.table)
        calls = self._translator.translate(event)
        for call in calls or ():
            self.call_action(call, event)
        return calls is not None

    def call_action(self, call: Call, event: Event) -> None:
        owner = self._owner_of(call.action)
        if owner is not None:
            leading = (event,) if isinstance(owner, Core) else (self, event)
            try:
                invoke(owner, call.action, leading, call.parameters)
            except ActionError as problem:
                warn(f"{call.action}({excerpt(', '.join(call.parameters))}): {problem}")


_THEME = {"background", "foreground"}
_TABLES = {"translations", "base_translations"}
# What changes during play, and leaves the window's attributes as they are.
_CONTENT = {"label", "string", "insert_position"}


class Constraints(Configurable):
    """Resources that a child has for its parent's sake."""

    def __init__(self, child: Core) -> None:
        super().__init__(child.app, child.scope)
        self._child = child

    def why_ignored(self, attribute: str) -> str:
        assert self._child.parent
        return self._child.parent.why_ignored_in(self._child, attribute)

    def values_changed(self, attributes: set[str]) -> None:
        self._child.child_changed()
