"""The syntax and limits of resource files, and which line wins."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xpygames import messages
from xpygames.xt.xrm.database import Database
from xpygames.xt.xrm.resourcefile import SIZE_LIMIT, ResourceText


@pytest.fixture(autouse=True)
def forget_warnings(monkeypatch):
    monkeypatch.setattr(messages, "_said", set())


def read(data):
    text = ResourceText()
    text.read(data, "test")
    return text.entries


def values(entries):
    return {entry.name: entry.value for entry in entries}


def read_file(path):
    text = ResourceText()
    text.read_file(str(path))
    return values(text.entries)


def test_syntax():
    data = b"! a: comment\n a.b :\t one \\\ntwo\nbad\n*c: \\ x\\n\\101\\\\\nd.*?.e:\nf: caf\xe9"
    assert values(read(data)) == {"a.b": "one two", "*c": " x\nA\\", "d*?.e": "", "f": "café"}


@given(
    st.dictionaries(
        st.text("abc", min_size=1), st.text("xé:!# ").map(str.strip), min_size=1, max_size=5
    ),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n  "]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_line_ends_and_byte_order_marks_change_nothing(lines, newline, encoding):
    text = "".join(f"{name}: {value}{newline}" for name, value in lines.items())
    assert values(read(text.encode(encoding))) == lines


def test_includes_are_relative_to_their_file_and_read_in_place(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "top").write_text('a: 1\nb: 1\n#include "in/one"\n#include "absent"\nb: 3\n')
    (tmp_path / "in" / "one").write_text('#include "two"\n')
    (tmp_path / "in" / "two").write_text("a: 2\nb: 2\n")
    assert read_file(tmp_path / "top") == {"a": "2", "b": "3"}


def test_includes_stop_at_depth_100(tmp_path, capsys):
    for n in range(103):
        (tmp_path / str(n)).write_text(f'depth: {n}\n#include "{n + 1}"\n')
    assert read_file(tmp_path / "0") == {"depth": "100"}
    assert capsys.readouterr().err == f"Warning: {tmp_path}/101: includes may nest 100 deep\n"


def test_a_file_that_includes_itself_twice_ends_with_one_warning(tmp_path, capsys):
    (tmp_path / "loop").write_text('#include "loop"\n#include "loop"\na: 1\n')
    assert read_file(tmp_path / "loop") == {"a": "1"}
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_includes_stop_at_16_mb_in_all(tmp_path, capsys):
    for name in "ab":
        (tmp_path / name).write_text(f"{name}: 1\n")
        os.truncate(tmp_path / name, SIZE_LIMIT // 2)
    (tmp_path / "top").write_text('#include "a"\n#include "b"\nc: 1\n')
    assert read_file(tmp_path / "top") == {"a": "1", "c": "1"}
    assert capsys.readouterr().err == (
        f"Warning: {tmp_path}/b: a resource file and its includes may have 16 MB in all\n"
    )


def test_including_a_pipe_or_a_folder_does_not_hang(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "top").write_text('#include "pipe"\n#include "."\na: 1\n')
    assert read_file(tmp_path / "top") == {"a": "1"}


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ("*label.font", "*font"),
        ("App*Font", "*form.label.font"),
        ("app*font", "App.form.label.font"),
        ("App*font", "?.form.label.font"),
        ("?*font", "*label.font"),
        ("app.form*font", "app*form.label.font"),
        ("*Label.Font", "*?.font"),
        ("*Font", "app.label.font"),
    ],
)
def test_precedence_does_not_depend_on_order(winner, loser):
    for lines in ((winner, loser), (loser, winner)):
        scope = Database(read("".join(f"{line}: {line}\n" for line in lines).encode())).top
        for name in ("app", "form", "label"):
            scope = scope.child(name, name.title())
        assert scope.text("font", "Font") == winner
