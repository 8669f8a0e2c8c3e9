"""Import this first, to load python-xlib faster.

python-xlib imports several slow modules that it hardly uses. While it loads, it is handed a
stand-in for each of them.
"""

import _socket
import sys
from importlib import import_module
from operator import getitem, itemgetter
from types import ModuleType
from typing import Any

_PRELOADED_NAMES: dict[str, dict[str, object]] = {
    "socket": {"SOL_SOCKET": _socket.SOL_SOCKET, "SO_RCVBUF": _socket.SO_RCVBUF, "error": OSError},
    "six": {
        "PY3": True,
        "binary_type": bytes,
        "byte2int": itemgetter(0),
        "indexbytes": getitem,
        "iterbytes": iter,
    },
    "traceback": {},
    "Xlib.xobject.colormap": {},
    "Xlib.xobject.cursor": {},
    "Xlib.xobject.icccm": {},
}


class _StandIn(ModuleType):
    """Has the few names of a module that a start needs, and loads the real one for any other."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        vars(self).update(_PRELOADED_NAMES[name])

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(import_module(self.__name__), name)


_postponed = [name for name in _PRELOADED_NAMES if name not in sys.modules]
sys.modules.update({name: _StandIn(name) for name in _postponed})
try:
    import_module("Xlib.protocol.display")
    import_module("Xlib.xobject.drawable")
finally:
    for _name in _postponed:
        del sys.modules[_name]
