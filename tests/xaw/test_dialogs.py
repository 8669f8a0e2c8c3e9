"""Prompts and notices, by hand and by eye."""

import pytest
from Xlib import X

from tests.xaw.popups import is_grabbed, is_on_screen, start, start_twm, wait_for_a_tick

FIELDS = ("rows", "columns")


def with_caret(dialog):
    def has_caret(picture):
        return len(picture.crop(0, picture.height - 2, picture.width, 1).colors) > 1

    return [name for name in FIELDS if has_caret(dialog.look(name))]


def centre(game, name):
    x, y, width, height = game.box(name)
    return x + width / 2, y + height / 2


def ask(game):
    game.choose("dialogs", "ask")
    return game.dialog("size")


@pytest.mark.parametrize("has_twm", [False, True])
def test_a_prompt(private_desktop, has_twm):
    desktop = private_desktop()
    if has_twm:
        start_twm(desktop)
    game = start(desktop, lines=["*geometry: 80x24+0+0"])
    dialog = ask(game)
    assert dialog.shell.get_wm_transient_for() == game.shell
    title_bar = 30 if has_twm else 1
    assert centre(dialog, "dialog") == pytest.approx(centre(game, "form"), abs=title_bar)
    dialog.press("End")
    shown = [dialog.text(name) for name in ("label", "rowslabel", *FIELDS)]
    assert shown == ["How large?", "rows", "8", "30"]
    assert dialog.box("rows")[0] == dialog.box("columns")[0]
    assert is_grabbed(desktop) == (False, False)
    wait_for_a_tick(game)

    assert with_caret(dialog) == ["rows"]
    dialog.point("columns")
    dialog.press("1", "Tab")
    assert with_caret(dialog) == ["columns"]
    game.point("button")
    dialog.press("Right", "x", "Return")
    assert (dialog.text("note"), game.value("log", "label")) == ("30x is not a number", "log")
    dialog.press("BackSpace", "Shift+Tab")
    assert with_caret(dialog) == ["rows"]
    dialog.fill(columns="9")
    assert with_caret(dialog) == ["columns"]
    dialog.click("ok")
    dialog.wait_until_closed()
    game.settle()
    assert game.text("log") == "81 by 9"

    for dismiss in (
        lambda dialog: dialog.press("Escape"),
        lambda dialog: dialog.click("cancel"),
        lambda dialog: dialog.send_protocol("WM_DELETE_WINDOW"),
    ):
        dialog = ask(game)
        assert (dialog.value("rows", "string"), dialog.value("note", "label")) == ("8", "")
        assert centre(dialog, "dialog") == pytest.approx(centre(game, "form"), abs=title_bar)
        dialog.shell.configure(x=700, y=500)
        desktop.wait_for(lambda dialog=dialog: dialog.box("dialog")[0] >= 700)
        dismiss(dialog)
        dialog.wait_until_closed()
        assert game.value("log", "label") == "81 by 9"
    game.point("log")
    game.press("a")
    assert (game.text("log"), game.finish()) == ("key", "")


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ("5 6 Tab 7", "56 by 7"),
        ("Shift Tab Shift+Tab Tab", "8 by 30"),
        ("Tab Left 1", "8 by 310"),
        ("Tab BackSpace 4", "8 by 4"),
        ("8 8 Tab Delete 2", "88 by 2"),
        ("Home 1", "18 by 30"),
    ],
)
def test_typing_replaces_a_suggestion_unless_the_caret_has_moved(desktop, keys, answer):
    game = start(desktop)
    ask(game).press(*keys.split(), "Return")
    game.settle()
    assert game.text("log") == answer


def test_only_the_field_with_the_caret_shows_its_suggestion_selected(desktop):
    dialog = ask(start(desktop))

    def selected():
        return [name for name in FIELDS if len(dialog.look(name).crop(0, 2, 20, 1).colors) > 1]

    assert selected() == ["rows"]
    dialog.press("Tab")
    assert selected() == ["columns"]
    dialog.click("rows")
    assert selected() == []


def test_keys_come_from_anywhere_and_the_focus_goes_back(desktop):
    game = start(desktop)
    game.choose("dialogs", "confirm")
    dialog = game.dialog("sure")
    desktop.move(0, 0)
    dialog.press("a", "Escape")
    assert (dialog.is_shown, game.text("log")) == (False, "log")
    assert desktop.display.get_input_focus().focus == X.PointerRoot

    game.shell.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
    game.choose("dialogs", "confirm")
    desktop.move(0, 0)
    game.dialog("sure").press("Return")
    assert (dialog.is_shown, game.text("log")) == (False, "yes")
    assert desktop.display.get_input_focus().focus == game.shell


def test_input_that_arrives_after_the_answer_is_dropped(desktop):
    game = start(desktop)
    dialog = ask(game)
    with game.stopped():
        desktop.press("Return", "1", "Return")
    dialog.settle()
    assert game.text("log") == "8 by 30"


def test_a_notice_wraps_long_lines_and_fits_the_screen(desktop):
    text = rf"a    table\n\n{'word ' * 20}\n{'x' * 90}" + r"\nmore" * 500
    game = start(desktop, place="-0-0", lines=[f"*news: {text}"])
    game.choose("dialogs", "tell")
    dialog = game.dialog("notice")
    lines = dialog.value("label", "label").split("\n")
    words = [" ".join(["word"] * count) for count in (16, 4)]
    assert lines[:7] == ["a    table", "", *words, "x" * 80, "x" * 10, "more"]
    assert lines[-1] == "..."
    assert is_on_screen(desktop, dialog.shell)
    dialog.click("ok")
    assert not dialog.is_shown


def test_a_dark_magnified_prompt_grows_for_its_note_within_the_screen(desktop):
    game = start(desktop, "-magnify", 2, "-bg", "#1d1f21", place="-0-0")
    dialog = ask(game)
    before = dialog.size()
    dialog.fill(rows="y" * 60)
    dialog.press("Return")
    assert dialog.size("note") == (48 * 12, 2 * (2 * 13 + 4))
    assert dialog.size()[0] > before[0]
    assert is_on_screen(desktop, dialog.shell)
    for name in ("label", "rowslabel", "rows", "note", "ok"):
        assert dialog.look(name).text_contrast >= 4.5
