"""xmines -explain."""

from tests.support.desktop import Desktop


def explain(desktop: Desktop, *options):
    """What is said under each heading line."""
    done = desktop.run("xmines", "-explain", *options)
    assert (done.returncode, done.stderr) == (0, "")
    paragraphs = [text.splitlines() for text in done.stdout.split("\n\n")]
    return {lines[0]: [line.strip() for line in lines[1:]] for lines in paragraphs}


def test_with_no_lines_there_is_nothing_to_tell(desktop):
    assert explain(desktop) == {"None of your lines reach xmines (class XMines).": []}


def test_each_line_gets_its_source_and_its_fate(desktop):
    desktop.xrdb("*font: 9x15\n*ArraySize: 9\nXTerm*font: 6x10\n*borderWidth: thick\n")
    own_file = desktop.home / "XMines"
    own_file.write_text("! mine\n*font: 6x10\n*R0C1.background: red\nXMines.cellSize: 900\n")
    said = explain(desktop, "-rows", 5)
    assert said["*font: 6x10"] == [
        f"from {own_file}, line 2",
        "beaten by the later line *font: 9x15, from the server (xrdb)",
    ]
    assert said["*font: 9x15"][1].startswith("takes effect for title, info, countlabel")
    assert said["*R0C1.background: red"][1:] == ["takes effect for R0C1"]
    assert "beaten for the program by xmines.rows: 5, from option -rows" in said["*ArraySize: 9"]
    assert said["xmines.rows: 5"] == ["from option -rows", "takes effect for the program"]
    assert said["XMines.cellSize: 900"][1].endswith("cellSize must be from 4 to 256, not 900")
    assert said["*borderWidth: thick"][0] == "from the server (xrdb)"
    assert said["*borderWidth: thick"][1].endswith('string "thick" to type Dimension')
    assert not any("XTerm" in heading for heading in said)


def test_a_line_that_matches_nothing_gets_the_nearest_real_name(desktop):
    advice = {
        "XMines.cellsize": "did you mean cellSize?",
        "*cellsize": "did you mean cellSize?",
        "Xmines*rows": "did you mean XMines?",
        "XMines*restrat.label": "did you mean restart?",
        "*restart.lable": "did you mean label?",
        "XMines.restart.label": "did you mean XMines*restart*label?",
        "XMines.font": "did you mean XMines*font?",
        "XMines*frobnicate": "no widget there has such a resource",
    }
    desktop.xrdb("".join(f"{name}: 5\n" for name in [*advice, "*color1", "URxvt.rows"]))
    headings = [heading for heading, lines in explain(desktop).items() if lines]
    assert sorted(headings) == sorted(f"{name}: {text}" for name, text in advice.items())


def test_an_edit_that_was_never_loaded_is_named_with_the_command_to_run(desktop):
    desktop.xrdb("XMines.rows: 5\nXMines.columns: 5\n")
    lines = "#define SIDE 9\nXMines.rows: 5\nXMines.columns: SIDE\nXTerm*font: 6x10\n"
    (desktop.home / ".Xresources").write_text(lines)
    assert list(explain(desktop).items())[-3:] == [
        ("Lines of ~/.Xresources that the server does not hold:", []),
        ("XMines.columns: 9", []),
        ("To load them, run: xrdb -merge ~/.Xresources", []),
    ]
    assert desktop.run("xrdb", "-merge", ".Xresources").returncode == 0
    assert not any("xrdb -merge" in heading for heading in explain(desktop))


def test_a_line_cannot_steer_the_terminal(desktop):
    assert r"*hint.label: \x1b[2J" in explain(desktop, "-xrm", r"*hint.label: \033[2J")


def test_it_prints_in_an_ascii_locale_too(desktop):
    (desktop.home / "XMines").write_text("*hint.label: d\xe9j\xe0\n")
    done = desktop.run("xmines", "-explain", env={"LC_ALL": "POSIX", "PYTHONUTF8": 0})
    assert r"*hint.label: d\xe9j\xe0" in done.stdout
