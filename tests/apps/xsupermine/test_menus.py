import pytest

from tests.support.picture import PROPORTIONAL
from tests.support.running import is_viewable
from tests.support.xsupermine import Deal, Game, start


@pytest.fixture
def folder(desktop):
    return desktop.home / ".local/share/xpygames/scenarios"


def write(folder, **files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, values in files.items():
        (folder / f"{name}.txt").write_text(values.replace(" ", "\r\n"))


def test_the_empty_window_says_how_to_begin_and_takes_no_clicks(desktop):
    game = desktop.start("xsupermine", kind=Game)
    assert game.status == "To begin, choose Load and then Start in the Application menu."
    assert not is_viewable(game.window("R0C0"))
    game.point("message")
    before = game.look()
    for button in ("Button1", "Button3"):
        game.click("cell", button)
    assert game.look() == before
    game.choose("application", "start")
    assert game.status.startswith("No scenario is loaded.")
    game.press("F3")
    game.dialog("loadbox").press("Return")
    game.choose("application", "start")
    game.click("R8C8", "Button3")
    assert (game.face("R8C8"), game.counters) == ("flag", ("10", "1"))
    game.choose("application", "exit", ends=True)
    assert game.wait() == (0, "")


def test_create_checks_asks_and_writes(desktop, folder):
    game = start(desktop)
    game.choose("application", "create")
    box = game.dialog("createbox")
    box.fill(id="../mine", level=2)
    box.press("Return")
    assert Game.lines(box, "note")[0].startswith('invalid ID "../mine"')
    box.fill(id="mine")
    box.press("Return")
    assert " ".join(Game.lines(box, "note")) == (
        'invalid value: found "10" for mines, but at level 2 '
        "it must be a whole number from 35 to 45"
    )
    assert not folder.exists()
    box.fill(mines=35, seconds=240, supermine=1)
    box.click("ok")
    assert (box.is_shown, game.status[:13]) == (False, "Created mine.")
    assert (folder / "mine.txt").read_text() == "2\n35\n240\n1\n"

    game.choose("application", "create")
    box.fill(mines=45)
    for answer, mines in (("cancel", 35), ("ok", 45)):
        box.click("ok")
        game.dialog("replacebox").click(answer)
        assert (folder / "mine.txt").read_text() == f"2\n{mines}\n240\n1\n"
        assert box.is_shown == (answer == "cancel")
    assert game.finish() == ""


def test_load_lists_picks_and_keeps_the_loaded_one_after_an_error(desktop, folder):
    write(folder, big="2 36 250 0", short="1 10 0", small="1 9 120 0")
    game = start(desktop)
    game.choose("application", "load")
    box = game.dialog("loadbox")
    assert box.rows("ids") == ["easy", "super", "big", "short", "small"]
    box.click("ids")
    assert box.value("id", "string") == "big"
    box.click("ok")
    assert (game.status[:11], game.counters, game.seconds) == ("Loaded big.", ("36", "0"), 250)

    game.choose("application", "load")
    box.press("Down", "Return")
    assert "short.txt: invalid description: found 3 lines" in " ".join(Game.lines(box, "note"))
    box.press("Escape")
    game.choose("application", "start")
    game.forget_widgets()
    deal = Deal(folder, 16)
    assert (len(deal.mines), deal.super_mines, game.size("R15C15")) == (36, [], (24, 24))

    game.click("R15C15", "F3")
    box.fill(id="small")
    box.press("Return")
    assert game.counters == ("36", "0")
    game.choose("application", "start")
    game.forget_widgets()
    assert (game.counters, "R9C0" in game.widgets, game.finish()) == (("9", "0"), False, "")


def test_a_long_list_scrolls(desktop, folder):
    write(folder, **{f"s{number}": "1 9 120 0" for number in range(1, 41)})
    game = start(desktop)
    game.choose("application", "load")
    box = game.dialog("loadbox")
    assert box.rows("ids")[0] == "easy" and "s40" not in box.rows("ids")
    box.click("ids", "Button4")
    assert box.rows("ids")[-2:] == ["s39", "s40"]
    assert (box.value("id", "string"), game.finish()) == ("s40", "")


def test_a_bad_scenario_option_is_named(desktop, folder):
    write(folder, slow="1 10 999 0")
    for name, cause in (("slow", 'invalid value: found "999"'), ("absent", "cannot read")):
        done = desktop.run("xsupermine", "-scenario", name)
        problem, advice = done.stderr.splitlines()
        assert problem.startswith(f"xsupermine: {folder}/{name}.txt: {cause}")
        assert (advice, done.returncode) == ("The scenarios here are: easy, super, slow", 1)


def test_the_rounds_line_up_in_a_proportional_font(desktop):
    heading = r"*headingText: Mines\011Attempts\011Seconds\011computer"
    game = start(desktop, "-scenario", "easy", "-font", PROPORTIONAL, "-xrm", heading)
    game.point("message")
    game.press("F9", "F5")
    table = game.dialog("roundsbox").look("label")
    # Both lines end in the same word. Spaces set the columns, so each may be half a space off.
    middle = table.height // 2
    upper = max(x for x, y in table.ink() if y < middle)
    lower = max(x for x, y in table.ink() if y >= middle)
    space = desktop.display.open_font(PROPORTIONAL).query_text_extents([ord(" ")]).overall_width
    assert abs(upper - lower) <= space
