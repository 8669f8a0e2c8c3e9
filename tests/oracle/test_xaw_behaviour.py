"""Tips, and the actions that read and set resources, beside those of libXaw."""

import pytest

from tests.oracle.xaw import SMALL, Twin
from tests.support.running import is_viewable
from tests.support.xmines import start

CONDITIONS = [
    *("1", "0", "2", "3", "TRUE", "off", "in", "down", "mine", "faked", "~faked", "~~1"),
    *("1 | 0 & 0", "(1 | 0) & 0", "1 | 1 ^ 1", "1 ^ 1 | 1", "~0 & 0", "~(0 & 0)", "1 ^ 1 & 0"),
    *("$yes", "$no", "$yes & ~$no", "$unknown", "~$unknown", "$word", "~$word"),
    *("sensitive", "resize", "internalWidth", "borderWidth", "justify", "(1", "& 1"),
]


def test_conditions_and_variables(desktop, xaw_pair, xaw_program):
    steps = [
        *(f'set-values(1, label, no) set-values("{c}", label, yes)' for c in CONDITIONS),
        "set-values(1, label, $word)",
        "set-values(1, label, $unknown)",
        "get-values(1, $w, internalWidth, $j, justify) set-values(1, label, $w)",
        "set-values(1, label, $j)",
        "call-proc($yes, set-values, 1, label, called)",
        "call-proc($no, set-values, 1, label, wrong)",
        "set-values(1, label, odd, justify)",
        "set-values(1, nothing, 1, label, second)",
    ]
    table = "<Enter>: declare(1, $yes, 1, $no, 0, $word, hello)\\n"
    keys = "abcdefghijklmnopqrstuvwxyz"
    chords = [*keys, *(f"Ctrl+{key}" for key in keys)][: len(steps)]
    for chord, step in reversed(list(zip(chords, steps, strict=True))):
        table += f"{'Ctrl' if '+' in chord else ''}<Key>{chord[-1]}: {step}\\n"
    options = (*SMALL, "-xrm", f"*movecount.translations: {table}")

    def labels(program, label):
        corner = desktop.root.translate_coords(program.window("movecount"), 3, 3)
        desktop.move(corner.x, corner.y)
        found = []
        for chord, step in zip(chords, steps, strict=True):
            desktop.press(chord)
            program.settle()
            found.append((step, label()))
        desktop.move(900, 700)
        return found

    game = start(desktop, *options)
    ours = labels(game, lambda: game.value("movecount", "label"))
    assert "Traceback" not in game.finish()
    twin = Twin(desktop, xaw_program, *options)
    theirs = labels(twin, lambda: twin.values["xmines.form.movecount", "label"])
    assert [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]] == []
    assert {"yes", "no", "hello", "called"} <= {label for _, label in ours}


TIPS = {
    "plain": ("+200+200", []),
    "dressed, at the left edge": (
        "+0+200",
        [
            "*Tip.font: 10x20",
            "*tip.foreground: yellow",
            "*Tip.background: navy",
            "*Tip.leftMargin: 30",
            "*Tip.VerticalMargins: 7",
            "*Tip.borderWidth: 3",
        ],
    ),
    "at the bottom": ("+200+{bottom}", []),
}


@pytest.mark.parametrize("case", TIPS)
def test_a_tip(desktop, xaw_pair, xaw_program, case):
    place, lines = TIPS[case]
    lines = [*lines, "*Tip.timeout: 20", "*info.tip: Two lines\\nof advice"]
    place = place.format(bottom=desktop.root.get_geometry().height - 50)
    options = (*SMALL, "-geometry", place, *(word for line in lines for word in ("-xrm", line)))

    def rest_on_the_button(program):
        before = set(filter(is_viewable, desktop.root.query_tree().children))
        corner = desktop.root.translate_coords(program.window("info"), 5, 5)
        desktop.move(corner.x, corner.y)
        (tip,) = desktop.wait_for(
            lambda: set(filter(is_viewable, desktop.root.query_tree().children)) - before, "a tip"
        )
        program.settle()
        box = tip.get_geometry()
        seen = (box.x, box.y, box.width, box.height, box.border_width), desktop.look(tip)
        desktop.move(900, 0)
        desktop.wait_for(lambda: not is_viewable(tip), "the tip to go")
        return seen

    game = start(desktop, *options)
    game.window("info")
    ours = rest_on_the_button(game)
    assert game.finish() == ""
    assert ours == rest_on_the_button(Twin(desktop, xaw_program, *options))
