"""What a release offered stays. If one of these fails, mend the code: the lists never change."""

import json
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from tests.released.surface import OPTION_TABLES, meaning, names_in, parameters, subcommands
from tests.support.manual import PROGRAMS
from xpygames.apps.ttysweeper.keys import BINDING_OF
from xpygames.xt.options import parse_options

RELEASE = json.loads((Path(__file__).parent / "0.1.0.json").read_text())

# The names in the docs of 0.1.0, with their parameters.
DOCUMENTED = {
    "solvers:mine_odds": "position",
    "solvers:next_moves": "position",
    "solvers:solve_cubes": "sides tiles",
    "solvers:Position.parse": "text mines",
    "solvers.search:finish": "search",
    "rules.chance:Chance": "seed=",
    "messages:FatalError": "message advice=",
    "messages:warn": "message",
    "xt.program:Program": "app",
    "xt.program:Program.main": "argv=",
    "xt.program:Program.make_popups": "self",
    "xt.options:Option": "flag specifier argument= help= value=",
    "xt.resources:Resource": "name class_name converter default limits= part=",
    "xt.actions:action": "names=",
    "xt.application:Application.dispatch": "self event",
    "xt.connection:Connection.ask": "self kind fields",
    "xt.connection:answer": "question",
    "xt.core:Core.set_values": "self values",
    "xt.core:Core.values_changed": "self attributes",
    "xt.core:Core.request_size": "self size",
    "xt.core:Core.preferred_size": "self",
    "xt.core:Core.configure": "self x y width height",
    "xt.shell:Shell.pop_up": "self",
    "xt.shell:Shell.key_target": "self pointed",
    "xaw.simple:Simple.ink": "self",
    "xaw.simple:Simple.ground": "self",
    "xaw.form:Form": "parent name",
    "xaw.command:Command": "parent name callback=",
    "apps.jobs:Job": "loop search done",
    "apps.field:Face": "ground pictures= has_cursor= is_lit= percent=",
    "apps.field:Field.refresh": "self indexes",
    "apps.fieldprogram:FieldProgram.make_field": "self parent grid",
    "apps.fieldprogram:FieldProgram.face_of": "self cell",
    "apps.sweeper.session:Session": "level rules seed check_size now=",
    "apps.sweeper.session:Session.settle": "self",
}


def working_prefixes(flags):
    """Each word that stood for one flag, and that flag."""
    for flag in flags:
        for word in (flag[:end] for end in range(1, len(flag) + 1)):
            if word == flag or [each for each in flags if each.startswith(word)] == [flag]:
                yield word, flag


@pytest.mark.parametrize("command", RELEASE["options"])
def test_options_and_their_prefixes(command):
    released = RELEASE["options"][command]
    for word, flag in working_prefixes(released):
        has_value = released[flag][1]
        ((option, _),) = parse_options(command, OPTION_TABLES[command], [word, *["1"] * has_value])
        assert (word, option.flag, meaning(option)) == (word, flag, released[flag])


def test_subcommands_and_their_options_prefixes():
    for name, flags in RELEASE["subcommands"].items():
        actions = subcommands()[name]._option_string_actions
        present = {word: actions[flag].dest for word, flag in working_prefixes(actions)}
        released = {word: actions[flag].dest for word, flag in working_prefixes(flags.split())}
        released.pop("--", None)  # to argparse this ends the options, and was never a prefix
        assert released.items() <= present.items()


def test_terminal_keys():
    assert set(RELEASE["terminal keys"].split()) <= BINDING_OF.keys()


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.command)
def test_widgets_resources_and_actions(program, desktop):
    present = names_in(program, desktop)
    for holder, names in RELEASE["names"][program.command].items():
        assert set(names.split()) - present[holder] == set(), holder


def test_import_paths_classes_and_functions():
    for path, names in RELEASE["modules"].items():
        module = import_module(path)
        assert [name for name in names.split() if not callable(getattr(module, name, 0))] == []


@pytest.mark.parametrize("name", DOCUMENTED)
def test_documented_arguments(name):
    module, _, attributes = name.partition(":")
    found = parameters(reduce(getattr, attributes.split("."), import_module(f"xpygames.{module}")))
    released = DOCUMENTED[name].split()
    assert found[: len(released)] == released
    assert all(each.endswith("=") for each in found[len(released) :])
