"""One of our programs while it runs, with its widgets by name."""

import os
import signal
import time
from contextlib import contextmanager
from functools import cached_property

from Xlib import X
from Xlib.protocol import event as events

from tests.support.editres import GET_GEOMETRY, Editres
from tests.support.picture import read_cell, read_line, read_smooth_cell, without_left_bitmap
from xpygames.play.filer import _POLL_SECONDS


class Running:
    def __init__(self, desktop, process, shell=None):
        self.desktop = desktop
        self.process = process
        self._pings = 0
        self._history_stamp = None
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
        """Wait until all input so far is handled, and a game that it ended is filed and shown."""
        self.ping()
        self._wait_until_filed()

    def _wait_until_filed(self):
        """If filing fails, the status says so a moment later."""
        self.desktop.wait_for(lambda: not self.is_storing, "the threads that store to end")
        history = self.desktop.home / ".local/share/xpygames/history.sqlite"
        stamp = os.path.exists(history) and history.stat().st_mtime_ns
        if stamp != self._history_stamp and stamp:
            self._history_stamp = stamp
            self.ping()  # a look that began before the threads ended has set its next timer
            time.sleep(_POLL_SECONDS)  # now the window's timer is due before the answer to a ping
            self.ping()

    @property
    def is_storing(self):
        """A program has further threads only while it saves or files a game."""
        is_alive = self.process.poll() is None
        return is_alive and len(os.listdir(f"/proc/{self.process.pid}/task")) > 1

    def ping(self):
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

    @contextmanager
    def stopped(self):
        """It finds all input of the block waiting when it goes on."""
        self.process.send_signal(signal.SIGSTOP)
        yield
        self.process.send_signal(signal.SIGCONT)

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
        return by_name(tree) | {widget.path: widget for widget in tree}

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

    def entry_box(self, button, entry):
        """On the screen. The menu must be up."""
        widget = self.widgets[f"{self.widgets[button].path}.menu.{entry}"]
        reader = self.editres.ask(GET_GEOMETRY, b"\0\1" + widget.packed)
        assert (reader.count(), reader.ids()) == (1, widget.ids)
        assert reader.take("BB") == (0, 1), f"the menu of {button} is not up"
        return reader.take("hhHH")

    def popup_window(self, name):
        """The window of the dialog `name`, or of the button's menu, if it is shown."""
        for widget in self.editres.tree():
            ending = {"TransientShell": f".{name}", "SimpleMenu": f".{name}.menu"}
            if widget.window and widget.path.endswith(ending.get(widget.class_name, " ")):
                window = self.desktop.window(widget.window)
                return window if is_viewable(window) else None
        return None

    def dialog(self, name):
        """Wait until this dialog is shown."""
        return Popup(self, self.desktop.wait_for(lambda: self.popup_window(name), name))

    def size(self, name=None):
        geometry = (self.window(name) if name else self.shell).get_geometry()
        return geometry.width, geometry.height

    def value(self, name, resource):
        self._wait_until_filed()  # the bot ends games too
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

    def choose(self, button, entry, ends=False):
        """Pick an entry of a MenuButton's menu. With `ends`, it is one that ends the program."""
        self.click(button)
        self.pick(entry, button, ends)

    def pick(self, entry, button="xmines", ends=False):
        """Pick an entry of the menu that is up."""
        x, y, width, height = self.entry_box(button, entry)
        self.desktop.move(x + width // 2, y + height // 2)
        self.desktop.press("Button1")
        if not ends:
            self.settle()

    def fill(self, **fields):
        """Type these texts into the Text widgets, in place of what they hold."""
        for name, text in fields.items():
            self.click(name)
            self.press("Ctrl+a", "Ctrl+k")
            self.type(str(text))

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
        elif self.widgets[name].path.endswith("xmines.form.title"):  # and the sign of its menu
            picture = without_left_bitmap(picture)
        return read_line(picture, *(glyphs or self.desktop.fixed_glyphs))

    def face(self, cell, **how):
        return read_cell(self.look(cell), **how)

    def smooth_face(self, cell):
        return read_smooth_cell(self.look(cell))


class Popup(Running):
    """A dialog, whose widgets go by their names within it."""

    def __init__(self, game, shell):
        self.editres = game.editres
        super().__init__(game.desktop, game.process, shell)

    @cached_property
    def widgets(self):
        tree = self.editres.tree()
        top = next(widget for widget in tree if widget.window == self.shell.id)
        inside = [widget for widget in tree if widget.ids[: len(top.ids)] == top.ids]
        paths = {widget.path.removeprefix(f"{top.path}."): widget for widget in inside}
        return by_name(inside[::-1]) | paths

    def rows(self, name="label"):
        """The lines in view in a List, its heads too, with single spaces."""
        return [" ".join(line.split()) for line in self.value(name, "list").split("\n")]

    @property
    def is_shown(self):
        return is_viewable(self.shell)

    def wait_until_closed(self):
        self.desktop.wait_for(lambda: not self.is_shown, "the dialog to close")


def by_name(tree):
    """Of widgets with one name the first wins, and a menu's entry only if there is no other."""
    ranked = sorted(tree, key=lambda widget: widget.class_name.startswith("Sme"))
    return {widget.name: widget for widget in reversed(ranked)}


def is_viewable(window):
    return window.get_attributes().map_state == X.IsViewable
