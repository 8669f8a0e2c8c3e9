"""A program with menus and dialogs, which shows what happens to them in its label `log`."""

import os
import sys
from functools import partial

from xpygames.ui.dialogs.prompts import Notice, Prompt
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form
from xpygames.xaw.label import Label
from xpygames.xaw.menubutton import MenuButton
from xpygames.xaw.simplemenu import SimpleMenu
from xpygames.xaw.smebsb import SmeBSB
from xpygames.xaw.smeline import SmeLine
from xpygames.xt.actions import action
from xpygames.xt.converters import STRING
from xpygames.xt.program import Program
from xpygames.xt.resources import Resource
from xpygames.xt.xrm import searchpath


def add_menu(button, entries):
    menu = SimpleMenu(button, "menu")
    for name, callback in entries.items():
        (SmeBSB if callback else SmeLine)(menu, name, callback)


class Probe(Program):
    command = "probe"
    class_name = "Probe"
    summary = "Show menus and dialogs."

    news = Resource("news", "News", STRING, "All is well.")

    def __init__(self, app):
        super().__init__(app)
        form = Form(self.shell, "form")
        size = Prompt(self.shell, "size", ["rows", "columns"], self.accept)
        sure = Prompt(self.shell, "sure", [], lambda _: self.log("yes"))
        notice = Notice(self.shell, "notice")
        fruit = {name: partial(self.log, name) for name in ("apple", "banana", "cherry")}
        add_menu(MenuButton(form, "fruit"), {"apple": None, "line": None} | fruit)
        dialogs = {
            "ask": lambda: size.show(["8", "30"]),
            "confirm": lambda: sure.show([], "Really?"),
            "tell": lambda: notice.show(self.news),
        }
        add_menu(MenuButton(form, "dialogs"), dialogs)
        Command(form, "button", partial(self.log, "button"))
        self.log_label, self.clock = Label(form, "log"), Label(form, "clock")
        self.tick(0)

    def tick(self, count):
        self.clock.set_values(label=str(count))
        self.app.loop.call_later(0.1, partial(self.tick, count + 1))

    def log(self, text):
        self.log_label.set_values(label=text)

    def accept(self, values):
        if wrong := [value for value in values if not value.isdecimal()]:
            return f"{wrong[0]} is not a number"
        return self.log(" by ".join(values))

    @action("Log")
    def log_action(self, widget, event, text):
        self.log(text)


if __name__ == "__main__":
    # Only lines that come with a program are magnified, and the probe is in no package.
    searchpath.packaged_file = lambda *_: os.environ.get("XFILESEARCHPATH")
    sys.exit(Probe.main())
