"""The menu of xcubes, play by hovering, the clipboard, and the question before a slip."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from xpygames.apps.xcubes.settings import XCubesResources
from xpygames.apps.xcubes.view import SCHEMES, CubesView, make_monochrome
from xpygames.messages import FatalError, printable
from xpygames.play.cubes.session import CubeSession
from xpygames.play.fairness import Help
from xpygames.rules.cubes import LARGEST_SIDE, Box
from xpygames.rules.text import cubetext
from xpygames.sentences import sentence
from xpygames.store.files import clean_text
from xpygames.ui.commands import menu_action
from xpygames.xaw.menubutton import MenuButton
from xpygames.xt.actions import ActionError, action, invoke
from xpygames.xt.core import Core
from xpygames.xt.events import Event, is_key_press, is_with_control
from xpygames.xt.input.bindings import plainest_key, tables_in_force
from xpygames.xt.input.translations import Call

if TYPE_CHECKING:
    from xpygames.apps.xcubes.autosolver import AutoSolver

_MENU = (
    "3x3 4x4 5x5 6x6 2x2x2 3x3x3 4x4x4 line1 pause show pick line2 "
    "copyscramble copysolution pastescramble enterscramble line3 hover layer row fringe line4 exit"
)
_SPOILERS = {
    *("Solve", "Hint", "Write", "Get", "CopyScramble"),  # these make it practice
    *("Randomize", "Resize", "Box", "PasteScramble", "Resume", "Watch", "Quit"),  # these leave it
}


def _box_named(name: str) -> Box:
    sides = name.lower().split("x")
    allowed = [str(side) for side in range(1, LARGEST_SIDE + 1)]
    if len(sides) not in (2, 3) or not set(sides).issubset(allowed):
        raise ActionError(f"the box is like 4x4 or 3x3x3, with sides of 1 to {LARGEST_SIDE}")
    return Box(*map(int, [*sides, "1"][:3]))


def _task_in(text: str) -> tuple[Box, list[int]]:
    box, tiles = cubetext.parse_scramble(text)
    if tiles == list(box.solved):
        raise ValueError(sentence("scrambleSolved"))
    return box, tiles


class XCubesControls(XCubesResources):
    """A base class of XCubes, which calls add_controls and make_control_popups."""

    _game: CubeSession
    _view: CubesView
    _solver: AutoSolver
    _unconfirmed: tuple[Core, Call] | None = None
    _entered: int | None = None

    @abstractmethod
    def _say(self, comment: str) -> None: ...
    @abstractmethod
    def _unless_busy(self, step: Callable[..., object], *arguments: object) -> None: ...
    @abstractmethod
    def _show_move(self, trail: list[int], comment: str = "") -> None: ...
    @abstractmethod
    def _show_puzzle(self, comment: str = "") -> None: ...

    def add_controls(self, form: Core) -> None:
        self._menu_button = MenuButton(form, "game")
        self._view.on_enter = self._slide_entered
        if self.scramble:
            try:
                self._game.start_scramble(*_task_in(self.scramble))
            except ValueError as problem:
                raise FatalError(f"-scramble: {problem}") from None
            self._view.show(self._game.puzzle)
            self._view.size_for_puzzle()

    def make_control_popups(self) -> None:
        from xpygames.ui.dialogs.prompts import Prompt
        from xpygames.ui.menus import add_menu

        menu = add_menu(self._menu_button, _MENU, self._view)
        self._prompt = Prompt(self.shell, "scramblePrompt", ["bricks"], lambda v: self._start(v[0]))
        if self.mono:
            make_monochrome(menu)
            make_monochrome(self._prompt)

    # Slips. The question is in the status line: a dialog would swallow the next moves.

    def takes_action(self, widget: Core, event: Event, call: Call) -> bool:
        if call.action == "Confirm":
            return False
        was_asking, self._unconfirmed = self._unconfirmed, None
        is_ctrl_c = call.action == "Quit" and is_with_control(event)
        if not (is_key_press(event) and self._game.is_timed_solve and self.asks_first):
            return False
        key = plainest_key(tables_in_force(self._view), Call("Confirm"))
        if call.action == "Stop":  # a, d and other idle keys leave the question standing
            self._unconfirmed = was_asking
        if call.action not in _SPOILERS or is_ctrl_c or not key:
            return False
        if self._game.is_paused and call.action in ("Solve", "Hint", "Write"):
            return False  # in a pause these do nothing
        self._unconfirmed = widget, call
        self._say(sentence("spoilsSolve", key=key))
        return True

    @action("Confirm")
    def confirm(self, widget: Core, event: Event) -> None:
        asked, self._unconfirmed = self._unconfirmed, None
        if asked:
            invoke(self, asked[1].action, (asked[0], event), asked[1].parameters)
        else:
            self._unless_busy(lambda: None)

    # Hovering

    def _slide_entered(self, place: int, time: int) -> None:
        """Leave a won puzzle alone: the hand that made the last move does not stop at once."""
        game = self._game
        before, self._entered = self._entered, place
        if game.is_won or self._solver.is_busy or self.shell.dialogs:
            return
        if not game.puzzle.has_history and before != game.puzzle.space:
            return  # the way to the space must not start the clock
        if trail := game.play(game.puzzle.box.slide(game.puzzle.space, place), time):
            self._unconfirmed = None
            self._show_move(trail)

    @menu_action("Hover", ticked=lambda self: self._view.hover)
    def switch_hover(self, widget: Core, event: Event) -> None:
        self._view.set_values(hover=not self._view.hover)

    # Boxes and colours

    @menu_action("Box", ticked=lambda self, name: self._game.puzzle.box == _box_named(name))
    def choose_box(self, widget: Core, event: Event, name: str) -> None:
        box = _box_named(name)
        self._solver.stop()
        self._game.change_box(box)
        self._show_puzzle()

    @menu_action(
        "Scheme",
        enabled=lambda self, name: not self.mono,
        ticked=lambda self, name: self._view.scheme == name,
    )
    def choose_scheme(self, widget: Core, event: Event, name: str) -> None:
        if name.lower() not in SCHEMES:
            raise ActionError(f"the scheme is one of {', '.join(SCHEMES)}")
        self._view.set_values(scheme=name.lower())

    # Scrambles and solutions as text

    def _start(self, text: str) -> str | None:
        """Take up a scramble, or return what is wrong with it."""
        try:
            box, tiles = _task_in(text)
        except ValueError as problem:
            return printable(str(problem))
        self._solver.stop()
        self._game.start_scramble(box, tiles)
        self._show_puzzle()
        return None

    def _offer(self, text: str, comment: str) -> None:
        for name in ("CLIPBOARD", "PRIMARY"):
            self.app.selections.own_text(self.shell.window_id, name, self.app.last_input.time, text)
        self._say(comment)

    def _copy_scramble(self) -> None:
        game = self._game
        if (
            game.puzzle is game.attempt.puzzle
            and game.attempt.is_set
            and not game.attempt.was_solved
        ):
            game.attempt.forfeit(Help.COPIED)  # any solver can read it
        text = cubetext.format_scramble(game.puzzle.box, game.puzzle.start)
        self._offer(text, sentence("scrambleCopied"))

    @action("CopyScramble")
    def copy_scramble(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._copy_scramble)

    @menu_action("CopySolution", enabled=lambda self: self._game.puzzle.moves)
    def copy_solution(self, widget: Core, event: Event) -> None:
        if text := cubetext.format_solution(self._game.puzzle.moves):
            self._unless_busy(self._offer, text, sentence("solutionCopied"))
        else:
            self._unless_busy(self._say, sentence("noMovesToCopy"))

    @action("PasteScramble")
    def paste_scramble(self, widget: Core, event: Event, selection: str = "CLIPBOARD") -> None:
        def take(data: bytes | None) -> None:
            if problem := self._start(text := clean_text(data or b"").strip()):
                is_mendable = text.isprintable() and len(text) <= cubetext.SIZE_LIMIT
                self._prompt.show([text if is_mendable else ""], problem)

        app = self.app
        fetch = partial(app.selections.fetch_any, selection, app.last_input.time)
        self._unless_busy(fetch, cubetext.SIZE_LIMIT, ("UTF8_STRING", "STRING"), take)

    @action("EnterScramble")
    def enter_scramble(self, widget: Core, event: Event) -> None:
        self._unless_busy(self._prompt.show, [""])
