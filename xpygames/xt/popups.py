"""The shells of dialogs and menus."""

from __future__ import annotations

from Xlib import X
from Xlib.protocol import request

from xpygames.xt.actions import action
from xpygames.xt.connection import answer, ignore_error
from xpygames.xt.desktop.compositor import nudge_compositor
from xpygames.xt.events import Event
from xpygames.xt.shell import Shell
from xpygames.xt.wmshell import WMShell

_GRABBED_EVENTS = (
    X.ButtonPressMask
    | X.ButtonReleaseMask
    | X.PointerMotionMask
    | X.EnterWindowMask
    | X.LeaveWindowMask
)


class TransientShell(WMShell):
    """A dialog's window. While it is up, it gets the keys of the shell that owns it."""

    class_name = "TransientShell"
    default_translations = "<Message>WM_PROTOCOLS: popdown()"

    save_under = Shell.save_under.with_default(True)
    transient = WMShell.transient.with_default(True)

    def __init__(self, owner: Shell, name: str) -> None:
        super().__init__(owner, name)
        self.owner = self.transient_for = owner
        self._former_focus = 0
        if isinstance(owner, WMShell) and not self.given & {"title", "icon_name"}:
            self.title = owner.title

    def present(self) -> None:
        """Pop up over the owner, and take its keys."""
        self.pop_up_over(self.owner)
        self.owner.dialogs = [*self._other_dialogs(), self]

    def pop_down(self) -> None:
        self.owner.dialogs = self._other_dialogs()
        if self.is_up and self._former_focus and self._input_focus() == self.window_id:
            self._give_focus(self._former_focus)
        self._former_focus = 0
        super().pop_down()

    def _other_dialogs(self) -> list[Shell]:
        return [dialog for dialog in self.owner.dialogs if dialog is not self]

    def handle_event(self, event: Event) -> bool:
        if event.type == X.MapNotify and self.is_up:
            self._take_focus()
        return super().handle_event(event)

    def _take_focus(self) -> None:
        """Focus the dialog, in case no window manager does. Never take it from another program."""
        focus = self._input_focus()
        is_ours = focus in self.app.windows
        if focus == X.PointerRoot or (is_ours and focus != self.window_id):
            self._former_focus = focus if is_ours else 0
            self._give_focus(self.window_id)

    def _input_focus(self) -> int:
        return int(answer(self.app.connection.ask(request.GetInputFocus)).focus)

    def _give_focus(self, window_id: int) -> None:
        window = self.app.connection.window(window_id)
        # With the time of its cause, a late request cannot undo a newer change of focus.
        time = self.app.last_input.time
        window.set_input_focus(X.RevertToPointerRoot, time, onerror=ignore_error)

    @action()
    def popdown(self, event: Event) -> None:
        self.pop_down()


class OverrideShell(Shell):
    """A window that the window manager leaves alone."""

    class_name = "OverrideShell"

    override_redirect = Shell.override_redirect.with_default(True)
    save_under = Shell.save_under.with_default(True)

    def handle_event(self, event: Event) -> bool:
        if event.type == X.MapNotify and event.window == self.window_id:
            nudge_compositor(self)
        return super().handle_event(event)

    def pop_up_beside_grab(self) -> None:
        """Appear as a submenu does: where it has been configured, while another keeps the grab."""
        if not self.window_id:
            self.realize(self.app.connection.root)
        self.is_up = True
        self.window.configure(stack_mode=X.Above)
        self.update_mapping()

    def pop_up_spring_loaded(self) -> None:
        """Appear, and take all buttons and keys until pop_down."""
        self.pop_up()
        self.app.spring_loaded = self
        modes = (X.GrabModeAsync, X.GrabModeAsync)
        status = self.window.grab_pointer(
            False, _GRABBED_EVENTS, *modes, X.NONE, X.NONE, X.CurrentTime
        )
        if status == X.GrabSuccess:
            self.window.grab_keyboard(False, *modes, X.CurrentTime)
        else:
            self.pop_down()  # without the grab, a click elsewhere could never close it

    def pop_down(self) -> None:
        # The server ends the grabs of a window that is unmapped.
        super().pop_down()
        if self.app.spring_loaded is self:
            self.app.spring_loaded = None
            self.app.connection.flush()  # end the grab now: the entry's callback may take long
