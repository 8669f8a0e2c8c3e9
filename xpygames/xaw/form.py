"""Form: children placed beside and below each other, and tied to its edges."""

from __future__ import annotations

from collections.abc import Callable
from typing import cast

from xpygames.messages import excerpt
from xpygames.xaw.withdisplaylist import WithDisplayList
from xpygames.xt.bitmap import Rectangle
from xpygames.xt.converters import BOOLEAN, DISTANCE, WIDGET, cannot_convert, words
from xpygames.xt.core import Constraints, Core, Size
from xpygames.xt.resources import Resource

EDGE_TYPE = words("EdgeType", "ChainTop", "ChainBottom", "ChainLeft", "ChainRight", "Rubber")

_ACROSS, _DOWN = 0, 1
# For each of those axes:
_LEADERS = ("from_horiz", "from_vert")
_EDGES = (("left", "right"), ("top", "bottom"))
_FAR_SIDES = ("ChainRight", "ChainBottom")


class FormConstraints(Constraints):
    """The resources that say where a child lies in its Form, and how it follows a resize."""

    from_horiz = Resource("fromHoriz", "Widget", WIDGET, "")
    from_vert = Resource("fromVert", "Widget", WIDGET, "")
    horiz_distance = Resource("horizDistance", "Thickness", DISTANCE, 0)
    vert_distance = Resource("vertDistance", "Thickness", DISTANCE, 0)
    left = Resource("left", "Edge", EDGE_TYPE, "Rubber")
    right = Resource("right", "Edge", EDGE_TYPE, "Rubber")
    top = Resource("top", "Edge", EDGE_TYPE, "Rubber")
    bottom = Resource("bottom", "Edge", EDGE_TYPE, "Rubber")
    resizable = Resource("resizable", "Boolean", BOOLEAN, False)
    # Not in Xaw: the child reaches to the Form's right margin, or to a sibling before that.
    stretch = Resource("stretch", "Stretch", BOOLEAN, False)

    def __init__(self, child: Core) -> None:
        super().__init__(child)
        for attribute in {"horiz_distance", "vert_distance"} - self.given:
            setattr(self, attribute, cast(Form, child.parent).default_distance)


def constraints_of(child: Core) -> FormConstraints:
    return cast(FormConstraints, child.constraints)


