"""The dialog that asks for a file to open or to save. Its resources are in common/games."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar

from xpygames.files import expand_home
from xpygames.messages import printable
from xpygames.sentences import sentence
from xpygames.ui.dialogs.folders import File, files_in, resolve, shown_name
from xpygames.ui.dialogs.picklist import ListActions, PickList
from xpygames.ui.dialogs.prompts import FILLED_LATER, Prompt
from xpygames.xt.actions import action
from xpygames.xt.converters import STRING
from xpygames.xt.events import Event
from xpygames.xt.resources import Resource
from xpygames.xt.shell import Shell

_DIGITS, _ROWS = 84, 14


class FileChooser(Prompt, ListActions):
    """A folder's files, above a field that takes a typed name or the one that is picked."""

    last_folder: ClassVar[str] = ""
    """Where any chooser of this run was last. Until then, it is the current folder."""

    suffixes = Resource("suffixes", "Suffixes", STRING, "")

    def __init__(
        self,
        owner: Shell,
        name: str,
        use: Callable[[str], str | None],
        is_keyword: Callable[[str], bool] = lambda text: False,
    ) -> None:
        """`use` gets a path, or a typed keyword as it is. It returns what went wrong, or None."""
        super().__init__(owner, name, ("file",), lambda values: self._take(values[0]))
        self._use, self._is_keyword = use, is_keyword
        self._field = self.dialog.fields[0]
        self.list: PickList[File] = PickList(self.dialog, "files")
        self.list.on_pick = self._put_in_field
        self.list.callback = lambda index: self.submit()
        self._switch = self.dialog.add_button("all", self._switch_filter)
        self._switch.overrule("label", FILLED_LATER)
        self._shows_all = False
        self._label_switch()
        self._folder = self._proposal = ""
        self._files: list[File] = []
        self._in_field: File | None = None

    def ask(self, proposal: str = "") -> None:
        """Open the dialog with a proposed name in the field."""
        self._proposal = shown_name(proposal)
        self._folder, self._files = self.last_folder or os.curdir, []
        self.list.show([])
        self.list.fit(_DIGITS, _ROWS)
        self.show([self._proposal], self._enter(self._folder))

    def _enter(self, folder: str) -> str:
        """List a folder, or else return why it cannot be read."""
        try:
            self._files = files_in(folder := os.path.realpath(folder))
        except OSError as problem:
            self._list_files()
            return sentence("cannotRead", path=shown_name(folder), cause=problem.strerror)
        FileChooser.last_folder = self._folder = folder
        self._list_files()
        return ""

    def _is_listed(self, file: File) -> bool:
        suffixes = tuple(self.suffixes.lower().split()) or ""
        is_of_kind = file.is_folder or file.path.rstrip().lower().endswith(suffixes)
        return self._shows_all or (is_of_kind and not file.label.startswith("."))

    def _list_files(self) -> None:
        above = [File(os.path.join(self._folder, os.pardir), "../")] * (self._folder != os.sep)
        home, title = os.path.join(expand_home("~"), ""), os.path.join(self._folder, "")
        title = f"~/{title.removeprefix(home)}" if title.startswith(home) else title
        heads = (shown_name(title), sentence("bytesHead"), sentence("changedHead"))
        self.list.show([*above, *filter(self._is_listed, self._files)], heads, (1,))
        self._in_field = None

    def _switch_filter(self) -> None:
        self._shows_all = not self._shows_all
        self._label_switch()
        self._list_files()

    def _label_switch(self) -> None:
        label = sentence("filesOfKind") if self._shows_all else sentence("allFiles")
        self._switch.set_values(label=label)

    def _put_in_field(self, file: File) -> None:
        if file.is_folder and not self._in_field and "/" not in self._field.string:
            self._proposal = self._field.string  # a typed name goes along into the folder
        self._in_field = file
        self._offer(file.label)

    def _offer(self, text: str) -> None:
        self._field.set_text(text)
        self._field.suggest()

    def _go_into(self, folder: str) -> str:
        if not (problem := self._enter(folder)):
            self._offer(self._proposal)
        return problem

    def _file_meant(self, typed: str) -> File | None:
        """Two names can look alike, so a picked file is not looked up again by its label."""
        return self._in_field if self._in_field and self._in_field.label == typed else None

    def _take(self, typed: str) -> str | None:
        file = self._file_meant(typed)
        if not file and not typed.strip():
            return sentence("noFileName")
        path = file.path if file else resolve(self._folder, typed)
        if not file and self._is_keyword(typed.strip()):
            return self._use(typed.strip())
        if os.path.isdir(path):
            return self._go_into(path)
        with suppress(OSError):  # the current folder may be gone
            short = path.removeprefix(os.path.join(os.getcwd(), ""))  # for shorter messages
            path = os.path.join(os.curdir, short) if self._is_keyword(short) else short
        return self._take_file(path)

    def _take_file(self, path: str) -> str | None:
        if (problem := self._use(path)) is not None:
            return printable(problem.replace(path, shown_name(path)))
        FileChooser.last_folder = os.path.dirname(path) or os.curdir
        return None

    @action("ChooseFile")
    def choose_file(self, event: Event) -> None:
        """Pick the file under the pointer. If it is picked already, take it."""
        before = self._file_meant(self._field.string)
        self.list.set_pointed(event)
        if file := self.list.picked_row:
            self._put_in_field(file)
            if file == before:
                self.submit()

    @action("CompleteName")
    def complete_name(self, event: Event) -> None:
        """Go to the typed folder, and add to the name what all files that begin so share."""
        typed = "~/" if self._field.string == "~" else self._field.string
        folder, slash, start = typed.rpartition("/")
        problem = self._go_into(resolve(self._folder, folder + slash)) if slash else ""
        self.complain(problem)
        if problem or (slash and not start):
            return
        fitting = [file for file in self._files if file.label.startswith(start)]
        fitting = list(filter(self._is_listed, fitting)) or fitting
        if len(fitting) == 1 and fitting[0].is_folder:
            self.complain(self._go_into(fitting[0].path))
            return
        shared = os.path.commonprefix([file.label for file in fitting])  # noqa: RUF071, not paths
        self._field.set_text(shared or start)
        self._in_field = fitting[0] if len(fitting) == 1 else None
        if not fitting:
            self.app.connection.bell()
        elif self._is_listed(fitting[0]):
            self.list.scroll_to(number := self.list.rows[:].index(fitting[0]))
            self.list.pick(number if self._in_field else None)
            self._field.move_caret(len(self._field.string))  # so that typing adds to the name


