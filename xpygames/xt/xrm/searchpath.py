"""Xt's search paths for the resource files of a class."""

import os

from xpygames.files import packaged

_SYSTEM_PATH = ":".join(
    f"{root}/{folder}%T/%N{customization}%S"
    for root in ("/usr/lib/X11", "/etc/X11", "/usr/share/X11")
    for customization in ("%C", "")
    for folder in ("%L/", "%l/", "")
)


def packaged_file(class_name: str, customization: str) -> str:
    """Our own file for the class: the customized one, such as XMines-color, if we have it."""
    customized = packaged("app-defaults", class_name + customization)
    is_ours = "/" not in customization and os.path.isfile(customized)
    return customized if is_ours else packaged("app-defaults", class_name)


def system_file(class_name: str, customization: str, language: str) -> str | None:
    """The class's app-defaults file along XFILESEARCHPATH, if there is one."""
    path = os.environ.get("XFILESEARCHPATH", _SYSTEM_PATH)
    return _find(path, "app-defaults", class_name, customization, language)


def user_file(class_name: str, customization: str, language: str) -> str | None:
    """The user's own file for the class, along XUSERFILESEARCHPATH or in its usual folders."""
    path = os.environ.get("XUSERFILESEARCHPATH")
    if path is None:
        home = os.path.expanduser("~").replace("%", "%%").replace(":", "%:")
        root = os.environ.get("XAPPLRESDIR", home)
        folders = (f"{root}/%L", f"{root}/%l", root, home)
        path = ":".join(f"{folder}/{name}" for name in ("%N%C", "%N") for folder in folders)
    return _find(path, "", class_name, customization, language)


def _find(path: str, kind: str, class_name: str, customization: str, language: str) -> str | None:
    rest, _, codeset = language.partition(".")
    tongue, _, territory = rest.partition("_")
    substitutions = {
        "N": class_name,
        "T": kind,
        "S": "",
        "C": customization,
        "L": language,
        "l": tongue,
        "t": territory,
        "c": codeset,
    }
    for name in _expand(path, substitutions):
        if os.path.exists(name) and not os.path.isdir(name) and os.access(name, os.R_OK):
            return name
    return None


def _expand(path: str, substitutions: dict[str, str]) -> list[str]:
    names = [""]
    characters = iter(path)
    for character in characters:
        if character == ":":
            names[-1] = names[-1] or substitutions["N"]
            names.append("")
        elif character != "%":
            names[-1] += character
        elif (key := next(characters, "")) == "D":
            first, *others = _expand(_SYSTEM_PATH, substitutions)
            names[-1] += first
            names += others
        else:
            names[-1] += substitutions.get(key, key)
    return names
