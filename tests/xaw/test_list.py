"""The List's layout and actions."""

import sys
from pathlib import Path

import pytest

PROBE = (sys.executable, Path(__file__).with_name("list_probe.py"))
LINES = ("*font: fixed", "*items.fromVert: log", r"*items.list: aa\nbb\ncc\ndd\nee")


@pytest.mark.parametrize(
    ("line", "size", "second"),
    [
        ("*defaultColumns: 2", (40, 49), "bb"),
        ("*verticalList: True", (40, 49), "dd"),
        ("*items.width: 60", (60, 34), "bb"),
        ("*numberStrings: 2", (40, 19), "bb"),
    ],
)
def test_a_click_on_the_second_column(desktop, line, size, second):
    probe = desktop.start(*PROBE, *(word for each in (*LINES, line) for word in ("-xrm", each)))
    x, y, *found = probe.box("items")
    desktop.move(x + 25, y + 8)
    probe.press("Button1")
    assert (tuple(found), probe.value("log", "label")) == (size, second)
    assert probe.look("items").crop(20, 2, 18, 15).ground == (0, 0, 0)
    assert probe.finish() == ""
