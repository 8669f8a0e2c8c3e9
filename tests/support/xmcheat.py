"""Running the bot, and a window that would get its stray input."""

from Xlib import X

from tests.support import xsweeper

PLACE = ("-geometry", "+60+60")
TWMRC = 'RandomPlacement\nUsePPosition "on"\nNoGrabServer\n'

# After the top left cell, only the number of mines shows that the corner is safe.
COUNTING = """\
.......
.......
.......
.....**
.....*.
"""
# After the top left cell, the last two cells are a toss-up.
TOSSUP = """\
......*
.......
"""

# What the bot says for each way to stop a run, whatever the game.
GUARD_STOPS = {
    "pointer": "stopped: the pointer was moved",
    "escape": "stopped by Escape",
    "moved": "stopped: the game moved or changed its size",
    "covered": 'the window "popup" covers the field',
    "gone": "stopped: the game is gone",
}


def start_game(desktop, *options, board=None):
    return xsweeper.start(desktop, *PLACE, *options, board=board)


def run_bot(desktop, *options):
    """Its exit status, and all that it said."""
    done = desktop.run("xmcheat", *options)
    return done.returncode, (done.stdout + done.stderr).strip()


def start_twm(desktop):
    (desktop.home / "twmrc").write_text(TWMRC)
    desktop.spawn("twm", "-f", "twmrc", env={"LANG": "C"})
    desktop.wait_for(lambda: desktop.root.query_tree().children, "twm")


def pointer(desktop):
    reply = desktop.root.query_pointer()
    return reply.root_x, reply.root_y


def is_all_up(desktop):
    buttons = desktop.root.query_pointer().mask & 0x1F00
    return not buttons and not any(desktop.display.query_keymap())


class Witness:
    """Windows on a connection of their own, which note every click and key that they get."""

    def __init__(self, desktop):
        self.display = type(desktop.display)(desktop.name)
        screen = self.display.screen()
        self.backdrop = self.window(
            "desktop", 0, 0, screen.width_in_pixels, screen.height_in_pixels
        )

    def window(self, title, *box):
        screen = self.display.screen()
        window = screen.root.create_window(
            *(*box, 0, X.CopyFromParent),
            background_pixel=screen.white_pixel,
            override_redirect=True,
            event_mask=X.ButtonPressMask | X.ButtonReleaseMask | X.KeyPressMask,
        )
        window.set_wm_name(title)
        window.map()
        self.display.sync()
        return window

    def remove(self, window):
        window.destroy()
        self.display.sync()

    def input(self):
        self.display.sync()
        events = [self.display.next_event() for _ in range(self.display.pending_events())]
        return [event for event in events if X.KeyPress <= event.type <= X.ButtonRelease]
