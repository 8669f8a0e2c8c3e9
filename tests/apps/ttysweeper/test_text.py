"""ttysweeper with pasted text, other alphabets, and terminals that draw fewer or wider signs."""

import select
import shlex
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from Xlib import X

from tests.support.terminal import Terminal, TtySweeper
from xpygames.apps.ttysweeper.events import Decoder, Event
from xpygames.apps.ttysweeper.looks import BEYOND_ASCII


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def test_pasted_text_does_nothing_but_answer_a_question(tmp_path):
    with TtySweeper(tmp_path, "-level", "s", "-seed", 1) as game:
        game.expect("10x10")
        assert game.has_mode(2004)
        game.send(pasted("see me at noon\rq\x1b[A\x1b[<0;40;5M") + "f")
        game.expect_field(f"{'#' * 10} " * 4 + "####F##### " + f"{'#' * 10} " * 5)
        game.send("?")
        game.expect("move left")
        game.send(pasted("q") + "q" + "c" + pasted("12\r") + "\r7\r3\r")
        game.expect("12x7, 3 mines")
        game.quit()


@given(st.binary() | st.text("\x1b[<>OM0127~;qR").map(str.encode), st.integers(0, 30))
def test_no_paste_gives_a_key_or_swallows_the_next(text, split):
    data = b"\x1b[200~" + text.replace(b"\x1b[201~", b"?") + b"\x1b[201~g"
    decoder = Decoder()
    events = decoder.feed(data[:split]) + decoder.feed(data[split:])
    assert [event for event in events if not event.is_pasted] == [Event("g")]


def test_a_paste_that_loses_its_end_is_over_after_a_silence():
    decoder = Decoder()
    decoder.feed(b"\x1b[200~a\x1b")
    assert (decoder.patience, decoder.time_out(), decoder.patience) == (2, [], None)
    assert decoder.feed(b"g") == [Event("g")]


@pytest.mark.parametrize(
    ("encoding", "data"),
    [("utf-8", b"\xd0" + "аéЫ漢ф".encode()), ("koi8-r", "аЫф".encode("koi8-r"))],
)
def test_letters_in_the_encoding_of_the_locale_and_a_byte_at_a_time(encoding, data):
    decoder = Decoder(encoding)
    assert [event.name for byte in data for event in decoder.feed(bytes([byte]))] == [*"fSa"]


def in_xterm(desktop, *options, command):
    """Its window, and a function that gives all that the command has printed so far."""
    log = desktop.home / "xterm.log"
    log.touch()
    script = ["script", "-qfec", shlex.join(command), log]
    process = desktop.spawn("xterm", "-geometry", "+0+0", *options, "-e", *script)
    window = desktop.wait_for_event(lambda event: event.type == X.MapNotify, process).window
    desktop.move(3, 3)
    return window, lambda: log.read_text(errors="replace")


PRINT_KEYS = """
import os, tty
from xpygames.apps.ttysweeper.events import Decoder
tty.setraw(0)
decoder = Decoder()
print("ready" + ":", end="", flush=True)
while True:
    print(*(event.name for event in decoder.feed(os.read(0, 99))), sep="", end="", flush=True)
"""
LETTERS = "qwertyuiopasdfghjklzxcvbnm"


def test_the_layouts_are_those_of_xkb(private_desktop):
    desktop = private_desktop(screen="640x480x24")
    desktop.press("Shift")  # XTEST's keyboard takes over with its first key
    # The layout, the locale's language, and the keys that type no letter there.
    for layout, language, others in [
        *[("ru", "en", ""), ("ua", "en", ""), ("by", "be", "")],
        *[("gr", "el", ""), ("il", "he", ""), ("bg", "bg", ""), ("mk", "mk", "")],
        ("rs", "sr", ""),
    ]:
        assert desktop.run("setxkbmap", "-layout", layout).returncode == 0
        command = ["env", f"LANG={language}_XX", sys.executable, "-c", PRINT_KEYS]
        _, printed = in_xterm(desktop, command=command)
        desktop.wait_for(lambda printed=printed: "ready:" in printed())
        keys = "".join(key for key in LETTERS if key not in others)
        desktop.press(*keys, "1")  # the desktop still names keys as the US layout does
        desktop.wait_for(lambda printed=printed: printed().endswith("1"))
        assert printed().partition("ready:")[2] == keys + "1", layout
        (desktop.home / "xterm.log").unlink()


def test_a_game_in_a_cyrillic_layout(tmp_path):
    with TtySweeper(tmp_path, "-level", "s") as game:
        game.expect("10x10")
        game.send("раЬ".encode().decode("latin-1"))  # noqa: RUF001
        game.send("ла".encode().decode("latin-1"))
        game.wait(lambda: game.field[3:5] == ["####F#####", "#" * 10])
        game.send("й".encode().decode("latin-1"))
        assert game.exit_status() == 0


def test_the_grid_is_straight_where_ambiguous_characters_are_wide(desktop):
    def picture(*options, locale):
        command = ["env", f"LC_ALL={locale}", "ttysweeper", "-level", "s", "-seed", "1"]
        window, printed = in_xterm(desktop, *options, command=command)
        desktop.wait_for(lambda: "+-" in printed())
        return lambda: desktop.look(window, (0, 0, 480, 200))

    in_ascii = picture("-cjk_width", locale="C")
    desktop.wait_for(lambda: len(in_ascii().ink()) > 1500)
    (desktop.home / "xterm.log").unlink()
    wide = picture("-cjk_width", "-geometry", "+0+400", locale="C.UTF-8")
    desktop.wait_for(lambda: wide() == in_ascii())


def test_a_late_answer_about_widths_does_not_reach_the_shell(tmp_path):
    with TtySweeper(tmp_path) as game:
        answers = []
        game.screen.write_process_input = answers.append
        game.expect("■")
        game.send("q")
        game.send(answers.pop())
        assert game.exit_status() == 0
        assert not select.select([game._slave], [], [], 0)[0]


def test_a_terminal_that_never_answers_keeps_its_frame_and_f3_is_no_answer(tmp_path):
    with TtySweeper(tmp_path) as game:
        game.screen.write_process_input = lambda answer: None
        game.expect("99 mines")
        game.send("\x1b[1;2Rf")
        game.expect("Mines 98")
        game.expect("┘")
        game.quit()


@pytest.mark.parametrize("kind", ["linux", "screen", "tmux"])
def test_the_console_gets_only_the_characters_that_it_has(tmp_path, kind):
    with TtySweeper(tmp_path, TERM=kind) as game:
        game.expect("99 mines")
        assert game.field == ["#" * 30] * 16
        assert "■" in game.text.encode("cp437").decode("cp437")
        assert {sign for sign in game.text if not sign.isascii()} <= set(BEYOND_ASCII)


@pytest.mark.parametrize("mode", ["0", "1"])  # 1 is the default from Python 3.15
@pytest.mark.parametrize(("locale", "corner"), [("C.UTF-8", "┌─"), (None, r"\+-")])
def test_the_frame_follows_the_locale_and_not_pythons_utf8_mode(tmp_path, mode, locale, corner):
    with Terminal(tmp_path, ["ttysweeper"], LANG=None, LC_CTYPE=locale, PYTHONUTF8=mode) as game:
        game.expect(corner)
