"""Pointer and keyboard through XTEST. Every press goes out together with its release."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from Xlib import X, Xcursorfont
from Xlib.protocol import request

from xpygames.sentences import sentence
from xpygames.xt.bitmap import Rectangle
from xpygames.xt.color import BLACK, WHITE
from xpygames.xt.connection import Connection, PackedQuestion, answer
from xpygames.xt.events import ALL_BUTTONS
from xpygames.xt.input import keysyms
from xpygames.xt.input.keyboard import Keyboard
from xpygames.xt.server import packed
from xpygames.xt.server.cursors import Cursor, Cursors

RETURN, ESCAPE = 0xFF0D, 0xFF1B

_POINTER_REPLY = struct.Struct("=8xIIhh4xH6x")
_CROSSHAIR = Cursor("crosshair", Xcursorfont.crosshair)
_MODIFIERS = 0xFF


class Place(NamedTuple):
    """A pixel on one of the server's screens."""

    x: int
    y: int
    root: int


class Pointer(NamedTuple):
    """Where the pointer is on the screen, and which buttons and modifiers are down."""

    place: Place
    child: int
    """Of the window that was asked about, the child that would get a click."""
    state: int

    @property
    def is_pressed(self) -> bool:
        return bool(self.state & ALL_BUTTONS)


def pointer_from(question: PackedQuestion) -> Pointer:
    """Read the answer to InputDriver.ask_for_pointer."""
    root, child, x, y, state = _POINTER_REPLY.unpack(question.read())
    return Pointer(Place(x, y, root), child, state)


def is_refused(grab: PackedQuestion) -> bool:
    """Whether a request to grab the pointer failed."""
    return bool(grab.read()[1] != X.GrabSuccess)


