"""Run the benchmarks that are named, or all: python -m tests.bench [NAME ...]"""

import compileall
import sys
import tempfile
from importlib import import_module

from tests.support import ROOT
from tests.support.desktop import LOOK, Desktop
from tests.support.server import Xvfb

BENCHMARKS = [
    *("peers", "startup", "fonts", "checkout", "sweeping", "session", "replay", "terminal"),
    *("cubes", "shortest", "odds", "hints", "analysis", "review", "noguess", "grades", "drills"),
    *("bot", "others", "screenshots", "history", "importing", "skills"),
]

compileall.compile_dir(ROOT / "xpygames", quiet=1)  # as an installed copy is
for name in sys.argv[1:] or BENCHMARKS:
    benchmark = import_module(f"tests.bench.{name}")
    print(benchmark.__doc__.splitlines()[0], flush=True)
    with (
        Xvfb() as server,
        tempfile.TemporaryDirectory() as home,
        Desktop(server.name, home) as desk,
    ):
        if name in ("startup", "slowlink", "peers"):  # the others read text from its pixels
            del desk.environment[LOOK]
        benchmark.run(desk)
