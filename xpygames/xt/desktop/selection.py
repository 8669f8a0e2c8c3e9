"""Selections: offering data to other clients, and asking them for theirs."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from Xlib import X, Xatom, error
from Xlib.protocol import event as events
from Xlib.protocol import request

from xpygames.files import decode
from xpygames.xt.connection import Connection, answer, ignore_error, property_bytes
from xpygames.xt.desktop.selectionreceiver import SelectionReceiver
from xpygames.xt.events import Event
from xpygames.xt.loop import Loop

SIZE_LIMIT = 1 << 16

_ATOMS = ("PRIMARY", "CLIPBOARD", "TARGETS", "TIMESTAMP", "MULTIPLE", "STRING", "TEXT")

Offer = Mapping[str, tuple[str, bytes]]
"""For each target, the type of the data and the data."""

_CUT_BUFFERS = {f"CUT_BUFFER{number}": Xatom.CUT_BUFFER0 + number for number in range(8)}
_BYTES_PER_REQUEST = 1 << 13
_MOST_TARGETS = 256


class _Ownership(NamedTuple):
    """A selection that one of our windows owns."""

    window: int
    time: int
    offer: Offer
    lost: Callable[[], None] | None


class Selections:
    """A program's side of cut and paste: the selections that it owns, and those it asks for."""

    def __init__(self, connection: Connection, loop: Loop, timeout_seconds: float) -> None:
        self._connection = connection
        self._loop = loop
        self._timeout_seconds = timeout_seconds
        self._connection.ask_for_atoms(_ATOMS)
        self._owned: dict[int, _Ownership] = {}
        self._receivers: list[SelectionReceiver] = []

    def own(
        self,
        window: int,
        selection: int,
        time: int,
        offer: Offer,
        lost: Callable[[], None] | None = None,
    ) -> None:
        before = self._owned.get(selection)
        self._owned[selection] = _Ownership(window, time, offer, lost)
        self._connection.window(window).set_selection_owner(selection, time)
        if before and before.lost and before.window != window:
            before.lost()

    def own_text(
        self, window: int, name: str, time: int, text: str, lost: Callable[[], None] | None = None
    ) -> None:
        """Offer text in the selection or cut buffer of this name."""
        latin1 = text.encode("latin-1", "replace")
        if name in _CUT_BUFFERS:
            self._connection.root.change_property(_CUT_BUFFERS[name], Xatom.STRING, 8, latin1)
            return
        utf8 = ("UTF8_STRING", text.encode(errors="replace"))
        plain = ("STRING", latin1)
        offer = {"UTF8_STRING": utf8, "STRING": plain, "TEXT": plain}
        self.own(window, self._connection.atom(name), time, offer, lost)

    def fetch(
        self, selection: int, target: str, time: int, deliver: Callable[[bytes | None], None]
    ) -> None:
        """Ask for a selection. `deliver` gets None on a refusal, a timeout or too much data."""
        self._transfer(selection, target, time, lambda data: deliver(_within_limit(data)))

    def fetch_any(
        self,
        name: str,
        time: int,
        limit: int,
        targets: Sequence[str],
        deliver: Callable[[bytes | None], None],
    ) -> None:
        """Deliver a selection as the first of these targets that its owner has, or else None.

        Data past `limit` bytes is cut to just over that, so that the caller can tell.
        """

        def go_on(data: bytes | None) -> None:
            if data or len(targets) == 1:
                deliver(data or None)
            else:
                self.fetch_any(name, time, limit, targets[1:], deliver)

        self._transfer(self._connection.atom(name), targets[0], time, go_on, limit)

    def _transfer(
        self,
        selection: int,
        target: str,
        time: int,
        deliver: Callable[[bytes | None], None],
        limit: int = SIZE_LIMIT,
    ) -> None:
        receiver = next((each for each in self._receivers if each.is_idle), None)
        if receiver is None:
            receiver = SelectionReceiver(self._connection, self._loop)
            self._receivers.append(receiver)
        receiver.ask(selection, target, time, self._timeout_seconds, limit, deliver)

    def fetch_text(
        self, names: list[str], time: int, deliver: Callable[[str | None], None]
    ) -> None:
        """Deliver the text of the first of these selections or cut buffers that has any.

        Text past the limit gives None: an older text must not be pasted in its place.
        """
        attempts = [(name, target) for name in names for target in ("UTF8_STRING", "STRING")]

        def go_on(data: bytes | None) -> None:
            if data or not attempts:
                deliver(decode(data) if data and _within_limit(data) else None)
                return
            name, target = attempts.pop(0)
            if name in _CUT_BUFFERS:
                go_on(self._read_cut_buffer(name))
            elif ownership := self._still_owned(self._connection.atom(name)):
                # Through the server, our own text would arrive after keys that were typed later.
                go_on(ownership.offer.get(target, ("", None))[1])
            else:
                self._transfer(self._connection.atom(name), target, time, go_on)

        go_on(None)

    def _still_owned(self, selection: int) -> _Ownership | None:
        """Our ownership, if the server confirms it. It silently refuses one with an old time."""
        ownership = self._owned.get(selection)
        if ownership is None:
            return None
        owner = answer(self._connection.ask(request.GetSelectionOwner, selection=selection)).owner
        return ownership if owner == ownership.window else None

    def notice(self, event: Event) -> None:
        if event.type == X.SelectionRequest:
            self._serve(event)
        elif event.type in (X.SelectionNotify, X.PropertyNotify):
            for receiver in list(self._receivers):
                receiver.notice(event)
        elif event.type == X.SelectionClear:
            ownership = self._owned.get(event.atom)
            if ownership and ownership.window == event.window:
                del self._owned[event.atom]
                if ownership.lost:
                    ownership.lost()

    def _read_cut_buffer(self, name: str) -> bytes | None:
        connection = self._connection
        question = connection.ask_for_property(connection.root.id, _CUT_BUFFERS[name], SIZE_LIMIT)
        return property_bytes(question)

    def _serve(self, event: Event) -> None:
        place = event.property or event.target
        ownership = self._owned.get(event.selection)
        write = (
            self._write_each if event.target == self._connection.atom("MULTIPLE") else self._write
        )
        is_served = ownership is not None and write(ownership, event.requestor, place, event.target)
        notice = events.SelectionNotify(
            time=event.time,
            requestor=event.requestor,
            selection=event.selection,
            target=event.target,
            property=place if is_served else X.NONE,
        )
        self._connection.window(event.requestor).send_event(notice, onerror=ignore_error)

    def _write_each(self, ownership: _Ownership, requestor: int, place: int, _target: int) -> bool:
        """Answer MULTIPLE: the property lists pairs of a target and the place for it."""
        try:
            listed = answer(self._connection.ask_for_property(requestor, place, 8 * _MOST_TARGETS))
        except error.XError:  # the requestor has gone
            return False
        unit, atoms = listed.value or (0, ())
        if unit != 32 or len(atoms) % 2 or len(atoms) > 2 * _MOST_TARGETS:
            return False
        results = []
        for target, its_place in zip(atoms[::2], atoms[1::2], strict=True):
            is_served = its_place and self._write(ownership, requestor, its_place, target)
            results += [target if is_served else X.NONE, its_place]
        self._put(requestor, place, listed.property_type, results)
        return True

    def _write(self, ownership: _Ownership, requestor: int, place: int, target: int) -> bool:
        atom = self._connection.atom
        offer = {atom(name): content for name, content in ownership.offer.items()}
        if target == atom("TARGETS"):
            targets = [target, atom("TIMESTAMP"), atom("MULTIPLE"), *offer]
            self._put(requestor, place, Xatom.ATOM, targets)
        elif target == atom("TIMESTAMP"):
            self._put(requestor, place, Xatom.INTEGER, [ownership.time])
        elif target in offer:
            kind, data = offer[target]
            for start in range(0, len(data) or 1, _BYTES_PER_REQUEST):
                mode = X.PropModeAppend if start else X.PropModeReplace
                piece = data[start : start + _BYTES_PER_REQUEST]
                self._put(requestor, place, atom(kind), piece, mode)
        else:
            return False
        return True

    def _put(
        self,
        window: int,
        place: int,
        kind: int,
        data: bytes | list[int],
        mode: int = X.PropModeReplace,
    ) -> None:
        bits = 8 if isinstance(data, bytes) else 32
        self._connection.window(window).change_property(place, kind, bits, data, mode, ignore_error)


def _within_limit(data: bytes | None) -> bytes | None:
    return data if data is not None and len(data) <= SIZE_LIMIT else None
