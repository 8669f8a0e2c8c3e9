"""What xcubes does on each key and click."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from xpygames.apps.xcubes.bricks import numeral
from xpygames.apps.xcubes.controls import XCubesControls
from xpygames.apps.xcubes.results import Results
from xpygames.apps.xcubes.status import show_status
from xpygames.apps.xcubes.view import FRAMES, CubesView, make_monochrome
from xpygames.messages import FatalError, show, warn
from xpygames.play import doors
from xpygames.play.cubes.session import CubeSession
from xpygames.play.fairness import A_RECORD, NOT_SAVED, Help
from xpygames.rules.cubes import DIRECTION_NAMES, Box, Puzzle
from xpygames.sentences import fill_letters, sentence
from xpygames.store.files import StoreError
from xpygames.store.history import Category
from xpygames.ui.commands import menu_action
from xpygames.ui.keysets import KeySetForm
from xpygames.ui.statusline import StatusLine
from xpygames.xaw.command import Command
from xpygames.xt.actions import ActionError, action
from xpygames.xt.application import Application
from xpygames.xt.core import Core
from xpygames.xt.desktop.frames import FrameWatch
from xpygames.xt.events import Event, pointer_position
from xpygames.xt.loop import Timer
from xpygames.xt.options import parse_options

if TYPE_CHECKING:
    from xpygames.ui.replay.player import Player

_BASES = range(2, 37)


def _direction(name: str) -> int:
    if name.lower() not in DIRECTION_NAMES:
        raise ActionError(f"the direction is one of {', '.join(DIRECTION_NAMES)}")
    return DIRECTION_NAMES.index(name.lower())


class XCubes(XCubesControls):
    """The window: it turns input into calls on the game, and shows the result."""

    def __init__(self, app: Application) -> None:
        super().__init__(app)
        if self.base not in _BASES:
            warn(f"base must be from {_BASES[0]} to {_BASES[-1]}, so it is 10")
            self.base = 10
        self._game = CubeSession(
            Box(self.size_x, self.size_y, self.size_z), self.seed, self.user_name
        )
        self._comment = ""
        self._save_timer: Timer | None = None
        form = self._form = KeySetForm(self.shell, "form")
        Command(form, "randomize", partial(self._unless_busy, self._randomize))
        Command(form, "hint", partial(self._unless_busy, self._ask_solver, Help.HINT))
        Command(form, "solve", partial(self._unless_busy, self._ask_solver, Help.SOLVER))
        Command(form, "info", partial(self._unless_busy, self._show_info))
        self._message = StatusLine(form, "message")
        self._view = CubesView(form, self._game.puzzle, self.base, self.mono)
        self._results = Results(form, "results")
        self._frames = FrameWatch(self.shell)
        self.add_controls(form)
        if self.mono:
            make_monochrome(self.shell)
        self._show_puzzle(self.welcome_comment)

    @classmethod
    def _run(cls, argv: Sequence[str]) -> int:
        given = parse_options(cls.command, cls.option_table(), argv[1:])
        if all(option.flag != "-scores" for option, _ in given):
            return super()._run(argv)
        from xpygames.play.stats.recordtables import cube_records_text

        try:
            doors.filing.open_store()
            show(cube_records_text())
        except StoreError as problem:
            raise FatalError(str(problem)) from None
        return 0

    def start(self) -> None:
        # Not in __init__: -explain ends after that, and would leave the puzzle locked.
        try:
            if self.replay_file:
                if problem := self._watch(self.replay_file):
                    raise FatalError(problem)
                self._view.size_for_puzzle()
            elif self.resumes_at_start:
                self._resume()
                self._view.size_for_puzzle()
            super().start()
        except BaseException:
            self.finish()
            raise

    def make_popups(self) -> None:
        from xpygames.apps.xcubes.autosolver import AutoSolver
        from xpygames.ui.dialogs.info import InfoShell
        from xpygames.ui.dialogs.recordswindow import RecordsWindow

        self._solver = AutoSolver(self.app.loop, self._game)
        self._info = InfoShell(self.shell, "xcubes_info", self._view.lineage)
        self._records = RecordsWindow(self.shell, self._watch_picked, self._resume_picked)
        self.make_control_popups()
        if self.mono:
            make_monochrome(self._info)
            make_monochrome(self._records)
        self._player.follow()
        self._game.filer.file_leftovers()
        self._schedule_save()

    @cached_property
    def _player(self) -> Player:
        from xpygames.ui.replay.player import Player

        player = Player(self._form, self._game, self._show_replay)
        if self.mono:
            make_monochrome(player)
        return player

    def finish(self) -> None:
        self._game.close()

    def _show_info(self) -> None:
        self._info.show()

    def _say(self, comment: str) -> None:
        self._comment = comment
        show_status(self._message, self._game, comment)
        self._results.follow(self._game)
        self._view.hide_bricks(self._game.is_paused)
        if self._game.playback or "_player" in vars(self):  # else the first picture can do without
            self._player.follow()

    def _complain(self, problem: StoreError) -> None:
        warn(str(problem))
        self._say(str(problem))

    def _usual_comment(self) -> str:
        if self._game.is_held:
            return self.replay_comment if self._game.playback else self.paused_comment
        if solve := self._game.solve:
            if solve.remark == A_RECORD:
                return fill_letters(self.record_comment, s=solve.ending.player)
            if solve.remark == NOT_SAVED:
                return f"{self.solved_comment} {sentence('notSaved')}"
        if self._game.is_won:
            return self.solved_comment
        return self.playing_comment if self._game.attempt.is_set else self.idle_comment

    def _unless_busy(self, step: Callable[..., object], *arguments: object) -> None:
        """While the solver is at work, a key or click only stops it."""
        if self._solver.stop():
            self._say(self.stopped_comment)
        else:
            step(*arguments)

    def _schedule_save(self) -> None:
        if self._save_timer:
            self._save_timer.cancel()
        seconds = self._game.seconds_to_wake
        self._save_timer = (
            None if seconds is None else self.app.loop.call_later(seconds, self._save)
        )

    def _save(self) -> None:
        game, score = self._game, self._game.score
        if trail := list(game.advance()):
            self._view.follow(trail)
        game.settle()
        if game.solve and self._comment.startswith(self.solved_comment):
            self._say(self._usual_comment())
        elif game.score != score:
            self._say(self._comment)
        else:
            self._results.follow(game)
        self._schedule_save()

    # Moves

    def _play(self, directions: list[int]) -> None:
        if self._game.is_held:
            self._say(self._usual_comment())
        elif trail := self._game.play(directions, self.app.last_input.time):
            self._show_move(trail)
        else:
            self._say(self.blocked_comment)

    def _retrace(self, step: Callable[[int], list[int]]) -> None:
        if self._game.is_held:
            self._say(self._usual_comment())
        elif trail := step(self.app.last_input.time):
            self._show_move(trail)
        else:
            self._say(self.no_move_comment)

    def _show_move(self, trail: list[int], comment: str = "") -> None:
        self._view.follow(trail)
        self._say(comment if comment and not self._game.is_won else self._usual_comment())
        self._schedule_save()

    # Other puzzles

    def _show_puzzle(self, comment: str = "") -> None:
        puzzle = self._shown = self._game.puzzle
        self._view.show(puzzle)
        if puzzle.is_solvable:
            self._say(comment or self._usual_comment())
        else:
            self._say(self.unsolvable_comment)
        self._schedule_save()

    def _randomize(self) -> None:
        self._game.randomize()
        self._show_puzzle()

    def _resize(self, direction: int) -> None:
        if self._game.resize(direction):
            self._show_puzzle()
        else:
            self._say(self.blocked_comment)

    def _resume(self) -> None:
        try:
            self._game.resume()
        except StoreError as problem:
            if problem.__cause__:  # the system refused, so there may well be one
                self._complain(problem)
            else:
                self._say(self.no_resume_comment)
        else:
            self._show_puzzle(self.resumed_comment)

    def _resume_picked(self, game_id: str) -> str | None:
        self._solver.stop()
        try:
            self._game.resume(game_id)
        except StoreError as problem:
            return str(problem)
        self._show_puzzle(self.resumed_comment)
        return None

    # Replays

    def _watch(self, source: str) -> str | None:
        """Return what went wrong, if anything did."""
        try:
            self._game.watch(source)
        except StoreError as problem:
            return str(problem)
        self._show_puzzle()
        return None

    def _watch_picked(self, source: str) -> str | None:
        self._solver.stop()
        return self._watch(source)

    def _watch_or_tell(self, source: str) -> None:
        if problem := self._watch(source):
            self._say(problem)

    def _show_replay(self, trail: Iterable[int]) -> None:
        """Show what a pause or an order to the replay has done."""
        if self._game.puzzle is self._shown:
            self._show_move(list(trail))
        else:
            self._show_puzzle()

    # The solver's help

    def _ask_solver(self, help_: Help) -> None:
        puzzle = self._game.puzzle
        use_route = self._show_hint if help_ is Help.HINT else self._play_route
        if puzzle.is_solved or self._game.is_held:
            self._say(self._usual_comment())
        elif not puzzle.is_solvable:
            self._say(self.unsolvable_comment)
        elif self._game.route:
            use_route()
        else:
            self._say(self.thinking_comment)
            self._solver.find_route(help_, use_route)

    def _show_hint(self) -> None:
        puzzle, direction = self._game.puzzle, self._game.route[0]
        place = puzzle.box.mover(puzzle.space, direction)
        assert place is not None
        self._view.point_at(place)
        brick, way = numeral(puzzle.tiles[place], self.base), DIRECTION_NAMES[direction]
        move = sentence("brickMove", brick=brick, direction=sentence(f"{way}Direction"))
        self._say(fill_letters(self.hint_comment, s=move))
        self._schedule_save()  # a hint makes a task of bricks that were mixed by hand

    def _play_route(self) -> None:
        show = partial(self._show_move, comment=self.solving_comment)
        self._solver.play_route(show, self._view.delay * FRAMES / 1000)

    # The save file

    def _write(self) -> None:
        if self._game.is_held:
            self._say(self._usual_comment())
            return
        try:
            kept = self._game.write(self.save_file)
        except StoreError as problem:
            self._complain(problem)
        else:
            comment = fill_letters(self.written_comment, s=self.save_file)
            self._say(sentence("oldFileKept", comment=comment, path=kept) if kept else comment)

    def _load(self, found: Puzzle | StoreError) -> None:
        if isinstance(found, StoreError):
            self._complain(found)
        else:
            self._game.load(found)
            self._show_puzzle(fill_letters(self.loaded_comment, s=self.save_file))

    # Actions

    @action("Slide")
    def slide(self, widget: Core, event: Event) -> None:
        point = pointer_position(event) if widget is self._view else None
        place = self._view.place_at(*point) if point else None
        puzzle = self._game.puzzle
        if place is None:
            self.stop(widget, event)
        else:
            self._unless_busy(self._play, puzzle.box.slide(puzzle.space, place))

    @action("Move")
    def move(self, widget: Core, event: Event, direction: str) -> None:
        self.app.loop.repeats.spare(event)
        self._unless_busy(self._play, [_direction(direction)])

    @action("Resize")
    def resize(self, widget: Core, event: Event, direction: str) -> None:
        self._unless_busy(self._resize, _direction(direction))

    @action("Randomize")
    def randomize(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._randomize)

    @action("RandomizeMaybe")
    def randomize_maybe(self, widget: Core, event: Event) -> None:
        if self._game.attempt.is_in_progress:
            self._unless_busy(self._say, self.confirm_comment)
        else:
            self._unless_busy(self._randomize)

    @action("Resume")
    def resume(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._resume)

    @action("Records")
    def records(self, widget: Core, event: Event, page: str = "") -> None:
        self._unless_busy(self._records.open, Category.of_box(self._game.puzzle.box), page)

    @action("Watch")
    def watch(self, widget: Core, event: Event, source: str = "last") -> None:
        self._unless_busy(self._watch_or_tell, source)

    def _is_stopped(self) -> bool:
        playback = self._game.playback
        return self._game.is_paused or bool(playback and not playback.is_running)

    def _can_pause(self) -> bool:
        return self._game.is_held or self._game.attempt.clock.is_running

    @menu_action("Pause", enabled=_can_pause, ticked=_is_stopped)
    def pause(self, widget: Core, event: Event, window_is: str = "") -> None:
        game = self._game
        if not window_is:
            self._unless_busy(lambda: self._show_replay(game.switch_pause()))
        elif window_is.lower() in ("hidden", "shown"):
            was_paused = game.is_paused
            game.pause_while_hidden(window_is.lower() == "hidden" or not self._frames.is_viewable)
            if game.is_paused != was_paused:
                self._solver.stop()
                self._show_replay(())
        else:
            raise ActionError("the parameter is hidden or shown, or none")

    @action("Undo")
    def undo(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._retrace, self._game.undo)

    @action("Redo")
    def redo(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._retrace, self._game.redo)

    @action("Hint")
    def hint(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._ask_solver, Help.HINT)

    @action("Solve")
    def solve(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._ask_solver, Help.SOLVER)

    @action("Stop")
    def stop(self, widget: Core, event: Event) -> None:
        self._unless_busy(lambda: None)

    @action("Write")
    def write(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._write)

    @action("Get")
    def get(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._solver.read_file, self.save_file, self._load)

    @action("Info")
    def info(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._show_info)

    @action("Quit")
    def quit(self, widget: Core, event: Event) -> None:
        self.app.loop.stop()


def main() -> None:
    sys.exit(XCubes.main())
