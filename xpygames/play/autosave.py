"""The copy on disk of a game in progress, which outlives a program that is killed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from xpygames.messages import warn
from xpygames.play import background
from xpygames.play.fairness import Fairness, Help
from xpygames.sentences import sentence

if TYPE_CHECKING:
    from xpygames.store.unfinished import Claim, UnfinishedGames

T = TypeVar("T")

DELAY_SECONDS = 1.0
"""From a move to its write. All moves within it share one."""

_BUSY_SECONDS = 0.1


class Autosave(Generic[T]):
    """Call changed() after a move, and save_if_due() once seconds_to_save have passed.

    It ends with drop() or put_aside(). A change after drop() starts a new file.
    """

    def __init__(
        self,
        games: Callable[[], UnfinishedGames[T]],
        fairness: Fairness,
        now: Callable[[], float],
        claim: Claim[T] | None = None,
    ) -> None:
        """`claim` is that of a resumed game. What it knows goes into `fairness`."""
        self._games = games
        self._fairness = fairness
        self._now = now
        self._claim = claim
        self._has_file = claim is not None
        self._due: float | None = None
        if claim and claim.was_interrupted:
            fairness.is_recovered = fairness.is_news = True
        self.read_note()
        fairness.on_forfeit = self._write_note

    def changed(self) -> None:
        if self._due is None:
            self._due = self._now() + DELAY_SECONDS

    @property
    def seconds_to_save(self) -> float | None:
        """None if all is saved."""
        if self._due is None:
            return None
        return max(self._due - self._now(), _BUSY_SECONDS if background.is_busy() else 0)

    def save_if_due(self, snapshot: Callable[[], T | None]) -> None:
        """`snapshot` returns a value that no move changes, or None if there is nothing to keep."""
        if self.seconds_to_save != 0:
            return
        game, self._due = snapshot(), None
        if game is None:
            self.drop()
        else:
            self._has_file = True
            background.start(lambda: self._save(game))

    def _save(self, game: T) -> None:
        self._claim = self._claim or self._games().claim_new()
        self._claim.save(game)

    def _write_note(self, help_: Help) -> None:
        """At once, so that a kill right after the help cannot clear the game of it."""
        if self._has_file:
            background.wait()
            if self._claim:
                self._claim.write_note(help_.value)

    def read_note(self) -> None:
        """Another program may have shown this game's field."""
        if self._has_file:
            background.wait()
            if self._claim and (word := self._claim.read_note()):
                self._fairness.forfeit(Help(word))

    def drop(self, then: Callable[[bool], None] | None = None) -> None:
        """The game is over. `then` runs in the background, and hears whether there was a note."""

        def remove() -> None:
            claim, self._claim = self._claim, None
            has_note = bool(claim and claim.read_note())
            if claim:
                claim.drop()
            if then:
                then(has_note)

        if self._has_file or then:
            background.start(remove)
        self._has_file, self._due = False, None

    def put_aside(self, snapshot: Callable[[], T | None]) -> None:
        """Keep the game for any program to resume. This waits for the disk."""
        self.read_note()
        if (game := snapshot()) is None:
            self.drop()
        else:
            background.start(lambda: self._save_and_release(game))
            self._has_file, self._due = False, None
        background.wait()

    def _save_and_release(self, game: T) -> None:
        is_saved = False
        try:
            self._save(game)
            is_saved = True
        finally:
            claim, self._claim = self._claim, None
            if claim:
                claim.release(is_saved)


def resume_newest(
    games: UnfinishedGames[T], check: Callable[[T], None] = lambda game: None
) -> tuple[T, Claim[T] | None]:
    """The newest game that no program has, with a claim on it unless the disk is read-only.

    Raises StoreError if there is none. So may `check`, for a game that the caller cannot show.
    """
    from xpygames.store.files import StoreError

    background.wait()
    while found := games.newest():
        name, game = found
        check(game)
        try:
            if claim := games.claim(name):
                return game, claim
        except StoreError as problem:
            warn(str(problem))
            return game, None
    raise StoreError(sentence("nothingToResume"))
