"""Fetching the server's keymap, and again when it changes. python-xlib does neither for XKB."""

from __future__ import annotations

import os
import struct
from collections.abc import Callable

from Xlib import X
from Xlib.protocol import request

from xpygames.xt.connection import Connection, PackedQuestion, answer
from xpygames.xt.events import KEY_EVENTS, Event
from xpygames.xt.keymap import CoreKeymap, Keymap, XkbKeymap
from xpygames.xt.keysyms import character

_USE_EXTENSION, _SELECT_EVENTS, _GET_MAP = 0, 1, 8
_CORE_KEYBOARD = 0x100
_TYPES_SYMBOLS_MODIFIERS = 0b111
_NEW_KEYBOARD_AND_MAP_EVENTS = 0b11


class Keyboard:
    """Asks early and reads late, so that the answers have come by the first key."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._extension = connection.ask(request.QueryExtension, name="XKEYBOARD")
        self._opcode = 0
        self._change_events = {X.MappingNotify}
        self._read: Callable[[], Keymap]
        self._keymap: Keymap | None = None

    def start(self) -> None:
        extension = answer(self._extension)
        if extension.present and os.environ.get("XKB_DISABLE", "0") in ("", "0"):
            self._opcode = extension.major_opcode
            self._change_events.add(extension.first_event)
            self._ask_xkb(_USE_EXTENSION, struct.pack("=HH", 1, 0))
            events, parts = _NEW_KEYBOARD_AND_MAP_EVENTS, _TYPES_SYMBOLS_MODIFIERS
            head = (self._opcode, _SELECT_EVENTS, 4, _CORE_KEYBOARD)
            self._connection.send_packed(
                struct.pack("=BBHH5H", *head, events, 0, events, parts, parts)
            )
        self._refresh()

    def notice(self, event_type: int) -> None:
        if event_type in self._change_events:
            self._refresh()

    @property
    def keymap(self) -> Keymap:
        if self._keymap is None:
            self._keymap = self._read()
        return self._keymap

    def typed(self, event: Event) -> str:
        """The character that a key event types, or nothing."""
        if event.type not in KEY_EVENTS:
            return ""
        return character(self.keymap.lookup(event.detail, event.state))

    def _ask_xkb(self, minor: int, body: bytes) -> PackedQuestion:
        head = struct.pack("=BBH", self._opcode, minor, 1 + len(body) // 4)
        return PackedQuestion(self._connection, head + body)

    def _refresh(self) -> None:
        self._keymap = None
        if self._opcode:
            wanted = struct.pack("=HH20x", _CORE_KEYBOARD, _TYPES_SYMBOLS_MODIFIERS)
            question = self._ask_xkb(_GET_MAP, wanted)
            self._read = lambda: XkbKeymap(question.read()[8:])
            return
        connection = self._connection
        first, last = connection.info.min_keycode, connection.info.max_keycode
        keys = connection.ask(
            request.GetKeyboardMapping, first_keycode=first, count=last - first + 1
        )
        modifiers = connection.ask(request.GetModifierMapping)
        self._read = lambda: CoreKeymap(first, answer(keys).keysyms, answer(modifiers).keycodes)
