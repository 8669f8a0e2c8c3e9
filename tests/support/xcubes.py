"""A running xcubes, whose bricks are read from its pixels."""

from itertools import product

from tests.support.picture import Picture, read_line
from tests.support.running import Running
from xpygames.solvers import solve_cubes

TRAY_WIDTH = 3
KEYS = ("Up", "Right", "Down", "Left", "i", "o")


class Cubes(Running):
    @property
    def title(self):
        atom = self.desktop.atom("_NET_WM_NAME")
        return self.shell.get_full_text_property(atom)

    @property
    def moves(self):
        return int(self.title.partition("(")[2].partition("/")[0])

    @property
    def comment(self):
        return self.title.partition(") - ")[2]

    @property
    def status(self):
        """The words of the status, in one line."""
        return " ".join(self.value("message", "label").split())

    @property
    def plain_title(self):
        """What the status reads when it has nothing to add to the title."""
        record = self.title.partition("/")[2].partition(") - ")[0].replace(" ", " by ", 1)
        record = "no record yet" if record.startswith("NEVER") else f"record {record}"
        moves = f"{self.moves} move{'s' * (self.moves != 1)}"
        return f"{self.title.split()[1]}: {moves}, {record}. {self.comment}"

    @property
    def sides(self):
        return tuple(map(int, self.title.split()[1].split("x")))

    def tiles(self):
        return [int(numeral or 0) for numeral in self.numerals(self.slots(self.sides[0]))]

    def solution(self):
        """The keys that solve what the window shows."""
        return [KEYS[direction] for direction in solve_cubes(self.sides, self.tiles())]

    def wait_for_comment(self, *starts):
        self.desktop.wait_for(lambda: self.comment.startswith(starts), f"the comment {starts}")
        self.settle()

    def trays(self):
        """The inside of each layer's frame, found by its corners, in reading order."""
        picture = self.look("cubes")
        rows, ground = picture.rows, picture.rows[0][0]
        found = []
        for y in range(1, picture.height - 20):
            for x in range(1, picture.width - 20) if rows[y] != rows[y - 1] else ():
                ink = rows[y][x]
                is_corner = ink != ground == rows[y][x - 1] == rows[y - 1][x] == rows[y - 1][x - 1]
                if (
                    is_corner
                    and not any(0 <= x - a < w and 0 <= y - b < h for a, b, w, h in found)
                    and all(rows[y + i][x] == ink == rows[y][x + i] for i in range(20))
                ):
                    width = rows[y].index(ground, x) - x
                    height = [row[x] for row in rows].index(ground, y) - y
                    found.append(
                        (
                            x + TRAY_WIDTH,
                            y + TRAY_WIDTH,
                            width - 2 * TRAY_WIDTH,
                            height - 2 * TRAY_WIDTH,
                        )
                    )
        return found

    def slots(self, columns):
        return [
            (x, y, side, side)
            for left, top, width, height in self.trays()
            for side in [width // columns]
            for y in range(top, top + height, side)
            for x in range(left, left + width, side)
        ]

    def numerals(self, slots):
        """What each brick says; the space says nothing."""
        picture = self.look("cubes")
        return [self._read(picture.crop(*slot)) for slot in slots]

    def _read(self, brick):
        # Leave out the arrows, unless the numeral itself reaches that far.
        for inside, scale in product((brick.inset(brick.width // n) for n in (4, 8)), range(1, 9)):
            for offset in range(scale * scale):
                rows = inside.rows[offset // scale :: scale]
                small = Picture([row[offset % scale :: scale] for row in rows])
                text = read_line(small, *self.desktop.fixed_glyphs)
                if text != "<unreadable>":
                    return text
        return "<unreadable>"

    def click_slot(self, slot, chord="Button1"):
        left, top, _, _ = self.box("cubes")
        self.desktop.move(left + slot[0] + slot[2] // 2, top + slot[1] + slot[3] // 2)
        self.press(chord)


def start(desktop, size, *options, delay=0, **how):
    sides = [
        word for axis, side in zip("xyz", size, strict=True) for word in (f"-size{axis}", side)
    ]
    game = desktop.start("xcubes", *sides, "-xrm", f"*delay: {delay}", *options, kind=Cubes, **how)
    game.point("message")
    return game
