"""What keys type: the server's keymap, kept up to date, and the accents of dead keys."""

from __future__ import annotations

import os
from functools import cached_property
from typing import TYPE_CHECKING

from Xlib import X
from Xlib.keysymdef import miscellany
from Xlib.protocol import request

from xpygames.xt.connection import Connection, PackedQuestion, answer
from xpygames.xt.events import KEY_EVENTS, Event
from xpygames.xt.input.keysyms import character, is_dead, is_modifier
from xpygames.xt.server import packed

if TYPE_CHECKING:
    from xpygames.xt.input.keymap import Keymap

_MOST_ACCENTS = 3


class Keyboard:
    """The server's current keymap. It is asked for early, and read at the first key."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._extension = connection.ask(request.QueryExtension, name="XKEYBOARD")
        self._xkb_opcode = 0
        self._change_events = {X.MappingNotify}
        self._pending_accents: tuple[int, ...] = ()
        """The dead keys that wait for the next key."""
        self._accents_for_this_key: tuple[int, ...] = ()
        """The dead keys before the key being dispatched. They are dropped unless typed() runs."""

    def start(self) -> None:
        """Ask for the keymap. Call it late, when the server has said whether it has XKB."""
        extension = answer(self._extension)
        if extension.present and os.environ.get("XKB_DISABLE", "0") in ("", "0"):
            self._xkb_opcode = extension.major_opcode
            self._change_events.add(extension.first_event)
            PackedQuestion(self._connection, packed.xkb_use_extension(self._xkb_opcode))
            self._connection.send_packed(packed.xkb_select_map_changes(self._xkb_opcode))
        self._refresh()

    @property
    def server_offers_xkb(self) -> bool:
        return bool(answer(self._extension).present)

    def notice(self, event_type: int) -> None:
        """Fetch the keymap again if an event of this type says that it has changed."""
        if event_type in self._change_events:
            self._refresh()

    @cached_property
    def keymap(self) -> Keymap:
        from xpygames.xt.input.keymap import CoreKeymap, XkbKeymap  # not before the first key

        if self._xkb_opcode:
            return XkbKeymap(self._xkb_map.read()[8:])
        first = self._connection.info.min_keycode
        return CoreKeymap(first, answer(self._keys).keysyms, answer(self._modifiers).keycodes)

    def filter(self, event: Event) -> bool:
        """Keep track of dead keys. Call it with each event before any widget gets that.

        Returns true for a BackSpace or Escape that cancels a dead key, which no widget should get.
        """
        self._accents_for_this_key = ()
        if event.type == X.ButtonPress:
            self._pending_accents = ()
        if not self._pending_accents or event.type != X.KeyPress:
            return False
        keysym = self.keymap.lookup(event.detail, event.state)
        if not is_modifier(keysym):
            self._accents_for_this_key, self._pending_accents = self._pending_accents, ()
        return keysym in (miscellany.XK_BackSpace, miscellany.XK_Escape)

    def typed(self, event: Event) -> str:
        """The text that a key event types. A dead key types nothing until the next key."""
        if event.type not in KEY_EVENTS:
            return ""
        keysym, accents = self.keymap.lookup(event.detail, event.state), self._accents_for_this_key
        if is_dead(keysym) and keysym not in accents and len(accents) < _MOST_ACCENTS:
            self._pending_accents = (*accents, keysym)
            return ""
        if not accents:
            return character(keysym)
        from xpygames.xt.input.deadkeys import compose  # its tables load every set of keysyms

        return compose(accents, keysym)

    def _refresh(self) -> None:
        vars(self).pop("keymap", None)
        if self._xkb_opcode:
            self._xkb_map = PackedQuestion(self._connection, packed.xkb_get_map(self._xkb_opcode))
            return
        connection = self._connection
        first, last = connection.info.min_keycode, connection.info.max_keycode
        self._keys = connection.ask(
            request.GetKeyboardMapping, first_keycode=first, count=last - first + 1
        )
        self._modifiers = connection.ask(request.GetModifierMapping)
