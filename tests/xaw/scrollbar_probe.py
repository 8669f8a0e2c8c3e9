"""A program with a Scrollbar, whose calls it shows in its label `log`."""

import sys

from xpygames.xaw.form import Form
from xpygames.xaw.label import Label
from xpygames.xaw.scrollbar import Scrollbar
from xpygames.xt.program import Program


class Probe(Program):
    command = "probe"
    class_name = "Probe"
    summary = "Show a scrollbar."

    def __init__(self, app):
        super().__init__(app)
        form = Form(self.shell, "form")
        log = Label(form, "log")
        Scrollbar(
            form,
            "bar",
            lambda pixels: log.set_values(label=f"by {pixels}"),
            lambda top: log.set_values(label=f"to {top}"),
        )


if __name__ == "__main__":
    sys.exit(Probe.main())
