"""`xpygames import`."""

import os
import pty
import signal
import subprocess
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import pytest

from tests.support.clubs import BOARD, BUILDERS, ENDED, EVENTS, avf, evf, rawvf
from tests.support.tool import XPYGAMES, run_tool
from xpygames.play.stats.kinds import KINDS
from xpygames.rules.board import Board
from xpygames.rules.cubes import LEFT, Box, Puzzle, PuzzleReplay
from xpygames.rules.sweep import Rules
from xpygames.store import history, historyreplays, records
from xpygames.store.formats import clubs
from xpygames.store.formats.replays import REPLAY_FORMATS
from xpygames.store.unfinished import Ending, GameFile, saved_games

SAMPLES = Path(__file__).parents[2] / "store/samples/v1"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    (videos := tmp_path / "videos").mkdir()
    return videos


def slower(delay, **details):
    """The usual game, with a later last click."""
    return rawvf(events=(*EVENTS[:-1], EVENTS[-1]._replace(milliseconds=1900 + delay)), **details)


def imported(*arguments):
    done = run_tool("import", *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def games():
    return history.newest(history.Filter())[::-1]


def play_here(replay, keeps_replay=True):
    entry = KINDS["xsweeper"].entry_of(replay, os.urandom(8).hex(), Ending("won", ENDED, ""))
    history.add([(entry, historyreplays.pack_replay("xsweeper", replay) if keeps_replay else None)])


def test_a_game_is_added_once_whatever_its_format(folder):
    for name, build in BUILDERS.items():
        (folder / name).write_bytes(build())
    assert imported(folder) == f"1 added, {len(BUILDERS) - 1} already there, 0 refused."
    assert imported(folder) == f"0 added, {len(BUILDERS)} already there, 0 refused."
    [game] = games()
    assert (game.origin, game.player, game.ended, game.result) == ("imported", "Zoë", ENDED, "won")
    assert (game.milliseconds, game.par, historyreplays.replay_of(game).board) == (1900, 3, BOARD)
    usual = KINDS["xsweeper"].category_of(game.category.level, Rules())
    assert records.best(usual, "time") == game


def test_a_game_that_was_played_here_is_known_by_its_board(folder):
    (path := folder / "a.avf").write_bytes(avf())
    replay = clubs.read_replay(str(path))
    play_here(replay._replace(rules=replay.rules._replace(first_click="safe")))
    assert imported(path).startswith("0 added, 1 already")


def test_the_same_time_on_another_board_is_another_game(folder):
    (path := folder / "a.rawvf").write_bytes(rawvf())
    replay = clubs.read_replay(str(path))._replace(moves=(), track=None)
    one, other = (replay._replace(board=Board(BOARD.grid, frozenset({n}))) for n in (0, 4))
    play_here(one)
    for name, each in (("one", one), ("other", other)):
        (folder / name).write_bytes(REPLAY_FORMATS["xsweeper"].encode(each))
    assert imported(folder / "one").startswith("0 added")
    assert imported(folder / "other").startswith("1 added")


def test_a_game_whose_replay_is_gone_is_known_by_its_day(folder):
    (folder / "a.rawvf").write_bytes(rawvf())
    (folder / "b.rawvf").write_bytes(rawvf(header="Timestamp: 2001-01-01 10:00:00\n"))
    play_here(clubs.read_replay(str(folder / "a.rawvf")), keeps_replay=False)
    assert imported(folder) == "1 added, 1 already there, 0 refused."


def test_the_report_names_each_refused_file_and_counts_other_players(folder):
    (folder / "a.rawvf").write_bytes(slower(1))
    (folder / "b.rawvf").write_bytes(slower(2, name=b"Al"))
    (folder / "c\x1b.evf").write_bytes(evf(5))
    (folder / "notes.txt").write_text("no replay")
    done = run_tool("import", folder, folder / "gone.avf", "-player", " ZOË")
    assert done.stdout == "1 added, 0 already there, 1 of other players, 2 refused.\n"
    first, second = done.stderr.splitlines()
    assert "c\\x1b.evf: cannot be read as EVF" in first and "version 5" in first
    assert "gone.avf" in second and done.returncode == 1
    assert [game.milliseconds for game in games()] == [1901]


def test_a_game_without_a_date_takes_that_of_its_file(folder):
    (path := folder / "old.mvf").write_bytes(BUILDERS["096.mvf"]())
    os.utime(path, (0, datetime(2004, 5, 6, 7, 8, 9).timestamp()))
    imported(path)
    assert games()[0].ended == "2004-05-06 07:08:09"


def test_help_and_the_result_are_kept(folder):
    (folder / "a.rawvf").write_bytes(slower(1, header="Mode: UPK\n"))
    (folder / "b.rawvf").write_bytes(rawvf(events=EVENTS[:5]))
    imported(folder)
    assert [(game.result, game.help) for game in games()] == [("won", "board"), ("abandoned", "")]
    assert records.best(games()[0].category, "time") is None


def test_our_replays_of_every_game(folder):
    puzzle = Puzzle(Box(2, 2, 1), [1, 2, 0, 3])
    puzzle.play(bytes([LEFT]))
    solved = REPLAY_FORMATS["xcubes"].encode(PuzzleReplay(puzzle, "", False, False))
    (folder / "cubes.json").write_bytes(solved)
    paths = (
        SAMPLES / "crossing/last.json",
        SAMPLES / "sweeper/last.json",
        SAMPLES / "supermine/unfinished",
        folder,
    )
    assert imported(*paths).startswith("4 added")
    assert [game.category.game for game in games()] == list(REPLAY_FORMATS)
    assert (games()[-1].result, games()[-1].moves) == ("won", 1)
    assert imported(*paths).startswith("0 added, 4 already")


def test_a_game_that_can_be_resumed_on_that_board_becomes_practice(folder):
    (path := folder / "a.rawvf").write_bytes(rawvf(events=EVENTS[:5]))
    replay = clubs.read_replay(str(path))
    for board in (BOARD, Board(BOARD.grid, frozenset({2, 13}))):
        file = GameFile("xsweeper")
        file.lock()
        file.write(replay._replace(board=board), None)
        file.unlock()
    imported(path)
    notes = {
        file.replay_in(saved).board == BOARD: file.read_note() for file, saved in saved_games()
    }
    assert notes == {True: "replay", False: ""}


def start_with_a_pipe_in_the_middle(folder, count):
    """The command waits at the pipe, after `count` games."""
    for number in range(count):
        (folder / f"{number}.rawvf").write_bytes(slower(number + 1))
    os.mkfifo(pipe := folder / "pipe.avf")
    line = [XPYGAMES, "import", folder, pipe, folder]
    return subprocess.Popen(line, stdout=subprocess.PIPE, text=True), pipe


def test_ctrl_c_stores_and_reports_what_was_read(folder):
    process, pipe = start_with_a_pipe_in_the_middle(folder, 3)
    with open(pipe, "wb") as file:
        process.send_signal(signal.SIGINT)
        file.write(avf())
    report = process.communicate()[0]
    assert report == "4 added, 0 already there, 0 refused, 3 left for another run.\n"
    assert (process.returncode, len(games())) == (-signal.SIGINT, 4)


def test_after_a_kill_another_run_adds_the_rest(folder):
    process, pipe = start_with_a_pipe_in_the_middle(folder, 120)
    with open(pipe, "wb"):
        process.kill()
    process.communicate()
    assert (kept := len(games())) > 0
    assert imported(folder) == f"{120 - kept} added, {kept} already there, 0 refused."


def test_a_terminal_gets_a_bar_that_gives_way_to_messages(folder):
    (folder / "a.avf").write_bytes(avf())
    (folder / "b.avf").write_bytes(b"")
    master, slave = pty.openpty()
    subprocess.run([XPYGAMES, "import", folder], stdout=slave, stderr=slave, check=False)
    os.close(slave)
    written = b""
    with open(master, "rb", buffering=0) as terminal, suppress(OSError):
        while piece := terminal.read(4096):
            written += piece
    assert f"[{'#' * 20:40}] 1/2, ".encode() in written
    assert b" \rxpygames: " in written
    assert written.endswith(b"\n1 added, 0 already there, 1 refused.\r\n")
