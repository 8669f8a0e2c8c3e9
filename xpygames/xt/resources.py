"""Declaring resources, and filling them in from the database."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, overload

from xpygames.messages import FatalError, excerpt
from xpygames.xt.converters import PIXEL, ConversionError, Converter
from xpygames.xt.xrm.database import Entry, Scope

if TYPE_CHECKING:
    from xpygames.xt.application import Application

T = TypeVar("T")

COLOR_NAMES: set[str] = set()
"""The names and classes of all colour resources, so that their values can be asked for at once."""


class Resource(Generic[T]):
    """One setting of a widget or program, declared in its class and read as an attribute."""

    def __init__(
        self,
        name: str,
        class_name: str,
        converter: Converter[T],
        default: T | str,
        *,
        limits: tuple[int, int | None] | None = None,
        part: tuple[str, str] | None = None,
    ) -> None:
        """A default that is a string is converted. A number outside `limits` ends the program.

        `part` names the object in which Xaw keeps this resource, such as a Text's textSink.
        """
        self.name = name
        self.class_name = class_name
        self.converter = converter
        self.default = default
        self.limits = limits
        self.part = part
        if converter is PIXEL:
            COLOR_NAMES.update((name, class_name))

    def with_default(self, default: T | str) -> Resource[T]:
        """Copy the resource with another default, for a subclass."""
        return self._variant(default, self.part)

    def in_part(self, part: tuple[str, str]) -> Resource[T]:
        """Copy the resource, so that lines also reach it through this name and class."""
        return self._variant(self.default, part)

    def _variant(self, default: T | str, part: tuple[str, str] | None) -> Resource[T]:
        names = (self.name, self.class_name)
        return Resource(*names, self.converter, default, limits=self.limits, part=part)

    @overload
    def __get__(self, holder: None, owner: type) -> Self: ...
    @overload
    def __get__(self, holder: object, owner: type) -> T: ...
    def __get__(self, holder: object, owner: type) -> Self | T:
        # Only the class gets here: an instance has the value in its own dictionary.
        return self

    def matches(self, scope: Scope) -> list[Entry]:
        """The lines that fit this resource, the winner first."""
        found = list(scope.matches(self.name, self.class_name))
        if self.part:
            inner = list(scope.child(*self.part).matches(self.name, self.class_name))
            # The widget's best line comes first if it matches only the widget, like "*text.font".
            # The lines that match the part follow, in the order that they have there.
            own = [entry for entry in found[:1] if entry not in inner]
            found = list(dict.fromkeys([*own, *inner, *found]))
        return found

    def check(self, value: Any, place: str) -> None:
        """Raise FatalError, naming `place`, if the value is outside `limits`."""
        if self.limits:
            low, high = self.limits
            if value < low or (high is not None and value > high):
                allowed = f"{low} or more" if high is None else f"from {low} to {high}"
                found = excerpt(str(value))
                raise FatalError(f"{place}: {self.name} must be {allowed}, not {found}")

    def resolve(self, app: Application, scope: Scope) -> tuple[T, Entry | None]:
        """Look up and convert the value, and return it with the line that it came from."""
        mentioned = app.database.components
        entry = None
        if self.part:
            entry = next(iter(self.matches(scope)), None)
        elif self.name in mentioned or self.class_name in mentioned:
            entry = scope.lookup(self.name, self.class_name)
        if entry is not None and (self.converter, entry.value) not in app.database.rejected:
            try:
                value = self.converter.convert(app, entry.value)
                self.check(value, entry.place)
            except ConversionError as problem:
                app.database.rejected.add((self.converter, entry.value))
                for line in problem.args:
                    app.warn_unless_explaining(line)
            except FatalError:
                if not app.is_explaining:
                    raise
            else:
                return self._scaled(app, value) if entry.is_default else value, entry
        if self not in app.defaults:
            default = self.default
            value = self.converter.convert(app, default) if isinstance(default, str) else default
            app.defaults[self] = self._scaled(app, value)
        return app.defaults[self], None

    def _scaled(self, app: Application, value: Any) -> Any:
        if not (self.converter.scales and value):
            return value
        return app.scaled(value) if isinstance(value, int) else value * app.magnify


@cache
def _declared_in(owner: type) -> dict[str, Resource[Any]]:
    return {name: member for name, member in vars(owner).items() if isinstance(member, Resource)}


class Configurable:
    """The base of all that has resources: widgets, programs and the application."""

    resources: ClassVar[dict[str, Resource[Any]]] = {}
    filled_in: frozenset[str] = frozenset()
    """The attributes whose text is a template, so that the value shown differs from the line's."""
    _overruled: Mapping[str, str] = {}

    def __init_subclass__(cls) -> None:
        cls.resources = {}
        for base in reversed(cls.__mro__):
            cls.resources.update(_declared_in(base))

    def __init__(self, app: Application, scope: Scope) -> None:
        self.app = app
        self.scope = scope
        self.given: frozenset[str] = frozenset()
        """The attributes that any resource line sets, the app-defaults' included."""
        self.chosen: frozenset[str] = frozenset()
        """The attributes that the user set, as opposed to the packaged app-defaults."""
        for attribute, resource in self.resources.items():
            value, entry = resource.resolve(app, scope)
            setattr(self, attribute, value)
            if entry:
                self.given |= {attribute}
            if entry and not entry.is_default:
                self.chosen |= {attribute}

    def set_values(self, **values: Any) -> None:
        """Change resources, named by their attributes, and show the change."""
        different = {name for name, value in values.items() if getattr(self, name) != value}
        vars(self).update(values)
        if different:
            self.values_changed(different)

    def choose(self, attribute: str, value: Any) -> None:
        """Change a resource as editres does: from now on it counts as set by the user."""
        self.chosen |= {attribute}
        setattr(self, attribute, value)
        self.values_changed({attribute})

    def values_changed(self, attributes: set[str]) -> None:
        """Subclasses bring their windows up to date here."""

    def overrule(self, attribute: str, reason: str) -> None:
        """Tell -explain that the program sets this resource itself, whatever a line says."""
        self._overruled = {**self._overruled, attribute: reason}

    def why_ignored(self, attribute: str) -> str:
        """Tell -explain why setting this resource makes no difference here, or return ""."""
        return self._overruled.get(attribute, "")

    def present_value(self, attribute: str) -> Any:
        """Return the value that -printresources must write to get the same result."""
        return getattr(self, attribute)
