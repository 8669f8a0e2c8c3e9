"""The command line."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xpygames import __version__
from xpygames.apps.xmines import XMines
from xpygames.messages import FatalError
from xpygames.xt.options import parse_options

TABLE = XMines.option_table()


def parse(*words):
    return [(option.flag, value) for option, value in parse_options("xmines", TABLE, words)]


@pytest.mark.parametrize(
    ("words", "flag", "value"),
    [
        ("-cell 32", "-cellsize", "32"),
        ("--cellsize 32", "-cellsize", "32"),
        ("--cellsize=32", "-cellsize", "32"),
        ("-geom -0-0", "-geometry", "-0-0"),
        ("--title=a=b", "-title", "a=b"),
        ("--title=", "-title", ""),
        ("-title -help", "-title", "-help"),
        ("-rv", "-rv", "on"),
        ("+sync", "+synchronous", "off"),
    ],
)
def test_forms_of_an_option(words, flag, value):
    assert parse(*words.split()) == [(flag, value)]


def test_every_prefix_means_its_one_option_or_is_called_ambiguous():
    flags = [option.flag for option in TABLE]
    for option in TABLE:
        for prefix in (option.flag[:n] for n in range(1, len(option.flag) + 1)):
            words = [prefix, (*option.choices, "1")[0]] if option.argument else [prefix]
            if prefix == option.flag or sum(flag.startswith(prefix) for flag in flags) == 1:
                assert parse(*words)[0][0] == option.flag
            elif prefix not in flags:
                with pytest.raises(FatalError, match="ambiguous"):
                    parse(*words)


@given(st.lists(st.text("-+=cerlsivxm", max_size=5) | st.sampled_from([o.flag for o in TABLE])))
def test_any_words_give_options_or_a_usage(words):
    try:
        assert len(words) / 2 <= len(parse(*words)) <= len(words)
    except FatalError as problem:
        assert problem.advice.startswith("usage: xmines")


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("-nonsense", 'unknown option "-nonsense"'),
        ("stray", 'unknown option "stray"'),
        ("-\x1b[2J\n", r'unknown option "-\x1b[2J\n"'),
        ("-c", 'ambiguous option "-c": it could be -cellsize, -columns'),
        ("-cell", "option -cellsize needs a value"),
        ("--iconic=yes", "option -iconic takes no value"),
    ],
)
def test_a_mistake_is_named_above_the_usage(desktop, word, message):
    done = desktop.run("xmines", word, env={"DISPLAY": None})
    assert (done.returncode, done.stdout) == (1, "")
    first, second, *rest = done.stderr.splitlines()
    assert first == f"xmines: {message}"
    assert second.startswith("usage: xmines [-cellsize N]")
    assert len(rest) < 6


@pytest.mark.parametrize("dashes", ["-", "--"])
def test_help_and_version_need_no_display(desktop, dashes):
    helped, version = (
        desktop.run("xmines", dashes + word, env={"DISPLAY": None}) for word in ("help", "version")
    )
    assert (helped.returncode, helped.stderr, version.returncode, version.stderr) == (0, "", 0, "")
    assert set(helped.stdout.replace(",", " ").split()) >= {option.flag for option in TABLE}
    assert version.stdout == f"xmines (xpygames) {__version__}\n"


def test_options_reach_the_window_and_the_last_one_wins(desktop):
    game = desktop.start("xmines", "-cell", "20", "--cellsize=32", "-geom", "+30+40", "-ti", "Go")
    place = game.shell.get_geometry()
    assert (game.size((0, 0)), place.x, place.y) == ((32, 32), 30, 40)
    assert game.shell.get_wm_name() == "Go"
