"""A program on a real pseudo-terminal, with its screen as a terminal would show it."""

import fcntl
import os
import re
import select
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

COMMANDS = Path(sys.executable).parent
PATIENCE_SECONDS = 20


def environment(home, **changes):
    values = {
        "PATH": f"{COMMANDS}{os.pathsep}{os.environ['PATH']}",
        "HOME": str(home),
        "XDG_DATA_HOME": str(Path(home) / "data"),
        "TERM": "xterm-256color",
        "LANG": "C.UTF-8",
        **changes,
    }
    return {name: value for name, value in values.items() if value is not None}


class _Screen(pyte.Screen):
    """pyte, brought closer to xterm."""

    def draw(self, data):
        self._last_character = data[-1]
        super().draw(data)

    # After writing the last column, pyte's cursor is past it. xterm's moves and erases from it.

    def erase_in_line(self, *arguments, **options):
        self.ensure_hbounds()
        super().erase_in_line(*arguments, **options)

    def ensure_vbounds(self, use_margins=None):
        super().ensure_vbounds(use_margins)
        self.ensure_hbounds()

    def cursor_up(self, count=None):
        super().cursor_up(count)
        self.ensure_hbounds()

    def cursor_down(self, count=None):
        super().cursor_down(count)
        self.ensure_hbounds()

    # The controls of xterm that curses uses and pyte lacks

    def repeat(self, count):
        self.draw(self._last_character * count)

    def scroll_up(self, count):
        self._at_margin(1, self.index, count)

    def scroll_down(self, count):
        self._at_margin(0, self.reverse_index, count)

    def _at_margin(self, side, step, count):
        row, self.cursor.y = self.cursor.y, (self.margins or (0, self.lines - 1))[side]
        for _ in range(count or 1):
            step()
        self.cursor.y = row


class _Stream(pyte.ByteStream):
    csi = pyte.Stream.csi | {"b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.Stream.events | set(csi.values())


class Terminal:
    def __init__(self, home, command, size=(24, 80), **variables):
        self.screen = _Screen(size[1], size[0])
        self.screen.write_process_input = self.send  # its answers to questions
        self._stream = _Stream(self.screen)
        self.output = b""
        self._master, self._slave = os.openpty()
        termios.tcsetwinsize(self._master, size)
        self._modes_at_start = self.modes()
        self.process = subprocess.Popen(
            command,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            cwd=home,
            env=environment(home, **variables),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self._slave)

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def modes(self):
        return termios.tcgetattr(self._slave)

    @property
    def lines(self):
        return self.screen.display

    @property
    def text(self):
        return "\n".join(self.lines)

    def has_mode(self, number):
        return number << 5 in self.screen.mode

    @property
    def is_restored(self):
        is_switched = any(map(self.has_mode, (1000, 1006, 1049, 2004)))
        is_switched |= self.screen.cursor.hidden
        return not is_switched and self.modes() == self._modes_at_start

    def send(self, keys):
        os.write(self._master, keys.encode("latin-1"))

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.screen.erase_in_display(2)
        termios.tcsetwinsize(self._master, (rows, columns))

    def _read(self, seconds):
        if not select.select([self._master], [], [], seconds)[0]:
            return False
        data = os.read(self._master, 1 << 16)
        self.output += data
        self._stream.feed(data)
        return True

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := condition()):
            assert time.monotonic() < deadline, f"waited in vain at:\n{self.text}"
            self._read(0.02)
        return result

    def expect(self, pattern):
        return self.wait(lambda: re.search(pattern, self.text))

    def exit_status(self):
        self.wait(lambda: self.process.poll() is not None)
        while self._read(0):
            pass
        return self.process.returncode


class TtySweeper(Terminal):
    def __init__(self, home, *options, **settings):
        super().__init__(home, ["ttysweeper", *map(str, options)], **settings)

    def _rows(self):
        """For each row of cells in view: its line, where it starts, and its text."""
        found = [re.search(r"[│|<](.+)[│|>]", line) for line in self.lines[2:]]
        return [(y, row.start(1), row[1]) for y, row in enumerate(found, 2) if row]

    @property
    def field(self):
        """The rows in view, with # for a covered cell and 0 for an empty one."""
        return [text[1::2].translate(str.maketrans("■▪. ", "###0")) for _, _, text in self._rows()]

    @property
    def cursor(self):
        """Its row and column, among those in view."""
        for row, (_, _, text) in enumerate(self._rows()):
            if "[" in text:
                return row, text.index("[") // 2
        return None

    def place_of(self, row, column):
        y, x, _ = self._rows()[row]
        return y, x + 1 + 2 * column

    def click(self, button, row, column):
        y, x = self.place_of(row, column)
        self.send(f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")

    def expect_field(self, rows):
        self.wait(lambda: self.field == rows.split())

    def expect_cursor(self, row, column):
        self.wait(lambda: self.cursor == (row, column))

    def quit(self):
        self.send("q")
        assert self.exit_status() == 0
        assert self.is_restored
