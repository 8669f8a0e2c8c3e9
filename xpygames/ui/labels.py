"""Labels whose text the program completes or writes."""

from __future__ import annotations

from xpygames import __version__
from xpygames.ui.statusline import ONLY_A_WIDTH
from xpygames.xaw.label import Label
from xpygames.xt.core import Core


def version_label(parent: Core, name: str) -> Label:
    """Make a label in whose text %v stands for the version."""
    label = Label(parent, name)
    label.set_values(label=label.label.replace("%v", __version__))
    label.filled_in = frozenset({"label"})
    return label


def counter_label(parent: Core, name: str) -> Label:
    """Make a label whose text the program writes. Its resource only gives it its width."""
    label = Label(parent, name)
    label.overrule("label", ONLY_A_WIDTH)
    return label
