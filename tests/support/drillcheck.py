"""The kind of a drill by brute force. It shares no code with the solvers."""

from itertools import combinations

ROWS = {(1, 2, 1): "1-2-1", (1, 2, 2, 1): "1-2-2-1"}
ORDER = ("one", "1-1", "1-2", "1-2-1", "1-2-2-1", "pair", "many", "total")


def layouts(rules):
    """Every set of mines that gives each rule, a set of cells and a count, its count."""
    found, seen = [frozenset()], set()
    for cells, count in rules:
        new = sorted(cells - seen)
        found = [
            mines.union(more)
            for mines in found
            if (lack := count - len(mines & cells)) >= 0
            for more in combinations(new, lack)
        ]
        seen |= cells
    return found, seen


def verdicts(found, cells):
    """The cells that are the same in all these layouts, and whether they are mines."""
    counts = {cell: sum(cell in mines for mines in found) for cell in cells}
    return {cell: count > 0 for cell, count in counts.items() if count in (0, len(found))}


class Check:
    """What a player sees of a drill: places as (row, column), numbers, and the total."""

    def __init__(self, drill):
        rows, columns = drill.grid
        self.places = [(row, column) for row in range(rows) for column in range(columns)]
        mines, opened = ({self.places[cell] for cell in x} for x in (drill.mines, drill.opened))
        self.covered, self.total = set(self.places) - opened, len(mines)
        self.numbers = {place: len(self.around(place) & mines) for place in sorted(opened)}

    def around(self, place):
        return {p for p in self.covered if max(abs(p[0] - place[0]), abs(p[1] - place[1])) == 1}

    def rules(self, mines):
        near = ((place, self.around(place), shown) for place, shown in self.numbers.items())
        return {p: (cells - mines, n - len(cells & mines)) for p, cells, n in near if cells - mines}

    def safe(self):
        """The cells that hold a mine in no layout with the right total."""
        found, seen = layouts(self.rules(set()).values())
        rest = self.covered - seen
        found = [mines for mines in found if 0 <= self.total - len(mines) <= len(rest)]
        safe = seen - set().union(*found)
        safe |= rest if all(len(mines) == self.total for mines in found) else set()
        return {self.places.index(place) for place in safe}

    def kind(self):
        """Find mines by the easiest means until a cell is safe. Name the hardest that was used."""
        mines, hardest = set(), "one"
        while proofs := self.proofs(self.rules(mines)):
            easiest = min(proofs, key=ORDER.index)
            hardest = max(hardest, easiest, key=ORDER.index)
            if not all(proofs[easiest].values()):
                return hardest
            mines |= proofs[easiest].keys()
        if not all(verdicts(*layouts(self.rules(mines).values())).values()):
            return "many"
        return "total" if self.safe() else None

    def proofs(self, rules):
        singles = {c: v for rule in rules.values() for c, v in verdicts(*layouts([rule])).items()}
        if singles:
            return {"one": singles}
        proofs = {}
        for pair in combinations(rules, 2):
            if proven := verdicts(*layouts([rules[place] for place in pair])):
                one, two = sorted(pair, key=lambda place: rules[place][1])
                name = {(1, 1): "1-1", (1, 2): "1-2"}.get((rules[one][1], rules[two][1]), "pair")
                name = self.row_of(rules, one, two) if name == "1-2" else name
                proofs.setdefault(name, {}).update(proven)
        return proofs

    def row_of(self, rules, one, two):
        """A row is straight, and each of its 2s has just the three cells of a wall beside it."""
        down, right = two[0] - one[0], two[1] - one[1]
        for needs, name in ROWS.items() if abs(down) + abs(right) == 1 else ():
            line = [(one[0] + at * down, one[1] + at * right) for at in range(len(needs))]
            if tuple(rules.get(place, (0, 0))[1] for place in line) == needs:
                for side in (1, -1):
                    wall = [(row + side * right, column + side * down) for row, column in line]
                    twos = enumerate(line[1:-1])
                    if all(rules[place][0] == set(wall[at : at + 3]) for at, place in twos):
                        return name
        return "1-2"
