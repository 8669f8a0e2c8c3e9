"""Alt, the keypad, and the signs that other layouts have in the place of q."""

import pytest

from xpygames.apps.ttysweeper.events import Decoder

# ruff: noqa: RUF001


@pytest.mark.parametrize(
    ("language", "typed", "keys"),
    [
        ("en", "\x1bq\x1bй\x1bNf", "f"),
        ("en", "\x1b[2~\x1bOp", "00"),
        ("en", ";/,'", ";/,'"),
        ("el", ";", "q"),
        ("he", "/'", "qw"),
        ("bg", ",о,", "qfq"),
        ("en", "φ;", "fq"),
        ("en", "כR/", "fRq"),
        ("el", "f;", "f;"),
        ("ru", "а,", "f,"),
    ],
)
def test_what_is_typed_reads_as_keys(monkeypatch, language, typed, keys):
    monkeypatch.setenv("LC_ALL", f"{language}_XX.UTF-8")
    assert "".join(event.name for event in Decoder().feed(typed.encode())) == keys
