"""The Editres protocol, version 5: editres(1) reads the widget tree and changes it live."""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from Xlib import X

from xpygames.files import decode
from xpygames.messages import FatalError, excerpt
from xpygames.xt.converters import ConversionError, as_text
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.resources import Configurable, Resource
from xpygames.xt.sentences import sentences_of
from xpygames.xt.wmshell import ApplicationShell

VERSION = 5

_SUCCESS, _FAILURE, _MISMATCH = range(3)
_NO_WIDGET = "This widget no longer exists in the client."
_LONGEST_STRING = 0xFFFF
_TEXT_CLASSES = ("Status", "Comment", "Wording")
"""The classes of the program's own resources that editres may set: texts that are read each time
they are shown. Its other resources are read only as it starts."""


class _BadRequestError(Exception):
    """A command cannot be carried out. editres shows the message."""


def serve(shell: Core, message: Event) -> None:
    """Fetch the command that the message announces, and offer the answer in the same selection."""
    if message.data[0] != 32:
        return
    time, selection, ident, version = message.data[1][:4]
    selections = shell.app.selections

    def reply(result: int, body: bytes) -> None:
        data = struct.pack(">BBI", ident & 0xFF, result, len(body)) + body
        offer = {"EditresClientVal": ("EditresProtocol", data)}
        selections.own(shell.window_id, selection, X.CurrentTime, offer)

    def execute(command: bytes | None) -> None:
        try:
            reply(_SUCCESS, _Command(shell.lineage[-1], command or b"").execute())
        except _BadRequestError as problem:
            reply(_FAILURE, _string(str(problem)))

    if version == VERSION:
        selections.fetch(selection, "EditresCommand", time, execute)
    else:
        reply(_MISMATCH, bytes([VERSION]))


def _string(text: str) -> bytes:
    data = text.encode(errors="replace")[:_LONGEST_STRING]
    return struct.pack(">H", len(data)) + data


def _path(ids: tuple[int, ...]) -> bytes:
    return struct.pack(f">H{len(ids)}I", len(ids), *ids)


def _below(widget: Core) -> list[Core]:
    return [*widget.children, *widget.popups]


def _id_of(parent_id: int, place: int) -> int:
    """A widget's id for editres. It follows from the place in the tree, so no table is kept."""
    return (parent_id * 0x10001 + place + 1) & 0x7FFFFFFF


def _walk(widget: Core, ids: tuple[int, ...]) -> Iterator[tuple[Core, tuple[int, ...]]]:
    yield widget, ids
    for place, child in enumerate(_below(widget)):
        yield from _walk(child, (*ids, _id_of(ids[-1], place)))


def _settings(widget: Core) -> Iterator[tuple[Configurable, str, Resource[Any]]]:
    for holder in widget.resource_holders:
        for attribute, resource in holder.resources.items():
            yield holder, attribute, resource
    app = widget.app
    if widget is app.shells[0]:  # the main shell has the program's name, so its resources too
        for holder in (app.program, sentences_of(app)):
            for attribute, resource in holder.resources.items():
                if holder is sentences_of(app) or resource.class_name in _TEXT_CLASSES:
                    yield holder, attribute, resource


