"""Resource matching and file syntax, against Xrm."""

from random import Random

import pytest

from tests.oracle import libx11
from xpygames.files import decode
from xpygames.xt.xrm.database import Database
from xpygames.xt.xrm.resourcefile import ResourceText


def read(data):
    text = ResourceText()
    text.read(data, "test")
    return text


def our_contents(text):
    return {entry.specifier: entry.value for entry in text.entries}


def their_contents(database):
    with database:
        return {specifier: decode(value) for specifier, value in database.contents().items()}


def both_contents(data):
    return our_contents(read(data)), their_contents(libx11.Database.from_text(data))


def look_up(database, names, classes):
    scope = database.top
    for level in zip(names[:-1], classes[:-1], strict=True):
        scope = scope.child(*level)
    entry = scope.lookup(names[-1], classes[-1])
    assert entry == next(scope.matches(names[-1], classes[-1]), None)
    return entry and entry.value


def random_lines(random):
    lines = []
    for number in range(random.randint(1, 15)):
        parts = [*random.choices("abcABC??", k=random.randint(0, 4)), random.choice("abcABC")]
        line = "".join(random.choice(".*") + part for part in parts) + f": {number}\n"
        lines.append(line.encode())
    return lines


def random_path(random):
    depth = random.randint(1, 6)
    return random.choices("abc", k=depth), random.choices("ABC", k=depth)


def their_answer(lines, path):
    with libx11.Database.from_text(b"".join(lines)) as database:
        return database.get(*path)


def our_answer(lines, path):
    return look_up(Database(read(b"".join(lines)).entries), *path)


def can_mislead_libx11(lines):
    """Whether a tightly bound component is next to last in one line, and earlier in another."""
    names = [entry.specifier for entry in read(b"".join(lines)).entries]
    stems = {name[:-1] for name in names if len(name) > 1 and name[-2][0] == "."}
    return any(name[:end] in stems for name in names for end in range(1, len(name) - 1))


def test_ten_thousand_lookups():
    random = Random(1)
    answers = []
    while len(answers) < 10_000:
        lines = random_lines(random)
        if not can_mislead_libx11(lines):
            for path in (random_path(random) for _ in range(5)):
                answers.append(their_answer(lines, path))
                assert our_answer(lines, path) == answers[-1], (lines, path)
    assert 1000 < answers.count(None) < 7000


def test_databases_that_can_mislead_libx11():
    """Where it differs, it must take our side once it sees only the two lines in question."""
    random = Random(7)
    lookups = disputes = 0
    while lookups < 5000:
        lines = random_lines(random)
        if can_mislead_libx11(lines):
            for path in (random_path(random) for _ in range(10)):
                lookups += 1
                ours, theirs = our_answer(lines, path), their_answer(lines, path)
                if ours != theirs:
                    disputes += 1
                    rivals = [lines[int(number)] for number in (ours, theirs) if number]
                    assert their_answer(rivals, path) == ours, (lines, path)
    assert disputes < lookups / 100


def test_we_differ_where_unrelated_lines_make_libx11_take_a_dot_for_a_star():
    line, unrelated = b".A*C: wrong\n", [b"*?*B: 1\n", b".A.B.b: 2\n"]
    path = "babb", "CACC"
    assert their_answer([line], path) is their_answer(unrelated, path) is None
    assert their_answer([line, *unrelated], path) == "wrong"
    assert our_answer([line, *unrelated], path) is None


def test_a_late_match_does_not_inherit_the_rank_of_an_early_one():
    lines, path = [b"*?.C: late\n", b"*?*x: other\n", b"*B*b: best\n"], ("caab", "AABC")
    assert our_answer(lines, path) == their_answer(lines, path) == "best"


def test_many_wildcards_against_a_deep_name():
    """A matcher that backtracks would try 10**25 ways, so libX11 is not asked."""
    database = Database(read(b"*a*?" * 22 + b"*b.c: near\n" + b"*a" * 45 + b"*c: far").entries)
    assert look_up(database, "a" * 90 + "c", "A" * 91) == "far"
    assert look_up(database, "a" * 44 + "bc", "A" * 46) == "near"
    assert look_up(database, "a" * 90 + "d", "A" * 91) is None


def random_line(random):
    def some(pieces, most):
        return "".join(random.choices(pieces, k=random.randint(0, most)))

    name = some(["a", "B", "c-1", "_", "?", ".", ".", "*", "*", " ", "\t", "é"], 5)
    name += random.choice("abc")
    escapes = ["\\n", "\\\n", "\\\\", "\\ ", "\\\t", "\\101", "\\351", "\\12x", "\\8", "\\q"]
    value = some([*escapes, "v", "w", " ", "\t", ":", "!", "#", "*", '"', "é"], 6)
    blanks = [some(" \t", 2) for _ in range(3)]
    line = f"{blanks[0]}{name}{blanks[1]}:{blanks[2]}{value}"
    others = [blanks[0], f"{blanks[0]}!{line}", f"#{line}", name, f"{name} value", f"{name}\\"]
    return random.choice([line] * 8 + others)


def test_generated_files():
    random = Random(2)
    entries, wrong = 0, []
    for _ in range(4000):
        lines = [random_line(random) for _ in range(random.randint(1, 4))]
        data = ("\n".join(lines) + random.choice(["", "\n"])).encode()
        ours, theirs = both_contents(data)
        # A comment's second line may start with a colon, which has a test of its own.
        theirs.pop(((".", ""),), None)
        entries += len(theirs)
        if ours != theirs:
            wrong.append((len(data), data, ours, theirs))
    assert not wrong, f"{len(wrong)} differ, such as {sorted(wrong, key=lambda w: w[0])[:6]}"
    assert entries > 4000


@pytest.mark.parametrize(
    "data",
    [b"a: b\\", b"a: \\\n \\\n b", b"a:", b"a.: b", b"a*: b", b"a: \\777", b"a: b\0\nc: d"],
)
def test_odd_lines(data):
    ours, theirs = both_contents(data)
    assert ours == theirs != {}


@pytest.mark.parametrize(
    "directive",
    [
        '#include "sub/one"',
        '  #  include\t"sub/one" and more',
        '#include"sub/one"',
        '#include "{folder}/sub/one"',
        '#include "missing"',
        '#include "sub"',
        '#include "sub/one',
        "#include <sub/one>",
        "#include sub/one",
        '#INCLUDE "sub/one"',
        '!#include "sub/one"',
        '#include "main"',
        "#if 0",
    ],
)
def test_includes(tmp_path, directive):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/one").write_text('a: one\nb: one\n#include "two"\n')
    (tmp_path / "sub/two").write_text("c: two")
    (tmp_path / "two").write_text("c: wrong folder")
    main = tmp_path / "main"
    main.write_text(f"a: main\n{directive.format(folder=tmp_path)}\nb: main\n")
    text = ResourceText()
    assert text.read_file(str(main))
    assert our_contents(text) == their_contents(libx11.Database.from_file(main))


@pytest.mark.parametrize(
    "data", [b"a: b\r\nc: d\r\n", b"a: b\rc: d\r", b"\xef\xbb\xbfa: b\nc: d", b"a: b\nc: d\n: e"]
)
def test_we_differ_on_line_ends_byte_order_marks_and_missing_names(data):
    ours, theirs = both_contents(data)
    assert ours == both_contents(b"a: b\nc: d")[1] != theirs


def test_blanks_after_a_value_are_kept_until_it_is_used():
    ours, theirs = both_contents(b"a: b \t")
    assert ours == theirs == {((".", "a"),): "b \t"}
    assert Database(read(b"a: b \t").entries).top.text("a", "A") == "b"
