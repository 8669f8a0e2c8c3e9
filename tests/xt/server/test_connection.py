"""Reaching the server wherever a C program does, talking to it, and parting from it."""

import os
import signal
import socket
import struct
from contextlib import ExitStack, suppress

import pytest
from Xlib import X, Xatom
from Xlib.protocol import request

from tests.support.desktop import Desktop
from tests.support.picture import read_cell
from tests.support.running import Running
from tests.support.server import Xvfb
from xpygames import messages
from xpygames.xt.connection import Connection, answer, property_bytes
from xpygames.xt.loop import Loop

RIGHT, WRONG = b"r" * 16, b"w" * 16
INTERNET, LOCAL, WILD = 0, 256, 65535
NO_OPERATION = struct.pack("=BxH", 127, 1)


def entry(cookie, number="", family=LOCAL, address=None):
    address = socket.gethostname().encode() if address is None else address
    fields = (address, str(number).encode(), b"MIT-MAGIC-COOKIE-1", cookie)
    return struct.pack(">H", family) + b"".join(struct.pack(">H", len(f)) + f for f in fields)


@pytest.fixture(scope="module")
def guarded_server(tmp_path_factory):
    keys = tmp_path_factory.mktemp("server") / "keys"
    keys.write_bytes(entry(RIGHT))
    with Xvfb("-auth", keys, "-listen", "tcp", screen="800x700x24") as server:
        keys.write_bytes(entry(RIGHT, server.number))
        server.keys = keys
        yield server


@pytest.fixture
def guarded(guarded_server, tmp_path, monkeypatch):
    monkeypatch.setenv("XAUTHORITY", str(guarded_server.keys))
    with Desktop(guarded_server.name, tmp_path) as desktop:
        desktop.number = guarded_server.number
        yield desktop


def assert_refused(done, name, advice):
    assert (done.returncode, done.stdout) == (1, "")
    first, second = done.stderr.splitlines()
    assert first == f"xmines: Can't open display: {name}"
    assert advice in second


FITTING = {
    "only a wildcard": lambda n: entry(RIGHT, n, WILD, b"old-name"),
    "no display number": lambda n: entry(RIGHT),
    "the first duplicate": lambda n: entry(RIGHT, n) + entry(WRONG, n),
    "cut short after it": lambda n: entry(RIGHT, n) + entry(WRONG, n)[:-5],
    "another display first": lambda n: entry(WRONG, n + 1) + entry(RIGHT, n),
    "other hosts first": lambda n: (
        entry(WRONG, n, address=b"elsewhere")
        + entry(WRONG, n, INTERNET, bytes([192, 0, 2, 1]))
        + entry(RIGHT, n)
    ),
}
UNFITTING = {
    "a wrong cookie": lambda n: entry(WRONG, n),
    "the second duplicate": lambda n: entry(WRONG, n) + entry(RIGHT, n),
    "an empty file": lambda n: b"",
    "cut short within it": lambda n: entry(RIGHT, n)[:-5],
    "only another host": lambda n: entry(RIGHT, n, address=b"elsewhere"),
}


@pytest.mark.parametrize("case", FITTING)
def test_it_finds_the_cookie_that_a_c_program_finds(guarded, case):
    (guarded.home / ".Xauthority").write_bytes(FITTING[case](guarded.number))
    assert guarded.run("xprop", "-root").returncode == 0
    assert guarded.start("xmines").finish() == ""


@pytest.mark.parametrize("case", UNFITTING)
def test_it_is_refused_where_a_c_program_is(guarded, case):
    (guarded.home / ".Xauthority").write_bytes(UNFITTING[case](guarded.number))
    assert guarded.run("xprop", "-root").returncode == 1
    assert_refused(guarded.run("xmines"), guarded.name, "XAUTHORITY")


