"""Resources come from the same places as in libXt, and in the same order."""

import socket

import pytest

from tests.oracle.xaw import DEFAULTS, SMALL

STEPS = ("info", "countlabel", "restart", "hint", "quit", "movelabel")


def write(desktop, name, text):
    path = desktop.home / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def lines_from(step):
    """Each source labels one widget fewer than the one that it beats."""
    return "".join(f"*{name}.label: source {step}\n" for name in STEPS[step:])


@pytest.mark.parametrize("has_server_lines", [True, False])
def test_the_six_sources(desktop, xaw_pair, has_server_lines):
    write(desktop, "installed", DEFAULTS + lines_from(0))
    write(desktop, "XMines", lines_from(1))
    write(desktop, ".Xdefaults", lines_from(2) + "*title.label: Xdefaults\n")
    write(desktop, f".Xdefaults-{socket.gethostname()}", lines_from(4) + "*safelabel.label: host\n")
    if has_server_lines:
        desktop.xrdb(lines_from(2))
        desktop.environment["XENVIRONMENT"] = write(desktop, "environment", lines_from(4))
    desktop.xrdb(lines_from(3), "-nocpp", "-screen")
    pair = xaw_pair(*SMALL, resources=[lines_from(5).strip()])
    pair.assert_same()
    assert [pair.game.value(name, "label") for name in STEPS] == [f"source {n}" for n in range(6)]


SYSTEM, USER, BLUE = "XFILESEARCHPATH", "XUSERFILESEARCHPATH", ("-xrm", "*customization: -blue")
GERMAN = {"LANG": "de_AT.UTF-8"}
# The environment, the options, and the files, of which the first is the one to be read.
SEARCHES = {
    "type": ({SYSTEM: "~/no/%N:~/%T/%N%S"}, (), ["app-defaults/XMines"]),
    "parts": ({SYSTEM: "~/%l/%t/%c/%L/%N"} | GERMAN, (), ["de/AT/UTF-8/de_AT.UTF-8/XMines"]),
    "no territory": ({SYSTEM: "~/%l-%t-%c", "LANG": "eo.UTF-8"}, (), ["eo--UTF-8", "eo.UTF-8--"]),
    "modifier": ({SYSTEM: "~/%l-%t-%c", "LANG": "de_DE@euro"}, (), ["de-DE@euro-", "de-DE-"]),
    "language": ({SYSTEM: "~/%l/%N"} | GERMAN, ("-xnl", "fr_CA"), ["fr/XMines", "de/XMines"]),
    "escapes": ({SYSTEM: "~/a%:b%%%N"}, (), ["a:b%XMines"]),
    "default": ({SYSTEM: "%D:~/x/%N"}, (), ["x/XMines"]),
    "folder": ({SYSTEM: "~/x:~/x/%N"}, (), ["x/XMines"]),
    "colour": ({SYSTEM: "~/x/%N%C:~/x/%N"}, BLUE, ["x/XMines-blue", "x/XMines"]),
    "user path": ({USER: "~/u/%T%N%C", "XAPPLRESDIR": "~/r"}, (), ["u/XMines", "r/XMines"]),
    "empty entry": ({USER: "~/no::~/u/%N"}, (), ["XMines", "u/XMines"]),
    "first entry": ({USER: ":~/u/%N"}, (), ["XMines", "u/XMines"]),
    "resdir": ({"XAPPLRESDIR": "~/r"} | GERMAN, (), ["r/de/XMines", "r/XMines", "XMines"]),
    "resdir, then home": ({"XAPPLRESDIR": "~/r"}, BLUE, ["XMines-blue", "r/XMines"]),
    "home": (GERMAN, (), ["de_AT.UTF-8/XMines", "de/XMines", "XMines"]),
}


@pytest.mark.parametrize("case", SEARCHES)
def test_search_paths(desktop, xaw_pair, case):
    environment, options, files = SEARCHES[case]
    desktop.environment |= {k: v.replace("~", str(desktop.home)) for k, v in environment.items()}
    for name in files:
        write(desktop, name, f"{DEFAULTS}*quit.label: {name}\n")
    pair = xaw_pair(*SMALL, *options)
    assert pair.twin.values["xmines.form.quit", "label"] == files[0]
    pair.assert_same()


@pytest.mark.parametrize(
    ("options", "name"), [((), "env"), (("-name", "opt"), "opt"), (("-title", "T"), "env")]
)
def test_instance_names(desktop, xaw_pair, options, name):
    desktop.environment["RESOURCE_NAME"] = "env"
    desktop.xrdb(
        "env*quit.label: env\nopt*quit.label: opt\nxmines*quit.label: own\n"
        "*ArraySize: 5\nopt.rows: 3\nXMines.?.hint.label: any\nenv.CellSize: 30\n"
    )
    pair = xaw_pair("-fn", "9x15", "-bw", 4, *options)
    pair.assert_same()
    assert pair.game.value("quit", "label") == name


def test_the_users_class_file_can_customize_the_app_defaults(desktop, xaw_pair):
    write(desktop, "XMines", "*customization: -blue\n")
    write(desktop, "installed-blue", f"{DEFAULTS}*quit.label: colour\n")
    desktop.environment[SYSTEM] = f"{desktop.home}/installed%C"
    pair = xaw_pair(*SMALL)
    assert pair.twin.values["xmines.form.quit", "label"] == "colour"
    pair.assert_same()
