"""The command `xpygames`, run as a user runs it."""

import subprocess
import sys
from pathlib import Path

XPYGAMES = Path(sys.executable).with_name("xpygames")


def run_tool(*arguments, **how):
    line = [XPYGAMES, *arguments]
    return subprocess.run(line, capture_output=True, text=True, check=False, **how)
