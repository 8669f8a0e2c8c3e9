"""Every unfinished game stays, and a lock keeps it in one program at a time."""

import fcntl
import os
import sys
from pathlib import Path

import pytest

from tests.support.history import LEVEL, new_session, play
from tests.support.store import BOARD, exit_code, fork, game, kill_at_every_point
from xpygames.play.fairness import Help
from xpygames.play.stats.recordtables import UnfinishedLines
from xpygames.play.stored import expose, resumable, take_unfinished
from xpygames.play.sweeping import SweepSession
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.replay import Move
from xpygames.rules.sweep import Rules
from xpygames.store import StoreError
from xpygames.store.unfinished import GameFile, saved_games

WIDE = Board(Grid(3, 40), frozenset({0, 41, 119}))


def begun(milliseconds, **changes):
    return game(milliseconds, moves=(Move(0, "open", 1),), **changes)


def keep(milliseconds, **changes):
    file = GameFile("xsweeper")
    file.write(begun(milliseconds, **changes))
    file.unlock()
    return file


def free_games():
    return [file.replay_in(saved).milliseconds for file, saved in resumable("xsweeper")]


def start_game(session, seconds=0):
    session.new_game()
    session.game.lay(BOARD)
    session.play("open", 8)
    session.moment[0] += seconds
    session.settle()


def test_a_locked_game_is_nobody_elses_until_it_is_released(store):
    kept = keep(1)
    replay, file = take_unfinished("xsweeper")
    assert (replay, free_games(), kept.lock()) == (begun(1), [], False)
    with pytest.raises(StoreError, match="no unfinished game"):
        take_unfinished("xsweeper")
    file.unlock()
    assert (list((store / "unfinished").iterdir()), free_games()) == ([Path(kept.path)], [1])
    take_unfinished("xsweeper")[1].remove()
    assert os.listdir(store / "unfinished") == []


def test_a_game_whose_program_died_is_recovered_and_keeps_its_first_note():
    def work():
        start_game(session := new_session())
        session.fairness.forfeit(Help.HINT)

    assert exit_code(fork(work)) == 0
    expose([BOARD], Help.REPLAY)
    (session := new_session()).resume()
    assert (session.fairness.is_recovered, session.fairness.help) == (True, Help.HINT)


def test_of_many_programs_one_gets_the_game():
    file, (answers, answer), (gate, opener) = keep(1), os.pipe(), os.pipe()

    def race():
        os.close(opener)
        os.write(answer, b"y" if file.lock() else b"n")
        os.read(gate, 1)

    racers = [fork(race) for _ in range(4)]
    said = sorted(os.read(answers, 1) for _ in racers)
    for end in (answers, answer, gate, opener):
        os.close(end)
    assert (said, list(map(exit_code, racers))) == ([b"n", b"n", b"n", b"y"], [0] * 4)


def test_a_save_makes_the_game_the_newest_and_keeps_the_lock():
    file = keep(1)
    keep(2)
    file.write(begun(3))
    assert free_games() == [2]
    file.unlock()
    assert free_games() == [3, 2]


def test_a_kill_while_saving_leaves_the_old_game_or_the_new(store):
    file = keep(1)
    deaths = kill_at_every_point(store, lambda: file.write(begun(2)))
    assert {tuple(free_games()) for _ in deaths} == {(1,), (2,)}


def test_notes_reach_the_games_that_are_meant_locked_or_not():
    games = [keep(1), keep(2, board=WIDE), keep(3)]
    assert games[0].lock()
    expose([BOARD], Help.REPLAY)
    assert [file.read_note() for file in games] == ["replay", "", "replay"]


def test_more_than_twenty_games_all_stay_and_any_can_be_picked():
    for seconds in range(25):
        start_game(session := new_session(), seconds)
        session.close()
    assert free_games() == list(range(24_000, -1, -1000))
    lines = UnfinishedLines("xsweeper")
    assert len(lines) == 25 and len(UnfinishedLines("xmines")) == 1
    (session := new_session()).resume(lines[22:23][0].unfinished)
    assert (session.milliseconds, session.fairness.may_set_best) == (2000, True)
    assert len(free_games()) == 24 and 2000 not in free_games()
    session.resume(lines[0:1][0].unfinished)
    assert (session.milliseconds, free_games()[0]) == (24_000, 2000)


def test_a_game_that_cannot_be_shown_blocks_no_other_and_stays():
    keep(1)
    wide = keep(2, board=WIDE)
    session = SweepSession(LEVEL, Rules(), None, lambda grid: "too wide" * (grid.columns > 9))
    session.resume()
    assert (session.game.board, free_games()) == (BOARD, [2])
    for game_id in ("", wide.id):
        with pytest.raises(StoreError, match="too wide"):
            session.resume(game_id)
    assert (session.game.board, free_games()) == (BOARD, [2])


def test_damaged_and_newer_games_are_passed_over_and_stay(store, capsys):
    keep(1)
    whole = Path(keep(2).path).read_bytes()
    damages = [b"", whole[:-9], b"[]", b"[" * 10**5, bytes(64), b"9" * 10**4]
    newer = whole.replace(b'"version": 1', b'"version": 99', 1)
    for data in (*damages, newer):
        Path(GameFile("xsweeper").path).write_bytes(data)
    assert free_games() == [2, 1]
    assert sorted(each.read_bytes() for each in store.rglob("*.damaged-1")) == sorted(damages)
    assert newer in [each.read_bytes() for each in store.glob("unfinished/*.json")]
    said = capsys.readouterr().err
    assert (said.count("set aside as"), said.count("newer xpygames")) == (len(damages), 1)


def test_what_a_kill_left_of_a_filed_game_is_cleared(store):
    file = keep(1)
    file.add_note("hint")
    os.rename(file.path, file.path.replace(".json", ".lock"))
    assert (saved_games(), os.listdir(store / "unfinished")) == ([], [])


def test_no_locked_file_is_read_or_written_through_another_descriptor(store):
    """SMB refuses that, by flock(2). Trying to lock such a file is all that we may do."""

    def work():
        def watch(event, arguments):
            if event == "fcntl.flock" and arguments[1] & fcntl.LOCK_EX:
                locked.add(os.readlink(f"/proc/self/fd/{arguments[0]}"))
            elif event == "open" and sys._getframe(1).f_code.co_name != "_flock":
                used.add(str(arguments[0]))
            elif event == "os.rename":
                used.update(arguments[:2])

        locked, used = set(), set()
        sys.addaudithook(watch)
        start_game(session := new_session())
        expose([BOARD], Help.REPLAY)
        session.close()
        (session := new_session()).resume()
        assert session.fairness.help is Help.REPLAY
        assert {each.stat().st_size for each in store.rglob("*lock")} == {0}
        play(session)
        assert {Path(each).suffix for each in used} >= {".json", ".help"}
        assert len(locked) >= 3 and not locked & used

    assert exit_code(fork(work)) == 0
