import os
import shutil
from itertools import permutations

from hypothesis import HealthCheck, example, given
from hypothesis import strategies as st

from tests.support.history import add, entry
from tests.support.mutation import examples
from tests.support.store import exit_code, fork
from xpygames.play.stats.recordtables import cube_records_text, table_lines
from xpygames.rules.cubes import Box
from xpygames.store import records
from xpygames.store.history import Category

BOX = Box(2, 3, 4)


def solve(box, moves, player):
    add(entry(0, category=Category.of_box(box), moves=moves, player=player))


def record(box):
    best = records.best(Category.of_box(box), "moves")
    return best and (best.moves, best.player)


def test_the_table_begins_with_the_smallest_box():
    solve(Box(3, 3, 3), 157, "Zoë")
    solve(Box(1, 4, 2), 23, "alice")
    assert cube_records_text() == "4x2x1       23 moves  alice\n3x3x3      157 moves  Zoë"


def test_only_fewer_moves_take_the_record():
    assert record(BOX) is None
    holders = []
    for offer in [(50, "ann"), (51, "bob"), (49, "cy"), (49, "di"), (0, "ed")]:
        solve(BOX, *offer)
        holders.append(record(BOX)[1])
    assert holders == ["ann", "ann", "cy", "cy", "cy"]
    assert {record(Box(*sides)) for sides in permutations(BOX)} == {(49, "cy")}
    assert record(Box(2, 2, 6)) is None


@examples(20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters(), max_size=80))
@example("\udcff\x1b[2J\n{0}%s")
@example("x" * 1000)
def test_a_holder_is_any_text(store, holder):
    shutil.rmtree(store, ignore_errors=True)
    solve(BOX, 7, holder)
    assert record(BOX) == (7, holder.encode(errors="replace").decode())
    assert cube_records_text().isprintable()
    assert all(line.text.isprintable() for line in table_lines("xcubes"))


def test_twenty_programs_at_once():
    boxes = [Box(8, 5 + number // 5, 1 + number % 5) for number in range(20)]
    gate, opener = os.pipe()

    def offer(number):
        os.close(opener)
        os.read(gate, 1)
        solve(BOX, 100 - number, str(number))
        solve(boxes[number], 5, str(number))

    children = [fork(lambda number=number: offer(number)) for number in range(20)]
    os.close(opener)
    os.close(gate)
    assert [exit_code(child) for child in children] == [0] * 20
    assert [record(box) for box in boxes] == [(5, str(number)) for number in range(20)]
    assert record(BOX) == (81, "19")
