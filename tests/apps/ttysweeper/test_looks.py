"""Every sign of ttysweeper can be read in xterm's colours, on white and on black."""

import sys

import pytest

from tests.support.terminal import Terminal

SHOW_ALL = """
import curses
from xpygames.apps.ttysweeper.looks import Looks

def show(window):
    looks = Looks()
    signs = [*looks.cells.values(), *looks.pointed.values(), *map(looks.lit, range(1, 9))]
    for text, attributes in [*signs, *map(looks.odds, (0, 50, 100)), ("end", 0)]:
        window.addstr(text, attributes)
    window.getch()

curses.wrapper(show)
"""
# xterm's own shades, plain and bold.
SHADES = {
    "black": ("000000", "7f7f7f"),
    "red": ("cd0000", "ff0000"),
    "green": ("00cd00", "00ff00"),
    "brown": ("cdcd00", "ffff00"),
    "blue": ("0000ee", "5c5cff"),
    "magenta": ("cd00cd", "ff00ff"),
    "cyan": ("00cdcd", "00ffff"),
    "white": ("e5e5e5", "ffffff"),
}
LEAST_CONTRAST = 3


def worst_contrast(cell):
    """The WCAG ratio against white or black. Reverse video only swaps the two colours."""
    shade = SHADES[cell.fg][cell.bold] if cell.fg in SHADES else cell.fg
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in bytes.fromhex(shade))
    light = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    return min(light / 0.05, 1.05 / light)


@pytest.mark.parametrize(("kind", "covered"), [("xterm", "▪"), ("xterm-256color", "■")])
def test_every_sign_stands_out_on_white_and_on_black(tmp_path, kind, covered):
    with Terminal(tmp_path, [sys.executable, "-c", SHOW_ALL], TERM=kind) as terminal:
        terminal.expect("end")
        colored = [cell for cell in terminal.screen.buffer[0].values() if cell.fg != "default"]
        assert [cell.data for cell in colored if worst_contrast(cell) < LEAST_CONTRAST] == []
        assert len({terminal.screen.buffer[0][number].fg for number in (1, 2, 3, 4)}) == 4
        assert f"12345678{covered}" in terminal.text
