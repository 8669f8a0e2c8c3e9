"""The file of sentences, the calls that use it, and how a text is filled in."""

import ast
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import ROOT
from tests.support.mutation import examples
from xpygames.play.fairness import Fairness, Help
from xpygames.rules.cubes import DIRECTION_NAMES
from xpygames.rules.sweep import FIRST_CLICKS, LEVELS
from xpygames.sentences import english, fault_of, placeholders, sentence, translate
from xpygames.xt.xrm.resourcefile import ResourceText

PACKAGE = ROOT / "xpygames"
# Where every text is for the player's eyes.
WORDLESS = (
    "play/**/*.py",
    "solvers/explaining/reasons.py",
    "solvers/explaining/phrases.py",
    "apps/x*/status.py",
    "ui/dialogs/gamedialogs.py",
)
NO_WORDS = {"held input", "give up", "no clock", "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S"}


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    translate({})


def calls():
    for path in PACKAGE.rglob("*.py"):
        if "sentence(" in (source := path.read_text()):
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "sentence":
                    yield node


def test_calls_and_sentences_fit_each_other():
    unused = set(english()) - {"newRecord", "notSaved"}
    for call in calls():
        name, keys = call.args[0], {keyword.arg for keyword in call.keywords}
        if isinstance(name, ast.Constant):
            assert None in keys or keys == set(placeholders(english()[name.value])), name.value
            unused.discard(name.value)
        elif isinstance(name, ast.JoinedStr):
            unused = {each for each in unused if not each.endswith(name.values[-1].value)}
    assert unused == set()


def test_each_member_of_a_family_has_its_sentence():
    families = {"Level": LEVELS, "FirstClick": FIRST_CLICKS, "Direction": DIRECTION_NAMES}
    assert {name + end for end, names in families.items() for name in names} <= english().keys()
    for help_ in Help:
        assert Fairness(help_).notice(is_brief=True) == f"No record: {help_.value}."
        assert Fairness(help_).notice().startswith("No record: ")


def test_no_module_of_statuses_has_words_of_its_own():
    found = set()
    for path in (path for pattern in WORDLESS for path in PACKAGE.glob(pattern)):
        nodes = list(ast.walk(ast.parse(path.read_text())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
        found |= {t for t in texts if isinstance(t, str) and re.search(r"(?i)[a-z] | [a-z]", t)}
    assert found == NO_WORDS


def test_the_resource_parser_reads_the_file_as_we_do():
    text = ResourceText()
    text.read_file(str(ROOT / "app-defaults/common/sentences"))
    assert [(entry.name, entry.value) for entry in text.entries] == [
        ("*pluralRule", "n != 1"),
        *((f"*{name}Sentence", words) for name, words in english().items()),
    ]
    assert [name for name, words in english().items() if fault_of(name, words)] == []


def test_a_rule_picks_the_forms_of_its_own_language_only():
    translate({"level": "%{mines|# mina|# miny|min: #}"}, lambda n: min(n, 4) - 1)
    texts = [sentence("level", mines=count) for count in (1, 2, 3, 4, 0)]
    assert texts == ["1 mina", "2 miny", "min: 3", "min: 4", "min: 0"]
    translate({}, lambda n: 0)
    assert sentence("level", columns=3, rows=2, mines=2) == "3x2, 2 mines"


@examples(100)
@given(st.lists(st.sampled_from([*"%{}|#\\1 ", "%{", "%s", "why", "claim", "{0.x}"])), st.text())
def test_a_text_without_a_fault_always_fills_in_and_values_stay_as_they_are(pieces, value):
    text = "".join(pieces) + " %{why}"
    if not fault_of("proof", text):
        translate({"proof": text})
        assert sentence("proof", claim=2, why=f"{value}%{{claim}}").endswith(f" {value}%{{claim}}")
