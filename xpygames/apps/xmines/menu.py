"""The menu of xmines, and the dialogs behind it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from xpygames.apps.xmines.settings import LEVEL_NAMES
from xpygames.play.crossing import CrossingSession
from xpygames.rules.crossing import SMALLEST_SIDE, most_mines
from xpygames.rules.sweep import LEVELS, Level
from xpygames.ui.dialogs.gamedialogs import FileDialogs, SizePrompt
from xpygames.ui.menus import add_menu, reserve_ticks, tick_entry
from xpygames.ui.sessionprogram import SessionProgram
from xpygames.xaw.simplemenu import SimpleMenu


class Menu:
    """Each entry calls the session, and has the window show the result."""

    def __init__(
        self, window: SessionProgram, session: CrossingSession, restart: Callable[[], object]
    ) -> None:
        entry = window.entry_for

        def start(level: Level) -> None:
            entry(session.new_game, level)()

        self._session = session
        size = SizePrompt(window.shell, SMALLEST_SIDE, most_mines, window.misfit, start)
        self.ask_for_size: Callable[[], None] = lambda: size.ask(session.level)
        files = FileDialogs(window.shell, session, window.attempt)
        entries = {
            "restart": restart,
            "again": entry(session.play_again),
            "resume": entry(session.resume),
            "pick": partial(window.show_records, "unfinished"),
            "line1": None,
            **{name: partial(start, LEVELS[name]) for name in LEVEL_NAMES},
            "custom": self.ask_for_size,
            "noguess": entry(session.switch_no_guess),
            "line2": None,
            "walk": lambda: window.show(session.walk()),
            "undo": lambda: window.show(session.undo()),
            "redo": lambda: window.show(session.redo()),
            "hint": lambda: window.show(session.hint()),
            "reason": lambda: window.show(session.explain()),
            "odds": lambda: window.show(session.switch_odds()),
            "line3": None,
            "records": window.show_records,
            "best": entry(session.watch, "best"),
            "last": entry(session.watch, "last"),
            "other": files.open_replay,
            "open": files.open_board,
            "save": files.save_board,
            "position": files.save_position,
            "line4": None,
            "keys": window.info.show,
            "quit": window.app.loop.stop,
        }
        self._menu = add_menu(window.shell, entries)
        reserve_ticks(self._menu, (*LEVEL_NAMES, "custom", "noguess", "odds"))

    def ticked(self) -> SimpleMenu:
        """The menu, with a tick at each setting that is in force."""
        session = self._session
        settings = {name: LEVELS[name] == session.level for name in LEVEL_NAMES}
        settings["custom"] = not any(settings.values())
        settings |= {"noguess": session.no_guess, "odds": session.coach.shows_odds}
        for name, is_on in settings.items():
            tick_entry(self._menu, name, is_on)
        return self._menu
