"""Damaged copies of valid files give a sound value, or one clear refusal."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.mutation import examples, mutations
from xpygames.play.filing import open_store
from xpygames.play.stats.recordtables import GameLines, UnfinishedLines, table_lines
from xpygames.play.stored import take_unfinished
from xpygames.solvers.position import Position
from xpygames.store import history
from xpygames.store.files import StoreError, clean_text
from xpygames.store.formats import boards, scenarios
from xpygames.store.unfinished import GameFile
from xpygames.xaw.parts.expressions import evaluate
from xpygames.xt.bitmap import parse_xbm
from xpygames.xt.drawing.displaylistparser import OPERATORS, Coordinate, parse_display_list
from xpygames.xt.drawing.pixmapname import parse_pixmap_name
from xpygames.xt.drawing.xpm import parse_xpm
from xpygames.xt.input.translationparser import TranslationError, parse_translations
from xpygames.xt.xrm.database import Database
from xpygames.xt.xrm.resourcefile import ResourceText

SAMPLES = Path(__file__).parents[1] / "store/samples/v1"
EXAMPLES = examples(150)


def fuzz(inputs, check, refusal, share=1):
    """Both ends must be reached, or the inputs say little. `share` shortens the usual run."""
    accepted = set()

    @examples(round(150 * share))
    @given(inputs)
    def run(data):
        try:
            check(data)
        except refusal as problem:
            assert not isinstance(problem, StoreError) or str(problem).isprintable()
            accepted.add(False)
        else:
            accepted.add(True)

    run()
    assert accepted == {True, False}


@EXAMPLES
@given(mutations(b"! a\n#if 0\n*a.?.b: x\\\ny\\101\\n\n\nbad\n  A*b :\t\xc3\xa9\\\\\r\n: c\n"))
def test_resource_files(data):
    text = ResourceText()
    text.read(data + b"\n\n\nlast: line", "test")
    if b"\0" not in data and not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        last = Database(text.entries).top.lookup("last", "Last")
        assert (last.value, last.line) == ("line", data.count(b"\n") + 4)


def test_translations():
    def check(data):
        table = parse_translations(data.decode("latin-1"))
        assert 0 <= table.event_mask < 1 << 25
        assert all(0 <= line.fires_at < len(line.patterns) for line in table.productions)

    samples = (
        b'#override !Ctrl ~@Num_Lock<Key>0x41,"^a": Go("a\\"", b) Stop()',
        b"Shift<Btn1Up>(2+): Go()\n<Message>WM_PROTOCOLS: Quit()\nButton1<Motion>(3):",
    )
    fuzz(mutations(*samples), check, TranslationError)


def test_conditions():
    def check(data):
        text = data.decode("latin-1")
        value = evaluate(text, lambda operand: len(operand) % 2 == 1)
        assert evaluate(f"~({text})", lambda operand: len(operand) % 2 == 1) is (not value)

    fuzz(mutations(b"~($in & mine) | \\up ^ 10", b"a&~~(b|(cd))"), check, ValueError)


def test_bitmaps():
    def check(data):
        bitmap = parse_xbm("a", data.decode("latin-1"))
        runs = bitmap.rectangles()
        assert all(x + width <= bitmap.width and y < bitmap.height for x, y, width, _ in runs)
        assert sum(run[2] for run in runs) == sum(row.bit_count() for row in bitmap.rows)

    head = b"#define a_width 9\n#define a_height 2\nstatic "
    bodies = (b"char a_bits[] = {0xff, 0x01, 0x55, 0xfe};", b"short a_bits[] = {0x1ff, 0xfe55};")
    fuzz(mutations(*(head + body for body in bodies)), check, ValueError)


def test_display_lists():
    def check(data):
        for operator, arguments in parse_display_list(data.decode("latin-1")):
            assert len(arguments) in OPERATORS[operator].counts
            places = (each.within(500) for each in arguments if isinstance(each, Coordinate))
            assert all(abs(place) < 1 << 15 for place in places)

    samples = (b"fg red;lines 1,-1,+2,1/2\nline-width 3", b'xlib:draw-string 1,--2,"a;\\"";mask')
    fuzz(mutations(*samples), check, ValueError)


def test_xpm_files():
    def check(data):
        names, rows = parse_xpm(data.decode("latin-1"))
        assert all(names) and len({len(row) for row in rows}) == 1
        assert all(0 <= index < len(names) for row in rows for index in row)

    samples = (
        b'/* XPM */ char *a[] = {"2 2 2 2", /* "x" */ "a. c light blue", "   c None",\n'
        b'"a.  ", "  a."};',
        b"! XPM2\r\n2 1 2 1\r\n. s edge m black\r\n# c #80ff80\r\n.#\r\n",
    )
    fuzz(mutations(*samples), check, ValueError)


def test_pixmap_names():
    def check(data):
        name = parse_pixmap_name(data.decode("latin-1"))
        assert name.kind in ("bitmap", "gradient", "xpm")
        assert 0 < name.number("dimension", 50) <= 32767

    samples = (b"gradient:vertical?dimension=40&start=rgb:a/5/5", b"a\\:b.xpm?closeness=1&&=")
    fuzz(mutations(*samples), check, ValueError)


def test_positions():
    def check(data):
        position = Position.parse(clean_text(data), 3)
        assert len(position.cells) == position.grid.size and max(position.cells) <= 9

    fuzz(mutations(b"..1000\n..2100\r\n. . F 2 1 1\n......\n"), check, ValueError)


def test_boards(tmp_path):
    def check(data):
        (tmp_path / "board").write_bytes(data)
        board = boards.read_deal(str(tmp_path / "board")).board
        assert min(board.grid) >= 2 and board.mines < set(range(board.grid.size))

    samples = [(SAMPLES / name).read_bytes() for name in ("board.txt", "board.mbf")]
    fuzz(mutations(*samples), check, StoreError)


def test_scenarios(tmp_path):
    def check(data):
        (tmp_path / "a.txt").write_bytes(data)
        scenario = scenarios.read_scenario(str(tmp_path / "a.txt"))
        assert scenarios.parse_values([str(value) for value in scenario]) == scenario

    fuzz(mutations((SAMPLES / "scenario.txt").read_bytes()), check, StoreError)


def test_a_nul_in_the_name_of_a_home_folder():
    with pytest.raises(StoreError, match="not a possible file name"):
        scenarios.ScenarioFolder("~a\0").load_id_or_path("~a\0/b")


def places(value):
    members = value.items() if isinstance(value, dict) else ()
    for key, member in enumerate(value) if isinstance(value, list) else members:
        yield value, key
        yield from places(member)


@st.composite
def with_another_member(draw, sample):
    envelope = json.loads(sample)
    every = list(places(envelope))
    holder, key = every[draw(st.integers(0, len(every) - 1))]
    odd = [None, True, [], {}, [[]], 1e999, 2**63 - 1, 10**400, "\ud800", "\x1b"]
    holder[key] = draw(st.integers(-1, 12) | st.sampled_from(odd))
    return json.dumps(envelope).encode()


GAME_SAMPLES = {
    "sweeper/last.json": "xsweeper",
    "helped-recovered.json": "xsweeper",
    "crossing/last.json": "xmines",
    "crossing/unfinished/0000000001-2cdb5984.json": "xmines",
    "supermine/unfinished/0000000001-74942663.json": "xsupermine",
    "cubes/unfinished/0000000001-5d0c7a31.json": "xcubes",
}


@pytest.mark.parametrize("has_ended", [False, True])
@pytest.mark.parametrize(("name", "game"), GAME_SAMPLES.items())
def test_a_games_file_is_shown_safely_or_set_aside(
    tmp_path, monkeypatch, capsys, name, game, has_ended
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    ending = {"result": "won", "ended": "2026-03-01 12:00:00", "player": "a"} if has_ended else None
    saved = {"saved_at": 1, "ending": ending, "replay": json.loads((SAMPLES / name).read_text())}
    sample = json.dumps({"format": "xpygames saved game", "version": 1, "data": saved}).encode()
    (tmp_path / "xpygames/unfinished").mkdir(parents=True)

    def check(data):
        (path := Path(GameFile(game).path)).write_bytes(data)
        before = history.extent(game)[0]
        open_store()
        lines = [*UnfinishedLines(game)[:], *GameLines(game)[:1], *table_lines(game)]
        assert all(line.text.isprintable() for line in lines)
        with suppress(StoreError):
            replay, file = take_unfinished(game)
            file.unlock()
            assert game == "xcubes" or replay.end().board == replay.board
        said = capsys.readouterr().err
        assert "Traceback" not in said and "left out" not in said
        if (aside := Path(f"{path}.damaged-1")).exists():
            assert aside.read_bytes() == data
            raise StoreError("set aside")
        assert path.exists() != (history.extent(game)[0] == before + 1)
        path.unlink(missing_ok=True)

    inputs = st.just(sample) | mutations(sample) | with_another_member(sample)
    fuzz(inputs, check, StoreError, share=0.5)
