"""The resource database, and Xrm's rules for which line wins.

`Xlib.rdb` is not used: it disagrees with libX11 on several lookups in a hundred.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

LOOSE, TIGHT = "*", "."

Specifier = tuple[tuple[str, str], ...]
"""The left side of a line, as pairs of a binding and a component."""


def place_of(source: str, line: int) -> str:
    """Name a file and line for a message. The line is 0 if the source has no numbered lines."""
    return f"{source}, line {line}" if line else source


class Entry(NamedTuple):
    """One resource line, and where it came from."""

    specifier: Specifier
    value: str
    source: str
    line: int = 0
    is_default: bool = False
    """Whether the program shipped this line, rather than the user writing it."""

    @property
    def place(self) -> str:
        return place_of(self.source, self.line)

    @property
    def name(self) -> str:
        return "".join(binding + part for binding, part in self.specifier).removeprefix(TIGHT)


class _Node:
    """One component in the tree of all specifiers, with those that follow it after "." and "*"."""

    __slots__ = ("entry", "loose", "tight")

    def __init__(self) -> None:
        self.tight: dict[str, _Node] = {}
        self.loose: dict[str, _Node] = {}
        self.entry: Entry | None = None


class Database:
    """The resource lines of all sources, matched by Xrm's rules."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        """A later entry replaces an earlier one that has the same specifier."""
        self.entries = list(entries)
        self.components: set[str] = set()
        """Every word on any line's left side. A name that is not here need not be looked up."""
        self.rejected: set[tuple[object, str]] = set()
        """Each converter and text that failed: trying again for every widget could take long."""
        root = _Node()
        for entry in self.entries:
            node = root
            for binding, part in entry.specifier:
                branches = node.loose if binding == LOOSE else node.tight
                node = branches.get(part) or branches.setdefault(part, _Node())
                self.components.add(part)
            node.entry = entry
        self.top = Scope([(root, True)])


class Scope:
    """The lines that can still match below one widget, best first.

    Each level of a name is looked at once, so no number of wildcards makes matching slow.
    """

    __slots__ = ("_nodes",)

    def __init__(self, nodes: list[tuple[_Node, bool]]) -> None:
        # The flag says whether the node matched the level just above: only then can "." follow.
        # A node may be listed twice, once with each flag, as the two matches rank differently.
        self._nodes = nodes

    def child(self, name: str, class_name: str, alias: str | None = None) -> "Scope":
        """The scope one level down. `alias` is a second name that only "*" may follow."""
        parts = [(name, True), (class_name, True), ("?", True)]
        if alias is not None:
            parts.insert(1, (alias, False))
        nodes: dict[tuple[_Node, bool], None] = {}
        for node, adjacent in self._nodes:
            for part, in_full in parts:
                for below in (node.tight.get(part) if adjacent else None, node.loose.get(part)):
                    if below is not None:
                        nodes[below, in_full] = None
            if node.loose and (node, True) not in nodes:
                nodes[node, False] = None
        return Scope(list(nodes))

    def matches(self, name: str, class_name: str) -> Iterator[Entry]:
        """Every line that fits this resource, the winner first."""
        seen = set()
        for node, adjacent in self._nodes:
            for part in (name, class_name):
                for leaf in (node.tight.get(part) if adjacent else None, node.loose.get(part)):
                    if leaf is not None and leaf.entry is not None and leaf not in seen:
                        seen.add(leaf)
                        yield leaf.entry

    def lookup(self, name: str, class_name: str) -> Entry | None:
        """The first of matches(). Every resource of every widget asks, so it is spelled out."""
        for node, adjacent in self._nodes:
            for part in (name, class_name):
                if adjacent and part in node.tight and (entry := node.tight[part].entry):
                    return entry
                if part in node.loose and (entry := node.loose[part].entry):
                    return entry
        return None

    def text(self, name: str, class_name: str) -> str:
        entry = self.lookup(name, class_name)
        return entry.value.strip() if entry else ""

    def is_same(self, other: "Scope") -> bool:
        return self._nodes == other._nodes
