"""The connection to the X server: python-xlib's protocol layer, with its faults worked around.

`Xlib.display` is never imported. It loads every extension, and the RANDR module then takes over
core errors 1 and 2; it also waits for the server several times before it returns.
"""

from __future__ import annotations

import os
import select
import sys
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any, TypeVar, cast

from Xlib import X, Xatom, error
from Xlib.protocol import display as protocol
from Xlib.protocol import request, rq
from Xlib.support import lock
from Xlib.xobject import drawable

from xpygames.files import decode
from xpygames.messages import FatalError, excerpt, warn
from xpygames.xt.server import packed, transport

ServerGone = error.ConnectionClosedError
Window = drawable.Window

_Reply = TypeVar("_Reply", bound=rq.ReplyRequest)

# To send its queue of requests takes python-xlib quadratic time, so the queue is kept short.
_FLUSH_EVERY = 256
_ID_BLOCK = 1 << 16
# Sequence numbers have 16 bits: with more requests under way, python-xlib would lose replies.
_SYNC_EVERY = 65_000
_VISUAL_SIZE = 24


class _PackedVisuals(rq.ValueField):
    """Leaves the server's list of visuals as bytes: there may be hundreds, and we need one."""

    def parse_binary_value(self, data: Any, display: Any, length: Any, format: Any) -> Any:
        return bytes(data[: length * _VISUAL_SIZE]), data[length * _VISUAL_SIZE :]


