"""`xpygames check-scenario`: check the scenario files of xsupermine."""

from __future__ import annotations

import argparse

from xpygames.messages import printable, show
from xpygames.store.files import StoreError
from xpygames.store.formats.scenarios import read_scenario


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+")


def run(arguments: argparse.Namespace) -> int:

    status = 0
    for path in arguments.files:
        try:
            verdict = f"{path}: {read_scenario(path)}"
        except StoreError as problem:
            verdict, status = str(problem), 1
        show(printable(verdict))
    return status
