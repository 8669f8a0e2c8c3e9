"""Minesweeper as both of its faces play it: starting, playing and ending a game."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterable
from itertools import chain

from xpygames import store
from xpygames.play.clock import Clock
from xpygames.play.coach import Advice, Coach, Scene
from xpygames.play.keeper import Keeper, find_replay
from xpygames.play.seeds import chance_per_deal
from xpygames.play.status import after_play, during_play, summarise
from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import FATAL, FLAG, Level, Rules, Sweep
from xpygames.solvers.search import Search
from xpygames.store.files import StoreError


class SweepSession:
    """A face calls play() or advance(), paints what changed, and then calls settle().

    While the coach is busy it calls work() between events, and paints what that returns.

    A method that starts another game replaces `game`, and the face then paints everything. If it
    raises StoreError, the game in progress goes on.
    """

    def __init__(
        self,
        level: Level,
        rules: Rules,
        seed: int | None,
        check_size: Callable[[Grid], str],
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        """`check_size` says why the face cannot show a field, or returns nothing."""
        self.rules = rules
        self._chance = Chance(seed)
        self._is_seeded = seed is not None
        self._fair_chances = chance_per_deal(seed)
        self._check_size = check_size
        self._now = now
        self.knows_secret = False
        self._keeper = Keeper()
        self.coach = Coach(lambda: self._scene(self.game.shown))
        self._begin(Sweep(level, self._next_rules, self._chance), self._is_seeded)

    @property
    def _next_rules(self) -> Rules:
        """A no-guess deal chooses its own start, so all such games are one rule set."""
        return self.rules._replace(first_click="opening") if self.rules.no_guess else self.rules

    def _begin(self, game: Sweep, is_helped: bool) -> None:
        self.coach.tasks.cancel("deal")
        self.coach.clear()
        self._waiting: deque[tuple[str, int]] = deque()
        self._waiting_hint: int | None = None
        self._unpainted: list[Iterable[int]] = []
        self._is_unfair = False
        self.game = game
        self._is_helped = is_helped
        self._moves: list[Move] = []
        self._script: deque[Move] = deque()
        self._clock = Clock(self._now)
        self._keeper.resumed_from = None
        self._is_settled = False
        self._is_replay = False
        self._summary: list[str] = []

    @property
    def _is_unfinished(self) -> bool:
        return self.game.is_started and not self.game.outcome and not self._is_replay

    def _switch_to(self, game: Sweep, is_helped: bool) -> None:
        """Giving up a game for another ends a streak, as a loss would."""
        self.settle()
        if self._is_unfinished:
            self._keeper.abandoned = None if self.is_helped else self.game
            self._keeper.drop_unfinished()
        self._begin(game, is_helped)

    def _require_fit(self, source: str, grid: Grid) -> None:
        if reason := self._check_size(grid):
            raise StoreError(f"{source}: {reason}")

    # Starting a game

    def new_game(self, level: Level | None = None) -> None:
        game = Sweep(level or self.game.level, self._next_rules, self._chance)
        self._switch_to(game, self._is_seeded)

    def switch_no_guess(self) -> None:
        self.rules = self.rules._replace(no_guess=not self.rules.no_guess)
        self.new_game()

    def play_board(self, board: Board) -> None:
        rules = self.rules._replace(first_click="any", no_guess=False)  # it promises nothing
        self._switch_to(Sweep(Level(board.grid, len(board.mines)), rules, board), True)

    def play_again(self) -> None:
        self.play_board(self._dealt_board())

    def _dealt_board(self) -> Board:
        if self.game.board is None:
            raise StoreError("the mines are not dealt until the first cell is opened")
        return self.game.board

    def load_board(self, path: str) -> None:
        board = store.boards.read_board(path)
        self._require_fit(path, board.grid)
        self.play_board(board)

    def resume(self) -> None:
        path, replay = self._keeper.find_unfinished()
        self._require_fit("the unfinished game", replay.board.grid)
        self._switch_to(replay.end(), replay.is_helped)
        self._keeper.resumed_from = path
        self._moves = list(replay.moves)
        if self.game.outcome:
            self._clock.stop_at(replay.milliseconds)
            self._is_settled = True
        else:
            self._clock.run_from(replay.milliseconds)
            self._is_helped |= self.coach.shows_odds
            self.coach.follow()

    def watch(self, source: str) -> None:
        """`source` is a file, "last", or "best" for the record of the present level."""
        self.settle()
        replay = find_replay(source, self.game.level, self._next_rules)
        self._require_fit(source, replay.board.grid)
        self._put_aside()
        self._begin(replay.start(), True)
        self._is_replay = True
        self._script = deque(replay.moves)
        self._clock.run_from(0)

    def open_from_options(self, board: str, resume: bool, replay: str) -> None:
        if replay:
            self.watch(replay)
        elif board:
            self.load_board(board)
        elif resume:
            self.resume()

    # Playing

    @property
    def is_helped(self) -> bool:
        return self._is_helped or self.knows_secret

    def forgo_record(self) -> None:
        self._is_helped = True

    @property
    def is_watching(self) -> bool:
        return bool(self._script)

    @property
    def milliseconds(self) -> int:
        return self._clock.milliseconds

    @property
    def mines_left(self) -> int:
        return self.game.mine_count - self.game.flag_count

    @property
    def pointed_cell(self) -> int | None:
        """Where the last move was made."""
        return self._moves[-1].cell if self._moves else None

    def play(self, kind: str, cell: int) -> Iterable[int]:
        if self.game.outcome or self.is_watching:
            return ()
        if kind == "open" and self.game.rules.no_guess and self.game.board is None:
            if not self._waiting:
                self.coach.say(None)
                self.coach.tasks.start("deal", self._deal_fairly(cell, next(self._fair_chances)))
        elif not self._waiting or (kind == "mark" and self.game.board is None):
            return self._apply(Move(self.milliseconds, kind, cell))
        self._waiting.append((kind, cell))
        return ()

    def _deal_fairly(self, first_cell: int, chance: Chance) -> Search[None]:
        from xpygames.solvers.noguess import NoFairDealError, deal_sweep

        game = self.game
        try:
            game.lay((yield from deal_sweep(game.level, first_cell, chance)))
        except NoFairDealError:
            first_click = "safe" if self.rules.first_click == "any" else self.rules.first_click
            game.rules = game.rules._replace(first_click=first_click, no_guess=False)
            self._is_unfair = True
        while self._waiting and not game.outcome:
            kind, cell = self._waiting.popleft()
            kind = "chord" if kind == "open" and game.is_open(cell) else kind
            self._unpainted.append(self._apply(Move(self.milliseconds, kind, cell)))
            yield
        self._waiting.clear()
        if self._waiting_hint is not None:
            self.hint(self._waiting_hint)

    def _apply(self, move: Move) -> Iterable[int]:
        self._moves.append(move)
        # A fatal chord opens other cells too, which the verdict must not count as known.
        before = bytes(self.game.shown) if move.kind == "chord" else self.game.shown
        changed = self.game.play(move.kind, move.cell)
        self._is_helped |= self.coach.shows_odds
        if move.kind == "mark" and not self.game.outcome:
            self.coach.say(None)
        else:
            self.coach.follow(self.game.outcome is not None)
        if self.game.outcome is Outcome.LOST:
            self.coach.judge(self._scene(before), self.game.shown.index(FATAL))
        if not self._clock.is_running and move.kind == "open":
            self._clock.run_from(0)  # after the deal, which is not the player's time
        if self.game.outcome:
            # Flags alone can win before the clock has started, and that is no time to keep.
            self._is_helped |= not self._clock.is_running
            self._script.clear()
            self._clock.stop_at(move.milliseconds)
        return changed

    def advance(self) -> Iterable[int]:
        """Make the moves of a replay whose time has come."""
        changed = []
        while self._script and self._script[0].milliseconds <= self.milliseconds:
            changed.append(self._apply(self._script.popleft()))
        return chain.from_iterable(changed)

    def work(self) -> Iterable[int]:
        """Do a slice of the deal or of the coach's work. Returns the cells that changed."""
        self.coach.tasks.work()
        changed, self._unpainted = self._unpainted, []
        return chain(*changed, self.coach.take_changes())

    def _scene(self, shown: bytes | bytearray) -> Scene:
        flags, cell = set(), -1
        while (cell := shown.find(FLAG, cell + 1)) >= 0:
            flags.add(cell)
        return Scene(*self.game.level, bytes(shown), flags=flags)

    def hint(self, near: int) -> None:
        """During a deal, the answer comes after it and after the moves that wait for it."""
        self._waiting_hint = near if self._waiting else None
        if self.game.outcome or self._waiting:
            return
        self.forgo_record()
        if self.game.board is None:
            self.coach.say(Advice.saying("Open any cell: the first is safe."))
        else:
            self.coach.hint(near)

    def switch_odds(self) -> None:
        self.coach.switch_odds(self.game.outcome is not None)
        self._is_helped |= self.coach.shows_odds and not self.game.outcome

    def seconds_to_next_change(self) -> float | None:
        """When the clock ticks or a replay moves. None while nothing changes by itself."""
        if not self._clock.is_running:
            return None
        now = self.milliseconds
        due = now - now % 1000 + 1000
        return max(0, min(due, self._script[0].milliseconds if self._script else due) - now) / 1000

    @property
    def status(self) -> list[str]:
        """A few short sentences."""
        return self._status(self.coach.advice.text if self.coach.advice else "")

    @property
    def brief_status(self) -> list[str]:
        return self._status(self.coach.advice.brief if self.coach.advice else "")

    def _status(self, advice: str) -> list[str]:
        if self.game.outcome:
            return after_play(self.game, advice, self._summary)
        return during_play(
            self.game,
            advice,
            is_dealing=bool(self._waiting),
            is_unfair=self._is_unfair,
            is_watching=self.is_watching,
        )

    # What is kept

    def _replay(self) -> Replay:
        assert self.game.board
        moves = tuple(self._moves)
        return Replay(self.game.board, self.game.rules, moves, self.milliseconds, self.is_helped)

    def settle(self) -> None:
        """Store a game that has just ended or been left. The disk may be slow, so paint first."""
        self._keeper.count_abandoned()
        outcome = self.game.outcome
        if not outcome or self._is_settled:
            return
        self._is_settled = True
        replay = self._replay()
        remark = "" if self._is_replay else self._keeper.record(replay, outcome)
        self._summary = summarise(replay, outcome, remark)

    def save_board(self, path: str) -> None:
        """Whoever has saved a board can read it, so a game in progress then sets no record."""
        store.boards.write_board(path, self._dealt_board())
        self._is_helped |= not self.game.outcome

    def close(self) -> None:
        self.settle()
        self._put_aside()

    def _put_aside(self) -> None:
        """Keep an unfinished game for -resume."""
        if self._is_unfinished:
            self._keeper.keep_unfinished(self._replay())