@pytest.mark.parametrize(
    "form", ["unix:{}", ":{}.0", "unix/:{}", "127.0.0.1:{}", "localhost:{}.0", "tcp/localhost:{}"]
)
def test_each_form_of_display_name(guarded, form):
    keys = guarded.home / "keys"
    keys.write_bytes(FITTING["other hosts first"](guarded.number))
    environment = {"DISPLAY": form.format(guarded.number), "XAUTHORITY": keys}
    assert guarded.start("xmines", env=environment).finish() == ""
    # Some releases of libxcb take "unix:N" for the path of a socket.
    if form != "unix:{}":
        assert guarded.run("xprop", "-root", env=environment).returncode == 0


@pytest.mark.parametrize("form", ["{0}", "{0}.0", "unix:{0}", "{1}/a: link.1"])
def test_the_path_of_a_socket_as_the_display(guarded, form):
    path = f"/tmp/.X11-unix/X{guarded.number}"
    (guarded.home / "a: link.1").symlink_to(path)
    (guarded.home / ".Xauthority").write_bytes(FITTING["another display first"](guarded.number))
    name = form.format(path, guarded.home)
    assert guarded.start("xmines", env={"DISPLAY": name}).finish() == ""


def test_a_path_that_is_no_socket(desktop):
    for name in ("/dev/null", "/no/such/socket"):
        assert_refused(desktop.run("xmines", "-display", name), name, "No X server answers")


class Untrusted(Running):
    def settle(self):
        """The server drops its answers to pings."""


@pytest.fixture
def trusted(guarded, guarded_server):
    """Makes the desktop's programs untrusted, and gives the environment of a trusted one."""
    (guarded.home / ".Xauthority").write_bytes(guarded_server.keys.read_bytes())
    trusted = {"XAUTHORITY": guarded_server.keys}
    command = ("xauth", "-f", ".Xauthority", "generate", guarded.name, ".", "untrusted")
    assert guarded.run(*command, env=trusted).returncode == 0
    assert "XTEST" not in guarded.run("xdpyinfo").stdout, "it is untrusted"
    return trusted


def test_an_untrusted_xmcheat_names_trust_as_a_cause(guarded, trusted):
    done = guarded.run("xmcheat", "-solve")
    assert done.returncode == 1
    assert "no XTEST" in done.stderr
    assert "distrusts this client" in done.stderr


def test_an_untrusted_client_plays_and_prints_nothing(guarded, trusted):
    # editres cannot cross the border of trust, so a trusted twin tells where the widgets are.
    twin = guarded.start("xmines", env=trusted)
    boxes = {name: twin.box(name) for name in ("mineinputcount", "title", "R5C5")}
    twin.finish()
    game = guarded.start("xmines", kind=Untrusted)
    assert game.shell.get_wm_protocols().tolist() == [guarded.atom("WM_DELETE_WINDOW")]
    game.box = boxes.get
    game.click("mineinputcount")
    game.press("Button1", "Button1", "Ctrl+v", "Button2")  # a cut buffer, the bell, a paste
    game.click("title")
    game.press("Down", "Escape")
    game.click("R5C5", "f")
    guarded.wait_for(lambda: read_cell(guarded.look(guarded.root, boxes["R5C5"])) == "flag")
    assert game.finish() == ""


def test_an_open_server_needs_no_cookie_and_an_empty_file_no_remark(desktop):
    (desktop.home / ".Xauthority").touch()
    game = desktop.start("xmines", "-display", desktop.name, env={"DISPLAY": None})
    game.process.terminate()
    assert game.process.communicate() == ("", "")


def test_an_empty_display_option_means_the_usual_display(desktop):
    assert desktop.start("xmines", "-display", "").finish() == ""


def test_no_display(desktop):
    assert_refused(desktop.run("xmines", env={"DISPLAY": None}), "", "DISPLAY is not set")