class Connection(protocol.Display):
    """One connection to an X server. Failing to open it raises FatalError, with advice."""

    def __init__(self, name: str | None) -> None:
        self.resource_classes = cast(Any, {})  # so that events name windows by plain numbers
        self.error_classes = dict(error.xerror_class)
        self.synchronous = False
        self._unsynced = 0
        self._atoms: dict[str, PackedQuestion] = {}
        self._extensions: dict[str, request.QueryExtension] = {}
        self._open(name or os.environ.get("DISPLAY", ""))
        self.screen = self.info.roots[self.default_screen]
        self.root = self.window(self.screen.root)
        self.set_error_handler(_report_error)
        # python-xlib hands out the lower half of our ids, reserve_ids() the upper one.
        self._id_bits: int = self.info.resource_id_mask
        self.info._data["resource_id_mask"] >>= 1
        self._next_block: int = self.info.resource_id_base + self.info.resource_id_mask + 1

    def _open(self, name: str) -> None:
        def refusal(advice: str) -> FatalError:
            return FatalError(f"Can't open display: {excerpt(name)}", advice)

        if not name:
            raise refusal(
                "DISPLAY is not set: run this on a desktop, over ssh -X, or use -display."
            )
        try:
            display = transport.parse_display_name(name)
        except ValueError as problem:
            raise refusal(str(problem)) from None
        try:
            stream = transport.open_socket(display)
        except (OSError, UnicodeError):
            raise refusal("No X server answers there: check DISPLAY or -display.") from None
        cookie = transport.find_cookie(transport.server_address(stream), display.number)
        # python-xlib's constructor takes no socket: it asks its module `connect` for one. So that
        # module, and the parser of visuals, are swapped for ours while it runs.
        hooks = vars(protocol)
        depth_fields: list[Any] = protocol.Depth.var_fields
        originals = hooks["connect"], depth_fields[0]
        depth_fields[0] = _PackedVisuals("visuals")
        hooks["connect"] = SimpleNamespace(
            get_display=lambda _: (name, None, display.host, display.number, display.screen),
            get_socket=lambda *_: stream,
            get_auth=lambda *_: (transport.COOKIE_KIND, cookie) if cookie else (b"", b""),
        )
        try:
            super().__init__(name)
        except error.DisplayConnectionError as problem:
            reason = decode(bytes(cast(Any, problem.msg))).strip().rstrip(".")
            raise refusal(f"The server says: {reason}. Check XAUTHORITY.") from None
        except ServerGone:
            raise refusal("The server closed the connection: check DISPLAY.") from None
        finally:
            hooks["connect"], depth_fields[0] = originals
        if display.screen >= len(self.info.roots):
            raise refusal(f"The server has no screen {display.screen}.")

    def root_visual(self) -> Any:
        visuals = b"".join(depth.visuals for depth in self.screen.allowed_depths)
        ids = memoryview(visuals).cast("I")[:: _VISUAL_SIZE // 4].tolist()
        start = ids.index(self.screen.root_visual) * _VISUAL_SIZE
        return protocol.VisualType.parse_binary(visuals[start:], self)[0]

    def window(self, window_id: int) -> Window:
        return Window(cast(Any, self), window_id)

    def reserve_ids(self) -> int:
        """Reserve 65,536 consecutive resource ids, and return the first."""
        self._next_block += _ID_BLOCK
        return self._next_block - _ID_BLOCK

    def client_of(self, window_id: int) -> int:
        """A number that is equal for all the windows of one client."""
        return window_id & ~self._id_bits

    def send(self, kind: type[rq.Request], **fields: Any) -> None:
        kind(cast(Any, self), **fields)

    def ask(self, kind: type[_Reply], **fields: Any) -> _Reply:
        """Send a question without waiting. Questions asked together cost one round trip."""
        return kind(self, True, **fields)

    def send_packed(self, requests: bytes, count: int = 1) -> None:
        """Send requests from the module `packed`, which is many times faster than send().

        `count` says how many there are, at most 65,000.
        """
        if self._unsynced + count > _SYNC_EVERY:
            self.sync()
        self._unsynced += count - 1
        self.request_serial = (self.request_serial + count - 1) % 0x10000
        self.send_request(cast(Any, SimpleNamespace(_binary=requests)), False)

    def send_request(self, request: Any, wait_for_response: bool) -> None:
        super().send_request(request, wait_for_response)
        self._unsynced += 1
        is_due = self.synchronous or self._unsynced > _SYNC_EVERY
        if is_due and not isinstance(request, rq.ReplyRequest):
            self.sync()
        elif len(self.request_queue) >= _FLUSH_EVERY:
            self.flush()

    def flush(self) -> None:
        """Send everything. python-xlib's own flush may leave bytes behind."""
        super().flush()
        while self.data_send:
            select.select([], [self.socket], [])
            super().flush()

    def receive(self, seconds: float) -> None:
        """Wait no longer than this for more from the server, and queue the events in it."""
        if select.select([self.socket], [], [], seconds)[0]:
            self.pending_events()

    def sync(self) -> None:
        """Wait until the server has handled all that was sent."""
        request.GetInputFocus(self)
        self._unsynced = 0

    def new_mailbox(self) -> Window:
        """Create a window that is never shown, and reports the changes to its properties."""
        return self.root.create_window(
            *(0, 0, 1, 1, 0, 0, X.InputOnly),
            override_redirect=True,
            event_mask=X.PropertyChangeMask,
        )

    def server_time(self) -> int:
        """Ask the server's time, for a request that no event has caused. It costs a round trip."""
        mailbox = self.new_mailbox()
        mailbox.change_property(Xatom.WM_NAME, Xatom.STRING, 8, b"")
        self.sync()
        changes = (event for event in self.event_queue if event.type == X.PropertyNotify)
        stamped = next(event for event in changes if event.window == mailbox.id)
        self.event_queue[:] = [event for event in self.event_queue if event is not stamped]
        mailbox.destroy()
        return int(stamped.time)

    def ask_for_atoms(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self._atoms:
                self._atoms[name] = PackedQuestion(self, packed.intern_atom(name.encode()))

    def atom(self, name: str) -> int:
        self.ask_for_atoms([name])
        return int.from_bytes(self._atoms[name].read()[8:12], sys.byteorder)

    def ask_for_extension(self, name: str) -> request.QueryExtension:
        """Ask only once, so that an early question spares a later one its round trip."""
        if name not in self._extensions:
            self._extensions[name] = self.ask(request.QueryExtension, name=name)
        return self._extensions[name]

    def ask_for_property(self, window: int, atom: int, limit: int) -> request.GetProperty:
        return self.ask(
            request.GetProperty,
            delete=False,
            window=window,
            property=atom,
            type=X.AnyPropertyType,
            long_offset=0,
            long_length=limit // 4 + 1,
        )

    def bell(self) -> None:
        self.send(request.Bell, percent=0)


class PackedQuestion(rq.ReplyRequest):
    """A request from the module `packed` that has a reply. Making one sends it."""

    _reply = rq.Struct()

    def __init__(self, connection: Connection, data: bytes) -> None:
        vars(self).update(_display=connection, _binary=data, _data=None, _error=None)
        self._response_lock = lock.allocate_lock()
        connection.send_request(self, True)

    def _parse_response(self, data: bytes) -> None:
        self._data = {"packed": bytes(data), "sequence_number": self._serial}

    def read(self) -> bytes:
        """Return the whole reply, and wait for it if need be. An X error is raised."""
        return bytes(answer(self).packed)


def answer(question: rq.ReplyRequest) -> Any:
    """Return the reply to a question, and wait for it if need be. An X error is raised."""
    question.reply()
    return question


def property_bytes(question: request.GetProperty) -> bytes | None:
    """The content of an 8-bit property, or None if there is none."""
    value = answer(question).value
    return bytes(value[1]) if value and value[0] == 8 else None


def ignore_error(_error: object, _request: object) -> bool:
    """An error handler for requests about other clients' windows, which may go at any time."""
    return True


def _report_error(problem: error.XError, _request: object) -> None:
    # BadAccess is what an untrusted client, as under ssh -X, gets for ringing the bell, filling a
    # cut buffer or touching other clients' windows. The games work without those, so keep quiet.
    if not isinstance(problem, error.BadAccess):
        warn(f"X error {type(problem).__name__} in request {problem.major_opcode}")
