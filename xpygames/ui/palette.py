"""The colours of a mine game's cell: its resources, and what follows from them in any theme."""

from __future__ import annotations

from enum import IntEnum, auto
from typing import Any

from xpygames.xaw.cellgrid import Cell
from xpygames.xt.background import has_catch_all_pixmap
from xpygames.xt.color import BLACK, WHITE, Color
from xpygames.xt.converters import PIXEL
from xpygames.xt.resources import Resource


class Ground(IntEnum):
    """What lies behind a cell's pictures."""

    COVERED = auto()
    SUNKEN = auto()
    OPEN = auto()
    PLAYER = auto()
    FATAL = auto()
    POINTED = auto()
    LIT = auto()
    ALERT = auto()
    """As POINTED, for a cell that a hint proves to be a mine."""
    SAFE = auto()
    MINED = auto()
    """These two are covered cells that the odds prove."""


_FLAG_CONTRAST = 3
"""Enough for a solid shape. With the contrast that text needs, red on a dark ground is pink."""

_INK_OF_PICTURE = {
    **{f"{size}{number}": f"color{number}" for number in range(9) for size in ("digit", "small")},
    "flag": "flag_color",
    "wrong": "flag_color",
    "ok": "ok_color",
    "home": "goal_color",
    "goal": "goal_color",
}


def _ink(name: str, class_name: str = "PictureColor") -> Resource[Color]:
    return Resource(name, class_name, PIXEL, "XtDefaultForeground")


def _paint(name: str) -> Resource[Color]:
    return Resource(name, name[0].upper() + name[1:], PIXEL, "XtDefaultBackground")


class MineCell(Cell):
    """A cell with the resources for the colours of a mine game."""

    theme_attributes = frozenset({"background", "foreground"})

    foreground = _ink("foreground", "Foreground")
    color0 = _ink("digitColor0", "DigitColor")
    color1 = _ink("digitColor1", "DigitColor")
    color2 = _ink("digitColor2", "DigitColor")
    color3 = _ink("digitColor3", "DigitColor")
    color4 = _ink("digitColor4", "DigitColor")
    color5 = _ink("digitColor5", "DigitColor")
    color6 = _ink("digitColor6", "DigitColor")
    color7 = _ink("digitColor7", "DigitColor")
    color8 = _ink("digitColor8", "DigitColor")
    flag_color = _ink("flagColor")
    ok_color = _ink("okColor")
    goal_color = _ink("goalColor")
    hint_color = _paint("hintColor")
    danger_color = _paint("dangerColor")
    tint = _paint("tintColor")
    open_background = _paint("openBackground")
    player_background = _paint("playerBackground")
    fatal_background = _paint("fatalBackground")

    def initialize(self) -> None:
        self.palette = Palette(self)

    def values_changed(self, attributes: set[str]) -> None:
        self.palette = Palette(self)
        super().values_changed(attributes)

    def declines_pixmap(self) -> bool:
        """A line that may have been meant for another program leaves the cells as they are."""
        return has_catch_all_pixmap(self, self.name, self.grid.name) or super().declines_pixmap()

    def why_ignored(self, attribute: str) -> str:
        if attribute == "tint" and "background" in self.chosen:
            return "its background is set, and covered cells have just that colour"
        if attribute == "open_background" and self.palette.marks_player_by_frame:
            return "a cell with a background of its own keeps it when open"
        return super().why_ignored(attribute)

    def present_value(self, attribute: str) -> Any:
        palette = self.palette
        pictures = {ink: picture for picture, ink in _INK_OF_PICTURE.items()}
        if attribute in pictures:
            is_number = attribute.startswith("color")
            return palette.ink(pictures[attribute], Ground.OPEN if is_number else Ground.COVERED)
        shown = {
            "background": palette.grounds[Ground.COVERED],
            "open_background": palette.grounds[Ground.OPEN],
            "border_color": palette.border,
        }
        return shown.get(attribute, super().present_value(attribute))

    def colors_in_use(self) -> list[Color]:
        return [] if self.app.colormap.is_computed else self.palette.everything()

    def window_attributes(self) -> dict[str, Any]:
        return {
            **self.border_attributes(self.palette.border),
            "event_mask": self.event_mask(),
        }

    def event_mask(self) -> int:
        # The server repaints a cell from its background, which is all that DrawCell() would do.
        return self.table.event_mask_without_redraw("DrawCell")


