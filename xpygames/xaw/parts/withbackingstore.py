"""The resource backingStore, for menus and tips."""

from __future__ import annotations

from typing import Any

from xpygames.xt.converters import words
from xpygames.xt.core import Core
from xpygames.xt.resources import Resource

_IN_THE_PROTOCOL = {"notUseful": 0, "whenMapped": 1, "always": 2, "default": 0}
BACKING_STORE = words("BackingStore", *_IN_THE_PROTOCOL)


class WithBackingStore(Core):
    """A widget that may ask the server to keep its pixels while it is covered."""

    backing_store = Resource("backingStore", "BackingStore", BACKING_STORE, "default")

    def window_attributes(self) -> dict[str, Any]:
        return super().window_attributes() | {"backing_store": _IN_THE_PROTOCOL[self.backing_store]}