class _Command:
    """One command from editres: reads its bytes, carries it out, and packs the answer."""

    def __init__(self, root: Core, command: bytes) -> None:
        self._root = root
        self._data = command
        self._at = 0

    def execute(self) -> bytes:
        _ident, opcode, _length = self._take(">BBI")
        handlers = (
            *(self._send_tree, self._set_values, self._get_resources),
            *(self._get_geometry, self._find_child, self._get_values),
        )
        if opcode >= len(handlers):
            raise _BadRequestError(f"Unknown Protocol request {opcode}.")
        return handlers[opcode]()

    def _take(self, layout: str) -> tuple[Any, ...]:
        try:
            values = struct.unpack_from(layout, self._data, self._at)
        except struct.error:
            raise _BadRequestError("Improperly formatted protocol request") from None
        self._at += struct.calcsize(layout)
        return values

    def _take_string(self) -> str:
        return decode(self._take(f">{self._take('>H')[0]}s")[0])

    def _take_widget(self) -> tuple[Core | None, tuple[int, ...]]:
        ids = self._take(f">{self._take('>H')[0]}I")
        widget: Core | None = self._root if ids[:1] == (1,) else None
        for parent_id, wanted in pairwise(ids):
            below = enumerate(_below(widget) if widget else [])
            widget = next((c for place, c in below if _id_of(parent_id, place) == wanted), None)
        return widget, ids

    def _for_each_widget(self, describe: Callable[[Core], bytes]) -> bytes:
        widgets = [self._take_widget() for _ in range(self._take(">H")[0])]
        return struct.pack(">H", len(widgets)) + b"".join(
            _path(ids) + (b"\0" + describe(widget) if widget else b"\1" + _string(_NO_WIDGET))
            for widget, ids in widgets
        )

    def _send_tree(self) -> bytes:
        records = []
        for widget, ids in _walk(self._root, (1,)):
            is_root = isinstance(widget, ApplicationShell)
            class_name = widget.app.class_name if is_root else widget.class_name
            window = struct.pack(">I", widget.window_id)
            records.append(_path(ids) + _string(widget.name) + _string(class_name) + window)
        return struct.pack(">H", len(records)) + b"".join(records) + _string("Xt")

    def _set_values(self) -> bytes:
        name, _type, text = self._take_string(), self._take_string(), self._take_string()
        widgets = [self._take_widget() for _ in range(self._take(">H")[0])]
        outcomes = [(ids, _set(w, name, text) if w else _NO_WIDGET) for w, ids in widgets]
        failures = [_path(ids) + _string(problem) for ids, problem in outcomes if problem]
        return struct.pack(">H", len(failures)) + b"".join(failures)

    def _get_resources(self) -> bytes:
        def describe(widget: Core) -> bytes:
            records = [
                bytes([holder is widget.constraints])
                + b"".join(map(_string, (each.name, each.class_name, each.converter.type_name)))
                for holder, _, each in _settings(widget)
            ]
            return struct.pack(">H", len(records)) + b"".join(records)

        return self._for_each_widget(describe)

    def _get_geometry(self) -> bytes:
        def describe(widget: Core) -> bytes:
            if not widget.is_shown:
                return b"\0"
            x, y = ((n - widget.border_width) & 0xFFFF for n in widget.root_position())
            return struct.pack(">B5H", True, x, y, widget.width, widget.height, widget.border_width)

        return self._for_each_widget(describe)

    def _find_child(self) -> bytes:
        widget, ids = self._take_widget()
        x, y = self._take(">hh")
        if widget is None or not widget.window_id:
            raise _BadRequestError(_NO_WIDGET)
        connection = widget.app.connection
        windows = [widget.window_id]
        root = connection.root.id
        while child := connection.window(windows[-1]).translate_coords(root, x, y).child:
            windows.append(int(child))
        return _path(max((i for w, i in _walk(widget, ids) if w.window_id in windows), key=len))

    def _get_values(self) -> bytes:
        name = self._take_string()
        self._take(">H")
        widget, _ = self._take_widget()
        if widget is None:
            raise _BadRequestError(_NO_WIDGET)
        values = {each.name: getattr(holder, key) for holder, key, each in _settings(widget)}
        values["translations"] = widget.table
        return struct.pack(">H", 1) + _string(as_text(values.get(name)))


def _set(widget: Core, name: str, text: str) -> str:
    """Set a resource from text. Returns what went wrong, or ""."""
    for holder, attribute, resource in _settings(widget):
        if resource.name == name:
            try:
                value = resource.converter.convert(widget.app, text.removesuffix("\0"))
                resource.check(value, "editres")
                holder.choose(attribute, value)
            except (ConversionError, FatalError) as problem:
                return str(problem.args[0])
            return ""
    return f"The `{excerpt(name)}' resource is not defined for {widget.name}."
