"""Importing this loads python-xlib without the modules that it imports and we seldom reach."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

_SELDOM_USED = ("traceback", "Xlib.xobject.colormap", "Xlib.xobject.cursor", "Xlib.xobject.icccm")


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(import_module(self.__name__), name)


_postponed = [name for name in _SELDOM_USED if name not in sys.modules]
sys.modules.update({name: _StandIn(name) for name in _postponed})
try:
    import_module("Xlib.xobject.drawable")
finally:
    for _name in _postponed:
        del sys.modules[_name]
