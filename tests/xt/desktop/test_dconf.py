"""GNOME's Dark Style, from databases that dconf itself writes."""

import subprocess
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xpygames.xt.desktop.colorscheme import desktop_scheme
from xpygames.xt.desktop.dconf import find_string

KEY = "/org/gnome/desktop/interface/color-scheme"
OTHERS = {f"/org/app{n % 9}/part{n}/color-scheme": f"väl {n}" for n in range(200)}


def compiled(folder, values):
    (folder / "keys").mkdir()
    (folder / "dconf").mkdir()
    parts = ((*key[1:].rsplit("/", 1), value) for key, value in values.items())
    text = "".join(f"[{group}]\n{name}={value!r}\n" for group, name, value in parts)
    (folder / "keys/all").write_text(text)
    subprocess.run(["dconf", "compile", folder / "dconf/user", folder / "keys"], check=True)
    return (folder / "dconf/user").read_bytes()


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("dconf"), OTHERS | {"/org/number": 7})


def test_every_string_is_found_and_nothing_else(database):
    assert {key: find_string(database, key) for key in OTHERS} == OTHERS
    for key in (KEY, "/org/number", "/org/", "color-scheme", ""):
        assert find_string(database, key) == ""


@given(st.data())
def test_a_damaged_database_raises_nothing(database, data):
    at = data.draw(st.integers(0, 40) | st.integers(0, len(database)))
    junk = data.draw(st.binary(min_size=1, max_size=8))
    key = data.draw(st.sampled_from(list(OTHERS)))
    assert find_string(database[:at], key) in ("", OTHERS[key])
    assert isinstance(find_string(database[:at] + junk + database[at + len(junk) :], key), str)


@pytest.mark.parametrize(
    ("session", "style", "theme", "is_dark"),
    [
        ("GNOME", "prefer-dark", "Adwaita", True),
        ("ubuntu:GNOME", "prefer-dark", "", True),
        ("GNOME", "prefer-light", "Yaru-dark", False),
        ("GNOME", "default", "Yaru-dark", True),
        ("GNOME", "default", "Adwaita", False),
        ("XFCE", "prefer-dark", "Greybird", False),
    ],
)
def test_the_style_counts_on_gnome(tmp_path, monkeypatch, session, style, theme, is_dark):
    compiled(tmp_path, {KEY: style})
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", session)
    assert desktop_scheme(SimpleNamespace(text=lambda _: theme, problem="")).is_dark == is_dark


def test_a_game_follows_the_style(desktop):
    compiled(desktop.home, {KEY: "prefer-dark"})
    env = {"XDG_CONFIG_HOME": desktop.home, "XDG_CURRENT_DESKTOP": "GNOME"}
    assert max(desktop.start("xmines", env=env).look("quit").colors[0]) < 128
    assert "GNOME's color-scheme prefer-dark" in desktop.run("xmines", "-explain", env=env).stdout
