"""The Scrollbar's buttons and thumb."""

import sys
from pathlib import Path

import pytest

PROBE = (sys.executable, Path(__file__).with_name("scrollbar_probe.py"))
LINES = ("*font: fixed", "*log.width: 99", "*bar.fromVert: log", "*length: 200", "*shown: 0.25")


@pytest.mark.parametrize("orientation", ["vertical", "horizontal"])
def test_buttons_scroll_and_drag(desktop, orientation):
    lines = (*LINES, f"*orientation: {orientation}")
    probe = desktop.start(*PROBE, *(word for line in lines for word in ("-xrm", line)))
    x, y, *size = probe.box("bar")
    assert size == ([14, 200] if orientation == "vertical" else [200, 14])

    def thumb():
        rows = probe.look("bar").rows
        lines = rows if orientation == "vertical" else zip(*rows, strict=True)
        inked = [at for at, line in enumerate(lines) if (0, 0, 0) in line]
        return inked[0], inked[-1]

    assert thumb() == (1, 49)
    desktop.move(*((x + 5, y + 100) if orientation == "vertical" else (x + 100, y + 5)))
    for button, call in ((1, "by 100"), (3, "by -100"), (5, "by 100"), (2, "to 0.5")):
        probe.press(f"Button{button}")
        assert probe.text("log") == call
    assert (thumb(), probe.finish()) == ((100, 149), "")
