"""One small game in each of the clubs' formats, packed without the code under test."""

import json
import math
import struct
import subprocess
import sys
from datetime import datetime

from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.mouse import MouseEvent

# 0 1 * 1 0    Open the left side, flag the upper mine, open the right side,
# 0 2 2 2 0    and chord on the 1 beside the flag.
# 0 1 * 1 0
COLUMNS, ROWS, MINES = 5, 3, [(2, 0), (2, 2)]
BOARD = Board(Grid(ROWS, COLUMNS), frozenset({2, 12}))
EVENTS = tuple(
    MouseEvent(*each)
    for each in [
        (0, "lc", 8, 9),
        (0, "lr", 8, 9),
        (200, "mv", 40, 7),
        (300, "rc", 40, 7),
        (400, "rr", 40, 7),
        (1200, "mv", 70, 20),
        (1300, "lc", 70, 20),
        (1400, "lr", 70, 20),
        (1500, "mv", 66, 13),
        (1600, "mv", 24, 8),
        (1700, "lc", 24, 8),
        (1800, "rc", 24, 8),
        (1900, "lr", 24, 8),
    ]
)
CODES = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7, "l": 10, "r": 11}
NAME = "Zoë".encode()
STARTED = int(datetime(2019, 12, 31, 23, 59, 59).timestamp())
ENDED = "2020-01-01 00:00:00"


def counted(data):
    return bytes([len(data)]) + data


def field(first=0, mines=MINES):
    places = bytes(number + first for place in mines for number in place)
    return struct.pack(">BBH", COLUMNS, ROWS, len(mines)) + places


