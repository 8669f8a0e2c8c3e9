"""Getting on with other clients: long pastes, MULTIPLE, and the focus."""

import subprocess

import pytest
from Xlib import X, Xatom
from Xlib.protocol import event as events

from tests.support import xsweeper

FIELD = "mineinputcount"


@pytest.fixture
def game(desktop):
    game = desktop.start("xmines", "-selectionTimeout", 30_000)
    game.point(FIELD)
    yield game
    assert game.finish() == ""


def test_a_huge_clipboard_is_not_pasted_and_its_owner_lives_on(desktop, game):
    desktop.root.change_property(Xatom.CUT_BUFFER0, Xatom.STRING, 8, b"stale")
    text = "7" * 3_000_000
    (desktop.home / "huge").write_text(text)
    silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    desktop.spawn("xclip", "-quiet", "-selection", "clipboard", "huge", **silent)
    desktop.wait_for(lambda: desktop.display.get_selection_owner(desktop.atom("CLIPBOARD")))
    game.press("Shift+Insert")

    def is_served():
        # While it is in a transfer, xclip drops other requests.
        done = desktop.run("timeout", 2, "xclip", "-o", "-selection", "clipboard")
        return done.stdout == text

    desktop.wait_for(is_served, "xclip to serve another client")
    game.settle()
    assert game.text(FIELD) == "40"


class PiecewiseOwner:
    """Owns the clipboard, and sends it by INCR."""

    def __init__(self, desktop):
        self.desktop = desktop
        window = desktop.root.create_window(0, 0, 1, 1, 0, 0)
        window.set_selection_owner(desktop.atom("CLIPBOARD"), X.CurrentTime)

    def begin(self):
        self.asked = asked = self.desktop.wait_for_event(lambda e: e.type == X.SelectionRequest)
        asked.requestor.change_attributes(event_mask=X.PropertyChangeMask)
        asked.requestor.change_property(asked.property, self.desktop.atom("INCR"), 32, [1])
        names = ("time", "requestor", "selection", "target", "property")
        notice = events.SelectionNotify(**{name: getattr(asked, name) for name in names})
        asked.requestor.send_event(notice)
        self._wait_until_taken()

    def send(self, *pieces):
        for piece in pieces:
            self.asked.requestor.change_property(self.asked.property, self.asked.target, 8, piece)
            self._wait_until_taken()

    def _wait_until_taken(self):
        self.desktop.wait_for_event(
            lambda e: e.type == X.PropertyNotify and e.state == X.PropertyDelete
        )


def test_pieces_are_joined_and_the_game_goes_on_meanwhile(desktop, game):
    game.click(FIELD)
    owner = PiecewiseOwner(desktop)
    for expected in ("40xjosé", "40xjoséxjosé"):
        desktop.press("Ctrl+v")
        owner.begin()
        owner.send(b"jos\xc3")
        game.press("x")
        owner.send(b"\xa9", b"")
        game.settle()
        assert game.value(FIELD, "string") == expected


def test_an_owner_that_stalls_pastes_nothing_and_may_still_finish(desktop):
    game = desktop.start("xmines", "-selectionTimeout", 300)
    game.point(FIELD)
    owner = PiecewiseOwner(desktop)
    desktop.press("Ctrl+v")
    owner.begin()
    owner.send(b"1")
    desktop.wait_for_event(lambda e: e.type == X.SelectionRequest and e.target == Xatom.STRING)
    owner.send(b"2", b"")
    game.settle()
    assert (game.text(FIELD), game.finish()) == ("40", "")


def ask_for_multiple(desktop, atoms):
    """The requestor's window, or None if it was refused."""
    window, place = desktop.root.create_window(0, 0, 1, 1, 0, 0), desktop.atom("PAIRS")
    if atoms is not None:
        window.change_property(place, desktop.atom("ATOM_PAIR"), 32, atoms)
    window.convert_selection(Xatom.PRIMARY, desktop.atom("MULTIPLE"), place, X.CurrentTime)
    notice = desktop.wait_for_event(lambda e: e.type == X.SelectionNotify)
    return window if notice.property else None


def test_multiple(desktop, game):
    game.press("Button1", "Button1", "Button1")
    assert "MULTIPLE" in desktop.run("xclip", "-o", "-t", "TARGETS").stdout.split()
    names = ["STRING", "A", "PIXMAP", "B", "MULTIPLE", "PAIRS", "TIMESTAMP", "C"]
    atoms = list(map(desktop.atom, names))
    window = ask_for_multiple(desktop, atoms)

    def read(name):
        found = window.get_full_property(desktop.atom(name), X.AnyPropertyType)
        return found and found.value

    atoms[2] = atoms[4] = X.NONE
    assert (read("A"), read("B"), list(read("PAIRS"))) == (b"40", None, atoms)
    assert read("C")[0] > 0
    for malformed in (None, atoms[:1], atoms * 100):
        assert ask_for_multiple(desktop, malformed) is None


def test_a_dialog_that_opens_late_does_not_undo_a_newer_change_of_focus(desktop):
    game = xsweeper.start(desktop)
    game.point("message")
    game.press("c")
    dialog = game.dialog("customSize")
    assert desktop.display.get_input_focus().focus == dialog.shell
    game.press("Escape")
    dialog.wait_until_closed()

    clock = desktop.root.create_window(0, 0, 1, 1, 0, 0, event_mask=X.PropertyChangeMask)

    def now():
        clock.change_property(Xatom.WM_NAME, Xatom.STRING, 8, b"")
        return desktop.wait_for_event(lambda e: e.type == X.PropertyNotify).time

    with game.stopped():
        desktop.press("c")
        pressed = now()
        desktop.wait_for(lambda: now() > pressed)
        game.shell.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        desktop.display.sync()
    game.dialog("customSize")
    assert desktop.display.get_input_focus().focus == game.shell
