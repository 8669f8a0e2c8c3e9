"""The editres end of its protocol. It is how the tests learn which window has which name."""

import struct
from typing import NamedTuple

from Xlib import X
from Xlib.protocol import event as events

SEND_TREE, SET_VALUES, GET_RESOURCES, GET_GEOMETRY, FIND_CHILD, GET_VALUES = range(6)


class Widget(NamedTuple):
    path: str
    name: str
    class_name: str
    window: int
    ids: tuple

    @property
    def packed(self):
        return struct.pack(f">H{len(self.ids)}I", len(self.ids), *self.ids)


class Reader:
    def __init__(self, data):
        self.data, self.at = data, 0

    def take(self, layout):
        values = struct.unpack_from(">" + layout, self.data, self.at)
        self.at += struct.calcsize(">" + layout)
        return values

    def count(self):
        return self.take("H")[0]

    def string(self):
        return self.take(f"{self.count()}s")[0].decode(errors="replace")

    def ids(self):
        return self.take(f"{self.count()}I")


def string(text):
    return struct.pack(">H", len(text.encode())) + text.encode()


class Editres:
    def __init__(self, desktop, shell, process=None):
        self.desktop, self.shell, self.process = desktop, shell, process
        self.window = desktop.root.create_window(0, 0, 1, 1, 0, 0, X.InputOnly)

    def exchange(self, command, version=5):
        """Send the bytes of a command. Returns the result code, and a Reader of the answer."""
        desktop, atom = self.desktop, self.desktop.atom
        selection = atom("EditresComm")

        def wait(kind):
            return desktop.wait_for_event(lambda event: event.type == kind, self.process)

        self.window.set_selection_owner(selection, X.CurrentTime)
        data = (32, [X.CurrentTime, selection, 7, version, 0])
        self.shell.send_event(
            events.ClientMessage(window=self.shell, client_type=atom("Editres"), data=data)
        )
        if version == 5:
            asked = wait(X.SelectionRequest)
            asked.requestor.change_property(asked.property, atom("EditresProtocol"), 8, command)
            fields = ("time", "requestor", "selection", "target", "property")
            asked.requestor.send_event(
                events.SelectionNotify(**{name: getattr(asked, name) for name in fields})
            )
        wait(X.SelectionClear)
        self.window.convert_selection(selection, atom("EditresClientVal"), selection, X.CurrentTime)
        wait(X.SelectionNotify)
        reader = Reader(bytes(self.window.get_full_property(selection, X.AnyPropertyType).value))
        ident, result, length = reader.take("BBI")
        assert (ident, length) == (7, len(reader.data) - 6)
        return result, reader

    def ask(self, opcode, body=b""):
        result, reader = self.exchange(struct.pack(">BBI", 7, opcode, len(body)) + body)
        assert result == 0, reader.string()
        return reader

    def tree(self):
        reader, paths, widgets = self.ask(SEND_TREE), {(): ""}, []
        for _ in range(reader.count()):
            ids, name, class_name = reader.ids(), reader.string(), reader.string()
            paths[ids] = f"{paths[ids[:-1]]}.{name}".lstrip(".")
            widgets.append(Widget(paths[ids], name, class_name, reader.take("I")[0], ids))
        return widgets

    def get(self, widget, resource):
        reader = self.ask(GET_VALUES, string(resource) + b"\0\1" + widget.packed)
        assert reader.count() == 1
        return reader.string()

    def set(self, widget, resource, value):
        """Returns the error message, if any."""
        body = string(resource) + string("String") + string(value) + b"\0\1" + widget.packed
        reader = self.ask(SET_VALUES, body)
        return (reader.ids(), reader.string())[1] if reader.count() else None

    def resources(self, widget):
        """The name, class and type of each."""
        reader = self.ask(GET_RESOURCES, b"\0\1" + widget.packed)
        assert (reader.count(), reader.ids(), reader.take("B")) == (1, widget.ids, (0,))
        rows = [
            (reader.take("B"), *(reader.string() for _ in "nct")) for _ in range(reader.count())
        ]
        return [row[1:] for row in rows]
