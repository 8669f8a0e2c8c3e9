"""The same tables and the same input go to libXt and to our toolkit."""

import random
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import pytest
from Xlib import XK, X, Xatom
from Xlib.ext import xtest
from Xlib.protocol import event as events

from tests.oracle.actions_probe import COLUMNS, SIDE
from tests.support.desktop import Desktop
from tests.support.server import Xvfb
from xpygames.xt.events import EVENT_KINDS

HERE = Path(__file__).parent
ALWAYS_IN_TIME, NEVER_IN_TIME = 1_000_000, -1


class Case(NamedTuple):
    table: str
    input: str = "a b 1"
    """Chords such as Shift_L+a. A digit is a button; `move`, `prop` and `send:ATOM` also work."""
    base: str = ""


def lines(*left_sides):
    return "\n".join(f"{left}: Log({number})" for number, left in enumerate(left_sides))


def locked(chords):
    return f"{chords} Num_Lock {chords} Caps_Lock {chords} Num_Lock {chords} Caps_Lock"


KEYS = locked("a Shift_L+a Control_L+a Alt_L+a Super_L+a Shift_L+Control_L+a 1+a")
PAD = locked("KP_End Shift_L+KP_End exclam Shift_L+exclam Tab Shift_L+Tab Up Shift_L+Up")
CLICKS = locked("1 2 Shift_L+1 Control_L+1 Alt_L+1 1+2 2+1 1+move 2+move move 4 6")
REPEATS = "1 1 1 1 1 2 1 move 1 a a a a a b a Shift_L a 1 Shift_L+1 Shift_L+1 Shift_L+1"
MODIFIERS = [
    *("", "!", ":", "!:", "None", "Any", "Shift", "~Shift", "!Shift", ":Shift", ":~Shift", "Lock"),
    *("~Lock", "Ctrl", "!Ctrl", ":Ctrl", "!:Ctrl", "c s", "^", "$", "Meta", "~Meta", "!Meta"),
    *("Alt", "a", "Super", "su", "Hyper", "~h", "Mod1", "Mod2", "Button1", "~Button1", "!Button1"),
    *("@Num_Lock", "~@Num_Lock", "!@Num_Lock", "@Shift_L", "~@F1", "@F1", "Shift ~Ctrl", ":Meta"),
]
MODIFIED = [
    *(Case(lines(f"{m}<Key>{key}"), KEYS) for m in MODIFIERS for key in ("a", "A", "")),
    *(
        Case(lines(f"{m}<Key>{key}"), PAD)
        for m in ("", "!", ":", "Shift", "~Shift", ":Shift")
        for key in ("KP_1", "KP_End", "1", "exclam", "Tab", "ISO_Left_Tab", "Up")
    ),
    *(
        Case(lines(f"{m}<{name}>"), CLICKS)
        for m in ("", "!", "None", "Any", "Shift", "!Shift", "~Button1", "Button2", "Meta", "!Alt")
        for name in ("Btn1Down", "Btn1Up", "BtnUp", "Btn1Motion", "BtnMotion", "Motion")
    ),
]
NAMES = [
    Case(lines(f"<{name}>"), "a Shift_L+a Control_L+a Alt_L+a 1+move 2+move 3 4 5 prop send:STRING")
    for name in (
        *(name for kind in EVENT_KINDS.values() for name in kind.names.split()),
        *(f"Btn{number}{what}" for number in range(1, 6) for what in ("Down", "Up", "Motion")),
        *("Ctrl", "Meta", "Shift"),
    )
    if "Mapping" not in name  # XTEST's first key changes the keyboard, for the first probe only
]
DETAILS = [
    Case(lines(left), "a comma Shift_L+semicolon Shift_L+parenleft 1 2 move prop send:WM_PROTOCOLS")
    for left in (
        *("<Key>0x61", "<Key>97", "<Key>0141", "<Key> a ", r"<Key>\,", r"<Key>\:", r"<Key>\("),
        *(
            "<Key>(",
            "<BtnDown>Button2",
            "<BtnUp>Button1",
            "!<BtnUp>Button1",
        ),
        *("<Motion>Normal", "<Motion>Hint", "<Enter>Normal", "<Leave>Grab", "<Leave>Ungrab"),
        *("<Prop>WM_NAME", "<Prop>STRING", "<Message>WM_PROTOCOLS", "<Message>WM_DELETE_WINDOW"),
        *("<Mapping>Pointer", "<MappingNotify>Pointer", "<Ctrl>a", "<Enter>0"),
        *("<Message> WM_PROTOCOLS", "Shift<Message>", "Shift<Prop>"),
    )
]
SEQUENCES = [
    *(
        Case(lines(f"{m}<{name}>{count}{key}", *others), REPEATS)
        for m in ("", "!", "Shift")
        for name, key in (("Btn1Down", ""), ("Btn1Up", ""), ("Key", "a"), ("KeyUp", "a"))
        for count in ("(1)", "(2)", "(3)", "(1+)", "(2+)")
        for others in ((), ("<Btn1Down>", "<Btn1Up>", "<Key>a"))
    ),
    *(
        Case(
            lines(*lefts.split("|")),
            f"{REPEATS} a b a b Control_L+a b Shift_L+a b move move "
            "Shift_L+move 1+move prop prop prop prop prop",
        )
        for lefts in (
            *("<Key>a,<Key>b", "<Key>a,<Key>b|<Key>a|<Key>b", "<Key>a|<Key>a,<Key>b|<KeyUp>"),
            *('"ab"', '"Ab"', '"$a"', r'"\a"', '"a","b"', '"aa"|"aab"', "<Motion>(2)"),
            *("<Btn1Down>,<Btn1Up>", "<Btn1Down>,<Btn2Down>", "<Btn1Up>,<Key>a", "<Motion>(2+)"),
            *("<Key>|<Key>a", "<Key>a|<Key>", "<Key>a|<Key>a", "<Key>a,<Key>b|<Key>a,<Key>b"),
            *("<Key>a,<Key>b|<Btn1Down>", "<BtnDown>(2)", "<Btn1Down>(2),<Key>a", "<Key>a (2)"),
            *(
                "<Btn1Down>(2)|<Btn1Down>(3)|<Btn1Up>(2)",
                "<Key>a(2)",
                "<Motion>,<Motion>",
                "<Motion>(3)",
            ),
            *("<Prop>(2)", "<Prop>(2+)", "<Prop>(3)", "<Prop>(3+)"),
            *("<Prop>(1+)", "Button1<Btn1Down>(2)", "<BtnMotion>|<Motion>", "Shift<BtnMotion>"),
            "<Btn1Up>(2+),<Btn2Down>",
        )
    ),
]
ACTIONS = [
    Case(f"<Key>a:{right}\n<Key>: Log(rest)")
    for right in (
        *("", " Log() Log(1)Log(2)", "Log(a,b c , d)"),
        *('Log("a, b" "c)")', r'Log("a\"b")', "Log(,)"),
        *(r'Log("a\\")', r'Log("a\b")', 'Log("")', "Log(a,,b)", "Log( a )", 'Log(a"b)', "Log(a,)"),
        *("Nope()", "Gone() Log(1) Lost() Gone()", "log()", "Log (a)", "Log(1) \t", "Log((a)"),
    )
]
MERGES = [
    Case(f"{directive} {table}", "a b a c 1 1", f"{base_directive} {base}")
    for directive in ("", "#replace", "#override\n", "#augment", " #override ", "#nope")
    for base_directive in ("", "#augment")
    for table, base in (
        ("<Key>a: Log(new)\n<Key>c: Log(new)", "<Key>a: Log(old)\n<Key>b: Log(old)"),
        ("<Key>: Log(new)\n<Btn1Up>(2): Log(new)", "<Key>a,<Key>b: Log(old)\n<Btn1Up>: Log(old)"),
    )
] + [Case("#override <Key>a: Log(new)", base="<Key>: Log(old)")]
BAD_LINES = [
    Case(f"<Key>a: Log(before)\n{line}\n<Key>b: Log(after)", base="<Btn1Down>: Log(base)")
    for line in (
        *("<Nope>: Log()", "<key>c: Log()", "<Key c: Log()", "Nope<Key>c: Log()", "Key>c: Log()"),
        *("<Key>nope: Log()", "<Key>c Log()", "<Key>c", "<Key>c: Log", "<Key>c: Log(", '"c: Log()'),
        *("<Key>c <Key>d: Log()", "<Key>c<Key>d: Log()", "<Enter>Nope: Log()", "~<Key>c: Log()"),
        *("<Btn1Down>(0): Log()", "<Btn1Down>(2: Log()", "<Btn1Down>(x): Log()"),
        *(": Log()", "<Key>c,"),
        *("<Btn1Down>(99999999999): Log()", "<Expose>x: Log()", "<Btn1Down>x: Log()", "Shift"),
        *("None Shift<Key>c: Log()", "@nope<Key>c: Log()", "<Key>c,: Log()"),
        *("#override", "! note", "<Key>c: Log() ;", "<Key>c: (x)", ":!<Key>c: Log()", "<>: Log()"),
        *("<BtnDown>Nope: Log()", "  <Nope>: Log()  "),
    )
] + [
    Case("#nope\n<Key>a: Log()"),
    Case("<Key>c"),
    Case("<Key>a: Log()\n<Key>a: Log() Log()"),
    Case("<Key>a: Log("),
]


