"""Random input breaks no program, and leaves on the screen what a fresh repaint would."""

import os
import random
import re
import select
import signal
import string

import pytest
from Xlib import XK, X
from Xlib.ext import xtest
from Xlib.protocol import event as events

from tests.support import ROOT
from tests.support.link import is_asleep
from tests.support.longgames import write_replay
from tests.support.running import is_viewable
from tests.support.terminal import Terminal
from tests.support.watched import SEED, X_PROGRAMS, command, queue_keys
from tests.support.xsweeper import Sweeper
from xpygames.apps.ttysweeper.keys import BINDING_OF
from xpygames.apps.xcubes.view import FRAMES

EVENTS = int(os.environ.get("FAULT_EVENTS", "1500"))
BATCH, BATCHES_PER_CHECK = 20, 15
WIDTH, HEIGHT = 800, 640

pytestmark = pytest.mark.timeout(120 + EVENTS // 50)

CLASSES = dict(
    zip(X_PROGRAMS, ["XMines", "XSweeper", "XSuperMine", "Cubes", "XMCheat"], strict=True)
)
OPTIONS = {
    "xmines": ["-seed", SEED, "-rows", 9, "-columns", 12],
    "xsweeper": ["-level", "s", "-seed", SEED],
    "xsupermine": ["-seed", SEED, "-scenario", "easy"],
    "xcubes": ["-seed", SEED],
    "xmcheat": [],
}
RESOURCES = [
    "*quit.sensitive: false",
    "*exit.sensitive: false",
    "*Tip.timeout: 0",
    "*Command.tip: A tip",
    "XMines*level.menuName: levels",
    "XMines*levels.entries: beginner intermediate expert",
    "*cell.Core.translations: #override <Message>REPAINT: DrawCell()",
    "*cubes.translations: #override <Message>REPAINT: Stop()",
]
# None of these types / or ~, so a file dialog cannot name anything outside the scratch home.
OTHER_KEYS = [
    *string.ascii_lowercase.replace("q", ""),
    *string.digits * 2,
    *("space", "period", "minus", "percent", "backslash", "BackSpace", "Delete", "Insert", "Tab"),
    *("Home", "End", "Left", "Right", "Up", "Down", "F7", "Menu", "Caps_Lock", "Num_Lock"),
]
MODIFIERS = ["", "", "", "Shift_L+", "Control_L+", "Alt_L+"]
SLIP_KEYS = ["Control_L+z", "Control_L+z", "Control_L+r", "Shift_L+r", "Pause"]
PLAYER_KEYS = [
    *("space", "Left", "Right", "Right", "Shift_L+Left", "Shift_L+Right", "Home", "End", "Up"),
    *("Down", "bracketleft", "bracketright", "bracketright", "o", "t"),
]
EVENTS_PER_REPLAY = 300  # by then the input has mostly left the replay for a game
DIALOG_KEYS = ["Return", "Return", "Escape", "Tab", "BackSpace", "Down"]
# What a file may be blamed for, and remarks that a shrunken status has no room for.
# Anything else on standard error is a fault.
COMPLAINT = (
    r"Warning: .*(cubes\.log|no unfinished|to its end|no record|not dealt|sweeper|mine count"
    r"|position is copied|Statistics come|clipboard).*"
)

# Each action that the input reaches is noted in the file "reached".
NOTE_ACTIONS = """
from xpygames.xt import actions
def noted(owner, name, leading, parameters, invoke=actions.invoke):
    with open("reached", "a") as file:
        print(name, *(f"{name}({each})" for each in parameters), file=file)
    invoke(owner, name, leading, parameters)
actions.invoke = noted
"""
SLIPS = {"Undo", "Redo", "Resume"}
TO_REACH = {
    "xmines": {*SLIPS, "a menu", "a tip"},
    "xsweeper": {*SLIPS, "Pause", "a menu"},
    "xsupermine": {*SLIPS, "Pause", "a menu"},
    "xcubes": {*SLIPS, "a tip"},
    "xmcheat": {"a tip"},
}


def bound_keys(program):
    text = (ROOT / "app-defaults" / CLASSES[program]).read_text()
    found = re.findall(r"(Ctrl Shift|Shift|Ctrl|) ?<Key(?:Press)?>([\w?]+): *(?!Quit)\w", text)
    prefixes = {"Shift": "Shift_L+", "Ctrl": "Control_L+", "": ""}
    prefixes["Ctrl Shift"] = "Control_L+Shift_L+"
    keys = {"Shift_L+slash" if key == "?" else prefixes[held] + key for held, key in found}
    return sorted(keys - {"q"})  # it closes the info window, but quits elsewhere


class Monkey:
    def __init__(self, game, program, seed=SEED, keys=None):
        self.game, self.desktop, self.display = game, game.desktop, game.desktop.display
        self.program, self.chance, self.held = program, random.Random(seed), set()
        keys = keys or bound_keys(program) + SLIP_KEYS * 2
        self.bound = [key for key in keys if self._can_press(key)]
        self.shown, self.kinds_shown = set(), set()

    @property
    def reached(self):
        return self.kinds_shown | set((self.desktop.home / "reached").read_text().split())

    def note_kinds(self):
        for window in self.windows:
            if window.get_attributes().override_redirect:
                kind = window.get_full_property(self.desktop.atom("_NET_WM_WINDOW_TYPE"), 0)
                is_tip = kind and kind.value[0] == self.desktop.atom("_NET_WM_WINDOW_TYPE_TOOLTIP")
                self.kinds_shown.add("a tip" if is_tip else "a menu")

    def _can_press(self, chord):
        return self.display.keysym_to_keycode(XK.string_to_keysym(chord.rpartition("+")[2]))

    def tops(self):
        tops = self.desktop.root.query_tree().children
        return [top for top in tops if is_viewable(top)]

    def survey(self):
        """Aim at whole windows and at single widgets, and most of all at the uppermost."""
        self.windows = self.tops()
        self.shown.update(window.id for window in self.windows)
        self.note_kinds()
        self.boxes = []
        for top in (self.game.shell, self.windows[-1]):
            parts = [
                part for form in top.query_tree().children for part in form.query_tree().children
            ]
            picked = self.chance.sample(parts, min(2, len(parts)))
            for window in (top, top, *picked):
                size = window.get_geometry()
                corner = self.desktop.root.translate_coords(window, 0, 0)
                self.boxes.append((corner.x, corner.y, size.width, size.height))

    def move(self):
        x, y, width, height = self.chance.choice(self.boxes)
        x, y = x + self.chance.randint(-2, width + 2), y + self.chance.randint(-2, height + 2)
        xtest.fake_input(self.display, X.MotionNotify, x=max(0, x), y=max(0, y))

    def switch_button(self, button=None):
        button = button or self.chance.choice([*self.held] * 6 + [1, 1, 2, 3])
        kind = X.ButtonRelease if button in self.held else X.ButtonPress
        xtest.fake_input(self.display, kind, button)
        self.held ^= {button}

    def click(self):
        self.move()
        button = self.chance.choice([1] * 9 + [2, 2, 3, 3, 3, 4, 5, 6, 7, 8])
        self.switch_button(button)
        self.switch_button(button)

    def bound_key(self):
        keys = DIALOG_KEYS if len(self.windows) > 1 and self.chance.random() < 0.5 else self.bound
        queue_keys(self.desktop, [self.chance.choice(keys)])

    def other_key(self):
        chord = self.chance.choice(MODIFIERS) + self.chance.choice(OTHER_KEYS)
        if (self.program, chord) != ("xcubes", "Control_L+c"):
            queue_keys(self.desktop, [chord])

    def resize(self):
        width, height = (
            self.chance.randint(1, 40)
            if self.chance.random() < 0.1
            else self.chance.randint(150, n)
            for n in (WIDTH, HEIGHT)
        )
        self.chance.choice(self.windows).configure(width=width, height=height)

    def expose(self):
        x, y, width, height = (self.chance.randint(1, 300) for _ in range(4))
        cover = self.desktop.root.create_window(
            x, y, width, height, 0, X.CopyFromParent, background_pixel=0xFF00FF
        )
        cover.map()
        cover.destroy()

    def play_batch(self):
        self.survey()
        weights = {
            self.move: 15,
            self.click: 28,
            self.switch_button: 12,
            self.bound_key: 30,
            self.other_key: 13,
            self.resize: 1,
            self.expose: 1,
        }
        for step in self.chance.choices(list(weights), list(weights.values()), k=BATCH):
            step()
        if self.chance.random() < 0.5:  # a tip shows only where the pointer comes to rest
            self.move()
        self.game.settle()

    def let_go(self):
        for button in sorted(self.held):
            self.switch_button(button)


def descendants(window):
    children = window.query_tree().children
    is_field = len(children) > 30
    below = children if is_field else [each for child in children for each in descendants(child)]
    return [window, *below]


def come_to_rest(game):
    game.settle()
    game.desktop.wait_for(lambda: is_asleep(game.process.pid), "the end of its work")
    game.settle()


def tell_to_repaint(desktop, windows):
    for window in windows:
        window.send_event(
            events.ClientMessage(
                window=window, client_type=desktop.atom("REPAINT"), data=(32, [0] * 5)
            )
        )


def screen(desktop):
    return desktop.root.get_image(0, 0, WIDTH, HEIGHT, X.ZPixmap, 0xFFFFFF).data


def check_against_a_repaint(monkey):
    game, desktop, paused = monkey.game, monkey.desktop, monkey.desktop.home / "paused"
    paused.touch()
    if monkey.program == "xcubes":
        tell_to_repaint(desktop, [game.window("cubes")])
        for frame in range(1, FRAMES + 1):
            paused.write_text("." * frame)
            game.settle()
    come_to_rest(game)
    before = screen(desktop)
    windows = [window for top in monkey.tops() for window in descendants(top)]
    # An exposure alone would only bring back a cell's old background, or the bricks' old buffer.
    if monkey.program == "xcubes":
        assert game.editres.set(game.widgets["cubes"], "delay", "12") is None
    else:
        tell_to_repaint(desktop, windows)
    for window in windows:
        window.clear_area(exposures=True)
    come_to_rest(game)
    after = screen(desktop)
    if before != after:
        stale = [divmod(at // 4, WIDTH)[::-1] for at, b in enumerate(before) if b != after[at]]
        desktop.look(desktop.root).save(desktop.home / "repainted.png")
        pytest.fail(f"stale pixels from {stale[0]} to {stale[-1]}: see {desktop.home}")
    paused.unlink()


def check_that_nothing_is_sunken(game):
    game.shell.configure(x=0, y=0, stack_mode=X.Above)
    game.resize(WIDTH - 2, HEIGHT - 2)
    game.point("timelabel")
    game.press(*["Escape"] * 8)
    columns, rows = game.shape
    corner = min(rows, 9), min(columns, 9)
    if set("".join(game.signs(*corner))) == {"_"}:  # a pause sinks the whole field
        game.press("Pause")
    assert "_" not in "".join(game.signs(*corner))


def play_at_random(desktop, program, options, events, to_reach=frozenset(), **monkeys):
    """It plays up to three times as long, while the input has missed something in `to_reach`."""
    log = desktop.home / "errors.log"
    lines = [word for line in RESOURCES for word in ("-xrm", line)]
    with log.open("w") as errors:
        words = command(program, *options, *lines, prelude=NOTE_ACTIONS)
        process = desktop.spawn(*words, stderr=errors)
    try:
        monkey = Monkey(Sweeper(desktop, process), program, **monkeys)
        for batch in range(1, 3 * events // BATCH + 1):
            if batch > events // BATCH and to_reach <= monkey.reached:
                break
            monkey.play_batch()
            if batch % BATCHES_PER_CHECK == 0:
                check_against_a_repaint(monkey)
        monkey.let_go()
        check_against_a_repaint(monkey)
        if program in ("xsweeper", "xsupermine"):
            check_that_nothing_is_sunken(monkey.game)
        monkey.game.finish()
    finally:
        print(said := log.read_text())
    assert [line for line in said.splitlines() if not re.fullmatch(COMPLAINT, line)] == []
    return monkey


@pytest.mark.parametrize("program", X_PROGRAMS)
def test_random_input(private_desktop, program):
    desktop = private_desktop(screen=f"{WIDTH}x{HEIGHT}x24")
    monkey = play_at_random(desktop, program, OPTIONS[program], EVENTS, TO_REACH[program])
    assert len(monkey.shown) >= {"xsweeper": 4, "xsupermine": 4, "xmcheat": 1}.get(program, 2)
    assert TO_REACH[program] <= monkey.reached


def replay_seeds():
    return range(1000 * SEED, 1000 * SEED + max(1, EVENTS // 2 // EVENTS_PER_REPLAY))


@pytest.mark.parametrize("program", ["xmines", "xsweeper"])
def test_random_input_in_a_replay(private_desktop, program):
    desktop = private_desktop(screen=f"{WIDTH}x{HEIGHT}x24")
    for seed in replay_seeds():
        options = ["-replay", write_replay(program, desktop.home, seed)]
        monkey = play_at_random(
            desktop, program, options, EVENTS_PER_REPLAY, seed=seed, keys=PLAYER_KEYS
        )
    assert len({each for each in monkey.reached if each.startswith("Replay(")}) >= 5


def terminal_input(chance, letters, is_calm):
    sequences = [f"\x1b[{end}" for end in ("A", "B", "C", "D", "H", "F", "5~", "6~", "1;5A", "99~")]
    sequences.append("\x1b[P")  # Pause
    sequences += ["\x12", "\t", "\x1b[200~b\r\x1b[201~", "\x1b[1;9R"]
    # The rest would quit, or are the terminal's own keys for signals and flow control.
    others = [chr(code) for code in range(256) if chr(code) not in "q\x03\x11\x13\x1a\x1c"]
    others.remove("\xb9")  # it ends the UTF-8 of the Russian letter on the key q
    button = chance.choice([0, 0, 0, 1, 2, 2, 4, 32, 64, 65, 128])
    mouse = f"\x1b[<{button};{chance.randrange(70)};{chance.randrange(25)}{chance.choice('MMm')}"
    kinds = [letters, ["\r", " ", "\x1b", "\x7f", "\f"], sequences, others, [mouse]]
    weights = [45, 1, 45, 1, 8] if is_calm else [35, 15, 10, 10, 30]
    return chance.choice(chance.choices(kinds, weights)[0])


def test_random_input_in_a_terminal(tmp_path):
    letters = [key for key in BINDING_OF if len(key) == 1 and key != "q"]
    options = ["-level", "s", "-seed", SEED]
    outputs = (type_at_random(tmp_path, options, EVENTS, SEED + n, letters) for n in range(4))
    assert any(b"Paused" in output for output in outputs)


def test_random_input_in_a_replay_in_a_terminal(tmp_path):
    for seed in replay_seeds():
        options = ["-replay", write_replay("ttysweeper", tmp_path, seed)]
        type_at_random(tmp_path, options, EVENTS_PER_REPLAY, seed, "[]] potS?", is_calm=True)


def type_at_random(home, options, events, seed, letters, is_calm=False):
    """`is_calm` leaves out most of the keys that would start a new game."""
    chance, paused = random.Random(seed), home / "paused"

    def drain():
        """Wait until it has read all input and sleeps, and the screen has all its output."""
        game.wait(lambda: not game.has_unread_input and is_asleep(game.process.pid))
        while game.read_output() or not is_asleep(game.process.pid):
            pass
        assert game.process.poll() is None, game.output[-3000:].decode(errors="replace")

    with WatchedTerminal(home, command("ttysweeper", *options)) as game:
        game.expect("Mines")
        for batch in range(1, events // BATCH + 1):
            if chance.random() < 0.2:
                game.resize(chance.randint(1, 40), chance.randint(1, 100))
                game.process.send_signal(signal.SIGWINCH)
            game.send("".join(terminal_input(chance, letters, is_calm) for _ in range(BATCH)))
            drain()
            if batch % BATCHES_PER_CHECK == 0:
                paused.touch()
                game.send("@@@@\x1b\x1b@")  # ends any sequence, and leaves any page
                drain()
                before, painted = game.cells, len(game.output)
                game.send("\f")
                game.wait(lambda painted=painted: b"\x1b[2J" in game.output[painted:])
                drain()
                assert game.cells == before
                paused.unlink()
        game.send("@@@@\x1b\x1b@q")
        assert (game.exit_status(), game.is_restored) == (0, True)
        assert b"Traceback" not in game.output
        return game.output


class WatchedTerminal(Terminal):
    @property
    def has_unread_input(self):
        return bool(select.select([self._slave], [], [], 0)[0])

    def read_output(self):
        return self._read(0)

    @property
    def cells(self):
        """Each character with its colours. A blank has no ink to compare."""
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        cells = ([row[x] for x in range(self.screen.columns)] for row in rows)
        return [[c if c.data != " " or c.reverse else c.bg for c in row] for row in cells]


def test_the_smallest_bricks_paint_nothing_outside_their_places(desktop):
    sides = ("-sizex", 3, "-sizey", 3, "-sizez", 1)
    game = desktop.start("xcubes", *sides, "-xrm", "*delay: 0", "-geometry", "+0+0")
    game.shell.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
    for width in range(25, 73, 3):
        game.resize(width, 170)
        for key in ("Down", "Right", "Up", "Left"):
            game.press(key)
            before = game.look("cubes")
            assert game.editres.set(game.widgets["cubes"], "delay", "0") is None
            game.settle()
            assert game.look("cubes") == before, (width, key)
