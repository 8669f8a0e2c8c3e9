"""Text: Xaw's AsciiText on one line, with its action names and Emacs keys."""

from __future__ import annotations

from collections.abc import Callable

from xpygames.xaw.parts.textselection import SelectableLine
from xpygames.xt.actions import ActionError, action
from xpygames.xt.events import KEY_EVENTS, Event, pressed_button
from xpygames.xt.input.translations import Call

_LARGEST_COUNT = 1000

# On one line these have nothing to do, but a user's table may name them.
_IDLE_ACTIONS = """
    newline newline-and-indent newline-and-backup next-line previous-line next-page previous-page
    scroll-one-line-up scroll-one-line-down form-paragraph indent insert-file search reconnect-im
    focus-in focus-out leave-window
"""


class Text(SelectableLine):
    """A field in which the user edits one line."""

    default_translations = r"""
        Ctrl<Key>a:             beginning-of-line()
        Ctrl<Key>b:             backward-character()
        Ctrl<Key>c:             insert-selection(CUT_BUFFER0)
        Ctrl<Key>d:             delete-next-character()
        Ctrl<Key>e:             end-of-line()
        Ctrl<Key>f:             forward-character()
        Ctrl<Key>g:             keyboard-reset()
        Ctrl<Key>h:             delete-previous-character()
        Ctrl<Key>k:             kill-to-end-of-line()
        Ctrl<Key>l:             redraw-display()
        Ctrl<Key>t:             transpose-characters()
        Ctrl<Key>u:             multiply(Start)
        Ctrl<Key>v:             insert-selection(CLIPBOARD)
        Ctrl<Key>w:             kill-selection()
        Ctrl<Key>y:             insert-selection(SECONDARY)
        :Ctrl<Key>_:            undo()
        Ctrl<Key>Left:          backward-word(alnum)
        Ctrl<Key>Right:         forward-word(alnum)
        Meta<Key>b:             backward-word()
        Meta<Key>c:             capitalize-word()
        Meta<Key>d:             kill-word(alnum)
        Meta<Key>f:             forward-word()
        Meta<Key>h:             backward-kill-word(alnum)
        Meta<Key>k:             kill-to-end-of-paragraph()
        Meta<Key>l:             downcase-word()
        Meta<Key>u:             upcase-word()
        Meta<Key>y:             kill-ring-yank()
        :Meta<Key>less:         beginning-of-file()
        :Meta<Key>greater:      end-of-file()
        Meta<Key>BackSpace:     backward-kill-word(alnum)
        Meta<Key>Delete:        backward-kill-word(alnum)
        Shift<Key>Insert:       insert-selection(CLIPBOARD, PRIMARY, CUT_BUFFER0)
        <Key>Home:              beginning-of-file()
        :<Key>KP_Home:          beginning-of-file()
        <Key>End:               end-of-file()
        :<Key>KP_End:           end-of-file()
        <Key>Left:              backward-character()
        :<Key>KP_Left:          backward-character()
        <Key>Right:             forward-character()
        :<Key>KP_Right:         forward-character()
        <Key>Delete:            delete()
        :<Key>KP_Delete:        delete()
        <Key>BackSpace:         delete-previous-character()
        ~Ctrl ~Meta<Key>:       insert-char()
        <EnterWindow>Normal:    enter-window()
        <Btn1Down>:             select-start()
        <Btn1Motion>:           extend-adjust()
        <Btn1Up>:               extend-end(PRIMARY, CUT_BUFFER0)
        <Btn2Down>:             insert-selection(PRIMARY, CUT_BUFFER0)
        <Btn3Down>:             extend-start()
        <Btn3Motion>:           extend-adjust()
        <Btn3Up>:               extend-end(PRIMARY, CUT_BUFFER0)
    """

    def initialize(self) -> None:
        super().initialize()
        self._factor = 1
        self._overwrites = False

    def handle_event(self, event: Event) -> bool:
        if pressed_button(event):
            self.enter_window(event)
        return (self.keeps_keys or event.type not in KEY_EVENTS) and super().handle_event(event)

    def call_action(self, call: Call, event: Event) -> None:
        super().call_action(call, event)
        # A count from multiply() lasts for one action. insert-char uses it up only if it types
        # something, because a press of Shift or Ctrl alone runs that action too.
        if call.action not in ("multiply", "insert-char"):
            self._factor = 1

    def _take_count(self) -> int:
        """How often to do this action, by the multiply() before it."""
        count, self._factor = self._factor, 1
        return count

    def _word_edge(self, step: int, kind: str = "") -> int:
        """The far end of the next word, forward for a `step` of 1 and backward for -1.

        Words end at spaces, or with a `kind` such as "alnum", at all but letters and digits.
        """
        text = (
            self.string[self.insert_position :]
            if step > 0
            else self.string[: self.insert_position][::-1]
        )
        passed = 0
        for inside in (False, True) * self._take_count():
            for character in text[passed:]:
                if (character.isalnum() if kind else character != " ") != inside:
                    break
                passed += 1
        return self.insert_position + step * passed

    def _insert(self, text: str) -> None:
        text *= self._take_count()
        at = self.insert_position
        self.replace(at, at + len(text) * self._overwrites, text)

    def _change_word(self, change: Callable[[str], str]) -> None:
        start, end = self.insert_position, self._word_edge(1, "alnum")
        self.replace(start, end, change(self.string[start:end]))

    @action()
    def forward_character(self, event: Event) -> None:
        self.move_caret(self.insert_position + self._take_count())

    @action()
    def backward_character(self, event: Event) -> None:
        self.move_caret(self.insert_position - self._take_count())

    @action()
    def forward_word(self, event: Event, kind: str = "") -> None:
        self.move_caret(self._word_edge(1, kind))

    @action()
    def backward_word(self, event: Event, kind: str = "") -> None:
        self.move_caret(self._word_edge(-1, kind))

    @action("beginning-of-line", "beginning-of-file", "backward-paragraph")
    def beginning_of_line(self, event: Event) -> None:
        self.move_caret(0)

    @action("end-of-line", "end-of-file", "forward-paragraph")
    def end_of_line(self, event: Event) -> None:
        self.move_caret(len(self.string))

    @action()
    def delete_next_character(self, event: Event) -> None:
        self.replace(self.insert_position, self.insert_position + self._take_count(), "")

    @action()
    def delete_previous_character(self, event: Event) -> None:
        self.replace(self.insert_position - self._take_count(), self.insert_position, "")

    @action()
    def delete(self, event: Event) -> None:
        if self.selected[0] < self.selected[1]:
            self.delete_selection(event)
        else:
            self.delete_next_character(event)

    @action()
    def delete_next_word(self, event: Event, kind: str = "") -> None:
        self.replace(self.insert_position, self._word_edge(1, kind), "")

    @action()
    def delete_previous_word(self, event: Event, kind: str = "") -> None:
        self.replace(self._word_edge(-1, kind), self.insert_position, "")

    @action()
    def kill_word(self, event: Event, kind: str = "") -> None:
        self.kill(event, self.insert_position, self._word_edge(1, kind))

    @action()
    def backward_kill_word(self, event: Event, kind: str = "") -> None:
        self.kill(event, self._word_edge(-1, kind), self.insert_position)

    @action("kill-to-end-of-line", "kill-to-end-of-paragraph")
    def kill_to_end_of_line(self, event: Event) -> None:
        self.kill(event, self.insert_position, len(self.string))

    @action()
    def transpose_characters(self, event: Event) -> None:
        at = self.insert_position
        if 0 < at < len(self.string):
            self.replace(at - 1, at + 1, self.string[at] + self.string[at - 1])

    @action()
    def capitalize_word(self, event: Event) -> None:
        self._change_word(str.title)

    @action()
    def upcase_word(self, event: Event) -> None:
        self._change_word(str.upper)

    @action()
    def downcase_word(self, event: Event) -> None:
        self._change_word(str.lower)

    @action("insert-char", "numeric")
    def insert_char(self, event: Event) -> None:
        if typed := self.app.keyboard.typed(event):
            self._insert(typed)

    @action()
    def insert_string(self, event: Event, *strings: str) -> None:
        for text in strings:
            try:
                self._insert(
                    bytes.fromhex(text[2:]).decode("latin-1") if text[:2] == "0x" else text
                )
            except ValueError:
                self._insert(text)

    @action()
    def undo(self, event: Event) -> None:
        if self.history:
            string, position = self.history.pop()
            self.set_values(string=string, insert_position=position)

    @action()
    def multiply(self, event: Event, factor: str) -> None:
        if factor.lower() == "reset":
            self._factor = 1
        elif factor.lower() == "start" or (factor.isdecimal() and len(factor) < 9):
            self._factor = min(
                self._factor * (int(factor) if factor.isdecimal() else 4), _LARGEST_COUNT
            )
        else:
            raise ActionError("the parameter is a number, Start or Reset")

    @action()
    def keyboard_reset(self, event: Event) -> None:
        self._factor = 1

    @action()
    def toggle_overwrite(self, event: Event) -> None:
        self._overwrites = not self._overwrites

    @action("display-caret")
    def switch_caret(self, event: Event, state: str) -> None:
        self.set_values(display_caret=state.lower() in ("on", "true", "yes", "1"))

    @action()
    def set_keyboard_focus(self, event: Event) -> None:
        if self.shell.focus:  # in a window without a focus widget, keys keep following the pointer
            self.shell.set_keyboard_focus(self)

    @action()
    def release_keys(self, event: Event) -> None:
        """Pass all keys on to the parent, until the pointer comes in again or clicks."""
        self.keeps_keys = False
        self.redraw()

    @action()
    def enter_window(self, event: Event) -> None:
        if not self.keeps_keys:
            self.keeps_keys = True
            self.redraw()

    @action()
    def redraw_display(self, event: Event) -> None:
        self.redraw()

    @action("no-op", *_IDLE_ACTIONS.split())
    def no_op(self, event: Event, sound: str = "") -> None:
        if sound.lower() == "ringbell":
            self.app.connection.bell()
