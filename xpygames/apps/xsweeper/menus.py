"""The menus of xsweeper, and the dialogs behind them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from xpygames.apps.xsweeper.export import ExportDialogs
from xpygames.apps.xsweeper.statistics import StatisticsNotice
from xpygames.play.sweeping import SweepSession
from xpygames.rules.grid import SMALLEST_SIDE
from xpygames.rules.sweep import LEVELS, Level
from xpygames.ui.dialogs.gamedialogs import FileDialogs, SizePrompt
from xpygames.ui.menus import add_menu
from xpygames.ui.sweepprogram import SweepProgram
from xpygames.xaw.menubutton import MenuButton


class Menus:
    """Each entry calls the session, and has the window show the result."""

    def __init__(
        self, window: SweepProgram, session: SweepSession, buttons: Mapping[str, MenuButton]
    ) -> None:
        entry = window.entry_for

        def start(level: Level) -> None:
            entry(session.choose_level, level)()

        size = SizePrompt(window.shell, SMALLEST_SIDE, lambda g: g.size - 1, window.misfit, start)
        self.ask_for_size: Callable[[], None] = lambda: size.ask(session.game.level)
        files = FileDialogs(window.shell, session, window.attempt)
        export = ExportDialogs(window.shell, session, window.attempt)
        figures = StatisticsNotice(window.shell)
        self.show_statistics = entry(lambda: figures.show_figures(session.statistics()))
        levels = [(name, partial(start, level)) for name, level in LEVELS.items()]
        game_entries = {
            **dict(levels[:3]),
            "line1": None,
            **dict(levels[3:]),
            "line2": None,
            "custom": self.ask_for_size,
            "noguess": entry(session.switch_no_guess),
            "resume": entry(session.resume),
            "pick": partial(window.show_records, "unfinished"),
            "line4": None,
            "undo": lambda: window.show(session.undo()),
            "redo": lambda: window.show(session.redo()),
            "pause": window.switch_pause,
            "line3": None,
            "quit": window.app.loop.stop,
        }
        board_entries = {
            "open": files.open_board,
            "save": files.save_board,
            "again": entry(session.play_again),
            "position": files.save_position,
            "copy": window.copy_position,
        }
        record_entries = {
            "show": window.show_records,
            "statistics": self.show_statistics,
            "best": entry(session.watch, "best"),
            "last": entry(session.watch, "last"),
            "other": files.open_replay,
            "evf": entry(export.ask, "evf"),
            "rawvf": entry(export.ask, "rawvf"),
        }
        help_entries = {
            "hint": lambda: window.show(session.hint(window.current_cell())),
            "odds": lambda: window.show(session.switch_odds()),
            "keys": window.info.show,
        }
        add_menu(buttons["game"], game_entries)
        add_menu(buttons["boards"], board_entries)
        add_menu(buttons["records"], record_entries)
        add_menu(buttons["help"], help_entries)
