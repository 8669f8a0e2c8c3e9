"""Form: children placed beside and below each other, and tied to its edges."""

from __future__ import annotations

from collections.abc import Callable
from typing import cast

from xpygames.messages import excerpt
from xpygames.xaw.parts.withdisplaylist import WithDisplayList
from xpygames.xt.bitmap import Rectangle
from xpygames.xt.converters import BOOLEAN, DISTANCE, WIDGET, cannot_convert, words
from xpygames.xt.core import Constraints, Core, Size
from xpygames.xt.resources import Resource

EDGE_TYPE = words("EdgeType", "ChainTop", "ChainBottom", "ChainLeft", "ChainRight", "Rubber")

_ACROSS, _DOWN = 0, 1
# Each of these is indexed by an axis. A child's anchor is the sibling that it is placed after.
_ANCHOR_ATTRIBUTES = ("from_horiz", "from_vert")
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
        if attribute not in _ANCHOR_ATTRIBUTES or not (
            name := getattr(constraints_of(child), attribute)
        ):
            return ""
        axis = _ANCHOR_ATTRIBUTES.index(attribute)
        anchor = self._anchor(child, axis)
        if anchor is None:
            return f"its Form has no child {excerpt(name)}"
        for _ in self.children:
            if anchor is child:
                return f"it makes a loop, since {name} comes after it"
            anchor = anchor and self._anchor(anchor, axis)
        return ""

    def lay_out(self) -> None:
        tight = self._cramped_axes()
        (natural_width, natural_height), boxes = self._arrange(lambda c: c.preferred_size(), tight)
        # On a cramped axis the gaps are 1 pixel. If the children still do not fit, they are laid
        # out at the size that they need, and then all scaled down alike.
        least = self._arrange(lambda c: c.minimum_size(), tight)[0] if tight else (0, 0)
        full_width = max(self.width, least[_ACROSS] * (_ACROSS in tight))
        full_height = max(self.height, least[_DOWN] * (_DOWN in tight))
        for child, (x, y, width, height) in boxes.items():
            borders = 2 * child.border_width
            end = x + width + borders
            if constraints_of(child).stretch:
                end = max(end, self._stretched_end(child, boxes, natural_width))
            left_type, right_type = self._edge_types(child, _ACROSS)
            top_type, bottom_type = self._edge_types(child, _DOWN)
            left = _edge_after_resize(x, left_type, natural_width, full_width)
            right = _edge_after_resize(end, right_type, natural_width, full_width)
            top = _edge_after_resize(y, top_type, natural_height, full_height)
            bottom = _edge_after_resize(
                y + height + borders, bottom_type, natural_height, full_height
            )
            if tight:
                left, right = (edge * self.width // full_width for edge in (left, right))
                top, bottom = (edge * self.height // full_height for edge in (top, bottom))
            child.configure(left, top, right - left - borders, bottom - top - borders)

    def _cramped_axes(self) -> tuple[int, ...]:
        """The axes along which the shell gives it less than it needs, to fit a small monitor."""
        if self.parent is not self.shell or not (self.width and self.height):
            return ()
        granted, needed = self.shell.minimum_size(), self.minimum_size()
        size = (self.width, self.height)
        return tuple(a for a in (_ACROSS, _DOWN) if granted[a] <= size[a] < needed[a])

    def _stretched_end(self, child: Core, boxes: dict[Core, Rectangle], form_width: int) -> int:
        """Where a child with `stretch` ends: at the next sibling to its right, or at the margin."""
        x, y, width, height = boxes[child]
        ends = [form_width - self.default_distance]
        for sibling, (left, top, _, sibling_height) in boxes.items():
            constraints = constraints_of(sibling)
            is_in_way = left >= x + width and y - sibling_height < top < y + height
            if is_in_way or constraints.from_horiz == child.name:
                ends.append(left - constraints.horiz_distance)
        return min(ends)

    def _anchor(self, child: Core, axis: int) -> Core | None:
        """The sibling that the child's fromHoriz or fromVert names."""
        name = getattr(constraints_of(child), _ANCHOR_ATTRIBUTES[axis])
        return next((sibling for sibling in self.children if sibling.name == name), None)

    def _edge_types(self, child: Core, axis: int, followers: tuple[Core, ...] = ()) -> list[str]:
        """The child's two edge types along an axis.

        Our app-defaults chain most edges to the left or top. If the user puts the child after a
        sibling that grows, which would then cover it, those edges go to the right or bottom.
        """
        constraints, anchor = constraints_of(child), self._anchor(child, axis)
        is_pushed = (
            anchor is not None
            and child not in followers
            and self._edge_types(anchor, axis, (*followers, child))[1] in _FAR_SIDES
        )
        shipped = constraints.given - constraints.chosen
        return [
            _FAR_SIDES[axis] if is_pushed and edge in shipped else getattr(constraints, edge)
            for edge in _EDGES[axis]
        ]

    def _arrange(
        self, size_of: Callable[[Core], Size], tight: tuple[int, ...] = ()
    ) -> tuple[Size, dict[Core, Rectangle]]:
        """The Form's size and its children's boxes, if `size_of` gives each child's size."""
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
                constraints = constraints_of(child)
                name = (constraints.from_horiz, constraints.from_vert)[axis]
                start = (
                    gap((constraints.horiz_distance, constraints.vert_distance)[axis])
                    * child.is_managed
                )
                if name in by_name:
                    start += end_of(by_name[name], (*followers, child))
                elif name:
                    self.app.warn_unless_explaining(cannot_convert(name, "Widget"))
                starts[child] = start
            return starts[child] + (sizes[child][axis] + 2 * child.border_width) * child.is_managed

        return starts, max([1, *map(end_of, sizes)]) + gap(self.default_distance)


def _edge_after_resize(position: int, edge: str, old: int, new: int) -> int:
    """Where an edge of a child goes when the Form's size changes."""
    if edge == "Rubber":
        return int(position * (new / old)) if old > 0 else position
    return position + new - old if edge in _FAR_SIDES else position
