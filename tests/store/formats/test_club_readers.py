"""The readers of AVF, RMV, MVF, EVF and RAWVF."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.clubs import BOARD, BUILDERS, ENDED, EVENTS, STARTED, avf, evf, mvf, rawvf, rmv
from tests.support.mutation import examples
from xpygames.store import StoreError
from xpygames.store.formats import clubs
from xpygames.store.formats.boards import read_deal
from xpygames.store.formats.clubs import game as limits

each_format = pytest.mark.parametrize("name", BUILDERS)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clubs")

    def save(name, data):
        (folder / name).write_bytes(data)
        return str(folder / name)

    return save


@each_format
def test_every_format_gives_the_same_game(saved, name):
    path = saved(name, BUILDERS[name]())
    game = clubs.read_game(path)
    assert game.track.events[: len(EVENTS)] == EVENTS
    assert (game.board, game.player, game.question_marks) == (BOARD, "Zoë", False)
    assert read_deal(path).board == BOARD


@each_format
def test_the_player_and_the_date_reach_the_replay_and_its_exports(saved, name):
    replay = clubs.read_replay(saved(name, BUILDERS[name]()))
    assert (replay.player, replay.ended) == ("Zoë", "" if name == "096.mvf" else ENDED)
    for target in ("out.evf", "out.rawvf"):
        os.remove(path := saved(target, b""))
        clubs.write_replay(path, replay._replace(player="Al\nBoard:"))
        copy = clubs.read_replay(path)
        assert (copy.player, copy.ended) == ("Al Board:", replay.ended)


@pytest.mark.parametrize(
    ("stamp", "ended"),
    [
        ("3.9.2025.17:00:08:6660", "2025-09-03 17:00:10"),
        ("3.9.2025.17:00:08:081", "2025-09-03 17:00:09"),
        ("2025-09-03 17:00:08", "2025-09-03 17:00:09"),
        (str(STARTED), ENDED),
        *((each, "") for each in ("0", "31.2.2025.17:00:08", "03/09/2025", "9" * 5000, "3.17:00")),
    ],
)
def test_a_date_in_text_is_read_or_left_out(saved, stamp, ended):
    assert clubs.read_replay(saved("a.rawvf", rawvf(header=f"Timestamp: {stamp}\n"))).ended == ended


@pytest.mark.parametrize("name", [name for name in BUILDERS if "evf" not in name])
def test_question_marks(saved, name):
    assert clubs.read_game(saved(name, BUILDERS[name](marks=True))).question_marks


@each_format
def test_a_name_has_no_control_characters(saved, name):
    path = saved(name, BUILDERS[name](name=b"\x1b[2J%{path}\x07=1"))
    assert clubs.read_game(path).player == "[2J%{path} =1"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "gb18030") for name in ("扫雷", "张三", "李明 G01825", "Wang(王小明)")),
        *((name, "cp1252") for name in ("Zoë", "Müller", "Jürgen Groß", "José García", "Søren")),
        ("Иван Петров", "cp1251"),
        *((name, "utf-8") for name in ("Müller", "王", "é", "+AGE-")),
    ],
)
def test_names_in_old_code_pages(saved, name, encoding):
    assert clubs.read_game(saved("a.avf", avf(name.encode(encoding)))).player == name


def test_a_no_guess_board_keeps_its_start(saved):
    starts = [read_deal(saved("a.evf", evf(4, events=EVENTS[2:], mode=n))).start for n in (0, 5)]
    assert starts == [None, 9]


def test_a_signature_tells_the_format_under_another_name(saved):
    for data in (rmv(2), b"\xef\xbb\xbfRawVF_Version: Rev6\n" + rawvf()):
        assert read_deal(saved("game.txt", data)).board == BOARD


def test_early_flags_come_first(saved):
    events = clubs.read_game(saved("a.rmv", rmv(2, flags=[(2, 0)]))).track.events
    assert events == ((0, "pf", 40, 8), *EVENTS)


def test_evf_may_turn_a_button_over(saved):
    turns = [each._replace(kind=each.kind[0]) if each.kind != "mv" else each for each in EVENTS]
    assert clubs.read_game(saved("a.evf", evf(3, events=turns))).track.events == EVENTS


@pytest.mark.parametrize(
    "change",
    [
        lambda text: ("\ufeffMy best game\n\n" + text.replace("\n", " \r\n\r\n")).encode(),
        lambda text: text.upper().encode("utf-16"),
        lambda text: text.replace(".", ",").replace("Events:\n", "").encode(),
        lambda text: text.replace(" (", " 1 1 (").replace(")", ") (l)\nnumber1 2 2").encode(),
        lambda text: (text.replace("0.000 lc", "-7.05 lc") + "1.90 won\n1.9 sx 3").encode(),
    ],
)
def test_rawvf_as_people_save_it(saved, change):
    game = clubs.read_game(saved("a.rawvf", change(rawvf().decode())))
    assert (game.board, game.track.events) == (BOARD, EVENTS)


def test_a_clock_may_step_back_a_little(saved):
    game = clubs.read_game(saved("a.rawvf", rawvf().replace(b"0.400", b"0.299")))
    assert [each.milliseconds for each in game.track.events[3:5]] == [300, 300]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.avf", b"", "the file is empty"),
        ("a.avf", avf()[:110], "it is cut short after 110 bytes"),
        ("a.avf", avf().replace(b"\x06", b"\x09", 1), "byte 5: level 9 is unknown"),
        ("a.avf", avf().replace(b"[3|", b"[4|"), "no summary"),
        ("a.avf", avf(mines=[(2, 0), (2, 0)]), "two mines are in row 1, column 3"),
        ("a.rmv", avf(), "it does not begin with *rmv"),
        ("a.rmv", rmv(3), "version 3 is unknown"),
        ("a.rmv", rmv(1, mines=[(5, 0)]), "a mine is outside the field"),
        ("a.rmv", rmv(1, flags=[(0, 3)]), "a flag is outside the field"),
        ("a.rmv", rmv(1).replace(b"\x09\0\0", b"\x63\0\0"), "event code 99 is unknown"),
        ("a.mvf", mvf("9"), "version '9' is unknown"),
        ("a.evf", evf(5), "version 5 is unknown"),
        ("a.evf", evf(4, mode=11), "recursive chords"),
        ("a.evf", evf(4, events=[]), "no mouse events"),
        ("a.rawvf", rawvf().replace(b"Width", b"Wide"), 'no line "Width:"'),
        ("a.rawvf", rawvf(header="width: 6\n"), 'line 6: "width" has another value'),
        ("a.rawvf", rawvf().replace(b"h: 5", b"h: 5000"), "2 to 1000, but it is 5000x3"),
        ("a.rawvf", rawvf().replace(b"s: 2", b"s: 3"), "the board has 2 mines, not 3"),
        ("a.rawvf", rawvf().replace(b"Off", b"maybe"), "On or Off, not 'maybe'"),
        ("a.rawvf", rawvf(header="SquareSize: 0\n"), "5 to 255 pixels, not 0"),
        ("a.rawvf", rawvf(header="Level: Marathon\n"), "several games"),
        ("a.rawvf", rawvf().replace(b"00000", b"0000"), "line 9: a row of the board"),
        ("a.rawvf", rawvf().replace(b"rr", b"r\x1b"), r"line 16: '0.400 r\x1b (40 7)' is no"),
        ("a.rawvf", rawvf().replace(b"1.300", b"0.300"), "event 7 is earlier"),
        ("a.rawvf", rawvf().replace(b"1.900", b"9999999"), "event 13 comes after"),
        ("a.rawvf", rawvf().replace(b"(66", b"(66000"), "event 9 is more than 32,767"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_gets_its_cause(saved, name, data, cause):
    path = saved(name, data)
    with pytest.raises(StoreError) as caught:
        clubs.read_game(path)
    assert str(caught.value).startswith(f"{path}: cannot be read as {name[2:].upper()}: ")
    assert cause in str(caught.value)


@each_format
def test_the_limits(saved, monkeypatch, name):
    path = saved(name, BUILDERS[name]())
    monkeypatch.setattr(limits, "MOST_EVENTS", len(EVENTS) - 1)
    with pytest.raises(StoreError, match="the limit is 12 mouse events"):
        clubs.read_game(path)
    monkeypatch.setitem(clubs.SIZE_LIMITS, clubs.format_of(path), 50)
    with pytest.raises(StoreError, match="the limit is 50 bytes"):
        clubs.read_game(path)


@each_format
@examples(60)
@given(st.lists(st.tuples(st.integers(0, 400), st.integers(0, 3), st.binary(max_size=3))))
def test_any_damage_gives_a_sound_game_or_one_line(saved, name, edits):
    data = bytearray(BUILDERS[name]())
    for at, length, new in edits[:3]:
        at %= len(data)
        data[at : at + (length or len(new))] = new
    path = saved(name, data)
    try:
        game = clubs.read_game(path)
    except StoreError as problem:
        assert str(problem).startswith(path) and str(problem).isprintable()
    else:
        times = [event.milliseconds for event in game.track.events]
        assert times == sorted(times) and times[0] >= 0
        assert game.board.mines < set(range(game.board.grid.size))
        assert game.player.isprintable()
