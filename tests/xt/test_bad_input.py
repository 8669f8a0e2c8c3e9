"""Each mistake in a resource gets one clear message, and the game stays playable if it can."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xpygames.messages import printable
from xpygames.xt.input.translationparser import TranslationError, parse_translations


def xrm(*lines):
    return [word for line in lines for word in ("-xrm", line)]


def test_each_bad_value_gets_one_warning_and_the_default(desktop):
    warnings = {
        "XMines.cellSize: big": 'Cannot convert string "big" to type Int',
        "XMines.rows: \\033[2J": r'Cannot convert string "\x1b[2J" to type Int',
        "*sensitive: perhaps": 'Cannot convert string "perhaps" to type Boolean',
        "*background: [90]#101010": 'Color name "[90]#101010" is not defined',
        "*foreground: no such colour": 'Color name "no such colour" is not defined',
        "*font: no-such-font": 'Cannot convert string "no-such-font" to type FontStruct',
        "XMines.difficulty: easy": (
            'Cannot convert string "easy" to type Level: '
            "it must be one of beginner, intermediate, expert"
        ),
        "*cursor: paw": 'Cannot convert string "paw" to type Cursor',
        "*iconPixmap: absent": 'Cannot convert string "absent" to type Bitmap',
        "*quit.width: -1": 'Cannot convert string "-1" to type Dimension',
        "XMines.geometry: up": 'Shell widget "xmines" has an invalid geometry specification: "up"',
        "rows 5": 'the command line: skipped "rows 5", which is not "name: value"',
        ": 5": 'the command line: skipped ": 5", which is not "name: value"',
        "*cell.Core.translations: #override <Key>x: Fly()": "Actions not found: Fly",
    }
    game = desktop.start("xmines", *xrm(*warnings))
    assert (game.size((15, 15)), game.text("quit")) == ((24, 24), "quit")
    game.click((3, 3), "Button3")
    game.press("x")
    assert game.face((3, 3)) == "ok"
    assert sorted(game.finish().splitlines()) == sorted(f"Warning: {w}" for w in warnings.values())


def test_a_number_past_its_limit_is_refused_with_its_place(desktop):
    done = desktop.run("xmines", "-rows", "251")
    assert done.returncode == 1
    assert done.stderr == "xmines: option -rows: rows must be from 3 to 250, not 251\n"
    path = desktop.home / ".Xresources"
    path.write_text("! mine\nXMines.mines: -1\n")
    done = desktop.run("xmines")
    assert done.returncode == 1
    assert done.stderr == f"xmines: {path}, line 2: mines must be 0 or more, not -1\n"


def test_a_bad_line_of_ours_is_named_and_the_rest_is_read(desktop):
    path = desktop.home / ".Xresources"
    path.write_text("XTerm junk\nXMines.rows = 5\x07\nXMines*quit.label: leave\n")
    game = desktop.start("xmines")
    assert game.text("quit") == "leave"
    assert game.finish() == (
        f'Warning: {path}, line 2: skipped "XMines.rows = 5\\x07", which is not "name: value"\n'
    )


def test_a_bad_translation_is_quoted_and_the_usual_bindings_stay(desktop):
    game = desktop.start("xmines", *xrm("*cell.Core.translations: <Bogus>\x1b: Hint()"))
    game.click((3, 3), "Button3")
    assert game.face((3, 3)) == "ok"
    assert game.finish().splitlines() == [
        "Warning: translation table syntax error: Unknown event type :   Bogus",
        r"Warning: ... found while parsing '<Bogus>\x1b: Hint()'",
        "Warning: String to TranslationTable conversion encountered errors",
    ]


def test_bad_parameters_get_one_warning_however_often_they_run(desktop):
    table = r"*form.translations: #override <Key>F5: Step()\n<Key>F6: Step(home)"
    game = desktop.start("xmines", *xrm(table))
    game.point("title")
    game.press("F5", "F6", "F5", "F6")
    missing, unknown = game.finish().splitlines()
    assert missing == "Warning: Step(): a parameter is missing"
    assert unknown.startswith("Warning: Step(home): the direction is one of ")


def test_an_atom_name_too_long_for_the_protocol_is_a_syntax_error():
    with pytest.raises(TranslationError, match="atom"):
        parse_translations(f"<Message>{'A' * 70_000}: Quit()")


PIECES = [*'<>():,"\\~!@^$+ \n2x²', "<Key>", "<Btn1Up>", "Ctrl", "None", "Go()", "(2+)", "0x"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_a_table_with_all_its_lines_or_a_syntax_error(text):
    try:
        table = parse_translations(text)
    except TranslationError as problem:
        assert problem.warnings[0].startswith("translation table syntax error: ")
    else:
        assert len(table.productions) == sum(bool(line.strip()) for line in text.split("\n"))


@given(st.text())
def test_no_control_character_reaches_the_terminal(text):
    assert printable(text).isprintable()
    assert printable(text) == text or not text.isprintable()
