"""Extreme resource values and broken Editres requests, given to real programs."""

import os
import resource
import struct
from itertools import product

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from Xlib import X, Xatom

from tests.support.editres import string
from tests.support.mutation import mutations
from tests.support.running import Running
from xpygames.xt.xrm.resourcefile import SIZE_LIMIT

IS_LONG = os.environ.get("HYPOTHESIS_PROFILE") == "long"
PROGRAMS = ["xmines", "xsweeper", "xsupermine", "xcubes", "xmcheat"]
NUMBERS = ["32767", "0", "-32767", "1", "9" * 30, "-" + "9" * 30]
EXTREMES = {
    **dict.fromkeys(("Int", "Dimension", "Position"), NUMBERS),
    "Boolean": ["off", "on"],
    "String": ["W" * 6000, "\n" * 3000, "\1\x1b\U0001f4a3é", "99999x99999-99999-99999", "a\0b", ""],
    "FontStruct": ["cursor", "-*-*-*-*-*--900-*-*-*-*-*-*-*", "x" * 300, "*"],
    "Pixel": ["#" + "f" * 300, "rgbi:1e999/nan/0", "é" * 9000, "#000"],
    "Bitmap": ["/dev/zero", "/", "a\0b", "./big.xbm", "None"],
    "Pixmap": [
        *("/dev/zero", "xpm:/", "a\0b", "./big.xbm", "None", "ParentRelative"),
        "gradient:horizontal?dimension=32767",
    ],
    "Widget": ["quit", "form", "none", ""],
    "TranslationTable": ["<Expose>: Fly()", "#override <Key>0xffffffffff: Fly()", ""],
}
OTHERS = ["", "9" * 30, "-1", "é"]


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 29, 1 << 29))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def assert_only_warnings(errors, context):
    for line in errors.splitlines():
        assert line.startswith("Warning: ") and "X error" not in line, (context, errors[-1500:])
        assert len(line) < 1000, context


def settings_of(game):
    """Each resource of each class of widget, once."""
    found = {}
    for widget in {(w.class_name, len(w.ids)): w for w in reversed(game.editres.tree())}.values():
        for name, _, kind in game.editres.resources(widget):
            found.setdefault((widget.class_name, name), (widget, name, kind))
    return list(found.values())


@pytest.fixture(autouse=True)
def largest_bitmap(tmp_path):
    head = "#define b_width 1024\n#define b_height 1024\nchar b_bits[] = {"
    (tmp_path / "big.xbm").write_text(head + "0xff," * (1 << 17) + "};")


@pytest.mark.parametrize("command", PROGRAMS if IS_LONG else ["xmines"])
def test_editres_may_set_any_resource_to_an_extreme(desktop, command):
    game = desktop.start(command, "-xrm", f"{command}.ArraySize: 5", preexec_fn=capped)
    every = settings_of(game)
    assert len(every) > 100
    if not IS_LONG:
        every = list({name: (widget, name, kind) for widget, name, kind in every}.values())
    accepted = 0
    for widget, name, kind in every:
        before = game.editres.get(widget, name)
        for value in EXTREMES.get(kind, OTHERS):
            accepted += game.editres.set(widget, name, value) is None
        game.editres.set(widget, name, before)
    game.settle()
    assert accepted > 2 * len(every)
    assert_only_warnings(game.finish(), command)


def test_any_editres_request_gets_an_answer(desktop):
    game = desktop.start("xmines", "-rows", 3, "-columns", 3, preexec_fn=capped)
    button = game.widgets["quit"].packed
    bodies = [
        b"",
        string("width") + string("String") + string("50") + b"\0\1" + button,
        b"\0\2" + button * 2,
        b"\0\1" + button,
        game.widgets["xmines"].packed + struct.pack(">hh", 9, 9),
        string("label") + b"\0\1" + button,
    ]
    requests = [struct.pack(">BBI", 7, code, len(body)) + body for code, body in enumerate(bodies)]
    results = set()

    @settings(max_examples=2000 if IS_LONG else 100)
    @given(mutations(*requests))
    def ask(request):
        result, reader = game.editres.exchange(request)
        assert result == 0 or (result == 1 and reader.string())
        results.add(result)

    ask()
    assert results == {0, 1}
    assert game.editres.exchange(bytes(70_000))[0] == 1
    assert game.value("quit", "label")
    assert_only_warnings(game.finish(), "")


