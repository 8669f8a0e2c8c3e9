"""What is the same in every mine game: starting, playing, undoing, pausing and keeping one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from xpygames.play import background, doors
from xpygames.play.coach.coach import Coach
from xpygames.play.coach.scene import Advice, Scene
from xpygames.play.fairness import Fairness, Help
from xpygames.play.filer import Filer, new_file
from xpygames.play.inputqueue import Cells, InputQueue, Step, no_step
from xpygames.play.playthrough import G, Playthrough
from xpygames.play.replay.playback import Playback
from xpygames.play.seeds import chance_per_deal
from xpygames.play.series import day_in, drill_in, series_of, stage_in, stage_name
from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import Level
from xpygames.sentences import sentence
from xpygames.solvers.search import Search
from xpygames.store import StoreError, warning_only

if TYPE_CHECKING:
    from xpygames.play.replay.jumps import Jumps
    from xpygames.play.training.drillset import DrillSet
    from xpygames.store.history import Category
    from xpygames.store.unfinished import GameFile


class Session(Generic[G]):
    """The games of one run. A subclass deals them, and says what its player sees.

    A front end calls a method, paints the cells that it returns, and then calls settle(). After
    seconds_to_wake() it does the same with advance() and work(). Whenever `game` is another object,
    it paints the differences too. A method that raises StoreError leaves the game as it was.
    """

    game_name: ClassVar[str]
    """What the store calls the game."""
    current: Playthrough[G]

    def __init__(
        self, seed: int | None, check_size: Callable[[Grid], str], now: Callable[[], float]
    ) -> None:
        """`check_size` says why the front end cannot show a field, or returns nothing."""
        self._chance = Chance(seed)
        self._drill_chance = Chance(seed)
        self._fair_chances = chance_per_deal(seed)
        self._help_of_deals = None if seed is None else Help.SEED
        self._check_size = check_size
        self._now = now
        self.filer = Filer(now)
        self.coach = Coach(lambda: self.scene(self.game), now)
        self._left: Playthrough[G] | None = None
        """The game that was left for the current one, until the first move of that."""
        self._given_up: Playthrough[G] | None = None
        """That game after the move, until settle() has counted it."""
        self._playback: Playback | None = None
        self._jumps: Jumps | None = None
        self._before_replay: Playthrough[G] | None = None
        self._input = InputQueue(self.coach.tasks)
        self._checked_try: Playthrough[G] | None = None
        """The last game that _use_up_try() has looked at."""
        self._closing_note: tuple[object, str] = None, ""
        self.drills: DrillSet | None = None
        """While there are drills, the present game waits out of sight, paused."""
        self._was_playing_before_drills = False
        self.is_dealing = False
        self._is_paused_while_hidden = self.is_paused = False

    # What a game provides

    @staticmethod
    def scene(game: G) -> Scene:
        """All that the player sees, for the coach."""
        raise NotImplementedError

    def new_game(self) -> None:
        """Deal another game like the present one."""
        raise NotImplementedError

    def game_on(self, board: Board, start: int | None) -> G:
        """A game on a board of the player's. Raises ValueError if the rules allow none."""
        raise NotImplementedError

    @property
    def next_rules(self) -> object:
        """The setup of the next deal."""
        raise NotImplementedError

    # The present game

    @property
    def game(self) -> G:
        return self.current.game

    @property
    def level(self) -> Level:
        return self.game.level

    @property
    def category(self) -> Category:
        """The table of records that the next deal counts for."""
        return doors.stored.category_of(self.game_name, self.level, self.next_rules)

    @property
    def fairness(self) -> Fairness:
        return self.current.fairness

    @property
    def milliseconds(self) -> int:
        return self.current.clock.milliseconds

    @property
    def playback(self) -> Playback | None:
        """The controls of the replay, if one is shown. They stay when it has ended."""
        return self._playback if self.current.is_replay else None

    @property
    def is_watching(self) -> bool:
        return self.playback is not None and self.playback.has_moves_left

    @property
    def has_left_game(self) -> bool:
        return self._left is not None

    @property
    def pointed_cell(self) -> int | None:
        """Where the last move was made."""
        return self.current.moves[-1].cell if self.current.moves else None

    # Starting a game

    def _new_playthrough(
        self, game: G, fairness: Fairness, file: GameFile | None = None
    ) -> Playthrough[G]:
        return Playthrough(game, fairness, partial(new_file, self.game_name), self._now, file)

    def _begin(self, game: G, help_: Help | None) -> None:
        if hasattr(self, "current"):
            self.settle(waits=False)
            if self.current.is_unfinished:
                self._leave()
            else:
                self.current.autosave.drop()
        self._take_up(self._new_playthrough(game, Fairness(help_)))

    def _leave(self) -> None:
        self._left = self.current
        self._left.clock.stop()
        self._left.autosave.changed()

    def _take_up(self, played: Playthrough[G]) -> None:
        if played.is_replay and not self.current.is_replay:
            self._before_replay = None if self.is_dealing else self.current
        self.current = played
        self._drop_drills()
        self._input.clear()
        self.is_dealing = self.is_paused = False
        if played.game.is_started and not played.game.outcome:
            played.clock.run_on()
        if self.series and not played.fairness.help:
            self.coach.shows_odds = False  # odds left on from another game would cost the try
        self.coach.clear()
        self._follow_game()

    def play_board(self, board: Board, start: int | None = None) -> None:
        self._begin(self.game_on(board, start), Help.BOARD)

    @property
    def start(self) -> int | None:
        """The cell that the board is meant to be begun at, in a game that leaves a choice."""
        return None

    def _point_at_start(self) -> None:
        game = self.game
        if self.series and not (game.outcome or self.current.is_replay):
            self.coach.say(doors.serieswords.guidance(self.current))
            return
        if game.is_started or game.outcome or not game.given_cells:
            return
        if (cell := self.start) is not None:
            text = sentence("startHere")
            self.coach.say(Advice(text, text, cell, "safe"))

    def play_again(self) -> None:
        is_ours = day_in(self.series) or (self.series and self.game_name == "xmines")
        if is_ours and not self.current.is_replay:
            self.play_series(self.series)
        else:
            self.play_board(self._dealt_board(), self.start)

    def _dealt_board(self) -> Board:
        if self.game.board is None or self.is_dealing:
            raise StoreError(sentence("notDealt"))
        return self.game.board

    def _require_fit(self, source: str, board: Board) -> None:
        if reason := self._check_size(board.grid):
            raise StoreError(f"{source}: {reason}")

    def load_board(self, path: str) -> None:
        board, start, count, is_own_replay = doors.boards.read_deal(path)
        self._require_fit(path, board)
        if is_own_replay:
            doors.stored.expose([board], Help.REPLAY)
        try:
            self.play_board(board, start)
        except ValueError as problem:
            raise StoreError(f"{path}: {problem}") from None
        if count > 1:
            advice = self.coach.advice or Advice.saying("")
            text = " ".join([sentence("firstOfBoards", count=count), advice.text]).strip()
            self.coach.say(advice._replace(text=text, brief=text))

    def resume(self, game_id: str = "") -> None:
        """Go on with a stored game. By default it is the one just left, or else the newest."""
        self.settle(waits=False)
        if self._left and not game_id:
            played, self._left = self._left, None
        else:
            played = self._stored_game(game_id)
        self._put_aside()
        played.fairness.is_news = not played.fairness.may_set_best
        self._take_up(played)

    def _stored_game(self, game_id: str) -> Playthrough[G]:
        replay, file = doors.stored.take_unfinished(
            self.game_name, game_id, lambda replay: self._check_size(replay.board.grid)
        )
        fairness = Fairness.stored(replay.is_helped, replay.help, replay.is_recovered)
        played = self._new_playthrough(replay.start(), fairness, file)
        if file is None:
            fairness.forfeit(Help.UNCLAIMED)
        played.catch_up(replay)
        return played

    def watch(self, source: str) -> None:
        """`source` is a file, "history:N", "last", or "best" for the present level's record."""
        self.settle(waits=False)
        replay = doors.stored.replay_to_watch(source, self.category)
        names = {"last": sentence("lastGame"), "best": sentence("bestGame")}
        self._require_fit(names.get(source, source), replay.board)
        self._show_replay(replay)

    def _show_replay(self, replay: Replay[Any]) -> None:
        self._put_aside()
        played = self._new_playthrough(replay.start(), Fairness(Help.REPLAY))
        played.watched = replay
        self._playback, self._jumps = Playback(replay, played, self._follow_game), None
        self._take_up(played)

    def replay_figures(self) -> list[str]:
        """Sentences on the replay as far as it has come."""
        return [self.playback.describe_place()] if self.playback else []

    def jump(self, is_forward: bool) -> Cells:
        """Pause the replay before its next or last move that was not proven, and judge that."""

        def start() -> Cells:
            if playback := self.playback:
                playback.pause()
                self._jumps = self._jumps or doors.jumps.Jumps(playback, self.coach, self.scene)
                search = self._jumps.find(
                    playback.place, is_forward, lambda: self.playback is playback
                )
                self._hold_input(search)
            return ()

        return self._in_turn(start)

    def play_on(self) -> None:
        """Leave the replay where it is, and let the player go on from there, as practice."""
        played = self.current
        if played.is_replay and played.game.outcome:
            self.coach.say(Advice.saying(sentence("cannotPlayOn")))
        elif played.is_replay:
            played.hand_to_player()
            self.coach.say(None)  # a review's verdict is on a move that will not come now
            self._point_at_start()

    def leave_replay(self) -> None:
        """Go back to the game that the player had before the replay."""
        if not (before := self._before_replay):
            self.new_game()
        elif not before.autosave.aside_id:
            self._take_up(before)
        else:
            try:
                self.resume(before.autosave.aside_id)
            except StoreError:  # another program has taken it
                self.new_game()

    def open_from_options(self, board: str, resume: bool, replay: str) -> None:
        if replay:
            self.watch(replay)
        elif board:
            self.load_board(board)
        elif resume:
            self.resume()

    # The daily field and the ladder

    @property
    def series(self) -> str:
        """The name of the field, such as "daily 2026-12-29", or nothing for an ordinary one."""
        return series_of(self.game.setup)

    def play_series(self, series: str) -> None:
        if day_in(series):
            self.play_daily(series)
        elif kind := drill_in(series):
            self.start_drills(kind)
        else:
            self.play_ladder(stage_in(series))

    def play_daily(self, series: str = "") -> None:
        """Start a day's field, by default today's, or go on with an unfinished try at it."""
        series = series or doors.daily.today()
        self.settle(waits=False)
        if self._resume_series(series):
            return
        tries = doors.daily.tries_at(self.game_name, series)
        if tries.is_under_way and not tries.has_ended:
            raise StoreError(sentence("dayInUse"))
        game = doors.fields.deal_day(self.game_name, doors.daily.date_of(series))
        self._begin_series(game, doors.daily.why_practice(series, tries))

    def play_ladder(self, stage: int = 0) -> None:
        """Start a stage. By default it is the first that is not won, resumed if it was left."""
        self.settle(waits=False)
        highest = doors.ladder.highest_open(doors.ladder.best_stars())
        if stage > highest:
            raise StoreError(sentence("stageIsLocked", stage=highest))
        if stage or not self._resume_series(stage_name(highest)):
            self._begin_series(doors.fields.deal_stage(stage or highest), None)

    def _resume_series(self, series: str) -> bool:
        """Go on with an unfinished game on this field. Return False if none is to be had."""
        if self.series == series and self.current.is_unfinished:
            self.leave_drills()
            return True
        if self._left and series_of(self._left.game.setup) == series:
            self.resume()
        elif game_id := doors.stored.newest_on(self.game_name, series):
            self.resume(game_id)
        else:
            return False
        return True

    def _begin_series(self, game: Any, help_: Help | None) -> None:
        self._require_fit(series_of(game.setup), game.board)
        self._begin(game, help_)

    def _may_open_day(self, kind: str, cell: int) -> bool:
        """Check a move on an untouched daily field, which another program may have begun since."""
        if kind == "open" and self.start not in (None, cell):  # only that cell is sure to be safe
            self._point_at_start()
            return False
        if self.fairness.help is None:
            with warning_only():
                tries = doors.daily.tries_at(self.game_name, self.series)
                if tries.has_ended:
                    self.fairness.forfeit(Help.RETRY)
                elif tries.is_under_way:
                    self.coach.say(Advice.saying(sentence("dayInUse")))
                    return False
        return True

    def _use_up_try(self) -> None:
        """File a daily game that has had help and keeps no file, as after undoing its first move.

        Otherwise the store would know nothing of it, and offer a first try at a known field.
        """
        played = self.current
        if played is self._checked_try or played.is_unfinished or played.game.outcome:
            return
        if day_in(self.series) and played.fairness.help:
            self._checked_try = played
            with warning_only():
                if doors.daily.is_still_to_play(self.game_name, self.series):
                    self.filer.file(played.autosave.hand_over(), played.replay(), "abandoned")

    def share_line(self) -> str:
        self.settle()
        return doors.daily.share_line(self.game_name, self.series)

    @property
    def closing_note(self) -> str:
        """A sentence on the streak or the next stage, once a game of a series has been filed."""
        played = self.current
        if not (self.series and played.ended and played.ended.is_filed):
            return ""
        if self._closing_note[0] is not played.ended:  # each repaint asks
            self._closing_note = (
                played.ended,
                doors.serieswords.closing_note(self.game_name, played),
            )
        return self._closing_note[1]

    # Drills

    def start_drills(self, kind: str = "") -> None:
        """Start a set of one kind of proof, or by default of what the player needs."""
        if self.current.is_replay:
            self.leave_replay()
        if not self.drills:
            self._was_playing_before_drills = not self.is_paused
            self.pause(True)
            self.is_paused = True  # also a game whose clock stands must take no input
        self.settle(waits=False)
        chance, tasks = self._drill_chance, self.coach.tasks
        self.drills = doors.drillset.DrillSet(self.game_name, kind, chance, tasks, self._now)

    def leave_drills(self) -> None:
        """Go back to the game as it was."""
        if self.drills and self._was_playing_before_drills:
            self.is_paused = False
            if self.game.is_started and not self.game.outcome:
                self.current.clock.run_on()
        self._drop_drills()

    def _drop_drills(self) -> None:
        if self.drills:
            self.drills.close()
        self.drills = None

    # Input that waits

    def _in_turn(self, step: Step) -> Cells:
        """Do it now, or after the search that holds the input. A pause drops it."""
        if self._input.is_held:
            self._input.waiting.append(step)
        elif not self.is_paused:
            return step()
        return ()

    def _hold_input(self, search: Search[Step]) -> None:
        self.coach.say(None)
        self._input.hold(search)

    def _deal_slowly(self, deal: Search[G]) -> None:
        """The game that `deal` returns takes the place of the present one."""

        def dealing() -> Search[Step]:
            self.current.game = yield from deal
            self.is_dealing = False
            self._follow_game()
            return no_step

        self.is_dealing = True
        self._hold_input(dealing())

    # Playing

    def play(self, kind: str, cell: int) -> Cells:
        return self._in_turn(lambda: self._play_now(kind, cell))

    def _play_now(self, kind: str, cell: int) -> Cells:
        if self.game.outcome or self.is_watching:
            return ()
        self.play_on()  # after the last move of an unfinished replay
        if day_in(self.series) and not self.game.is_started and not self._may_open_day(kind, cell):
            return ()
        changed = self._apply(Move(self.milliseconds, kind, cell))
        if changed != ():
            self.current.undone.clear()
        return changed

    def _apply(self, move: Move) -> Cells:
        played = self.current
        played.fairness.is_news = False
        changed = played.apply(move)
        if played.is_unfinished:
            played.autosave.changed()
        if changed != () and self._left and move.kind != "hint":  # its mark is not the player's
            self._given_up, self._left = self._left, None
        self._follow_game(is_same_position=move.kind in played.game.marking_kinds)
        return changed

    def _follow_game(self, is_same_position: bool = False) -> None:
        game, coach = self.game, self.coach
        if coach.shows_odds:
            self.fairness.forfeit(Help.ODDS, is_untouched=not game.is_started)
        if is_same_position and not game.outcome:
            coach.say(None)
        else:
            coach.follow(is_over=game.outcome is not None or self.is_dealing)
        if game.fatal_cell is not None:
            coach.judge(self._scene_before_loss(), is_own_game=not self.current.is_replay)
        self._point_at_start()

    def _scene_before_loss(self) -> Search[Scene]:
        """A fatal chord opens other cells too, which the player did not know."""
        fatal = self.game.fatal_cell or 0
        _, kind, cell = self.current.moves[-1]
        before = yield from self.current.game_before_last_move()
        tried = before.cells_at_risk(kind, cell)
        return self.scene(before)._replace(near=fatal, tried=tried, given=before.given_cells)

    def undo(self) -> Cells:
        return self._in_turn(self._undo_now)

    def _undo_now(self) -> Cells:
        self.settle(waits=False)  # an end counts, however quickly it is taken back
        played = self.current
        if self.is_watching or not played.can_undo:
            self.coach.say(Advice.saying(sentence("nothingToUndo")))
        else:
            if played.is_replay:
                played.hand_to_player()
            played.fairness.forfeit(Help.UNDO)
            played.undo()
            played.autosave.changed()
            self.coach.clear()
            self._follow_game()
        return ()

    def redo(self) -> Cells:
        return self._in_turn(self._redo_now)

    def _redo_now(self) -> Cells:
        if self.current.undone and not self.game.outcome:
            return self._apply(self.current.undone.pop()._replace(milliseconds=self.milliseconds))
        self.coach.say(Advice.saying(sentence("nothingToRedo")))
        return ()

    def switch_odds(self) -> Cells:
        return self._in_turn(self._switch_odds_now)

    def _switch_odds_now(self) -> Cells:
        game = self.game
        if game.outcome:
            self.coach.review(self._scene_before_loss() if game.outcome is Outcome.LOST else None)
        else:
            self.coach.switch_odds()
            if self.coach.shows_odds:
                self.fairness.forfeit(Help.ODDS, is_untouched=not game.is_started)
        return ()

    def forgo_record(self) -> None:
        """Make the present game practice, since a bot is about to play it."""
        if not self.game.outcome:
            self.fairness.forfeit(Help.BOT)

    def pause(self, is_paused: bool) -> None:
        """A front end hides the field meanwhile. Without a running clock nothing happens."""
        self._is_paused_while_hidden = False
        if is_paused != self.is_paused and (self.is_paused or self.current.clock.is_running):
            self.is_paused = is_paused
            (self.current.clock.stop if is_paused else self.current.clock.run_on)()
            self.current.autosave.changed()

    def switch_pause(self) -> Cells:
        """A replay stays in sight while it is paused."""
        if self.playback and not self.is_paused:
            return self.playback.switch_pause()
        self.pause(not self.is_paused)
        return ()

    def _hold_replay(self) -> None:
        """The next move would take a hint away before it is read."""
        if self.playback:
            self.playback.pause()

    def pause_while_hidden(self, is_hidden: bool) -> None:
        """A pause that the player asked for outlasts this one."""
        if is_hidden and not self.is_paused:
            self.pause(True)
            self._is_paused_while_hidden = self.is_paused
        elif not is_hidden and self._is_paused_while_hidden:
            self.pause(False)

    # Time

    def advance(self) -> Cells:
        """Make the moves whose time has come."""
        return self.playback.advance() if self.playback else ()

    def work(self) -> Cells:
        """Do a slice of the deal or of the coach's work, and then the input that waited for it."""
        self.coach.work()
        changed = []
        while step := self._input.take():
            changed.append(self._in_turn(step))
        return chain(*changed, self.coach.take_changes())

    def seconds_to_next_change(self) -> float | None:
        """When the clock ticks or a replay moves. None while nothing changes by itself."""
        clock = (self.drills or self.current).clock
        if not clock.is_running:
            return None
        now = clock.milliseconds
        due = now - now % 1000 + 1000
        if self.playback:
            due = min(due, self.playback.next_due)
        return max(0, due - now) / 1000 / clock.speed

    def seconds_to_wake(self) -> float | None:
        """When there is next something to do without input. None for never."""
        if self.coach.is_busy:
            return 0
        saves = [played.autosave.seconds_to_save for played in self._playthroughs()]
        saves.append(self.coach.seconds_to_turn)
        delays = (self.seconds_to_next_change(), self.filer.seconds_to_wake, *saves)
        return min((delay for delay in delays if delay is not None), default=None)

    # What is kept

    def _playthroughs(self) -> list[Playthrough[G]]:
        return [self._left, self.current] if self._left else [self.current]

    def settle(self, waits: bool = True) -> None:
        """Store what is due. A front end paints first, and lets the disk work in the background."""
        if given_up := self._given_up:
            self._given_up = None
            if day_in(series_of(given_up.game.setup)) and not given_up.fairness.help:
                given_up.autosave.put_aside(given_up.replay_to_keep)  # a day has no other try
            else:
                self._file(given_up, "abandoned")
        self._use_up_try()
        played = self.current
        if played.game.outcome and not (played.is_settled or played.ended):
            played.is_settled = played.is_replay
            if not played.is_replay:
                self._file(played, played.game.outcome.value)
        for each in self._playthroughs():
            each.autosave.save_if_due(each.replay_to_keep)
        if waits:
            background.wait()
        self.filer.work()
        if played.ended and (played.ended.was_tried or played.ended.is_filed):
            played.is_settled, played.remark = True, played.ended.remark

    def _file(self, played: Playthrough[G], result: str) -> None:
        played.autosave.read_note()
        played.ended = self.filer.file(played.autosave.hand_over(), played.replay(), result)

    def _expose(self, help_: Help) -> None:
        """The player can see the mines of this board, so no game on it counts any more."""
        for played in self._playthroughs():
            if played.game.board == self.game.board and not played.game.outcome:
                played.fairness.forfeit(help_)

    def save_board(self, path: str) -> None:
        doors.boards.write_board(path, self._dealt_board(), self.start)
        self._expose(Help.SAVED)

    def _put_aside(self) -> None:
        """Keep the unfinished games for any program to resume."""
        for played in self._playthroughs():
            played.autosave.put_aside(played.replay_to_keep)
        self._left = None

    def close(self) -> None:
        self.settle(waits=False)
        self._put_aside()
        self.filer.close()