@pytest.mark.parametrize("name", ["nonsense", ":", ":x", ":1.", ":" + "9" * 5000], ids=range(5))
def test_a_malformed_display(desktop, name):
    done = desktop.run("xmines", env={"DISPLAY": name})
    assert_refused(done, messages.excerpt(name), "looks like :0")


def test_a_screen_that_the_server_lacks(desktop):
    name = f"{desktop.name}.3"
    assert_refused(desktop.run("xmines", "-display", name), name, "no screen 3")


def test_an_absent_server(desktop):
    # A failed :N goes on to TCP, so hold that port without listening on it.
    with ExitStack() as stack:
        held = stack.enter_context(socket.socket())
        held.bind(("127.0.0.1", 0))
        port = held.getsockname()[1]
        with suppress(OSError):
            stack.enter_context(socket.socket(socket.AF_INET6)).bind(("::1", port))
        name = f":{port - 6000}"
        assert_refused(desktop.run("xmines", "-display", name), name, "No X server answers")


@pytest.fixture
def connection(display_name, tmp_path, monkeypatch):
    monkeypatch.setenv("XAUTHORITY", str(tmp_path / "none"))
    monkeypatch.setattr(messages, "_said", set())
    connection = Connection(display_name)
    yield connection
    connection.close()


def watched_window(connection):
    return connection.root.create_window(0, 0, 1, 1, 0, 0, event_mask=X.PropertyChangeMask)


def test_bad_value_is_reported_and_the_connection_lives_on(connection, capsys):
    connection.send(request.Bell, percent=101)
    assert connection.atom("PRIMARY") == Xatom.PRIMARY
    assert capsys.readouterr().err == "Warning: X error BadValue in request 104\n"


def test_a_large_batch_is_sent_whole_by_one_flush(connection, desktop):
    window = watched_window(connection)
    connection.sync()
    connection.send_packed(NO_OPERATION * 20_000, 20_000)
    for _ in range(200):
        window.change_property(Xatom.WM_NAME, Xatom.STRING, 8, bytes(20_000), X.PropModeAppend)
    connection.flush()
    seen = desktop.window(window.id)
    desktop.wait_for(
        lambda: (
            (found := seen.get_property(Xatom.WM_NAME, Xatom.STRING, 0, 0))
            and found.bytes_after == 4_000_000
        )
    )


def test_an_old_event_is_not_taken_for_a_new_one_when_sequence_numbers_wrap(connection):
    window = watched_window(connection)
    window.change_property(Xatom.WM_NAME, Xatom.STRING, 8, b"kept")
    # The question then has the 16-bit number just before that of the event.
    for _ in range(2):
        connection.send_packed(NO_OPERATION * 32_767, 32_767)
    assert property_bytes(connection.ask_for_property(window.id, Xatom.WM_NAME, 10)) == b"kept"


def test_events_read_along_with_a_reply_are_dispatched_before_sleeping(connection):
    window, seen = watched_window(connection), []

    def cause_an_event():
        window.change_property(Xatom.WM_NAME, Xatom.STRING, 8, b"x")
        answer(connection.ask(request.GetInputFocus))

    loop = Loop(connection, lambda event: (seen.append(event.type), loop.stop()))
    loop.call_later(0, cause_an_event)
    loop.call_later(30, loop.stop)
    loop.run()
    assert seen == [X.PropertyNotify]


def test_losing_the_server_ends_it_quietly(tmp_path):
    with Xvfb(screen="800x700x24") as server:
        desktop = Desktop(server.name, tmp_path)
        game = desktop.start("xmines")
    assert game.wait() == (1, "")


def test_being_cut_off_as_by_xkill_ends_it_quietly(desktop):
    game = desktop.start("xmines")
    game.shell.kill_client()
    desktop.display.sync()
    assert game.wait() == (1, "")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_it_quietly(desktop, number):
    # A run in the background or under nohup would pass on an ignored signal.
    game = desktop.start("xmines", preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    os.kill(game.process.pid, number)
    assert game.wait() == (-number, "")