def random_cases(seed, count):
    chance = random.Random(seed)

    def event():
        modifier = chance.choice(["", "", "", "", "", *MODIFIERS])
        name = chance.choice(["Key", "Key", "KeyUp", "Btn1Down", "Btn1Up", "Btn2Down", "BtnUp"])
        return f"{modifier}<{name}>{chance.choice(['a', 'b', 'A', '']) if 'Key' in name else ''}"

    def left_side():
        if chance.random() < 0.25:
            return event().replace(">", ">" + chance.choice(["(2)", "(2+)", "(3)"]))
        return ",".join(event() for _ in range(chance.choice([1, 1, 2, 3])))

    def chord():
        held = chance.choice(["", "", "", "", "Shift_L+", "Control_L+", "Alt_L+", "3+"])
        return held + chance.choice(["a", "a", "b", "1", "1", "2", "move"])

    def table():
        sides = dict.fromkeys(left_side() for _ in range(chance.randint(2, 6)))
        return lines(*sides)

    def case():
        directive = chance.choice(["", "", "#override\n", "#augment\n"])
        chords = " ".join(chord() for _ in range(25))
        return Case(directive + table(), chords, table() if directive else "")

    return [case() for _ in range(count)]


@pytest.fixture(scope="module")
def probes(tmp_path_factory):
    """A desktop of their own, as the locks change, and the command of each probe."""
    home = tmp_path_factory.mktemp("probes")
    real = home / "probe"
    subprocess.run(["gcc", "-o", real, HERE / "actions_probe.c", "-lXt", "-lX11"], check=True)
    with Xvfb() as server, Desktop(server.name, home) as desktop:
        yield desktop, [real], [sys.executable, HERE / "actions_probe.py"]


