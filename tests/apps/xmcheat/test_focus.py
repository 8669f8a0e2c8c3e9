"""xmcheat under a click-to-focus window manager, which gets each click before the game does."""

import pytest
from Xlib import X

from tests.support.xmcheat import COUNTING, TOSSUP, Witness, is_all_up, pointer, start_game

HOME = (900, 900)
# A release that comes one cell late opens a mine.
ALTERNATING = ".*.*.*.\n.......\n"
# Questions to the server while a click is held back: turns in which a hasty bot would move on.
TURNS = 100


class ClickToFocus:
    """As openbox does it: a click freezes the pointer, moves the focus, and is then replayed."""

    def __init__(self, desktop, game):
        self._desktop = desktop
        self._witness = Witness(desktop)
        self._witness.backdrop.configure(stack_mode=X.Below)
        self._witness.backdrop.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        self.display = self._witness.display
        self._shell = self.display.create_resource_object("window", game.shell.id)
        modes = (X.GrabModeSync, X.GrabModeAsync, X.NONE, X.NONE)
        self._shell.grab_button(X.AnyButton, X.AnyModifier, False, X.ButtonPressMask, *modes)
        self.display.sync()
        desktop.move(*HOME)

    @property
    def is_focus_back(self):
        return self.display.get_input_focus().focus == self._witness.backdrop

    def hold_click(self, bot):
        """Wait for the next click. False if the bot has ended."""
        self._desktop.wait_for(lambda: self.display.pending_events() or bot.poll() is not None)
        if not self.display.pending_events():
            return False
        if self.display.next_event().type != X.ButtonPress:
            return self.hold_click(bot)
        self._shell.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        self.dawdle()
        return True

    def dawdle(self):
        for _ in range(TURNS):
            self.display.sync()

    def replay(self):
        self.display.allow_events(X.ReplayPointer, X.CurrentTime)
        self.display.sync()


@pytest.fixture
def manage(desktop):
    managers = []

    def manage(game):
        managers.append(ClickToFocus(desktop, game))
        return managers[-1]

    yield manage
    for manager in managers:
        manager.display.close()


@pytest.mark.parametrize(
    ("options", "board", "outcome"),
    [
        (["-cheat"], ALTERNATING, "Won."),
        (["-cheat", "-delay", 1], ALTERNATING, "Won."),
        (["-solve"], "...*...\n" * 2 + ".......\n", "Won."),
        (["-solve"], TOSSUP, "A guess is needed"),
    ],
    ids=["cheat", "delay", "solve", "guess"],
)
def test_slow_clicks_land_and_the_focus_goes_back(desktop, manage, options, board, outcome):
    game = start_game(desktop, board=board)
    manager = manage(game)
    bot = desktop.spawn("xmcheat", *options)
    while manager.hold_click(bot):
        manager.replay()
    assert "".join(bot.communicate()).startswith(outcome)
    assert manager.is_focus_back and is_all_up(desktop)
    assert (pointer(desktop) == HOME) == (outcome == "Won.")


@pytest.mark.parametrize("way", ["escape", "never replayed"])
def test_a_run_that_stops_leaves_its_last_click_where_it_was(desktop, manage, way):
    game = start_game(desktop, board=COUNTING)
    manager = manage(game)
    bot = desktop.spawn("xmcheat", "-cheat", "-delay", 60_000 if way == "escape" else 0)
    assert manager.hold_click(bot)
    place = pointer(desktop)
    if way == "escape":
        desktop.press("Escape")
        manager.dawdle()
        manager.replay()
    said = bot.communicate(timeout=30)[1]
    manager.replay()
    game.settle()
    assert game.signs()[0] == "......."
    assert manager.is_focus_back and is_all_up(desktop)
    if way == "escape":
        assert (said, pointer(desktop)) == ("xmcheat: stopped by Escape\n", HOME)
    else:
        assert (said, pointer(desktop)) == ("xmcheat: stopped: a button is held down\n", place)
