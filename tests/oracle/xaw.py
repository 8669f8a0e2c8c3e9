"""xmines beside its twin on the real libXaw."""

import subprocess

from tests.support import ROOT
from tests.support.xmines import start
from xpygames import __version__

SMALL = ("-rows", 3, "-columns", 4, "-mines", 0)
_SHIPPED = (ROOT / "app-defaults" / "XMines").read_text()
_SHIPPED = _SHIPPED.replace("menu.xbm", str(ROOT / "bitmaps" / "menu.xbm"))
# Xt knows five buttons, our icon is not on Xmu's path, and Xaw's Tip has a window from the start.
DEFAULTS = "".join(
    line.replace("Scroll(down)\\n\\", "Scroll(down)") if "<Btn5Down>" in line else line
    for line in _SHIPPED.replace('#include "', f'#include "{ROOT}/app-defaults/').splitlines(True)
    if not any(word in line for word in ("<Btn6Down>", "<Btn7Down>", "iconPixmap", ".tip:"))
)


def build_twin(folder):
    program, source = folder / "xmines", ROOT / "tests" / "oracle" / "xmines_xaw.c"
    flags = [f'-DVERSION="{__version__}"', "-lXaw", "-lXt", "-lX11"]
    subprocess.run(["gcc", "-Wall", "-O2", "-o", program, source, *flags], check=True)
    return program


class Twin:
    """The C program while it runs."""

    def __init__(self, desktop, *command):
        self.desktop = desktop
        self.process = desktop.spawn(*command, stdin=subprocess.PIPE)
        self.settle()

    def settle(self):
        """Let it handle all events, and take its report."""
        self.desktop.display.sync()
        self.process.stdin.write("\n")
        self.process.stdin.flush()
        self.values, self.boxes, self.windows = {}, {}, {}
        while (line := self.process.stdout.readline()) != "\n":
            assert line, self.process.stderr.read()
            path, key, value = line[:-1].split("\t", 2)
            if key == "box":
                self.boxes[path] = tuple(map(int, value.split()))
            elif key == "window":
                self.windows[path.rpartition(".")[2]] = self.desktop.window(int(value))
            else:
                self.values[path, key] = value.replace("\v", "\n")
        self.shell = next(iter(self.windows.values()))

    def resize(self, width, height):
        self.shell.configure(width=width, height=height)
        self.settle()

    def window(self, name):
        return self.windows[name]


def boxes_of(game):
    tree = [widget for widget in game.editres.tree() if widget.window]  # no menus or dialogs
    found = {widget.path: game.window(widget.path).get_geometry() for widget in tree}
    return {path: (g.x, g.y, g.width, g.height, g.border_width) for path, g in found.items()}


def differences(ours, theirs):
    pairs = {key: (ours.get(key), theirs.get(key)) for key in ours | theirs}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


class Pair:
    def __init__(self, desktop, program, *options, resources=()):
        resources = ["*firstMoveStatus:", *resources]  # the twin has no tip for a first start
        options = (*options, *(word for line in resources for word in ("-xrm", line)))
        self.twin = Twin(desktop, program, *options)
        self.game = start(desktop, *options)

    def assert_same(self):
        ours = {(path, key): self.game.value(path, key) for path, key in self.twin.values}
        assert not (found := differences(ours, self.twin.values)), found
        assert not (found := differences(boxes_of(self.game), self.twin.boxes)), found
