"""Where a menu's entries lie in it, and where the menu lies on its monitor."""

from __future__ import annotations

from typing import NamedTuple

from xpygames.xaw.sme import Sme
from xpygames.xt.bitmap import Rectangle
from xpygames.xt.core import Size
from xpygames.xt.shell import Shell


class Margins(NamedTuple):
    """The space between a menu's entries and its border."""

    left: int
    top: int
    right: int
    bottom: int


def arrange(
    menu: Shell, sizes: dict[Sme, Size], margins: Margins
) -> tuple[Size, dict[Sme, Rectangle]]:
    """The menu's size and each entry's box. A menu too tall for its monitor gets more columns."""
    width = menu.wanted_size[0] or max([1, *(size[0] for size in sizes.values())])
    room = menu.monitor.height - 2 * menu.border_width
    boxes, x, y, bottom = {}, margins.left, margins.top, 1
    for entry, (_, height) in sizes.items():
        if y + height + margins.bottom > room and y > margins.top:
            x, y = x + width, margins.top
        boxes[entry] = (x, y, width, height)
        y += height
        bottom = max(bottom, y)
    right = x + width
    if x > margins.left and right + margins.right > menu.monitor.width:
        right = _narrow_columns(menu, margins, boxes)
    return (right + margins.right, bottom + margins.bottom), boxes


def _narrow_columns(menu: Shell, margins: Margins, boxes: dict[Sme, Rectangle]) -> int:
    """Shrink each column to its widest entry, and then all alike until they fit the monitor.

    It changes `boxes`, and returns the right edge of the last column.
    """
    needs: dict[int, int] = {}
    for entry, (x, *_) in boxes.items():
        needs[x] = max(needs.get(x, 1), entry.preferred_size()[0])
    room = menu.monitor.width - 2 * menu.border_width - margins.left - margins.right
    share = min(1, room / sum(needs.values()))
    columns, end = {}, margins.left
    for x, need in needs.items():
        columns[x] = (end, max(1, int(need * share)))
        end = sum(columns[x])
    for entry, (x, y, _, height) in boxes.items():
        boxes[entry] = (columns[x][0], y, columns[x][1], height)
    return end


def corner_by_button(menu: Shell, size: Size, button: Rectangle) -> tuple[int, int]:
    """Place a menu below its button if it fits there, or else above it, or else beside it."""
    left, top, button_width, button_height = button
    monitor = menu.monitor
    width, height = (side + 2 * menu.border_width for side in size)
    x, y = left, top + button_height
    if y + height > monitor.bottom:
        y = top - height
    if y < monitor.y:
        x, y = left + button_width, monitor.bottom
        if x + width > monitor.right:
            x = left - width
    return menu.place_on_screen(x, y, size)


def corner_of_submenu(
    menu: Shell, entry: Sme, submenu: Shell, prefers_left: bool
) -> tuple[int, int]:
    """Place a submenu level with its entry: on the right, unless it fits only on the left."""
    left, width = menu.x + menu.border_width, submenu.preferred_size()[0]
    x = left + menu.width
    if x + width > menu.monitor.right or (prefers_left and left - width >= menu.monitor.x):
        x = left - width
    return x, menu.y + menu.border_width + entry.y - submenu.border_width
