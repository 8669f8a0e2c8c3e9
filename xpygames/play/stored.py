"""Finding stored games: a replay by its name, and an unfinished game to resume."""

import os
from collections.abc import Callable, Collection, Iterator
from typing import Any

from xpygames.play import background
from xpygames.play.fairness import Help
from xpygames.play.filing import open_store
from xpygames.play.series import series_of
from xpygames.play.stats.kinds import MINE_KINDS
from xpygames.rules.board import Board
from xpygames.rules.cubes import Box, PuzzleReplay
from xpygames.rules.replay import Replay
from xpygames.rules.sweep import Level
from xpygames.sentences import sentence
from xpygames.store import StoreError, database, history, historyreplays, records, warning_only
from xpygames.store.formats.replays import read_replay_file
from xpygames.store.history import Category, Entry
from xpygames.store.unfinished import GameFile, Saved, saved_games

HISTORY_PREFIX = "history:"
"""With a number after it, this names the replay of a game in the history."""


def number_in_history(source: str) -> int | None:
    """Read "history:N". A file of that name goes first."""
    digits = source.removeprefix(HISTORY_PREFIX)
    is_number = digits != source and digits.isascii() and digits.isdigit() and len(digits) < 19
    return int(digits) if is_number and not os.path.lexists(source) else None


def read_source(source: str, game: str = "xsweeper") -> tuple[str, Any]:
    """Read a file, "history:N", or "last", which is the last of `game`.

    Return the name of the replay's game, and the replay. Whoever shows its mines calls expose().
    """
    number = number_in_history(source)
    if number is None and source != "last":
        return read_replay_file(source, game)
    background.wait()
    open_store()
    if not (entry := history.last_game(game) if number is None else history.entry(number)):
        raise StoreError(sentence("noLastGame", game=game))
    return entry.category.game, stored_replay(entry)


def read_replay(source: str, game: str = "xsweeper") -> Replay[Any]:
    """Read a file, "history:N" or "last", and refuse another game's replay."""
    found, replay = read_source(source, game)
    require_game(source, found, game)
    assert isinstance(replay, Replay)
    return replay


def require_game(source: str, found: str, game: str) -> None:
    """Refuse another game's replay."""
    if found == game:
        return
    if found == "xsweeper":
        raise StoreError(sentence("clubOnlySweepers", path=source))
    raise StoreError(sentence("otherGamesReplay", path=source, found=found, wanted=game))


def stored_replay(entry: Entry) -> Any:
    """Read a game's replay from the history, with its player and date."""
    replay = historyreplays.replay_of(entry)
    is_mine_game = isinstance(replay, Replay)
    return replay._replace(player=entry.player, ended=entry.ended) if is_mine_game else replay


def expose(boards: Collection[Board], help_: Help) -> None:
    """Make practice of the unfinished games on these boards, whichever program has them."""
    background.SAVING.wait()
    open_store(files_leftovers=False)
    with warning_only():
        for file, saved in saved_games():
            replay = None if saved.ending or file.game == "xcubes" else file.replay_in(saved)
            if replay and replay.board in boards:
                with warning_only():
                    file.add_note(help_.value)


def resumable(game: str) -> Iterator[tuple[GameFile, Saved]]:
    """List the unfinished games that no running program has, the newest first."""
    background.SAVING.wait()
    for file, saved in saved_games(game):
        try:
            is_free = not saved.ending and file.lock()
        except StoreError:  # a read-only folder takes no lock
            is_free = True
        file.unlock()
        if is_free:
            yield file, saved


def newest_on(game: str, series: str) -> str:
    """Give the id of the newest game on this field of a series that can be resumed, if any."""
    for file, saved in resumable(game):
        if (replay := file.replay_in(saved)) and series_of(replay.rules) == series:
            return file.id
    return ""


def has_played(game: str) -> bool:
    """Say whether the history has a game of this kind. One that cannot be read is taken to."""
    try:
        return database.read(lambda connection: any(history.categories(connection, game)))
    except StoreError:  # what needs the history says why
        return True


def take_unfinished(
    game: str, game_id: str = "", misfit: Callable[[Any], str] = lambda replay: ""
) -> tuple[Any, GameFile | None]:
    """Lock the unfinished game with this id, or else the newest that the caller can show.

    Return its replay, and its file unless the folder is read-only. `misfit` says why a replay
    cannot be shown, or nothing.
    """
    problem = ""
    for file, _ in resumable(game):
        if game_id not in ("", file.id):
            continue
        is_locked, replay = False, None
        with warning_only():
            if not (is_locked := file.lock()):
                continue
        with warning_only():
            saved = file.read()  # again, since another program may have had it meanwhile
            replay = saved and not saved.ending and file.replay_in(saved)
        if replay and not (reason := misfit(replay)):
            return replay, file if is_locked else None
        if replay:
            problem = problem or f"{sentence('unfinishedGame')}: {reason}"
        file.unlock()
    raise StoreError(problem or sentence("nothingToResume"))


def category_of(game: str, level: Level, rules: object) -> Category:
    return MINE_KINDS[game].category_of(level, rules)


def replay_to_watch(source: str, present: Category) -> Replay[Any]:
    """Read a file, "history:N", "last", or "best", which is the record of `present`."""
    if source == "best":
        background.wait()
        if not (best := records.best(present, MINE_KINDS[present.game].rankings[0])):
            raise StoreError(sentence("noBestGame", level=present.level))
        source = f"{HISTORY_PREFIX}{best.number}"
    replay = read_replay(source, present.game)
    if source != "last":
        expose([replay.board], Help.REPLAY)
    return replay


def puzzle_to_watch(source: str, box: Box) -> tuple[PuzzleReplay, str, str]:
    """Read a file, "history:N", "last", or "best", which is the best time of `box`.

    Return the replay, and its date and player if the history has them.
    """
    background.wait()
    entry = None
    if source == "best":
        open_store()
        if not (entry := records.best(Category.of_box(box), "single")):
            raise StoreError(sentence("noBestGame", level=box))
    game, replay = read_source(f"{HISTORY_PREFIX}{entry.number}" if entry else source, "xcubes")
    require_game(source, game, "xcubes")
    if source == "last":
        entry = history.last_game(game)
    elif (number := number_in_history(source)) is not None:
        entry = history.entry(number)
    return (replay, entry.ended, entry.player) if entry else (replay, "", "")
