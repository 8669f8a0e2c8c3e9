"""However and whenever a program is ended, what it has stored stays whole."""

import os
import random
import time
from contextlib import ExitStack
from functools import partial
from signal import SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, SIGUSR1

import pytest
from Xlib import X

from tests.faults.rigged import PROGRAMS, whereabouts
from tests.support.desktop import Desktop
from tests.support.running import Running
from tests.support.server import Xvfb
from tests.support.terminal import Terminal
from tests.support.watched import SEED, X_PROGRAMS, command, queue_keys
from xpygames.store import history
from xpygames.store.formats import cubefiles
from xpygames.store.history import Filter

ROUNDS = int(os.environ.get("FAULT_KILLS", "1"))
POLITE = [SIGINT, SIGTERM, SIGHUP]
SERVER = "the server"
ENDINGS = [*POLITE, SIGQUIT, SIGUSR1, SIGKILL, SERVER]

pytestmark = pytest.mark.timeout(120 * ROUNDS)

SWEEPING = ["-rows", 4, "-columns", 4, "-mines", 1], "b g h g k g " * 2
# The options, and keys that finish and store games.
PLAY = {
    "xmines": (["-rows", 3, "-columns", 3, "-mines", 1], "r n l j n " * 2),
    "xsweeper": SWEEPING,
    "ttysweeper": SWEEPING,
    "xsupermine": (["-scenario", "easy"], "F2 g F9 " * 4),
    "xcubes": (["-sizex", 2, "-sizey", 2, "-sizez", 1], "r w " + "Up Left Down Right w " * 3),
}
LAUNCHED = "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); os.mkdir('launched')"
# Each move is saved at once, so that the ending often falls into an autosave.
LAUNCHED = f"from xpygames.play import autosave; autosave.DELAY_SECONDS = 0; {LAUNCHED}"


def stored(program, home):
    """Read all that is kept. Returns the games that have ended, by their ids."""
    for path in home.rglob("mines.txt"):
        assert [len(line.split(",")) for line in path.read_text().splitlines()] == [3] * 10
    for path in home.glob("cubes.log"):
        cubefiles.read_puzzle(str(path))
    places = whereabouts(PROGRAMS[program].game)
    return {game_id: result for game_id, (_, result) in places.items() if result}


def changes(home):
    """Something that differs once a file has been stored."""
    folders = (folder for folder, _, _ in os.walk(home))
    return [os.stat(folder).st_mtime_ns for folder in folders]


def has_a_result():
    """An autosave is a change too, so on a busy machine every run could end before its first."""
    return bool(history.newest(Filter(), 1))


def end_x_program(desktop, program, ending, wait):
    options, keys = PLAY[program]
    with ExitStack() as stack:
        if ending == SERVER:
            server = stack.enter_context(Xvfb(screen="640x480x24"))
            desktop = Desktop(server.name, desktop.home)
        process = desktop.spawn(*command(program, *options, prelude=LAUNCHED))
        stack.callback(process.kill)

        def play():
            game = Running(desktop, process)
            game.shell.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
            queue_keys(desktop, keys.split() * 25)
            desktop.display.flush()

        wait(desktop.wait_for, play)
        if ending == SERVER:
            server.stop()
        else:
            process.send_signal(ending)
        errors = process.communicate(timeout=30)[1]
    return process.returncode, errors


def end_terminal_program(desktop, program, ending, wait):
    options, keys = PLAY[program]
    with Terminal(
        desktop.home, command(program, *options, prelude=LAUNCHED), XDG_DATA_HOME=None
    ) as game:

        def play():
            game.expect("4x4")
            game.send(keys.replace(" ", "") * 25)

        wait(game.wait, play)
        if ending == SERVER:  # the terminal is its server
            game.hang_up()
            return game.process.wait(30), ""
        game.process.send_signal(ending)
        status = game.exit_status()
        assert game.is_restored or ending not in POLITE
        return status, game.output.decode(errors="replace")


@pytest.mark.parametrize("program", PLAY)
def test_stored_data_stays_whole(desktop, shared_home, program):
    home, chance, ended = shared_home, random.Random(f"{SEED} {program}"), {}

    def wait(is_early, wait_for, play):
        wait_for((home / "launched").exists)
        (home / "launched").rmdir()
        if not is_early:
            before = changes(home)
            play()
            wait_for(lambda: changes(home) != before and has_a_result())
        time.sleep(chance.uniform(0, 0.1 if is_early else 0.03))  # the random moment

    for _ in range(ROUNDS):
        early = [(ending, True) for ending in chance.sample(ENDINGS, 2)]
        for ending, is_early in [*((ending, False) for ending in ENDINGS), *early]:
            end = end_terminal_program if program == "ttysweeper" else end_x_program
            status, said = end(desktop, program, ending, partial(wait, is_early))
            assert "Traceback" not in said, said
            assert status in ((1, -SIGHUP) if ending == SERVER else (-ending,)), said
            before, ended = ended, stored(program, home)
            assert ended.items() >= before.items()
    assert ended


# Python swallows what is raised in a weak reference's callback, such as importlib's cb, and wraps
# what is raised in __set_name__.
SIGNAL_AT_A_CALL = """
def count_call(frame, kind, _):
    global calls
    calls += kind == "call" and {name!r} in ("", frame.f_code.co_name)
    if calls == {number}:
        sys.setprofile(None)
        signal.raise_signal({ending:d})
calls = 0
sys.setprofile(count_call)
"""


@pytest.mark.parametrize("program", [*X_PROGRAMS, "ttysweeper"])
def test_a_signal_during_the_imports_ends_it_quietly(desktop, program):
    chance = random.Random(f"{SEED} {program}")
    for _ in range(ROUNDS):
        moments = [(ending, "", chance.randint(10, 3000)) for ending in POLITE]
        for ending, name, number in [*moments, (SIGINT, "cb", 3), (SIGINT, "__set_name__", 1)]:
            prelude = SIGNAL_AT_A_CALL.format(name=name, number=number, ending=ending)
            done = desktop.run(*command(program, "-version", prelude=prelude))
            assert (done.returncode, done.stderr) == (-ending, ""), (name, number)
