"""Each program with a deal that the tests know, though its games count, and a look at its store."""

import os
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from Xlib import X

from tests.support.running import Running
from tests.support.terminal import Terminal
from tests.support.watched import command, queue_keys
from xpygames.files import data_folder
from xpygames.store import database, history, historyreplays, records
from xpygames.store.history import Filter
from xpygames.store.unfinished import GameFile


class Rigged(NamedTuple):
    game: str
    options: list
    deal: list
    """What chance picks."""
    first_move: str
    endings: dict
    """The keys that end a game after its first move, by their result."""
    undo: str


def sweeper(game, options, restart, first=""):
    """The corner opens all cells but the fifth of the top row, which mines surround."""
    corner = "h " * 8 + "k " * 8
    endings = {"won": "l l l l g", "lost": "l l l g"}
    endings = {result: corner + keys for result, keys in endings.items()}
    endings["abandoned"] = f"{restart} {corner} g"
    deal = [3, 5, 12, 13, 14, 72, 73, 74, 75, 76]
    return Rigged(game, options, deal, f"{first} {corner} g", endings, "u")


_NINE = ["-rows", 9, "-columns", 9, "-mines", 10]
PROGRAMS = {
    "xmines": Rigged(
        "xmines",
        ["-rows", 3, "-columns", 3, "-mines", 1],
        [2],
        "n",
        {"won": "n", "lost": "u", "abandoned": "r n"},
        "BackSpace",
    ),
    "xsweeper": sweeper("xsweeper", _NINE, "b"),
    "ttysweeper": sweeper("xsweeper", _NINE, "b"),
    "xsupermine": sweeper("xsupermine", ["-scenario", "easy"], "F2", first="F2"),
    "xcubes": Rigged(
        "xcubes",
        ["-sizex", 2, "-sizey", 2, "-sizez", 1, "-xrm", "*delay: 0"],
        [0, 1, 3, 2],
        "r Left",
        {"won": "Up", "abandoned": "r Left"},
        "u",
    ),
}


class Player(NamedTuple):
    process: object
    press: object
    """Sends keys, and does not wait for the program."""
    wait_for: object
    end: object
    """Sends a signal, and returns all that the program has said."""


@contextmanager
def playing(desktop, program, *options, launcher=()):
    rigged = PROGRAMS[program]
    prelude = f"from xpygames.rules.chance import Chance; Chance.sample = lambda *_: {rigged.deal}"
    words = [*launcher, *command(program, *rigged.options, *options, prelude=prelude)]
    if program == "ttysweeper":
        with Terminal(desktop.home, words, size=(24, 200), XDG_DATA_HOME=None) as terminal:
            terminal.expect("9x9")

            def end(ending):
                terminal.process.send_signal(ending)
                terminal.exit_status()
                output = terminal.output.decode(errors="replace")
                return output if "Warning" in output or "Traceback" in output else ""

            def type_keys(keys):
                terminal.send(keys.replace(" ", ""))

            yield Player(terminal.process, type_keys, terminal.wait, end)
        return
    process = desktop.spawn(*words)
    shell = Running(desktop, process).shell

    def press(keys):
        shell.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        queue_keys(desktop, keys.split())
        desktop.display.sync()

    def end_window(ending):
        process.send_signal(ending)
        return process.communicate(timeout=30)[1]

    yield Player(process, press, desktop.wait_for, end_window)


def game_files(folder=None):
    """The ids of the games that have a file. It takes no lock, and tidies nothing."""
    paths = Path(folder or data_folder()).glob("unfinished/*.json")
    return {path.stem.partition("-")[2] for path in paths}


def whereabouts(game):
    """By its id, each game's place and result. Checks that all is whole, and the counts agree."""
    assert not list(Path(data_folder()).rglob("*.damaged*"))
    entries, places = history.newest(Filter()), {}
    for game_id in game_files():
        file = GameFile(game, game_id)
        saved = file.read()
        assert saved and file.replay_in(saved)
        places[game_id] = ("waiting", saved.ending.result) if saved.ending else ("resumable", None)
    for entry in entries:
        assert places.get(entry.id) in (None, ("waiting", entry.result))
        places[entry.id] = "filed", entry.result
    assert all(historyreplays.replay_of(entry) for entry in entries[:3])
    results = Counter(entry.result for entry in entries if not entry.help)
    tallies = [table.tally for table in records.tables(game, [])]
    assert sum(tally.games for tally in tallies) == results.total()
    assert sum(tally.wins for tally in tallies) == results["won"]
    if os.path.exists(database.history_path()):
        assert database.read(lambda db: db.execute("PRAGMA integrity_check").fetchone()) == ("ok",)
    return places
