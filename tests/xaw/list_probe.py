"""A program with a List, whose calls it shows in its label `log`."""

import sys

from xpygames.xaw.form import Form
from xpygames.xaw.label import Label
from xpygames.xaw.list import List
from xpygames.xt.program import Program


class Probe(Program):
    command = "probe"
    class_name = "Probe"

    def __init__(self, app):
        super().__init__(app)
        form = Form(self.shell, "form")
        log, items = Label(form, "log"), List(form, "items")
        items.callback = lambda index: log.set_values(label=items.items[index])


if __name__ == "__main__":
    sys.exit(Probe.main())
