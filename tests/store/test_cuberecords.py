import os
import shutil
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.support.store import exit_code, fork
from xpygames.rules.cubes import Box
from xpygames.store.cuberecords import cube_record, cube_records_table, offer_cube_record
from xpygames.store.files import StoreError

SAMPLE = Path(__file__).parent / "samples" / "v1" / "cubes" / "records.json"
BOX = Box(2, 3, 4)


@pytest.fixture
def kept(store):
    (store / "cubes").mkdir(parents=True)
    return Path(shutil.copy(SAMPLE, store / "cubes"))


def test_the_kept_sample(kept):
    assert cube_record(Box(1, 4, 2)) == (23, "alice")
    assert cube_records_table() == "4x2x1       23 moves  alice\n3x3x3      157 moves  Zoë"


def test_only_fewer_moves_take_the_record():
    assert cube_record(BOX) is None
    offers = [(50, "ann"), (51, "bob"), (49, "cy"), (49, "di"), (0, "ed")]
    verdicts = [offer_cube_record(BOX, *offer) for offer in offers]
    assert verdicts == [True, False, True, False, False]
    assert {cube_record(Box(*sides)) for sides in permutations(BOX)} == {(49, "cy")}
    assert cube_record(Box(2, 2, 6)) is None


@given(st.text(st.characters(), max_size=80))
@example("\udcff\x1b[2J\n{0}%s")
@example("x" * 1000)
def test_a_holder_is_any_text(scratch, holder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(scratch.parent))
        (scratch.parent / "xpygames/cubes/records.json").unlink(missing_ok=True)
        assert offer_cube_record(BOX, 7, holder)
        assert cube_record(BOX) == (7, holder[:64])
        assert cube_records_table().isprintable()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"x": 4', '"x": 9', '"x" must be from 1 to 8'),
        ('"moves": 23', '"moves": 0', '"moves" must be from 1'),
        ('"alice"', "7", '"holder" must be of type str'),
        ('3, "y": 3, "z": 3', '1, "y": 2, "z": 4', "4x2x1 is listed twice"),
        ("]}}", "", "bad JSON"),
    ],
)
def test_a_damaged_file_is_set_aside(kept, capsys, old, new, cause):
    kept.write_text(damaged := kept.read_text().replace(old, new))
    assert offer_cube_record(BOX, 7, "ann")
    assert cause in capsys.readouterr().err
    assert Path(f"{kept}.damaged-1").read_text() == damaged
    assert cube_record(BOX) == (7, "ann")


def test_a_newer_file_is_left_alone(kept):
    kept.write_text(newer := kept.read_text().replace('"version": 1', '"version": 2'))
    with pytest.raises(StoreError, match="newer"):
        offer_cube_record(BOX, 7, "ann")
    assert kept.read_text() == newer


def test_twenty_programs_at_once(tmp_path):
    boxes = [Box(8, 5 + number // 5, 1 + number % 5) for number in range(20)]
    gate, opener = os.pipe()

    def offer(number):
        os.close(opener)
        os.read(gate, 1)
        if offer_cube_record(Box(2, 2, 2), 10, str(number)):
            (tmp_path / f"winner-{number}").touch()
        offer_cube_record(BOX, 100 - number, str(number))
        assert offer_cube_record(boxes[number], 5, str(number))

    children = [fork(lambda number=number: offer(number)) for number in range(20)]
    os.close(opener)
    os.close(gate)
    assert [exit_code(child) for child in children] == [0] * 20
    assert [cube_record(box) for box in boxes] == [(5, str(number)) for number in range(20)]
    assert cube_record(BOX) == (81, "19")
    winners = [path.name for path in tmp_path.glob("winner-*")]
    assert winners == [f"winner-{cube_record(Box(2, 2, 2)).holder}"]