def start_with(desktop, command, lines):
    """What the program says until it has been clicked at and ended, or has refused to start."""
    path = desktop.home / "resources"
    path.write_text("\n".join(line.replace("\n", "\\n").replace("\0", "\\000") for line in lines))
    with open(desktop.home / "errors", "w+") as errors:
        options = {"env": {"XENVIRONMENT": path}, "stderr": errors, "preexec_fn": capped}
        process = desktop.spawn(command, **options)
        windows = desktop.wait_for(
            lambda: process.poll() is not None or desktop.top_windows(process.pid)
        )
        try:
            if windows is not True:
                game = Running(desktop, process, windows[0])
                desktop.move(20, 10)
                game.press("Button3", "Escape")
                game.finish()
        finally:
            errors.seek(0)
            said = errors.read()
            print(command, [line[:60] for line in lines], said[-1500:])
    if windows is True:
        *warnings, refusal = said.splitlines()
        assert process.returncode == 1 and refusal.startswith(f"{command}: ")
        said = "\n".join(warnings)
    assert_only_warnings(said, command)
    return said


SIZES = """width height x y borderWidth internalWidth internalHeight horizDistance vertDistance
    defaultDistance highlightThickness cornerRoundPercent vertSpace leftMargin rightMargin
    topMargin bottomMargin rowHeight lineWidth minWidth maxHeight multiClickTime""".split()  # noqa: SIM905
TEXTS = {
    **dict.fromkeys(("label", "title", "string", "geometry", "menuName", "file"), "String"),
    **dict.fromkeys(("font", "xtDefaultFont"), "FontStruct"),
    **dict.fromkeys(("bitmap", "iconPixmap", "leftBitmap"), "Bitmap"),
    **dict.fromkeys(("fromHoriz", "fromVert"), "Widget"),
    "background": "Pixel",
}


@pytest.mark.parametrize(
    ("command", "turn"),
    list(product(PROGRAMS, range(4)) if IS_LONG else zip(PROGRAMS, [0, 1, 2, 3, 0], strict=True)),
)
def test_all_values_extreme_at_the_start(desktop, command, turn):
    # The largest distances between cells are refused, and then nothing else would be tried.
    scopes = ["*"] if turn else ["*Command.", "*Label.", "*MenuButton*", "."]
    lines = [f"{command}{scope}{name}: {NUMBERS[turn]}" for name in SIZES for scope in scopes]
    lines += [f"{command}*{name}: {(EXTREMES[kind] * 2)[turn]}" for name, kind in TEXTS.items()]
    start_with(desktop, command, lines)


def test_any_mixture_of_extremes_at_the_start(desktop):
    kinds = dict.fromkeys([*SIZES, "magnify"], "Int") | TEXTS
    choices = [f"{name}: {value}" for name, kind in kinds.items() for value in EXTREMES[kind]]
    scopes = ["*", "*Command.", "*Label.", "*Form.", "."]
    line = st.tuples(st.sampled_from(scopes), st.sampled_from(range(len(choices))))

    @settings(max_examples=15 if IS_LONG else 3, phases=[Phase.generate])
    @given(st.sampled_from(PROGRAMS), st.integers(1, 8), st.lists(line, min_size=15, max_size=30))
    def start(command, magnify, picks):
        lines = [command + scope + choices[pick] for scope, pick in picks]
        start_with(desktop, command, [*lines, f"*magnify: {magnify}"])

    start()


def test_a_label_past_the_limit_is_left_out(desktop):
    (warning,) = start_with(desktop, "xmines", ["xmines*label: " + "W" * 32769]).splitlines()
    assert warning.endswith("to type String: it may have 32768 characters")


def test_a_silent_pipe_is_waited_for_once(desktop):
    os.mkfifo(pipe := desktop.home / "pipe")
    with open(pipe, "r+b", buffering=0):
        said = start_with(desktop, "xmines", [f"xmines*bitmap: {pipe}"])
    assert said == f'Warning: Cannot convert string "{pipe}" to type Bitmap\n'


def test_the_server_may_hold_resources_up_to_the_limit(desktop):
    def append(data):
        for at in range(0, len(data), 1 << 17):
            piece = data[at : at + (1 << 17)]
            desktop.root.change_property(
                Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, piece, X.PropModeAppend
            )
        desktop.display.sync()

    append(b"*quit.label: leave\n".ljust(SIZE_LIMIT, b"\n"))
    game = desktop.start("xmines", preexec_fn=capped)
    assert (game.text("quit"), game.finish()) == ("leave", "")
    append(b"\n")
    game = desktop.start("xmines", preexec_fn=capped)
    assert game.text("quit") == "quit"
    assert game.finish() == "Warning: the server (xrdb) is left out: resources may have 16 MB\n"
