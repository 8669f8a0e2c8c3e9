"""What a user's resources alone can add: tips, accelerators, submenus and actions on values."""

import pytest

from tests.support import xsweeper
from tests.support.running import is_viewable
from tests.support.xmines import start as start_xmines
from tests.xaw.popups import is_grabbed, is_on_screen, start
from xpygames.xaw.parts.expressions import DEPTH_LIMIT, SIZE_LIMIT, evaluate

CASCADE = [
    "*fruit.menu.entries: apple - more",
    "*more.menuName: others",
    "*others.entries: cherry deeper",
    "*deeper.menuName: dialogs.menu",
]


def xmines(desktop, *lines):
    return start_xmines(desktop, "-seed", 1, *(word for line in lines for word in ("-xrm", line)))


def shown(game, name):
    """The window of a menu or tip, if it is up."""
    game.forget_widgets()
    window = game.widgets[name].window and game.window(name)
    return window if window and is_viewable(window) else None


def wait_for_tip(game, name):
    game.point(name)
    return game.desktop.wait_for(lambda: shown(game, "tip"), "the tip")


def test_a_tip_goes_at_a_key_or_click_and_leaves_them_their_work(desktop):
    game = xmines(desktop, "*Tip.timeout: 1")
    for count, chord in enumerate(("t", "Button1"), 1):
        game.point("R5C5")
        assert is_on_screen(desktop, wait_for_tip(game, "hint"))
        game.press(chord)
        assert (shown(game, "tip"), game.text("hintcount")) == (None, str(count))
    assert game.finish() == ""


@pytest.mark.parametrize("command", ["xmines", "xsweeper", "xsupermine", "xcubes", "xmcheat"])
def test_every_button_has_a_tip(desktop, command):
    game = desktop.start(command)
    buttons = [w for w in game.editres.tree() if w.class_name in ("Command", "MenuButton")]
    assert buttons
    assert [button.path for button in buttons if not game.editres.get(button, "tip")] == []


@pytest.mark.parametrize("entry", ["custom", "keys"])
def test_no_tip_comes_over_a_window_that_a_menu_has_opened(desktop, entry):
    # The menu covers the button `restart`, so the pointer arrives there as the menu goes.
    lines = [f"*game.menu.entries: {entry}", "*game.menu.width: 300", "*Tip.timeout: 1"]
    lines.append("xsweeper_info.geometry: +600+0")
    game = xsweeper.start(desktop, *(word for line in lines for word in ("-xrm", line)))
    game.click("game")
    game.click("restart")
    opened = game.dialog("customSize") if entry == "custom" else game.other_shell()
    for _ in range(10):
        assert shown(game, "tip") is None
    opened.send_protocol("WM_DELETE_WINDOW")
    game.settle()
    game.point("R5C5")
    assert wait_for_tip(game, "restart")


def test_one_line_turns_the_tips_off(desktop):
    assert "tip" not in xmines(desktop, "XMines*tip:").widgets


def test_a_tip_over_the_field_does_not_stop_xmcheat(desktop):
    game = xsweeper.start(desktop, "-xrm", "*Tip.timeout: 1", "-xrm", "*Tip.bottomMargin: 150")
    wait_for_tip(game, "restart")
    done = desktop.run("xmcheat", "-cheat")
    assert (done.returncode, done.stderr) == (0, "")


def test_accelerators_work_anywhere_in_the_window(desktop):
    line = "XMines*hint.accelerators: #override <Key>space: set() notify() unset()"
    for place in ("R5C5", "quit", "message", "mineinputcount"):
        game = xmines(desktop, line)
        game.click(place, "space")
        assert (game.text("hintcount"), game.text("mineinputcount")) == ("1", "40")
        assert game.finish() == ""


def test_plain_accelerators_give_way_and_insensitive_ones_are_dead(desktop):
    press = "set() notify() unset()"
    lines = ["*form.baseTranslations: <Key>a: Log(form)"]
    game = start(desktop, lines=[*lines, f"*button.accelerators: <Key>: {press}"])
    game.click("log", "a")
    assert game.text("log") == "form"
    game.click("log", "b")
    assert game.text("log") == "button"

    game.editres.set(game.widgets["button"], "accelerators", f"<Btn3Down>: {press}")
    game.press("a", "b")
    assert game.text("log") == "form"
    game.press("Button3")
    assert game.text("log") == "button"
    game.editres.set(game.widgets["button"], "sensitive", "false")
    game.press("a", "Button3")
    assert (game.text("log"), game.finish()) == ("form", "")


def test_submenus_by_keys(desktop):
    game = start(desktop, lines=CASCADE)
    game.click("fruit")
    game.press("Up", "Right")
    assert shown(game, "others")
    game.press("Left")
    assert not shown(game, "others")
    game.press("Return", "Return")
    assert (game.text("log"), is_grabbed(desktop)) == ("cherry", (False, False))
    game.click("fruit")
    game.press("Up", "Right", "Down", "Right", "Down", "Return")
    assert game.dialog("sure").is_shown
    assert (shown(game, "others"), game.finish()) == (None, "")


