"""Core, the base of all widgets: a place in the tree, a geometry, a window and translations.

A widget is made in this order: its resources are read, `initialize` sets up its state, its parent
sizes it with `configure`, `realize` creates its window, and after the first paint comes `complete`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from Xlib import X

from xpygames.messages import excerpt, warn
from xpygames.xt import actions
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
from xpygames.xt.events import INPUT_EVENTS, Event
from xpygames.xt.input.layering import layer
from xpygames.xt.input.translationparser import parse_translations
from xpygames.xt.input.translations import REPLACE, Call, Table
from xpygames.xt.input.translator import Translator
from xpygames.xt.resources import Configurable, Resource
from xpygames.xt.server import packed
from xpygames.xt.xrm.database import Scope

if TYPE_CHECKING:
    from xpygames.xt.application import Application
    from xpygames.xt.drawing.pixmaps import Pixmap
    from xpygames.xt.shell import Shell

Size = tuple[int, int]

LARGEST_SIZE = 0x7FFF
"""Of a window's side or place: the protocol gives them 16 bits and a sign."""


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
    content_attributes: ClassVar[frozenset[str]] = frozenset()
    """Attributes that only change what draw() paints, so that setting one just redraws."""
    theme_attributes: ClassVar[frozenset[str]] = frozenset({"background"})
    """Its main colours. Once the user sets one, pixmaps from our app-defaults are left out."""
    is_managed = True
    """If false, its parent gives it no room, it is not mapped, and its accelerators do nothing."""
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
    added_translations = Resource("addedTranslations", "AddedTranslations", TRANSLATIONS, None)
    translations = Resource("translations", "Translations", TRANSLATIONS, None)
    accelerators = Resource("accelerators", "Accelerators", TRANSLATIONS, None)

    def __init__(self, parent: Core, name: str) -> None:
        self._create_below(parent, name)
        parent.adopt(self)

    def _create_below(self, parent: Core, name: str) -> None:
        """Set the widget up without listing it among the parent's children, as for a popup."""
        self._create(parent.app, parent, name, parent.scope.child(name, self.class_name))

    def _create(self, app: Application, parent: Core | None, name: str, scope: Scope) -> None:
        Configurable.__init__(self, app, scope)
        self.parent = parent
        self.name = name
        self.window_id = 0
        """Zero until it is realized."""
        self._children: list[Core] = []
        self.popups: list[Core] = []
        """Menus, dialogs and tips that belong to it, but whose windows lie on the root."""
        self.wanted_size: Size = (self.width, self.height)
        """What it asks its parent for. `width` and `height` are what it got."""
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
            self.shell.install_accelerators(self)
        for table in filter(None, (self.table, self.accelerators)):
            for call in table.calls:
                if prepare := getattr(actions.global_owner(call.action), "prepare", None):
                    prepare(self, *call.parameters)
        for child in (*self.distinct_children, *self.popups):
            child.complete()

    def copy(self, name: str) -> Self:
        """Make a sibling with the same resources, without looking them up again."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), name=name, _translator=None)
        return twin

    @property
    def resource_holders(self) -> list[Configurable]:
        """The widget, and its constraints if it has any: a line that names it reaches both."""
        return [self, self.constraints] if self.constraints else [self]

    # The tree

    def adopt(self, child: Core) -> None:
        self._children.append(child)

    @property
    def children(self) -> Sequence[Core]:
        return self._children

    @property
    def distinct_children(self) -> Sequence[Core]:
        """The children, but only one of those that are copies of each other, as cells are."""
        return self.children

    @property
    def described_name(self) -> str:
        """What -explain calls it: its name, or a phrase if it stands for its copies too."""
        return self.name

    @property
    def lineage(self) -> list[Core]:
        """This widget, its parent, and so on up to the root of the tree."""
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
        """Ask the parent for this size. Once the window exists, the parent may refuse."""
        if not self.window_id:
            self.wanted_size = size
        elif self.parent and size != self.wanted_size and self.parent.allows_resize(self):
            self.wanted_size = size
            self.parent.child_changed()

    def allows_resize(self, child: Core) -> bool:
        return True

    def child_changed(self) -> None:
        """React to a child's wanting another size or place."""
        if self.parent and self.window_id:
            self.parent.child_changed()

    def configure(self, x: int, y: int, width: int, height: int) -> None:
        """Take the place and size that the parent gives."""
        box = (clamp(x), clamp(y), clamp(width, 1), clamp(height, 1))
        if box != (self.x, self.y, self.width, self.height):
            self.x, self.y, self.width, self.height = box
            if self.window_id:
                self.window.configure(x=self.x, y=self.y, width=self.width, height=self.height)
        self.lay_out()

    def lay_out(self) -> None:
        """Fit the content to the present size."""

    # Background and border

    def shows_parent(self) -> bool:
        """Whether its backgroundPixmap is ParentRelative, so that the parent's shows through."""
        return self.background_pixmap is NoPixmap.PARENT_RELATIVE

    def visible_pixmap(self) -> Pixmap | None:
        """The picture behind everything that the widget draws: its own, or its parent's."""
        if self.shows_parent() and self.parent and self.shell is not self:
            return self.parent.visible_pixmap()
        pixmap = self.background_pixmap
        return None if not pixmap or isinstance(pixmap, NoPixmap) else pixmap.over(self.background)

    def ground(self) -> Color:
        """The colour against which the widget's text must be readable.

        That is its background, unless a dark pixmap covers a light background, or the reverse.
        Then it is the pixmap's average.
        """
        own = seen = self.background
        if self.shows_parent() and self.shell is not self:
            seen = self.parent.ground() if self.parent else own
        elif pixmap := self.visible_pixmap():
            seen = pixmap.average
        return own if seen is own or seen.opposite == own.opposite else seen

    def _background_attributes(self) -> dict[str, Any]:
        """The window attribute with which the server paints the background."""
        pixmap = self.background_pixmap
        if pixmap is NoPixmap.PARENT_RELATIVE:
            return {"background_pixmap": X.ParentRelative}
        # A window with X's background None is never cleared, and each text would cover the last.
        if pixmap is None or pixmap is NoPixmap.NONE:
            return {"background_pixel": self.app.colormap.pixel(self.ground())}
        return {"background_pixmap": pixmap.over(self.background).id}

    def yields_to_user_colors(self, attribute: str) -> bool:
        """Whether to leave out a pixmap or display list that our app-defaults give the widget.

        The packaged ones are drawn for the default colours, and would clash with the user's.
        """
        if attribute in self.chosen or attribute not in self.given:
            return False
        # Ask the database: a Form has no foreground, but must suit the labels that lie on it.
        line = self.scope.lookup("foreground", "Foreground")
        has_users_foreground = line is not None and not line.is_default
        has_users_colors = has_users_foreground or bool(self.chosen & self.theme_attributes)
        return has_users_colors or self.app.reverse_video

    def declines_pixmap(self) -> bool:
        """Whether to drop the backgroundPixmap that a line gives."""
        return self.yields_to_user_colors("background_pixmap")

    def border_tile(self) -> Pixmap | NoPixmap | None:
        """What the border shows in place of its colour."""
        return self.border_pixmap

    def border_attributes(self, color: Color) -> dict[str, Any]:
        """The window attribute for the border: its tile, or else this colour."""
        tile = self.border_tile()
        if tile is None:
            return {"border_pixel": self.app.colormap.pixel(color)}
        pixmap = X.CopyFromParent if isinstance(tile, NoPixmap) else tile.over(color).id
        return {"border_pixmap": pixmap}

    def colors_in_use(self) -> list[Color]:
        """On a screen with a palette these are allocated early, so that drawing need not wait."""
        return [self.ground(), self.border_color]

    # The window

    def event_mask(self) -> int:
        return self.table.event_mask | (X.ExposureMask if self.has_content() else 0)

    def window_attributes(self) -> dict[str, Any]:
        return {
            **self._background_attributes(),
            **self.border_attributes(self.border_color),
            "event_mask": self.event_mask(),
        }

    def realize(self, inside: Window) -> None:
        """Create the window, unmapped, with its children's windows mapped inside it.

        To map children in a window that is mapped already takes the server quadratic time.
        """
        connection, attributes = self.app.connection, self.window_attributes()
        box = (self.x, self.y, clamp(self.width, 1), clamp(self.height, 1))
        self.window_id = connection.allocate_resource_id()
        connection.send_packed(
            packed.create_window(self.window_id, inside.id, box, self.border_width, attributes)
        )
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
            self.app.connection.send_packed(packed.map_window(self.window_id))
        else:
            self.window.unmap()

    def draw(self) -> None:
        """Paint the whole content over the background."""

    def has_content(self) -> bool:
        """Whether draw() paints anything just now."""
        return self.draws

    def exposed(self) -> None:
        """Repaint after the server has cleared some of the window."""
        self.draw()

    def redraw(self) -> None:
        if self.window_id and self.has_content():
            self.window.clear_area()
            self.draw()

    def focus_lost(self) -> None:
        """React to the shell's sending the keys to another widget from now on."""
        self.redraw()

    # Changes of resources

    def values_changed(self, attributes: set[str]) -> None:
        # As with XtSetValues, a new table is merged into the one in force.
        if "translations" in attributes:
            self._use_table(self.table.merge(self.translations))
        elif "base_translations" in attributes:
            self._use_table(self.table.merge(self.base_translations))
        elif "added_translations" in attributes:
            self._compose_translations()
        if attributes & self.theme_attributes and self.yields_to_user_colors("background_pixmap"):
            self.background_pixmap = None
        if "accelerators" in attributes:
            self.shell.install_accelerators(self)
        if attributes & {"width", "height"}:
            size = self._wanted_size_after(attributes)
            self.width = self.height = 0  # so that configure() resizes, whatever the parent grants
            self.request_size(size)
            self.child_changed()
        if self.window_id:
            self._update_window(attributes)

    def _wanted_size_after(self, attributes: set[str]) -> Size:
        """Return `wanted_size`, with the width or height that has just been set."""
        width, height = self.wanted_size
        return (
            self.width if "width" in attributes else width,
            self.height if "height" in attributes else height,
        )

    def _update_window(self, attributes: set[str]) -> None:
        if attributes - self.content_attributes:
            self.window.change_attributes(**self.window_attributes())
            self.window.clear_area()
        if "border_width" in attributes:
            self.window.configure(border_width=self.border_width)
            self.child_changed()
        if "mapped_when_managed" in attributes:
            self.update_mapping()
        if attributes & {"sensitive", "ancestor_sensitive"}:
            for child in self.children:
                child.values_changed({"sensitive"})
        if attributes & {"background", "background_pixmap"}:
            for child in filter(Core.shows_parent, self._children):
                child.values_changed({"background_pixmap"})
        self.redraw()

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
        on_top = self.translations if attribute.endswith("_translations") else None
        if on_top and on_top.directive == REPLACE:
            return "its translations replace them: start those with #override"
        return super().why_ignored(attribute)

    def why_ignored_in(self, child: Core, attribute: str) -> str:
        """Why this widget ignores a resource or constraint of its child, or else ""."""
        return ""

    def why_no_child(self, name: str) -> str:
        """Why it has no such child, if the name is of the kind that its children have, or ""."""
        return ""

    # Events

    def _compose_translations(self) -> None:
        older = parse_translations(self.default_translations).merge(self.base_translations)
        if added := self.added_bindings():
            above = tuple(each.translations for each in self.lineage[1:] if each.translations)
            self._use_table(layer(older, added, self.translations, above))
        else:
            self._use_table(older.merge(self.translations))

    def added_bindings(self) -> Table | None:
        """Return the defaults that give way to the user's. A base table of theirs replaces them."""
        is_replaced = "base_translations" in self.chosen and "added_translations" not in self.chosen
        return None if is_replaced else self.added_translations

    def _use_table(self, table: Table) -> None:
        self.table = table
        self._translator: Translator | None = None
        if self.window_id:
            self.check_actions()

    def action_owner(self, name: str) -> object | None:
        """Find what runs an action: this widget, an ancestor, the program, or a global owner."""
        owners = (*self.lineage, self.app.program)
        owner = next((each for each in owners if name in actions.actions_of(each)), None)
        return owner or actions.global_owner(name)

    def why_not_runnable(self, table: Table) -> str:
        """Return Xt's warning if the table names actions that this widget cannot reach, or ""."""
        names = dict.fromkeys(call.action for call in table.calls)
        missing = [name for name in names if self.action_owner(name) is None]
        return f"Actions not found: {excerpt(', '.join(missing))}" if missing else ""

    def check_actions(self, table: Table | None = None) -> None:
        """Warn if the table, by default its own, names actions that do not exist."""
        if problem := self.why_not_runnable(table or self.table):
            self.app.warn_unless_explaining(problem)

    def handle_event(self, event: Event) -> bool:
        """Run the actions bound to the event, and say whether any line matched it."""
        if event.type in INPUT_EVENTS and not self.is_sensitive:
            return False
        if event.type == X.Expose and not event.count:
            self.exposed()
        if self._translator is None:
            self._translator = self.app.translator(self.table)
        calls = self._translator.translate(event)
        for call in calls or ():
            self.call_action(call, event)
        return calls is not None

    def call_action(self, call: Call, event: Event) -> None:
        owner = self.action_owner(call.action)
        if owner is not None:
            leading = (event,) if isinstance(owner, Core) else (self, event)
            try:
                if not (owner is self.app.program and self.app.takes_action(self, event, call)):
                    actions.invoke(owner, call.action, leading, call.parameters)
            except actions.ActionError as problem:
                warn(f"{call.action}({excerpt(', '.join(call.parameters))}): {problem}")


class Constraints(Configurable):
    """Resources that are set on a child but read by its parent, such as a Form's fromHoriz."""

    def __init__(self, child: Core) -> None:
        super().__init__(child.app, child.scope)
        self._child = child

    def why_ignored(self, attribute: str) -> str:
        assert self._child.parent
        return self._child.parent.why_ignored_in(self._child, attribute)

    def values_changed(self, attributes: set[str]) -> None:
        self._child.child_changed()
