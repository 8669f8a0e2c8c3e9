"""Each parser refuses what is past its limit, and gets through the worst within it, under caps."""

import os
import resource
import subprocess
import sys

import pytest

from xpygames import files
from xpygames.store.files import StoreError
from xpygames.store.formats import boards, cubefiles
from xpygames.xt.xrm.resourcefile import ResourceText

MB = 1 << 20
MEMORY = 400 * MB
IS_LONG = os.environ.get("HYPOTHESIS_PROFILE") == "long"

READERS = {
    "resources": """from xpygames.xt.xrm import database, resourcefile
text = resourcefile.ResourceText(); text.read_file(path)
print(len(database.Database(text.entries).entries), "entries", len(text.bad_lines), "bad")""",
    "translations": """from xpygames.xt.input.translationparser import parse_translations
print(len(parse_translations(open(path).read()).productions), "lines")""",
    "bitmap": """from xpygames.xt.bitmap import find_bitmap
print(len(find_bitmap(path, "").rectangles()), "runs")""",
    "display list": """from xpygames.xt.drawing.displaylistparser import parse_display_list
print(len(parse_display_list(open(path).read())), "steps")""",
    "xpm": """from xpygames.xt.drawing.xpm import parse_xpm
print(len(parse_xpm(open(path).read()).rows), "rows")""",
    "pixmap name": """from xpygames.xt.drawing.pixmapname import parse_pixmap_name
print(parse_pixmap_name(open(path).read()).number("steps", 1), "steps")""",
    "board": """from xpygames.store.formats.boards import read_deal
print(read_deal(path).board.grid.size)""",
    "position": """from xpygames.apps.launch import xpygames
sys.argv[1:] = ["odds", path, "--mines", "1"]; xpygames()""",
    "scenario": """from xpygames.store.formats.scenarios import read_scenario
print(read_scenario(path))""",
    "cubes": """from xpygames.store.formats.cubefiles import read_puzzle
print(read_puzzle(path).box)""",
    "replay": """from xpygames.store.formats.replays import read_replay_file
read_replay_file(path)""",
    **{
        name: f"""from xpygames.store.formats.replays import REPLAY_FORMATS as F
F[{game!r}].read(path)"""
        for name, game in {"round": "xsupermine", "crossing": "xmines", "puzzle": "xcubes"}.items()
    },
    "saved game": "from xpygames.store.unfinished import _FORMAT; _FORMAT.read(path)",
}
LIMITS = {
    **dict.fromkeys(("board", "position", "puzzle"), 8 * MB),
    **{"resources": 16 * MB, "translations": MB // 4, "bitmap": MB, "scenario": MB // 16},
    **{"cubes": 256 * MB, "saved game": 32 * MB + MB // 16, "display list": MB // 32},
    **{"xpm": 4 * MB, "pixmap name": 4096},
    **dict.fromkeys(("replay", "round", "crossing"), 32 * MB),
}
CHILD = """import sys
from xpygames.store.files import StoreError
path = sys.argv[1]
try:
    exec(sys.argv[2])
except (StoreError, ValueError) as problem:
    print("refused:", problem)
"""


def outcome(reader, path, seconds, memory):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    command = [sys.executable, "-c", CHILD, path, READERS[reader]]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, check=False)
    path.unlink()
    assert done.returncode >= 0 and "Traceback" not in done.stderr, done.stderr[-1000:]
    return done.stdout + done.stderr


def write_bitmap(path, size):
    head = b"#define a_width 1024\n#define a_height 1024\n{"
    path.write_bytes((head + b"0x55," * (1 << 17) + b"}").ljust(size))


@pytest.mark.parametrize("reader", READERS)
def test_one_byte_too_many_is_refused(tmp_path, reader):
    write_bitmap(path := tmp_path / "file", 0)
    os.truncate(path, LIMITS[reader] + 1)
    expected = {
        "resources": "may have 16 MB",
        "translations": "may have 262144",
        "bitmap": "refused",
        "xpm": "may have 4 MB",
        "pixmap name": "may have 4096",
        "display list": "may have 32768",
    }
    said = outcome(reader, path, 2, 100 * MB)
    assert expected.get(reader, f"the limit is {LIMITS[reader]:,} bytes") in said


def test_the_largest_bitmap(tmp_path):
    write_bitmap(path := tmp_path / "file", MB)
    assert outcome("bitmap", path, 20, MEMORY) == "524288 runs\n"


CUBE_HEAD = b"sizeX: 2\nsizeY: 1\nsizeZ: 1\nmoves: 0\nstartingPosition:\n"
# The reader, the start of the file, what fills it to the limit, its end, and the answer.
WORST = [
    ("resources", b"", b"\n", b"a:", "1 entries"),
    ("resources", b"", b"a.", b":\nb:", "line 1: skipped a line of more than 1 MB"),
    ("resources", b"a:", b"\\n", b"\nb:", "1 entries"),
    ("translations", b"", b"<Key>(100)a,", b"<Key>:", "may have 20000 events"),
    ("translations", b"", b"m ", b"<Key>:", "may have 32 modifiers"),
    ("translations", b"<Key>:", b"a()", b"", "1 lines"),
    ("display list", b"", b"mask;", b"", "may have 1000 operators"),
    ("display list", b"fg ", b'"\\', b"", "1 steps"),
    ("display list", b"points", b" 1,1", b"", "1 steps"),
    ("xpm", b"", b"/* ", b"", "no XPM file"),
    ("xpm", b"", b'""', b"", "no XPM file"),
    ("xpm", b'"1024 1024 1 1" "a c red"', b'"' + b"a" * 1024 + b'"', b"", "1024 rows"),
    ("xpm", b'"1025 1 1 1"', b" ", b"", "1024 pixels a side"),
    ("xpm", b'"1 1 32769 2"', b" ", b"", "may have 32768 colours"),
    ("pixmap name", b"a?steps=", b"9", b"", "from 1 to 32767"),
    ("board", b"..", b"\n", b".*", "4\n"),
    ("position", b"..", b"\n", b"q", "'q' is none of"),
    ("position", b"", b"title\n", b"", "at most 10,000 lines"),
    ("board", b"9999x2\n" + b" *\n" * 9000, b"\n", b"", "a row has 2 to 1000 cells"),
    ("scenario", b"1\n10\n120\n", b"0", b"x", "invalid value"),
    ("replay", b'{"a":[', b"[],", b"0]}", "the limit is 1,000,000 values"),
    ("replay", b'{"a":"\xf0\x9f\x92\xa3', b"a", b'"}', '"format" is not'),
    ("puzzle", b"", b"9", b"", "not a valid"),
    ("round", b"[", b"[],", b"0]", "the limit is 1,000,000 values"),
    ("crossing", b"[", b"[],", b"0]", "the limit is 1,000,000 values"),
    ("saved game", b"", b"9", b"", "not a valid"),
    ("saved game", b"[", b"[],", b"0]", "the limit is 1,000,000 values"),
]
SLOWER = [
    ("resources", b"", b"a:\n", b"", "400000 entries"),
    ("resources", b"", b"a\n", b"", "400000 bad"),
    ("resources", b"", b"!\n", b"a:", "1 entries"),
    ("resources", b"", b'#include "absent"\n', b"", "the rest is left out"),
    ("resources", b"", b"a:" + b"\\n" * (MB // 2 - 2) + b"\n", b"", "16 entries"),
    ("resources", b"", b"a" * 4096 + b":\n", b"", "4094 entries"),
    ("board", b"", b". ", b"", "the line is too long"),
    ("position", b"", b". ", b"", "the line is too long"),
    ("cubes", CUBE_HEAD, b"\n", b"x", "complete by line 10,000"),
    ("cubes", CUBE_HEAD + b"1 0\n", b"\n", b"", "2x1x1"),
]


@pytest.mark.parametrize(
    ("reader", "start", "filling", "end", "answer"),
    WORST + SLOWER * IS_LONG,
    ids=lambda value: repr(value[:12]),
)
@pytest.mark.slow
def test_the_worst_within_the_limit(tmp_path, reader, start, filling, end, answer):
    count = (LIMITS[reader] - len(start + end)) // len(filling)
    (path := tmp_path / "file").write_bytes(start + filling * count + end)
    assert answer in outcome(reader, path, 20, MEMORY)


@pytest.mark.slow
def test_the_largest_database(tmp_path):
    lines = (b"%07d%s:\n" % (number, b".ab" * 99) for number in range(16 * MB // 306))
    (path := tmp_path / "file").write_bytes(b"".join(lines))
    said = outcome("resources", path, 20, MEMORY)
    assert "line 4001: the rest is left out: names may have 400,000 components" in said


def test_a_cube_position_cannot_go_on_for_ever(tmp_path):
    (path := tmp_path / "file").write_bytes(CUBE_HEAD + b",\n" * MB)
    with pytest.raises(StoreError, match="line 10001: the position must be complete"):
        cubefiles.read_puzzle(str(path))


@pytest.fixture
def pipe(tmp_path):
    """Its path, and its writing end."""
    os.mkfifo(path := tmp_path / "pipe")
    with open(path, "r+b", buffering=0) as writer:
        yield str(path), writer


def test_a_silent_pipe_is_given_up(pipe, monkeypatch, capsys):
    monkeypatch.setattr(files, "PIPE_PATIENCE", 0.05)
    path, _ = pipe
    for read in (boards.read_deal, cubefiles.read_puzzle):
        with pytest.raises(StoreError, match="pipe: cannot read: it did not end within"):
            read(path)
    text = ResourceText()
    text.read(f'#include "{path}"\n'.encode() * 10_000 + b"a: 1", "test")
    assert [entry.value for entry in text.entries] == ["1"]
    assert f"{path} is left out: it did not end" in capsys.readouterr().err


def test_a_window_goes_on_while_a_pipe_trickles(pipe):
    path, writer = pipe
    steps = cubefiles.reading(path)
    for byte in (CUBE_HEAD + b"1 0\n").decode().encode("utf-16")[:3]:
        next(steps)
        writer.write(bytes([byte]))
    writer.write((CUBE_HEAD + b"1 0\n").decode().encode("utf-16")[3:])
    writer.close()
    with pytest.raises(StopIteration) as end:
        while True:
            next(steps)
    assert list(end.value.value.tiles) == [1, 0]
