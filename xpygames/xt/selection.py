"""Selections: offering data to other clients, and asking them for theirs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from Xlib import X, Xatom
from Xlib.protocol import event as events
from Xlib.protocol import request

from xpygames.files import decode
from xpygames.xt.connection import answer, ignore_error, property_bytes
from xpygames.xt.events import Event
from xpygames.xt.loop import Timer

if TYPE_CHECKING:
    from xpygames.xt.application import Application

SIZE_LIMIT = 1 << 16

_ATOMS = ("PRIMARY", "CLIPBOARD", "TARGETS", "TIMESTAMP", "STRING", "TEXT", "_XT_SELECTION_0")

Offer = Mapping[str, tuple[str, bytes]]
"""For each target, the type of the data and the data."""

_CUT_BUFFERS = {f"CUT_BUFFER{number}": Xatom.CUT_BUFFER0 + number for number in range(8)}
_BYTES_PER_REQUEST = 1 << 13


class _Ownership(NamedTuple):
    """A selection that one of our windows owns."""

    window: int
    time: int
    offer: Offer
    lost: Callable[[], None] | None


class _Request(NamedTuple):
    """A request of ours for a selection, which its owner has yet to answer."""

    window: int
    selection: int
    deliver: Callable[[bytes | None], None]
    timeout: Timer


class Selections:
    """A program's side of cut and paste: the selections that it owns, and those it asks for."""

    def __init__(self, app: Application) -> None:
        self._app = app
        self._connection = app.connection
        self._connection.ask_for_atoms(_ATOMS)
        self._owned: dict[int, _Ownership] = {}
        self._requests: list[_Request] = []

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
        self,
        window: int,
        selection: int,
        target: str,
        time: int,
        deliver: Callable[[bytes | None], None],
    ) -> None:
        """`deliver` gets None if the owner refuses, is too slow or has too much."""
        atom = self._connection.atom

        def give_up() -> None:
            self._requests.remove(asked)
            deliver(None)

        timeout = self._app.loop.call_later(self._app.selection_timeout / 1000, give_up)
        asked = _Request(window, selection, deliver, timeout)
        self._requests.append(asked)
        self._connection.window(window).convert_selection(
            selection, atom(target), atom("_XT_SELECTION_0"), time
        )

    def fetch_text(
        self, window: int, names: list[str], time: int, deliver: Callable[[str | None], None]
    ) -> None:
        """Deliver the text of the first of these selections or cut buffers that has any."""
        attempts = [(name, target) for name in names for target in ("UTF8_STRING", "STRING")]

        def go_on(data: bytes | None) -> None:
            if data or not attempts:
                deliver(decode(data) if data else None)
                return
            name, target = attempts.pop(0)
            if name in _CUT_BUFFERS:
                go_on(self._read(self._connection.root.id, _CUT_BUFFERS[name]))
            elif ownership := self._still_owned(self._connection.atom(name)):
                # Through the server, our own text would arrive after keys that were typed later.
                go_on(ownership.offer.get(target, ("", None))[1])
            else:
                self.fetch(window, self._connection.atom(name), target, time, go_on)

        go_on(None)

    def _still_owned(self, selection: int) -> _Ownership | None:
        """Our claim, if the server confirms it: it ignores one that is older than another's."""
        ownership = self._owned.get(selection)
        if ownership is None:
            return None
        owner = answer(self._connection.ask(request.GetSelectionOwner, selection=selection)).owner
        return ownership if owner == ownership.window else None

    def notice(self, event: Event) -> None:
        if event.type == X.SelectionRequest:
            self._serve(event)
        elif event.type == X.SelectionNotify:
            self._receive(event)
        elif event.type == X.SelectionClear:
            ownership = self._owned.get(event.atom)
            if ownership and ownership.window == event.window:
                del self._owned[event.atom]
                if ownership.lost:
                    ownership.lost()

    def _read(self, window: int, name: int) -> bytes | None:
        data = property_bytes(self._connection.ask_for_property(window, name, SIZE_LIMIT))
        return data if data is not None and len(data) <= SIZE_LIMIT else None

    def _receive(self, event: Event) -> None:
        key = (event.requestor, event.selection)
        asked = next((each for each in self._requests if each[:2] == key), None)
        if asked is None:
            return
        self._requests.remove(asked)
        asked.timeout.cancel()
        data = None
        if event.property:
            data = self._read(asked.window, event.property)
            self._connection.window(asked.window).delete_property(event.property)
        asked.deliver(data)

    def _serve(self, event: Event) -> None:
        place = event.property or event.target
        ownership = self._owned.get(event.selection)
        is_served = ownership is not None and self._write(
            ownership, event.requestor, place, event.target
        )
        notice = events.SelectionNotify(
            time=event.time,
            requestor=event.requestor,
            selection=event.selection,
            target=event.target,
            property=place if is_served else X.NONE,
        )
        self._connection.window(event.requestor).send_event(notice, onerror=ignore_error)

    def _write(self, ownership: _Ownership, requestor: int, place: int, target: int) -> bool:
        atom = self._connection.atom

        def put(
            kind: int, unit: int, data: bytes | list[int], mode: int = X.PropModeReplace
        ) -> None:
            self._connection.send(
                request.ChangeProperty,
                onerror=ignore_error,
                mode=mode,
                window=requestor,
                property=place,
                type=kind,
                data=(unit, data),
            )

        offer = {atom(name): content for name, content in ownership.offer.items()}
        if target == atom("TARGETS"):
            put(Xatom.ATOM, 32, [target, atom("TIMESTAMP"), *offer])
        elif target == atom("TIMESTAMP"):
            put(Xatom.INTEGER, 32, [ownership.time])
        elif target in offer:
            kind, data = offer[target]
            for start in range(0, len(data) or 1, _BYTES_PER_REQUEST):
                mode = X.PropModeAppend if start else X.PropModeReplace
                put(atom(kind), 8, data[start : start + _BYTES_PER_REQUEST], mode)
        else:
            return False
        return True
