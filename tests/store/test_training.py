"""The answers to drills, and their backup."""

import os
import shutil

from xpygames.store import database
from xpygames.store.training import Answer, add_answers, answers

GIVEN = [Answer(f"2026-01-01 10:00:0{n}", "xmines", "1-2", "k", n > 1, n, "s") for n in range(4)]


def test_answers_come_back_from_the_backup(store):
    for each in GIVEN:
        add_answers([each])
    os.remove(database.history_path())
    assert (answers("xmines"), answers("xsweeper")) == (GIVEN, [])


def test_the_backup_follows_a_history_that_was_put_back(store):
    add_answers(GIVEN[:1])
    shutil.copy(database.history_path(), store / "copy")
    add_answers(GIVEN[1:3])
    shutil.copy(store / "copy", database.history_path())
    add_answers(GIVEN[3:])
    os.remove(database.history_path())
    assert answers("xmines") == [GIVEN[0], GIVEN[3]]