@pytest.mark.parametrize("look", ["", "*menu.displayList: fg red"])
def test_a_submenu_closes_when_the_pointer_goes_to_another_entry(desktop, look):
    game = start(desktop, lines=[*CASCADE, look])
    game.choose("fruit", "more")
    assert shown(game, "others")
    corner = desktop.root.translate_coords(shown(game, "menu"), 5, 5)
    desktop.move(corner.x, corner.y)
    game.settle()
    assert shown(game, "menu") and not shown(game, "others")


def test_submenus_by_clicks(desktop):
    game = start(desktop, lines=CASCADE)
    game.choose("fruit", "more")
    corner = desktop.root.translate_coords(shown(game, "others"), 9, 9)
    desktop.move(corner.x, corner.y)
    game.press("Button1")
    assert (game.text("log"), shown(game, "others")) == ("cherry", None)
    game.choose("fruit", "more")
    desktop.move(0, 0)
    game.press("Button1")
    assert (shown(game, "others"), is_grabbed(desktop)) == (None, (False, False))
    assert game.finish() == ""


def test_wrong_and_circular_menu_names(desktop):
    lines = ["*apple.menuName: menu", "*banana.menuName: nowhere", "*menu.entries: apple banana x"]
    game = start(desktop, lines=[line.replace("*", "*fruit*") for line in lines])
    game.choose("fruit", "apple")
    assert game.text("log") == "apple"
    assert game.finish().splitlines() == [
        "Warning: menu menu: no menu has an entry x",
        "Warning: SimpleMenu: Could not find menu widget named nowhere.",
    ]


@pytest.mark.parametrize("on_screen", [True, False])
def test_a_menu_opens_with_an_entry_under_the_pointer(desktop, on_screen):
    lines = [
        "*log.translations: <Btn3Down>: XawPositionSimpleMenu(fruit.menu) MenuPopup(fruit.menu)",
        *("*fruit.menu.popupOnEntry: banana", f"*menuOnScreen: {on_screen}"),
    ]
    game = start(desktop, lines=lines, place="+0+200")
    desktop.move(8, 300)
    desktop.button(3, True)
    game.settle()
    x, y, width, height = game.entry_box("fruit", "banana")
    assert (y + height // 2, x + width // 2 == 9) == (301, not on_screen)
    assert is_on_screen(desktop, game.popup_window("fruit")) == on_screen
    desktop.button(3, False)
    game.settle()
    assert (game.text("log"), game.finish()) == ("banana", "")


def test_a_new_menu_on_the_cells(desktop):
    lines = [
        "*cell.Core.translations: #override <Btn2Down>: XawPositionSimpleMenu(own) MenuPopup(own)",
        *("*own.entries: undo hint", "*own.popupOnEntry: hint"),
    ]
    game = xmines(desktop, *lines)
    assert "xmines.own.hint" in game.widgets
    game.click("R5C5", "Button2")
    assert (game.text("hintcount"), game.finish()) == ("1", "")


def test_the_limits_of_menus(desktop):
    names = " ".join(f"e{number}" for number in range(100))
    lines = [f"*e{number}.menuName: m{number}" for number in range(100)]
    game = xmines(desktop, "*entries: undo", f"*menu.entries: {names}", *lines)
    assert "there may be 50 menus" in game.finish()
    game = xmines(desktop, f"*entries: {names} more")
    assert game.finish() == "Warning: menu menu: entries may have 100 names\n"


def test_a_dialogs_value(desktop):
    game = start(desktop, lines=["*size.dialog.value: 12", "*notice.dialog.value: note"])
    game.choose("dialogs", "ask")
    game.dialog("size").press("Return")
    assert game.text("log") == "12 by 30"
    game.choose("dialogs", "tell")
    assert game.dialog("notice").value("value", "string") == "note"


def test_colours_are_saved_and_put_back(desktop):
    table = (
        "<Map>: get-values(1, $fg, foreground, $bg, background)\\n"
        "<Btn1Down>: set-values(1, foreground, yellow, background, navy)\\n"
        "<Btn1Up>: set-values(1, foreground, $fg, background, $bg)\\n"
        "<Btn2Down>: set-values(1, width, wide) call-proc(1, Nothing) declare(1, x, 1)"
    )
    game = start(desktop, lines=[f"*log.translations: {table}"])
    before = game.look("log")
    game.point("log")
    desktop.button(1, True)
    game.settle()
    assert game.look("log").colors == [(0, 0, 128), (255, 255, 0)]
    desktop.button(1, False)
    game.press("Button2")
    assert game.look("log") == before
    assert game.finish().splitlines() == [
        'Warning: set-values(1, width, wide): Cannot convert string "wide" to type Dimension',
        "Warning: call-proc(1, Nothing): there is no action Nothing",
        'Warning: declare(1, x, 1): "x" is no variable: those start with $',
    ]


def test_the_limits_of_a_condition():
    assert evaluate("(" * DEPTH_LIMIT + "1" + ")" * DEPTH_LIMIT, bool)
    assert evaluate("1&" * (SIZE_LIMIT // 2 - 1) + "1", bool)
    for text in ("(" * 4000, "~" * 4000 + "1", "1&" * SIZE_LIMIT + "1"):
        with pytest.raises(ValueError, match="an expression may"):
            evaluate(text, bool)
