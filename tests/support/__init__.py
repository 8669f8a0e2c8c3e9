"""A user's hands and eyes on a real X server, for the tests, the benchmarks and the demo."""

from pathlib import Path

import Xlib.ext

ROOT = Path(__file__).parents[2]

# With the RANDR module loaded, python-xlib cannot report core errors.
Xlib.ext.__extensions__[:] = [("XTEST", "xtest")]