class SaveChooser(FileChooser):
    """Asks once before it replaces a file, and tells when the file is saved."""

    def __init__(
        self,
        owner: Shell,
        name: str,
        save: Callable[[str], str | None],
        question: ReplaceQuestion,
        tell: Callable[[str], None],
        check: Callable[[str], str | None] = lambda path: None,
    ) -> None:
        """`check` returns what is wrong with a name, before the user is asked to replace it."""
        super().__init__(owner, name, save)
        self._question, self._tell, self._check = question, tell, check

    def _take_file(self, path: str) -> str | None:
        self._question.pop_down()
        if problem := self._check(path):
            return printable(problem)
        if not os.path.isfile(path):
            return self._save(path)
        self._question.ask(path, lambda: self._save(path))
        return ""  # a No leads back to the files

    def _save(self, path: str) -> str | None:
        if (problem := super()._take_file(path)) is None:
            self.pop_down()
            self._tell(sentence("fileSaved", name=shown_name(os.path.basename(path))))
        return problem

    def pop_down(self) -> None:
        self._question.pop_down()
        super().pop_down()


class ReplaceQuestion(Prompt):
    """Asks whether to replace a file. Several choosers may share it."""

    def __init__(self, owner: Shell, name: str) -> None:
        super().__init__(owner, name, (), lambda _: self._save())
        self._save: Callable[[], str | None] = lambda: None

    def ask(self, path: str, save: Callable[[], str | None]) -> None:
        self._save = save
        self.show([], shown_name(path))
