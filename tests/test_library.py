"""docs/library.md: its examples run as they stand, and its names exist and have types."""

import doctest
import re
import shlex
import sys
from importlib import import_module

import pytest

from tests.support import ROOT
from tests.support.picture import BLACK, WHITE

PAGE = (ROOT / "docs/library.md").read_text()
BLUE = (0, 0, 255)


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.M | re.S)


def table(heading):
    """For the name in the first column of each row, the names in the second."""
    rows = re.search(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE, re.M)[1].splitlines()
    cells = (row.split("|")[1:3] for row in rows)
    return {key.strip(" `"): re.findall(r"`(\w+)`", names) for key, names in cells}


FILES = {re.match(r"# (\w+\.py)\n", code)[1]: code for code in blocks("python")}
SESSIONS = [
    doctest.DocTestParser().get_doctest(text, {}, f"session{number}", "docs/library.md", 0)
    for number, text in enumerate(blocks("pycon"))
]
NAMES, MEMBERS = table("module"), table("class")


def public_objects():
    return {
        name: getattr(import_module(module), name) for module in NAMES for name in NAMES[module]
    }


@pytest.fixture
def start(desktop):
    """Starts one of the page's programs, in a folder that has all its files."""
    for name, code in FILES.items():
        (desktop.home / name).write_text(code)
    return lambda *arguments, **options: desktop.start(sys.executable, *arguments, **options)


def filled(program, color=BLACK):
    """How many pixels of the gauge's width have this colour."""
    return program.look("gauge").rows[0].count(color)


# The examples


def test_every_block_is_of_a_kind_that_is_run():
    assert set(re.findall(r"^```(\w+)", PAGE, re.M)) == {"pycon", "python", "sh"}
    assert list(FILES) == ["safest.py", "gauge.py", "xhello.py", "xprimes.py"]


@pytest.mark.parametrize("session", SESSIONS, ids=lambda session: session.name)
def test_a_session_prints_what_the_page_says(session):
    failed, attempted = doctest.DocTestRunner().run(session)
    assert attempted and not failed


@pytest.mark.usefixtures("start")
def test_the_solver_of_the_page_plays_beside_ours(desktop):
    command = re.search(r"`(xpygames winrate .*?)`", PAGE)[1]
    won = re.search(r"^safest:moves: won (\d+) of 100,", desktop.run(*command.split()).stdout, re.M)
    assert int(won[1]) > 80


def test_xhello_and_its_gauge(start):
    hello = start("xhello.py")
    assert (hello.text("greeting"), hello.size("gauge"), filled(hello)) == ("Hello!", (100, 20), 50)
    assert hello.box("greeting")[1] < hello.box("gauge")[1] < hello.box("more")[1]
    assert hello.value("gauge", "right") == "ChainLeft", "from the included file"
    hello.click("more")
    assert filled(hello) == 60
    hello.click("gauge")
    assert hello.look("gauge").colors == [WHITE]
    assert hello.finish() == ""


@pytest.mark.parametrize("way", ["button", "key", "window manager"])
def test_xhello_quits(start, desktop, way):
    hello = start("xhello.py")
    hello.point("quit")
    if way == "window manager":
        hello.send_protocol("WM_DELETE_WINDOW")
    else:
        desktop.press("q" if way == "key" else "Button1")
    assert hello.wait() == (0, "")


def test_the_command_line_of_the_page(start):
    (line,) = blocks("sh")
    hello = start(*shlex.split(line)[1:])
    assert (hello.text("greeting"), filled(hello, BLUE)) == ("Hello! Hello!", 80)


def test_xprimes_flags_the_primes(start, desktop):
    primes = start("xprimes.py")

    def flagged():
        return [cell for cell in range(30) if primes.face(divmod(cell, 10)) == "flag"]

    assert flagged() == []
    primes.point((0, 0))
    primes.press("p")
    desktop.wait_for(lambda: flagged() == [2, 3, 5, 7, 11, 13, 17, 19, 23, 29], "the flags")
    primes.send_protocol("WM_DELETE_WINDOW")
    assert primes.wait() == (0, "")


# A program's own defaults


@pytest.mark.parametrize("source", ["XFILESEARCHPATH", "XUSERFILESEARCHPATH", "XENVIRONMENT"])
def test_a_resource_file_beats_the_app_defaults(start, desktop, source):
    (desktop.home / "lines").write_text("*gauge.value: 25\n")
    hello = start("xhello.py", env={source: desktop.home / "lines"})
    assert (hello.text("greeting"), filled(hello)) == ("Hello!", 25)


def test_the_app_defaults_are_magnified_unlike_the_lines_of_a_user(start):
    hello = start("xhello.py", "-xrm", "*magnify: 2", "-xrm", "*gauge.width: 70")
    assert hello.size("gauge") == (70, 40)


def test_a_bad_line_in_the_app_defaults_gets_a_warning(start, desktop):
    (desktop.home / "xhello.py").write_text(FILES["xhello.py"].replace("value:", "value"))
    warning = 'Warning: the app-defaults of XHello, line 5: skipped "*gauge.value       50"'
    assert start("xhello.py").finish().startswith(warning)


# The names


def test_each_name_imports():
    assert MEMBERS.keys() <= public_objects().keys()


def test_the_examples_import_only_public_names():
    imports = re.findall(r"from (xpygames\S*) import (.*)", PAGE)
    used = {(module, name) for module, names in imports for name in names.split(", ")}
    assert used and used <= {(module, name) for module in NAMES for name in NAMES[module]}


def test_a_solver_is_loaded_only_when_it_is_asked_for(desktop):
    code = "import sys, xpygames.solvers as s; s.TooHardError; print(*sys.modules)"
    loaded = desktop.run(sys.executable, "-c", code).stdout.split()
    assert [name for name in loaded if "solvers." in name] == ["xpygames.solvers.budget"]


@pytest.mark.usefixtures("start")
def test_mypy_accepts_the_page_and_rejects_mistakes(desktop):
    # Only mypy can see the members that __init__ sets.
    declared = [f"from {module} import {', '.join(names)}" for module, names in NAMES.items()]
    for name, members in MEMBERS.items():
        declared += [f"a_{name}: {name}", *(f"a_{name}.{member}" for member in members)]
    files = {f"{s.name}.py": "".join(each.source for each in s.examples) for s in SESSIONS} | {
        "declared.py": "\n".join(declared),
        "bad_call.py": 'from xpygames.solvers import mine_odds\nmine_odds("nonsense", 3)',
        "misspelt.py": "from xpygames.solvers import mine_ods",
    }
    for name, code in files.items():
        (desktop.home / name).write_text(code)
    report = desktop.spawn("mypy", "--strict", *FILES, *files).communicate()[0]
    assert sorted(re.findall(r"^(\S+):\d+: error: .*\[(.*)\]", report, re.M)) == [
        ("bad_call.py", "arg-type"),
        ("bad_call.py", "call-arg"),
        ("misspelt.py", "attr-defined"),
    ], report