def play(desktop, window, number, chords):
    display = desktop.display
    x, y = number % COLUMNS * SIDE + 2, number // COLUMNS * SIDE + 2
    xtest.fake_input(display, X.MotionNotify, x=x, y=y)
    for chord in chords.split():
        releases = []
        for name in chord.split("+"):
            if name == "move":
                x ^= 1
                xtest.fake_input(display, X.MotionNotify, x=x, y=y)
            elif name == "prop":
                window.change_property(Xatom.WM_NAME, Xatom.STRING, 8, b"")
            elif name.startswith("send:"):
                data = (32, [desktop.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0])
                kind = desktop.atom(name.removeprefix("send:"))
                window.send_event(events.ClientMessage(window=window, client_type=kind, data=data))
            else:
                kind = X.ButtonPress if name.isdigit() else X.KeyPress
                keycode = display.keysym_to_keycode(XK.string_to_keysym(name))
                code = int(name) if name.isdigit() else keycode
                xtest.fake_input(display, kind, code)
                releases.append((kind + 1, code))
        for kind, code in reversed(releases):
            xtest.fake_input(display, kind, code)
        display.flush()
    desktop.move(1000, 1000)


def observe(desktop, command, cases, click_time):
    """The warnings and the calls of each widget, by its name."""
    resources = desktop.home / "resources"
    with resources.open("w") as file:
        print(f"*multiClickTime: {click_time}", file=file)
        for number, case in enumerate(cases):
            for name, table in (("translations", case.table), ("baseTranslations", case.base)):
                if table:
                    escaped = "".join(f"\\{ord(character):03o}" for character in table)
                    print(f"*w{number}.{name}: {escaped}", file=file)
    log = desktop.home / "log"
    with log.open("w") as file:
        env = {"XENVIRONMENT": resources, "WIDGETS": len(cases)}
        probe = desktop.start(*command, env=env, stdout=file, stderr=file)
        for window in probe.shell.query_tree().children[0].query_tree().children:
            box = window.get_geometry()
            number = box.y // SIDE * COLUMNS + box.x // SIDE
            play(desktop, window, number, cases[number].input)
        probe.settle()
        probe.finish()
    seen, subject = defaultdict(list), "start"
    said = set()
    for line in log.read_text().splitlines():
        if re.fullmatch(r"w\d+|realize", line):
            subject = line
        elif call := re.fullmatch(r"(w\d+) (.*)", line):
            seen[call[1]].append(call[2])
        elif line not in said:  # we never repeat a warning
            said.add(line)
            seen[subject].append(line)
    seen["realize"].sort()  # Xt realizes the last child first
    return seen


GROUPS = {
    "modifiers": (MODIFIED, ALWAYS_IN_TIME),
    "syntax": (NAMES + DETAILS + ACTIONS + MERGES + BAD_LINES, ALWAYS_IN_TIME),
    "quick sequences": (SEQUENCES + random_cases(1, 200), ALWAYS_IN_TIME),
    "slow sequences": (SEQUENCES + random_cases(2, 100), NEVER_IN_TIME),
}


@pytest.mark.parametrize("group", GROUPS)
def test_same_actions_and_warnings_as_libxt(probes, group):
    desktop, *commands = probes
    cases, click_time = GROUPS[group]
    real, ours = (observe(desktop, command, cases, click_time) for command in commands)
    assert len(real) > len(cases) / 3
    tables = {f"w{number}": (case.table, case.base) for number, case in enumerate(cases)}
    differences = [
        f"{name} {tables.get(name)!r}\n  Xt   {real[name]}\n  ours {ours[name]}"
        for name in real | ours
        if real[name] != ours[name]
    ]
    assert not differences, "\n".join(differences)
