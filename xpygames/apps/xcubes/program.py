"""What xcubes does on each key and click."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable
from functools import partial

from xpygames import store
from xpygames.apps.xcubes.best import holder_name, record_text
from xpygames.apps.xcubes.bricks import numeral
from xpygames.apps.xcubes.settings import XCubesResources
from xpygames.apps.xcubes.view import FRAMES, CubesView
from xpygames.messages import printable, warn
from xpygames.rules import cubes
from xpygames.rules.chance import Chance
from xpygames.rules.cubes import DIRECTION_NAMES, LARGEST_SIDE, Box, Puzzle
from xpygames.solvers.search import Search
from xpygames.store.cuberecords import offer_cube_record
from xpygames.store.files import StoreError
from xpygames.ui.jobs import Job
from xpygames.ui.statusline import StatusLine
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form
from xpygames.xt.actions import ActionError, action
from xpygames.xt.application import Application
from xpygames.xt.color import BLACK, WHITE
from xpygames.xt.core import Core
from xpygames.xt.events import Event, pointer_position
from xpygames.xt.loop import Timer

_BASES = range(2, 37)
_GROWTH = {cubes.RIGHT: 1, cubes.LEFT: -1, cubes.DOWN: 1, cubes.UP: -1, cubes.OUT: 1, cubes.IN: -1}
_PAUSE_SECONDS = 0.04
# A longer solution is shown in this many steps, of several moves each.
_MOST_STEPS = 600


def _direction(name: str) -> int:
    if name.lower() not in DIRECTION_NAMES:
        raise ActionError(f"the direction is one of {', '.join(DIRECTION_NAMES)}")
    return DIRECTION_NAMES.index(name.lower())


class XCubes(XCubesResources):
    """The window: it turns input into calls on the game, and shows the result."""

    def __init__(self, app: Application) -> None:
        super().__init__(app)
        if self.base not in _BASES:
            warn(f"base must be from {_BASES[0]} to {_BASES[-1]}, so it is 10")
            self.base = 10
        self._chance = Chance(self.seed)
        self._busy: Job | Timer | None = None
        puzzle = Puzzle(Box(self.size_x, self.size_y, self.size_z))
        form = Form(self.shell, "form")
        Command(form, "randomize", partial(self._unless_busy, self._randomize))
        Command(form, "hint", partial(self._unless_busy, self._plan, self._hint))
        Command(form, "solve", partial(self._unless_busy, self._plan, self._play_route))
        Command(form, "info", partial(self._unless_busy, self._show_info))
        self._message = StatusLine(form, "message")
        self._view = CubesView(form, puzzle, self.base, self.mono)
        if self.mono:
            self._make_monochrome(self.shell)
        self._begin(puzzle, self.welcome_comment)

    def make_popups(self) -> None:
        from xpygames.ui.info import InfoShell

        self._info = InfoShell(self.shell, "xcubes_info", self._view.lineage)
        if self.mono:
            self._make_monochrome(self._info)

    def _show_info(self) -> None:
        self._info.show()

    def _make_monochrome(self, widget: Core) -> None:
        ink, ground = (WHITE, BLACK) if self.app.reverse_video else (BLACK, WHITE)
        colors = {"foreground": ink, "border_color": ink, "background": ground}
        widget.set_values(**{name: colors[name] for name in colors.keys() & widget.resources})
        for child in widget.children:
            self._make_monochrome(child)

    def _begin(
        self, puzzle: Puzzle, comment: str, is_set: bool = False, is_fair: bool = False
    ) -> None:
        """`is_set` if there is a task to solve, and `is_fair` if that can set a record."""
        self._puzzle, self._is_set, self._is_fair = puzzle, is_set, is_fair
        self._route: deque[int] = deque()
        self._record = record_text(self._puzzle.box)
        self._view.show(puzzle)
        self._say(comment)

    def _say(self, comment: str) -> None:
        score = f"{self._puzzle.box} @ ({len(self._puzzle.moves)}/{self._record})"
        line = printable(f"{self.app.name}: {score} - {comment}")
        self._message.say(line)
        if "title" not in self.shell.chosen:
            self.shell.set_values(title=line)

    def _unless_busy(self, step: Callable[..., object], *arguments: object) -> None:
        """While the machine is at work, a key or click only stops it."""
        if self._busy:
            self._busy.cancel()
            self._busy = None
            self._say(self.stopped_comment)
        else:
            step(*arguments)

    # Moves

    def _play(self, directions: list[int], comment: str | None = None) -> None:
        puzzle = self._puzzle
        trail = [puzzle.space]
        for direction in directions:
            if puzzle.move(direction):
                trail.append(puzzle.space)
                if self._route and self._route.popleft() != direction:
                    self._route.clear()
        if len(trail) == 1:
            self._say(self.blocked_comment)
            return
        self._view.follow(trail, slides=len(set(directions)) == 1)
        self._say(self._judge() or comment or self._usual_comment())

    def _usual_comment(self) -> str:
        return self.playing_comment if self._is_set else self.idle_comment

    def _retrace(self, step: Callable[[], bool]) -> None:
        space = self._puzzle.space
        if step():
            self._route.clear()
            self._view.follow([space, self._puzzle.space])
            self._say(self._judge() or self._usual_comment())
        else:
            self._say(self.no_move_comment)

    def _judge(self) -> str | None:
        """The comment on a puzzle that has just been solved."""
        if not (self._is_set and self._puzzle.is_solved):
            return None
        is_fair, self._is_fair = self._is_fair, False
        if is_fair:
            try:
                name = holder_name(self.user_name)
                is_record = offer_cube_record(self._puzzle.box, len(self._puzzle.moves), name)
            except StoreError as problem:
                warn(str(problem))
                return f"{self.solved_comment} {problem}"
            self._record = record_text(self._puzzle.box)
            if is_record:
                return self.record_comment.replace("%s", name)
        return self.solved_comment

    def _randomize(self) -> None:
        box = self._puzzle.box
        puzzle = Puzzle(box, cubes.randomize(box, self._chance))
        self._begin(
            puzzle, self.solved_comment if puzzle.is_solved else self.playing_comment, True, True
        )

    def _resize(self, direction: int) -> None:
        sides = list(self._puzzle.box)
        sides[cubes.AXIS_AND_SIGN[direction][0]] += _GROWTH[direction]
        if min(sides) >= 1 and max(sides) <= LARGEST_SIDE:
            self._begin(Puzzle(Box(*sides)), self.idle_comment)
        else:
            self._say(self.blocked_comment)

    # The machine's help

    def _plan(self, use: Callable[[], None]) -> None:
        from xpygames.solvers.cubes import plan_route  # most runs never need it

        def done(route: list[int]) -> None:
            self._busy, self._route = None, deque(route)
            self._is_set, self._is_fair = True, False
            use()

        puzzle = self._puzzle
        if puzzle.is_solved:
            self._say(self.solved_comment if self._is_set else self.idle_comment)
        elif not cubes.is_solvable(puzzle.box, puzzle.tiles):
            self._say(self.unsolvable_comment)
        elif self._route:
            use()
        else:
            self._say(self.thinking_comment)
            self._busy = Job(self.app.loop, plan_route(puzzle.box, list(puzzle.tiles)), done)

    def _hint(self) -> None:
        puzzle, direction = self._puzzle, self._route[0]
        place = puzzle.box.mover(puzzle.space, direction)
        assert place is not None
        self._view.point_at(place)
        move = f"{numeral(puzzle.tiles[place], self.base)} {DIRECTION_NAMES[direction]}"
        self._say(self.hint_comment.replace("%s", move))

    def _play_route(self, stride: int = 0) -> None:
        route = self._route
        stride = stride or -(-len(route) // _MOST_STEPS)
        self._play([route[i] for i in range(min(stride, len(route)))], self.solving_comment)
        pause = _PAUSE_SECONDS + (self._view.delay * FRAMES / 1000 if stride == 1 else 0)
        self._busy = (
            self.app.loop.call_later(pause, lambda: self._play_route(stride)) if route else None
        )

    # Files

    def _write(self) -> None:
        try:
            store.cubefiles.write_puzzle(self.save_file, self._puzzle)
        except StoreError as problem:
            self._complain(problem)
        else:
            self._say(self.written_comment.replace("%s", self.save_file))

    def _get(self) -> None:
        def reading() -> Search[Puzzle | StoreError]:
            try:
                return (yield from store.cubefiles.reading(self.save_file))
            except StoreError as problem:
                return problem

        def done(found: Puzzle | StoreError) -> None:
            self._busy = None
            if isinstance(found, StoreError):
                self._complain(found)
            elif cubes.is_solvable(found.box, found.tiles):
                self._begin(found, self.loaded_comment.replace("%s", self.save_file), True)
            else:
                self._begin(found, self.unsolvable_comment, True)

        self._busy = job = Job(self.app.loop, reading(), done)
        job.work()  # an ordinary file is in by the next key

    def _complain(self, problem: StoreError) -> None:
        warn(str(problem))
        self._say(str(problem))

    @action("Slide")
    def slide(self, widget: Core, event: Event) -> None:
        point = pointer_position(event) if widget is self._view else None
        place = self._view.place_at(*point) if point else None
        puzzle = self._puzzle
        if place is None:
            self.stop(widget, event)
        else:
            self._unless_busy(self._play, puzzle.box.slide(puzzle.space, place))

    @action("Move")
    def move(self, widget: Core, event: Event, direction: str) -> None:
        self._unless_busy(self._play, [_direction(direction)])

    @action("Resize")
    def resize(self, widget: Core, event: Event, direction: str) -> None:
        self._unless_busy(self._resize, _direction(direction))

    @action("Randomize")
    def randomize(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._randomize)

    @action("RandomizeMaybe")
    def randomize_maybe(self, widget: Core, event: Event) -> None:
        is_worked_on = self._is_set and self._puzzle.moves and not self._puzzle.is_solved
        self._unless_busy(
            partial(self._say, self.confirm_comment) if is_worked_on else self._randomize
        )

    @action("Undo")
    def undo(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._retrace, self._puzzle.undo)

    @action("Redo")
    def redo(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._retrace, self._puzzle.redo)

    @action("Hint")
    def hint(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._plan, self._hint)

    @action("Solve")
    def solve(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._plan, self._play_route)

    @action("Stop")
    def stop(self, widget: Core, event: Event) -> None:
        self._unless_busy(lambda: None)

    @action("Write")
    def write(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._write)

    @action("Get")
    def get(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._get)

    @action("Info")
    def info(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._show_info)

    @action("Quit")
    def quit(self, widget: Core, event: Event) -> None:
        self.app.loop.stop()


def main() -> None:
    sys.exit(XCubes.main())