def avf(name=NAME, marks=False, mines=MINES):
    codes = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17}
    data = b"\x34\0\0\0\0\x06" + struct.pack(">BBH", COLUMNS - 1, ROWS - 1, len(mines))
    data += b"".join(bytes((y + 1, x + 1)) for x, y in mines)
    data += (
        b"[9"
        + bytes((17 if marks else 127, 0))
        + b"[3|W5H3M2|31.12.2019.23:59:59:7020|1.00:00:00:7920|B3T2.90]\x07\x07"
    )
    for time, kind, x, y in EVENTS:
        data += bytes((codes[kind], 0, time // 1000 + 1, x, time % 1000 // 10, 0, 0, y))
    return data + bytes(8) + b"cs=" + b"\r" * 17 + b"Skin: 1\r" + name + b"\rArbiter"


def rmv(version, name=NAME, marks=False, mines=MINES, flags=()):
    left, top = (12, 56) if version == 1 else (0, 0)
    events = b""
    for time, kind, x, y in EVENTS[1:]:
        if version == 2 and time == 1500:
            events += bytes((28, 100, 0xC9))
        else:
            events += bytes([CODES[kind]]) + time.to_bytes(3)
            events += struct.pack(">Bhh", 0, x + left, y + top) + b"\x09\0\0"
    sections = [
        b"test",
        b"\0\1" + counted(name),
        STARTED.to_bytes(4) + field(mines=mines),
        len(flags).to_bytes(2) + b"".join(map(bytes, flags)),
        bytes((marks, 0, 0, 3)) + (b"\3\0\x10" if version == 2 else b""),
    ]
    sections = [b"\n\n", *sections] if version == 1 else [*sections, b"\0\0"]
    sections += [events + b"\x10" + bytes(8), b"sum"]
    head = b"*rmv" + version.to_bytes(2) + bytes(4 if version == 1 else 6)
    return head + struct.pack(">6HIH", *map(len, sections)) + b"".join(sections)


def samples():
    held = set()
    for time, kind, x, y in EVENTS:
        if kind != "mv":
            held ^= {kind[0]}
        yield time, "l" in held, "r" in held, x, y


def mvf(release, name=NAME, marks=False, mines=MINES, key=4321):
    is_097 = release == "5"
    size = 5 if is_097 else 6
    data = (b"\x11\x4d".ljust(27) + release.encode()).ljust(74 if is_097 else 71)
    data += struct.pack(">BBH4B", 12, 31, 2019, 23, 59, 59, 0)
    data += b"\1" + bytes(13 if is_097 else 3) + bytes([marks]) + field(1, mines)
    data += counted(name) + key.to_bytes(2) + len(EVENTS).to_bytes(3)
    a, b = key**0.5, (key + 1000) ** 0.5
    c, d = (a + 1000) ** 0.5, (b + 1000) ** 0.5
    sin, cos = math.sin, math.cos
    values = [cos(c + 1000), sin(b**0.5), cos(c), sin(a**0.5 + 1000), cos(d), sin(d)]
    digits = "".join(f"{abs(value):.8f}"[2:] for value in values[:size])
    places = [at for digit in "0123456789" for at, each in enumerate(digits) if each == digit]
    for time, left, right, x, y in samples():
        if is_097:
            bits = y << 3 | x << 12 | time % 1000 // 10 << 21 | time // 1000 << 28
        else:
            bits = y + 32 << 3 | x + 32 << 14 | time << 25
        bits |= left << 2 | right
        data += sum((bits >> n & 1) << at for n, at in enumerate(places)).to_bytes(size, "little")
    return data


def old_mvf(name=NAME, marks=False, mines=MINES):
    data = field(mines=mines) + bytes((marks, 0))
    for time, left, right, x, y in samples():
        data += struct.pack(">BBBHHx", time // 1000, time % 1000 // 10, left | right << 2, x, y)
    return data + bytes(11) + b"\0\1\x5a" + name.ljust(100) + b"\0" + b"s" * 20 + b"\0"


def evf(version, name=NAME, events=EVENTS, mode=0, summary=128 + 32):
    data = bytes((version, summary)) + bytes(version >= 3)
    data += struct.pack(">BBHBHH", ROWS, COLUMNS, 2, 16, mode, 3)
    layout = bytes((0b00100000, 0b00001000))
    if version < 4:
        data += (1900).to_bytes(3) + b"test\0" + name + b"\0\0\0%d000000" % STARTED
        data += bytes(3 if version < 2 else 4) + layout
        for time, kind, x, y in events:
            data += bytes([CODES[kind]]) + time.to_bytes(3) + struct.pack(">HH", x, y)
        return data + b"\xff"
    data += (1900).to_bytes(4) + b"XX" + (STARTED * 10**6).to_bytes(8) + bytes(8)
    data += b"test\0" + name + bytes(5) + layout
    data += b"\0\1pace\0"
    before = (0, "", 0, 0)
    for event in events:
        time, kind, x, y = event
        data += struct.pack(">BH", 255, time - before[0])
        data += struct.pack(">BBhh", CODES[kind], 0, x - before[2], y - before[3])
        before = event
    return data + b"\x64\0\1\1" + b"\xc8" + bytes(11) + b"\xc9\0\0\0fast\0" + b"\x52\0" + b"\0"


def rawvf(name=NAME, marks=False, events=EVENTS, header=""):
    lines = "".join(f"{time / 1000:.3f} {kind} ({x} {y})\n" for time, kind, x, y in events)
    text = f"\nWidth: 5\nHeight: 3\nMines: 2\nMarks: {'On' if marks else 'Off'}\n{header}"
    text += "Timestamp: 31.12.2019.23:59:59:020\n"
    return b"Player: " + name + f"{text}Board:\n00*00\n00000\n00*00\nEvents:\n{lines}".encode()


BUILDERS = {
    "a.avf": avf,
    "1.rmv": lambda **details: rmv(1, **details),
    "2.rmv": lambda **details: rmv(2, **details),
    "096.mvf": old_mvf,
    "097.mvf": lambda **details: mvf("5", **details),
    "2007.mvf": lambda **details: mvf("7", **details),
    **{f"{n}.evf": lambda n=n, **details: evf(n, **details) for n in range(5)},
    "a.RAWVF": rawvf,
}


_REFEREE = """
import json, sys, ms_toollib
for path in sys.argv[1:]:
    video = ms_toollib.EvfVideo(path)
    video.parse()
    marks = {"official": video.is_official, "fair": video.is_fair, "mode": video.mode}
    video.analyse()  # which overwrites the marks
    video.current_time = 1e9
    names = dict(
        rows="row", columns="column", mines="mine_num", won="is_completed", time_ms="rtime_ms",
        bbbv="bbbv", bbbv_solved="bbbv_solved", left="left", right="right", double="double",
        effective="ce", flags="flag", openings="op", islands="isl", zini="zini", path="path",
    )
    figures = {key: getattr(video, name) for key, name in names.items()}
    print(json.dumps([figures, marks]), flush=True)
"""


def refereed(*paths):
    """The figures and the marks of each EVF, by ms_toollib, which may abort its process."""
    done = subprocess.run([sys.executable, "-c", _REFEREE, *paths], capture_output=True, text=True)
    lines = done.stdout.splitlines()
    assert done.returncode == 0, (paths[len(lines)], done.stderr)
    return [json.loads(line) for line in lines]
