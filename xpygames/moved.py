"""The import paths of earlier releases, and where their contents are now."""

from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "apps.arguments": "apps.options.arguments",
    "apps.cellshape": "ui.cellshape",
    "apps.coach": "play",
    "apps.coach.answers": "play.answers",
    "apps.coach.faces": "ui.coachfaces",
    "apps.coach.state": "play.coach",
    "apps.columns": "ui.columns",
    "apps.crossing": "apps.xmines",
    "apps.crossing.faces": "apps.xmines.faces",
    "apps.crossing.settings": "apps.xmines.settings",
    "apps.crossing.status": "apps.xmines.status",
    "apps.dialogs": "ui.dialogs",
    "apps.field": "ui.field",
    "apps.fieldprogram": "ui.fieldprogram",
    "apps.info": "ui.info",
    "apps.jobs": "ui.jobs",
    "apps.palette": "ui.palette",
    "apps.scenariodialogs": "apps.xsupermine.dialogs",
    "apps.seeds": "play.seeds",
    "apps.statusline": "ui.statusline",
    "apps.sweeper": "play",
    "apps.sweeper.clock": "play.clock",
    "apps.sweeper.keeper": "play.keeper",
    "apps.sweeper.menus": "apps.xsweeper.menus",
    "apps.sweeper.session": "play.sweeping",
    "apps.sweeper.settings": "apps.options.sweeper",
    "apps.sweeper.status": "play.status",
    "apps.sweepprogram": "ui.sweepprogram",
    "apps.tasks": "play.tasks",
    "apps.winrate": "apps.tools.winrate",
    "xt.files": "files",
    "xt.hand": "xt.remote.inputdriver",
    "xt.onlooker": "xt.remote.screenreader",
}

RENAMED = {
    "apps.field": {"COVERED": "BLANK"},
    "apps.crossing.settings": {"CrossingSettings": "XMinesResources"},
    "apps.sweeper.session": {"Session": "SweepSession"},
    "xt.hand": {"Hand": "InputDriver"},
    "xt.onlooker": {"Onlooker": "ScreenReader"},
}
"""For an old path, the names in it that have changed too."""


def spec_for(name: str) -> ModuleSpec | None:
    """How to import `name`, if it is an old path."""
    path = name.removeprefix("xpygames.")
    if path not in MOVED:
        return None
    is_package = any(other.startswith(f"{path}.") for other in MOVED)
    return ModuleSpec(name, _CopyingLoader(), is_package=is_package)  # type: ignore[arg-type]


class _CopyingLoader:
    """Fills a module under an old path with the contents of the new one."""

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python."""

    def exec_module(self, old: ModuleType) -> None:
        if hasattr(old, "__path__"):
            return  # the old packages held nothing but modules
        path = old.__name__.removeprefix("xpygames.")
        new = vars(import_module(f"xpygames.{MOVED[path]}"))
        vars(old).update({name: new[name] for name in new if not name.startswith("__")})
        vars(old).update({name: new[now] for name, now in RENAMED.get(path, {}).items()})
