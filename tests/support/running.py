"""One of our programs while it runs, with its widgets by name."""

from functools import cached_property

from Xlib import X
from Xlib.protocol import event as events

from tests.support.editres import Editres
from tests.support.picture import read_cell, read_line


class Running:
    def __init__(self, desktop, process, shell=None):
        self.desktop = desktop
        self.process = process
        self._pings = 0
        self.shell = shell or self.wait_for_shell(0)
        self.settle()

    def wait_for_shell(self, number, is_mapped=True):
        def shell():
            assert self.process.poll() is None, f"it ended: {self.process.communicate()[1]}"
            windows = self.desktop.top_windows(self.process.pid)[number:]
            return windows and (is_viewable(windows[0]) or not is_mapped) and windows

        return self.desktop.wait_for(shell, "a window")[0]

    def other_shell(self, number=1):
        return Running(self.desktop, self.process, self.wait_for_shell(number))

    def send_protocol(self, name, number=0):
        atom = self.desktop.atom
        data = (32, [atom(name), number, self.shell.id, 0, 0])
        message = events.ClientMessage(
            window=self.shell, client_type=atom("WM_PROTOCOLS"), data=data
        )
        self.shell.send_event(message)
        self.desktop.display.flush()

    def settle(self):
        """Wait until all input so far is handled, and the exposures that it caused."""
        for _ in range(2):
            self._pings += 1
            self.send_protocol("_NET_WM_PING", self._pings)
            wanted = [self._pings, self.shell.id]
            self.desktop.wait_for_event(
                lambda e, wanted=wanted: (
                    e.type == X.ClientMessage and list(e.data[1][1:3]) == wanted
                ),
                self.process,
            )

    def finish(self):
        """End it. Returns what it said on standard error."""
        self.process.terminate()
        return self.wait()[1]

    def wait(self):
        errors = self.process.communicate(timeout=30)[1]
        return self.process.returncode, errors

    # Widgets

    @cached_property
    def editres(self):
        return Editres(self.desktop, self.shell, self.process)

    @cached_property
    def widgets(self):
        """By name, and by path."""
        tree = self.editres.tree()
        return {widget.name: widget for widget in reversed(tree)} | {w.path: w for w in tree}

    def forget_widgets(self):
        vars(self).pop("widgets", None)

    def window(self, name):
        """`name` may be a cell's (row, column)."""
        name = name if isinstance(name, str) else "R{}C{}".format(*name)
        return self.desktop.window(self.widgets[name].window)

    def box(self, name):
        """On the screen, without the border."""
        window = self.window(name)
        geometry, corner = window.get_geometry(), self.desktop.root.translate_coords(window, 0, 0)
        return corner.x, corner.y, geometry.width, geometry.height

    def size(self, name=None):
        geometry = (self.window(name) if name else self.shell).get_geometry()
        return geometry.width, geometry.height

    def value(self, name, resource):
        return self.editres.get(self.widgets[name], resource)

    # Hands

    def point(self, name):
        x, y, width, height = self.box(name)
        self.desktop.move(x + width // 2, y + height // 2)

    def click(self, name, chord="Button1"):
        self.point(name)
        self.press(chord)

    def press(self, *chords):
        self.desktop.press(*chords)
        self.settle()

    def type(self, text):
        self.desktop.type(text)
        self.settle()

    def resize(self, width, height):
        self.shell.configure(width=width, height=height)
        self.settle()

    # Eyes

    def look(self, name=None):
        return self.desktop.look(self.window(name) if name else self.shell)

    def text(self, name, glyphs=None):
        """What a label shows, read from its pixels."""
        picture = self.look(name)
        if self.widgets[name].class_name == "Text":  # leave out the caret
            picture = picture.crop(0, 0, picture.width, picture.height - 4)
        elif self.widgets[name].class_name != "Label":  # and a button's highlight
            picture = picture.inset(2)
        return read_line(picture, *(glyphs or self.desktop.fixed_glyphs))

    def face(self, cell, **how):
        return read_cell(self.look(cell), **how)


def is_viewable(window):
    return window.get_attributes().map_state == X.IsViewable
