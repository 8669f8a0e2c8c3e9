"""fc-match in a locale that writes numbers with a comma."""

import subprocess

import pytest

from xpygames.xt.text.outline.fontconfig import best_match

RULES = """<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir><cachedir>{}</cachedir>
<match><test name="lang" compare="contains"><string>de</string></test>
<edit name="family" mode="assign" binding="strong"><string>DejaVu Serif</string></edit></match>
</fontconfig>"""
NUMBERS = 'LC_NUMERIC\ndecimal_point ","\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Holds a German locale that has only its comma, and rules that give German a serif font."""
    folder = tmp_path_factory.mktemp("locales")
    (folder / "fonts.conf").write_text(RULES.format(folder / "cache"))
    (folder / "source").write_text(NUMBERS)
    command = ["localedef", "-c", "-i", folder / "source", folder / "de_DE"]
    subprocess.run(command, capture_output=True)  # it warns of all that is left out
    return folder


@pytest.mark.parametrize(
    ("variables", "title"),
    [
        ({"LANG": "de_DE"}, "DejaVu Serif"),
        ({"LC_ALL": "de_DE", "LC_CTYPE": "C"}, "DejaVu Serif"),
        ({"LC_CTYPE": "de_DE", "LC_NUMERIC": "de_DE"}, "DejaVu Serif"),
        ({"LC_NUMERIC": "de_DE"}, "DejaVu Sans"),
    ],
)
def test_the_language_chooses_the_font_but_not_the_numbers(folder, monkeypatch, variables, title):
    ours = {"LANG": "C", "LOCPATH": folder, "FONTCONFIG_FILE": folder / "fonts.conf"}
    for name, value in (ours | variables).items():
        monkeypatch.setenv(name, str(value))
    assert subprocess.check_output(["locale", "decimal_point"]) == b",\n"
    found = best_match("DejaVu Sans-10.5:dpi=72")
    assert (found.title, found.pixel_size) == (title, 10.5)