class Form(WithDisplayList):
    """A container that places each child by its fromHoriz and fromVert resources."""

    class_name = "Form"
    child_constraints = FormConstraints

    default_distance = Resource("defaultDistance", "Thickness", DISTANCE, 4)

    def preferred_size(self) -> Size:
        return self._arrange(lambda child: child.preferred_size())[0]

    def minimum_size(self) -> Size:
        return self._arrange(lambda child: child.minimum_size())[0]

    def allows_resize(self, child: Core) -> bool:
        return constraints_of(child).resizable

    def lowest_child(self) -> Core:
        boxes = self._arrange(lambda child: child.preferred_size())[1]
        return max(boxes, key=lambda child: boxes[child][1] + boxes[child][3])

    def manage(self, child: Core, is_managed: bool) -> None:
        """Give a child its room, or take it away. A window that the user sized keeps its size."""
        with self.shell.refitting():
            child.is_managed = is_managed
            if self.window_id and not child.window_id:
                child.realize(self.window)
        if child.window_id:
            child.update_mapping()

    def why_ignored(self, attribute: str) -> str:
        if attribute in ("width", "height"):
            return "a Form takes its size from its children: set the window's geometry"
        return super().why_ignored(attribute)

    def why_ignored_in(self, child: Core, attribute: str) -> str:
        if attribute in ("x", "y"):
            return "its Form places it, by fromHoriz, fromVert, horizDistance and vertDistance"
        if attribute not in _LEADERS or not (name := getattr(constraints_of(child), attribute)):
            return ""
        axis = _LEADERS.index(attribute)
        leader = self._leader(child, axis)
        if leader is None:
            return f"its Form has no child {excerpt(name)}"
        for _ in self.children:
            if leader is child:
                return f"it makes a loop, since {name} comes after it"
            leader = leader and self._leader(leader, axis)
        return ""

    def lay_out(self) -> None:
        tight = self._cramped_axes()
        (natural_width, natural_height), boxes = self._arrange(lambda c: c.preferred_size(), tight)
        # What closer gaps do not save is taken evenly from all children.
        least = self._arrange(lambda c: c.minimum_size(), tight)[0] if tight else (0, 0)
        full_width = max(self.width, least[_ACROSS] * (_ACROSS in tight))
        full_height = max(self.height, least[_DOWN] * (_DOWN in tight))
        for child, (x, y, width, height) in boxes.items():
            borders = 2 * child.border_width
            end = x + width + borders
            if constraints_of(child).stretch:
                end = max(end, self._stretched_end(child, boxes, natural_width))
            left_tie, right_tie = self._ties(child, _ACROSS)
            top_tie, bottom_tie = self._ties(child, _DOWN)
            left = _follow(x, left_tie, natural_width, full_width)
            right = _follow(end, right_tie, natural_width, full_width)
            top = _follow(y, top_tie, natural_height, full_height)
            bottom = _follow(y + height + borders, bottom_tie, natural_height, full_height)
            if tight:
                left, right = (edge * self.width // full_width for edge in (left, right))
                top, bottom = (edge * self.height // full_height for edge in (top, bottom))
            child.configure(left, top, right - left - borders, bottom - top - borders)

    def _cramped_axes(self) -> tuple[int, ...]:
        """Those along which the shell gives it less than it needs, to fit a small monitor."""
        if self.parent is not self.shell or not (self.width and self.height):
            return ()
        granted, needed = self.shell.minimum_size(), self.minimum_size()
        size = (self.width, self.height)
        return tuple(a for a in (_ACROSS, _DOWN) if granted[a] <= size[a] < needed[a])

    def _stretched_end(self, child: Core, boxes: dict[Core, Rectangle], form_width: int) -> int:
        """The right margin, or the nearest sibling that follows the child or is in its way."""
        x, y, width, height = boxes[child]
        ends = [form_width - self.default_distance]
        for sibling, (left, top, _, sibling_height) in boxes.items():
            ties = constraints_of(sibling)
            is_in_way = left >= x + width and y - sibling_height < top < y + height
            if is_in_way or ties.from_horiz == child.name:
                ends.append(left - ties.horiz_distance)
        return min(ends)

    def _leader(self, child: Core, axis: int) -> Core | None:
        """The sibling that the child's fromHoriz or fromVert names."""
        name = getattr(constraints_of(child), _LEADERS[axis])
        return next((sibling for sibling in self.children if sibling.name == name), None)

    def _ties(self, child: Core, axis: int, followers: tuple[Core, ...] = ()) -> list[str]:
        """The child's two edge types along an axis.

        App-defaults tie most edges to the near side. Those ties give way when the user puts the
        child after a sibling that grows, which would otherwise cover it.
        """
        ties, leader = constraints_of(child), self._leader(child, axis)
        is_pushed = (
            leader is not None
            and child not in followers
            and self._ties(leader, axis, (*followers, child))[1] in _FAR_SIDES
        )
        shipped = ties.given - ties.chosen
        return [
            _FAR_SIDES[axis] if is_pushed and edge in shipped else getattr(ties, edge)
            for edge in _EDGES[axis]
        ]

    def _arrange(
        self, size_of: Callable[[Core], Size], tight: tuple[int, ...] = ()
    ) -> tuple[Size, dict[Core, Rectangle]]:
        """The Form's size and its children's boxes, when each has the size that it is given."""
        sizes = {child: size_of(child) for child in self.children}
        xs, width = self._line_up(sizes, _ACROSS, _ACROSS in tight)
        ys, height = self._line_up(sizes, _DOWN, _DOWN in tight)
        managed = (child for child in sizes if child.is_managed)
        return (width, height), {child: (xs[child], ys[child], *sizes[child]) for child in managed}

    def _line_up(
        self, sizes: dict[Core, Size], axis: int, is_tight: bool
    ) -> tuple[dict[Core, int], int]:
        """Where each child starts along one axis, and how long the Form is along it."""
        by_name = {child.name: child for child in sizes}
        starts: dict[Core, int] = {}

        def gap(distance: int) -> int:
            return min(distance, 1) if is_tight else distance

        def end_of(child: Core, followers: tuple[Core, ...] = ()) -> int:
            if child in followers:
                self.app.warn_unless_explaining(
                    f"constraint loop detected while laying out child '{child.name}' in Form"
                )
                return 0
            if child not in starts:
                ties = constraints_of(child)
                name = (ties.from_horiz, ties.from_vert)[axis]
                start = gap((ties.horiz_distance, ties.vert_distance)[axis]) * child.is_managed
                if name in by_name:
                    start += end_of(by_name[name], (*followers, child))
                elif name:
                    self.app.warn_unless_explaining(cannot_convert(name, "Widget"))
                starts[child] = start
            return starts[child] + (sizes[child][axis] + 2 * child.border_width) * child.is_managed

        return starts, max([1, *map(end_of, sizes)]) + gap(self.default_distance)


def _follow(position: int, edge: str, old: int, new: int) -> int:
    """Where an edge of a child goes when the Form's size changes."""
    if edge == "Rubber":
        return int(position * (new / old)) if old > 0 else position
    return position + new - old if edge in _FAR_SIDES else position
