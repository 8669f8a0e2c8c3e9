"""The parser, and what it reads otherwise than libXt. tests/oracle has the comparison."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from Xlib import X

from xpygames.xt.input.translationparser import TranslationError, parse_translations

PIECES = [
    *'<>():,"\\~!@^$#+ \t\r\n019x²\0',
    *("<Key>", "<BtnUp>", "<Btn1Down>", "<Message>", "<Enter>", "Any", "Meta", "(1+)", ": Go("),
]


def meaning(text):
    return [(line.patterns, line.calls) for line in parse_translations(text).productions]


def test_equal_tables_are_compiled_and_merged_once():
    base, first, second = (f"#override <Key>{key}: Go()" for key in "abb")
    assert first is not second
    assert parse_translations(first) is parse_translations(second)
    merged = parse_translations(base).merge(parse_translations(first))
    assert merged is parse_translations(base).merge(parse_translations(second))
    assert len(merged.productions) == 2


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=14).map("".join))
def test_the_parser_raises_nothing_but_its_own_error(text):
    try:
        table = parse_translations(text)
    except TranslationError as problem:
        assert problem.warnings[1].startswith("... found while parsing ")
    else:
        assert all(0 <= line.fires_at < len(line.patterns) for line in table.productions)


@pytest.mark.parametrize("button", range(6, 10))
def test_buttons_past_the_fifth_have_names(button):
    for left in (f"<Btn{button}Down>", f"<BtnDown>{button}"):
        ((patterns, _),) = meaning(f"{left}: Go()")
        assert [(p.type, p.detail) for p in patterns] == [(X.ButtonPress, button)]


def test_blank_lines_and_stray_blanks_are_ignored():
    assert meaning("\n<Enter> Normal: Go() \r\n \r\n") == meaning("<Enter>Normal: Go()")


def test_a_caret_in_a_key_string_needs_control():
    assert meaning('"^a": Go()') == meaning(":Ctrl<Key>a: Go()")


@pytest.mark.parametrize("name", ["1a", "0xzz"])
def test_a_malformed_keysym_number_is_refused(name):
    with pytest.raises(TranslationError, match=f"Unknown keysym name: +{name}"):
        parse_translations(f"<Key>{name}: Go()")


@given(
    st.sampled_from(["<Key>", ":<KeyUp>", "!Ctrl ~Meta<Key>", "None<Key>", "<Ctrl>", "<BtnUp>"]),
    st.sampled_from(["q", "Q", "7", "Up", "F2", "0x41", "010", "é", "nokey", "Button1"]),
    st.sampled_from(["", "Quit()", "A(1, b) B( )", "A(", "A"]),
)
def test_a_line_means_the_same_with_a_space_before_its_key(head, key, calls):
    """Lines without the space take a short cut through the parser."""

    def reading(gap):
        try:
            line = parse_translations(f"{head}:\n{head}{gap}{key}: {calls}").productions[1]
        except TranslationError as problem:
            return str(problem)
        return line._replace(text=line.text.replace(" ", ""))

    assert reading("") == reading(" ")