class InputDriver:
    """Moves the pointer, clicks and types as a user would. What it cannot do raises ValueError."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._root = connection.root.id
        extension = answer(connection.ask(request.QueryExtension, name="XTEST"))
        if not extension.present:
            # A server hides it from an untrusted client, which cannot tell the two cases apart.
            raise ValueError(sentence("noXTest"))
        self._opcode = extension.major_opcode
        self._buttons: list[int] = []

    def _fake(self, steps: Sequence[tuple[int, int]], x: int = 0, y: int = 0) -> None:
        requests = [
            packed.xtest_fake_input(self._opcode, *step, self._root, x, y) for step in steps
        ]
        self._connection.send_packed(b"".join(requests), len(requests))

    def hold_server(self, is_held: bool) -> None:
        """Grab or release the server. While it is held, no other client can change anything."""
        self._connection.send_packed(packed.grab_server() if is_held else packed.ungrab_server())

    def put_backstop(self, top: int, box: Rectangle) -> None:
        """Put an invisible window under `top`, to swallow stray input while we are connected.

        Even a held server removes the windows of a client that dies.
        """
        inputs = X.ButtonPressMask | X.ButtonReleaseMask | X.KeyPressMask | X.KeyReleaseMask
        backstop = self._connection.root.create_window(
            *(*box, 0, 0, X.InputOnly), override_redirect=True, do_not_propagate_mask=inputs
        )
        backstop.configure(sibling=top, stack_mode=X.Below)
        backstop.map()

    # Pointer

    def ask_for_pointer(self, window: int) -> PackedQuestion:
        return PackedQuestion(self._connection, packed.query_pointer(window))

    @property
    def pointer(self) -> Pointer:
        return pointer_from(self.ask_for_pointer(self._root))

    def move(self, x: int, y: int) -> None:
        self._fake([(X.MotionNotify, 0)], x, y)

    def put_pointer(self, place: Place) -> None:
        """Warp the pointer, even to another screen, which XTEST cannot do."""
        if place.root != self.pointer.place.root:
            self._connection.window(place.root).warp_pointer(place.x, place.y)
        self.move(place.x, place.y)

    def click(self, button: int) -> None:
        """Click the button that programs see under this number, even on a left-handed mouse."""
        if not self._buttons:
            self._buttons = [0, *answer(self._connection.ask(request.GetPointerMapping)).map]
        if button not in self._buttons:
            raise ValueError(sentence("noSuchButton", number=button))
        physical = self._buttons.index(button)
        self._fake([(X.ButtonPress, physical), (X.ButtonRelease, physical)])

    def _grab_pointer(self, window: int, events: int = 0, cursor: int = 0) -> PackedQuestion:
        return PackedQuestion(self._connection, packed.grab_pointer(window, events, cursor))

    def ask_whether_grabbed(self, window: int) -> PackedQuestion:
        """Try a grab. If is_refused() says so, another client would get a click on `window`."""
        question = self._grab_pointer(window)
        self.let_pointer_go()
        return question

    def take_pointer(self) -> bool:
        """Show a crosshair and get all clicks. False if another client has the pointer."""
        cursor = Cursors(self._connection).id_of(_CROSSHAIR, BLACK, WHITE)
        events = X.ButtonPressMask | X.ButtonReleaseMask
        return not is_refused(self._grab_pointer(self._root, events, cursor))

    def let_pointer_go(self) -> None:
        self._connection.send_packed(packed.ungrab_pointer())

    # Keyboard

    @property
    def is_anything_down(self) -> bool:
        keys = self._connection.ask(request.QueryKeymap)
        return self.pointer.is_pressed or any(answer(keys).map)

    @property
    def focus(self) -> tuple[int, int]:
        """The window that has the keyboard focus, and what the focus reverts to."""
        reply = answer(self._connection.ask(request.GetInputFocus))
        return reply.focus, reply.revert_to

    def set_focus(self, window: int, revert_to: int = X.RevertToPointerRoot) -> None:
        time = self._connection.server_time()
        self._connection.send(request.SetInputFocus, focus=window, revert_to=revert_to, time=time)

    def _keycodes(self) -> dict[int, int]:
        """The keycode of each lower-case keysym, with the locks and the layout as they are."""
        keyboard, info = Keyboard(self._connection), self._connection.info
        keyboard.start()
        state, codes = self.pointer.state, range(info.max_keycode, info.min_keycode - 1, -1)
        keymap = keyboard.keymap
        latin = {keysyms.lower(keymap.translate_as_latin(code, state)[0]): code for code in codes}
        return latin | {keysyms.lower(keymap.lookup(code, state)): code for code in codes}

    def grab_key(self, keysym: int) -> None:
        """Get this key wherever the focus is, on any screen."""
        if key := self._keycodes().get(keysym):
            # A window manager's grab of, say, Alt with the key makes the second request fail.
            combinations = (self.pointer.state & _MODIFIERS, X.AnyModifier)
            for screen, modifiers in product(self._connection.info.roots, combinations):
                root = self._connection.window(screen.root)
                root.grab_key(key, modifiers, False, X.GrabModeAsync, X.GrabModeAsync)

    def type_into(self, window: int, keys: Sequence[tuple[int, bool]]) -> None:
        """Type keys, each a keysym and whether to hold Shift. The window keeps the focus."""
        connection = self._connection
        self.set_focus(window)
        modes = (X.GrabModeAsync, X.GrabModeAsync)
        is_grabbed = connection.window(window).grab_keyboard(False, *modes, X.CurrentTime)
        connection.send(request.UngrabKeyboard, time=X.CurrentTime)
        if is_grabbed or self.focus[0] != window:
            raise ValueError(sentence("keyboardHeld"))
        shift = max(answer(connection.ask(request.GetModifierMapping)).keycodes[0], default=0)
        if not shift:
            raise ValueError(sentence("noShiftKey"))
        # XTEST's keyboard may have a map of its own, which takes over with its first key.
        self._fake([(X.KeyPress, shift), (X.KeyRelease, shift)])
        keycodes, steps = self._keycodes(), []
        for keysym, is_shifted in keys:
            if keysym not in keycodes:
                name = "Return" if keysym == RETURN else keysyms.character(keysym)
                raise ValueError(f'no key types "{name}" in the present keyboard layout')
            chord = [shift, keycodes[keysym]] if is_shifted else [keycodes[keysym]]
            steps += [(X.KeyPress, code) for code in chord]
            steps += [(X.KeyRelease, code) for code in reversed(chord)]
        self._fake(steps)
