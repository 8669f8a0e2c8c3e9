"""A running xmines, and a small field that the tests know by heart."""

from itertools import product

from tests.support.picture import read_line
from tests.support.running import Running

KNOWN = ("-seed", 1, "-rows", 5, "-columns", 6, "-mines", 7)
# . . . . . *
# . . . . . .
# * . . . . *
# * . . . * *
# . * . . . .
KNOWN_MINES = {(0, 5), (2, 0), (2, 5), (3, 0), (3, 4), (3, 5), (4, 1)}
KNOWN_OPENING = {(0, 0): "man+small0", (4, 5): "goal"}
SEEDED_OPENING = "No mines nearby. No record: the deal has a seed."


class Game(Running):
    @property
    def status(self):
        picture = self.look("message")
        if self.stars:
            picture = picture.crop(4 + 3 * (picture.height - 1), 0, picture.width, picture.height)
        return read_line(picture, *self.desktop.fixed_glyphs)

    @property
    def stars(self):
        name = self.value("message", "leftBitmap")
        return int(name[-1]) if name.startswith("stars") else 0

    def wait_for_status(self, part):
        """For what a search says, some time after the input."""
        self.desktop.wait_for(lambda: part in " ".join(self.status.split()), part)
        self.settle()

    @property
    def counters(self):
        """Moves, Hints, Safes and Mines."""
        return tuple(int(self.text(f"{name}count")) for name in ("move", "hint", "safe", "mine"))

    @property
    def cells(self):
        names = (widget.name for widget in self.widgets.values() if widget.class_name == "Core")
        return sorted({tuple(map(int, name[1:].split("C"))) for name in names})

    def faces(self):
        """What each cell shows, without the blank ones."""
        return {cell: face for cell in self.cells if (face := self.face(cell))}

    def walk(self, *cells):
        for cell in cells:
            self.click(cell)

    def use_menu(self, entry):
        self.click("title")
        self.pick(entry)

    def type_count(self, text):
        self.click("mineinputcount")
        self.press("Ctrl+a", "Ctrl+k")
        self.type(text)


def start(desktop, *options, resources=()):
    lines = (word for line in resources for word in ("-xrm", line))
    return desktop.start("xmines", *options, *lines, kind=Game)


def all_cells(rows, columns):
    return list(product(range(rows), range(columns)))