class Palette:
    """The grounds and inks of one cell, made readable in the user's theme."""

    def __init__(self, cell: MineCell) -> None:
        self._inks: dict[str, Color] = {
            name: getattr(cell, name) for name in ("foreground", *_INK_OF_PICTURE.values())
        }
        self._chosen = chosen = cell.chosen
        base = cell.background
        if "background" in chosen:
            covered, opened = base, base.mix(base.opposite, 0.16)
        else:
            covered, opened = base.mix(cell.tint, 0.5 if base.opposite == BLACK else 0.36), base
        self.grounds = {
            Ground.COVERED: covered,
            Ground.OPEN: cell.open_background if "open_background" in chosen else opened,
            Ground.PLAYER: cell.player_background,
            Ground.FATAL: cell.fatal_background,
        }
        plain = getattr(cell.grid, "plain", cell)
        self.pixmap = cell.visible_pixmap()
        """It lies over the grounds in `tiled`."""
        has_own_pixmap = self.pixmap is not None and self.pixmap is not plain.visible_pixmap()
        self.tiled = {Ground.COVERED, *((Ground.OPEN, Ground.PLAYER) if has_own_pixmap else ())}
        self.marks_player_by_frame = base != plain.background or has_own_pixmap
        if self.marks_player_by_frame:
            # A colour that was given to this very cell stays with it.
            self.grounds[Ground.OPEN] = self.grounds[Ground.PLAYER] = base
        self.grounds[Ground.SUNKEN] = self.grounds[Ground.OPEN]
        self.grounds[Ground.POINTED] = cell.hint_color
        self.grounds[Ground.ALERT] = cell.danger_color
        self.grounds[Ground.SAFE] = covered.mix(cell.hint_color, 0.75)
        self.grounds[Ground.MINED] = covered.mix(cell.danger_color, 0.75)
        self.grounds[Ground.LIT] = self.grounds[Ground.OPEN].mix(cell.hint_color, 0.35)
        self.frame = cell.player_background
        is_dark = covered.opposite == WHITE
        self.light = covered.mix(WHITE, 0.35 if is_dark else 0.65)
        self.shadow = covered.mix(BLACK, 0.55 if is_dark else 0.25)
        line = covered.mix(BLACK, 0.45 if is_dark else 0.12)
        self.border = cell.border_color if "border_color" in chosen else line
        self.key = (
            *(*self.grounds.values(), *self._inks.values(), self.frame),
            *(self.marks_player_by_frame, chosen, self.pixmap),
        )
        """Equal for palettes that paint alike."""

    def ink(self, picture: str, ground: Ground) -> Color:
        name = _INK_OF_PICTURE.get(picture, "foreground")
        ink, under = self._inks[name], self.grounds[ground]
        if name == "flag_color" and name not in self._chosen and under.opposite == WHITE:
            return ink.readable_on(under, _FLAG_CONTRAST)
        if name != "foreground":
            return ink if name in self._chosen else ink.readable_on(under)
        is_users_pair = ground is Ground.COVERED and self._chosen >= {"foreground", "background"}
        return ink if is_users_pair or ink.is_readable_on(under) else under.opposite

    def everything(self) -> list[Color]:
        """Each colour that a tile may need."""
        inks = {
            self.ink(picture, ground) for picture in ("man", *_INK_OF_PICTURE) for ground in Ground
        }
        return [*self.grounds.values(), self.light, self.shadow, self.border, self.frame, *inks]
