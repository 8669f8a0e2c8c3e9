"""What a sweeper keeps on disk: its records, its replays and an unfinished game."""

from __future__ import annotations

from collections.abc import Callable

from xpygames import store
from xpygames.messages import warn
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Replay
from xpygames.rules.sweep import Level, Rules, Sweep
from xpygames.store.files import StoreError


class Keeper:
    """Trouble with reading raises StoreError. Trouble with writing costs only a message."""

    def __init__(self) -> None:
        self.resumed_from: str | None = None
        """The file of the game in progress, if it has one."""
        self.abandoned: Sweep | None = None
        """A game that count_abandoned() has yet to count."""

    def find_unfinished(self) -> tuple[str, Replay]:
        found = store.replays.newest_unfinished()
        if found is None or found[0] == self.resumed_from:
            raise StoreError("there is no unfinished game to resume")
        return found

    def keep_unfinished(self, replay: Replay) -> None:
        _try_to(store.replays.keep_unfinished, replay, self.resumed_from)

    def drop_unfinished(self) -> None:
        if self.resumed_from:
            _try_to(store.replays.drop_unfinished, self.resumed_from)

    def count_abandoned(self) -> None:
        if game := self.abandoned:
            self.abandoned = None
            _try_to(store.records.count_abandoned, game.level, game.rules)

    def record(self, replay: Replay, outcome: Outcome) -> str:
        """Store a finished game. Returns a remark for the player, or nothing."""
        try:
            remark = "A record!" if store.records.record_game(replay, outcome) else ""
        except StoreError as problem:
            warn(str(problem))
            remark = "Not saved."
        self.drop_unfinished()
        return remark


def find_replay(source: str, level: Level, rules: Rules) -> Replay:
    """`source` is a file, "last", or "best" for the record of this level and these rules."""
    if source == "last":
        replay = store.replays.last_replay()
    elif source == "best":
        replay = store.records.best_replay(level, rules)
    else:
        replay = store.replays.read_replay(source)
    if replay is None:
        if source == "last":
            raise StoreError("there is no finished game to replay")
        raise StoreError(f"there is no record for {level} under these rules")
    return replay


def _try_to(write: Callable[..., object], *arguments: object) -> None:
    try:
        write(*arguments)
    except StoreError as problem:
        warn(str(problem))
