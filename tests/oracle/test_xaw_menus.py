"""A menu's place, size and pixels are those of libXaw."""

import subprocess
from pathlib import Path

import pytest

from tests.oracle.xaw import Twin
from tests.xaw.popups import start

CASES = {
    "default": [],
    "font and colours": ["*font: 10x20", "*foreground: yellow", "*background: navy"],
    "spacing": [
        *("*HorizontalMargins: 11", "*menu.topMargin: 3", "*menu.bottomMargin: 6"),
        *("*apple.vertSpace: 90", "*line.lineWidth: 3", "*line.height: 8", "*menu.borderWidth: 4"),
    ],
    "justified": ["*apple.justify: right", "*banana.justify: center", "*cherry.label: sour cherry"],
    "heading and rows": ["*menu.label: Which fruit?", "*menu.rowHeight: 25"],
    "bitmaps": ["*SmeBSB.HorizontalMargins: 21", "*apple.leftBitmap: dot", "*rightBitmap: star"],
    "stipple": ["*line.stipple: plaid", "*line.lineWidth: 7", "*line.height: 12"],
    "font set": ["*international: true", "*fontSet: -misc-fixed-bold-r-normal--18-*"],
    "display list": ["*menu.displayList: fg red;draw-rect 0,0,-1,-1", "*menu.HorizontalMargins: 2"],
}


@pytest.fixture(scope="module")
def twin_program(tmp_path_factory):
    program = tmp_path_factory.mktemp("menu") / "probe"
    source = Path(__file__).with_name("menu_xaw.c")
    subprocess.run(["gcc", "-Wall", "-o", program, source, "-lXaw", "-lXt", "-lX11"], check=True)
    return program


def drag_to_the_third_row(desktop, program, menu):
    """The menu's box, and its pixels before and after."""
    desktop.move(215, 212)
    desktop.button(1, True)
    program.settle()
    box, plain = menu().get_geometry(), desktop.look(menu())
    desktop.move(box.x + box.width // 2, box.y + box.height * 2 // 3)
    program.settle()
    lit = desktop.look(menu())
    desktop.button(1, False)
    program.settle()
    return (box.x, box.y, box.width, box.height, box.border_width), plain, lit


@pytest.mark.parametrize("case", CASES)
def test_a_menu(desktop, twin_program, case):
    game = start(desktop, lines=CASES[case], shared="")
    ours = drag_to_the_third_row(desktop, game, lambda: game.popup_window("fruit"))
    assert game.finish() == ""
    resources = (word for line in CASES[case] for word in ("-xrm", line))
    twin = Twin(desktop, twin_program, "-geometry", "+200+200", *resources)
    theirs = drag_to_the_third_row(desktop, twin, lambda: twin.window("menu"))
    assert ours[0] == theirs[0]
    assert ours[1] != ours[2]
    assert ours[1:] == theirs[1:]


def box_of(window):
    box = window.get_geometry()
    return box.x, box.y, box.width, box.height, box.border_width


def start_twin(desktop, twin_program, lines, place="+200+200"):
    resources = (word for line in lines for word in ("-xrm", line))
    return Twin(desktop, twin_program, "-geometry", place, *resources)


@pytest.mark.parametrize("side", ["right", "left"])
def test_a_submenu(desktop, twin_program, side):
    lines = ["*banana.menuName: more", "*more.entries: ask tell", "*more.borderWidth: 3"]
    left = 200 if side == "right" else desktop.root.get_geometry().width - 70

    def drag_into_it(program, window):
        desktop.move(left + 15, 212)
        desktop.button(1, True)
        program.settle()
        x, y, width, height, _ = box_of(window("menu"))
        desktop.move(x + width // 2, y + height // 2)
        program.settle()
        box = box_of(window("more"))
        for step in (10, 11):
            desktop.move(box[0] + step, box[1] + 25)
            program.settle()
        seen = box[0] > x, box, desktop.look(window("menu")), desktop.look(window("more"))
        desktop.move(0, 0)
        desktop.button(1, False)
        program.settle()
        return seen

    def our_window(name):
        game.forget_widgets()
        return game.window("probe.form.fruit.menu" if name == "menu" else name)

    game = start(desktop, lines=lines, shared="", place=f"+{left}+200")
    ours = drag_into_it(game, our_window)
    assert game.finish() == ""
    twin = start_twin(desktop, twin_program, lines, f"+{left}+200")
    assert ours[0] == (side == "right")
    assert ours == drag_into_it(twin, twin.window)


def test_a_dialogs_icon(desktop, twin_program):
    lines = ["*sure*icon: xlogo32", "*sure.dialog.label: Well?", "*sure*label.borderWidth: 0"]
    game = start(desktop, lines=lines, shared="")
    game.choose("dialogs", "confirm")
    dialog = game.dialog("sure")
    ours = {box_of(dialog.window(name)) for name in ("icon", "label")}
    twin = start_twin(desktop, twin_program, lines)
    assert ours == set(map(box_of, twin.window("dialog").query_tree().children))
