"""make install and make uninstall. pyproject.toml says which files there are.

Usage: install.py install|uninstall, with PREFIX, DESTDIR and XLIB in the environment.
"""

import compileall
import os
import shutil
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"{sys.executable} is older than Python 3.11: name another with PYTHON=")

import tomllib

ROOT = Path(__file__).resolve().parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = SETTINGS["project"]
WHEEL = SETTINGS["tool"]["hatch"]["build"]["targets"]["wheel"]
# A folder of its own works under every prefix, whatever Python searches by itself.
LIBRARY = "lib/xpygames"

SCRIPT = """\
#!{python}
import os
import sys

sys.path[0] = os.path.normpath(os.path.join(os.path.realpath(__file__), {library!r}))

from {module} import {function}

if __name__ == "__main__":
    sys.exit({function}())
"""


def write(path: Path, data: bytes, mode: int = 0o644) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)  # it may be a link into another installation
    path.write_bytes(data)
    path.chmod(mode)


def succeeds(probe: str) -> bool:
    """Whether this code runs for every user of this Python."""
    return subprocess.run([sys.executable, "-I", "-c", probe], capture_output=True).returncode == 0


def has_xlib() -> bool:
    return succeeds("import sys, Xlib.display; sys.exit(Xlib.__version__[:2] != (0, 33))")


def has_chardet() -> bool:
    return succeeds("import chardet; chardet.detect(b'', include_encodings=['utf-8'])")


def fetch_dependencies(library: Path) -> None:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--upgrade"]
    if subprocess.run([*pip, "--target", library, *PROJECT["dependencies"]]).returncode:
        sys.exit(
            "pip could not fetch python-xlib, freetype-py, chardet, Pillow and numpy. "
            "Install them (python3-xlib, python3-freetype, chardet 7, Pillow 10.1, numpy 2), "
            "or set XLIB=system."
        )


def install(tree: Path, prefix: Path, xlib: str) -> None:
    library = tree / LIBRARY
    if any(character.isspace() for character in sys.executable):
        sys.exit(f"{sys.executable}: a script cannot start a Python whose path has a space")
    if xlib == "bundled" or (xlib == "auto" and not (has_xlib() and has_chardet())):
        fetch_dependencies(library)
        outdated = library / "xpygames"
    else:
        outdated = library
        if not succeeds("import freetype"):
            print("Core fonts will serve until freetype-py (python3-freetype) is installed.")
        if not has_chardet():
            print("Files and players' names that are not UTF-8 need chardet 7: install it.")
        if not succeeds("from PIL.Image import Image; Image.has_transparency_data"):
            print("Screenshots need Pillow 10.1 (python3-pil): install it.")
        if not succeeds("import numpy; assert int(numpy.__version__.split('.')[0]) >= 2"):
            print("The shortest solutions of xcubes need numpy 2: install it.")
    if outdated.exists():
        shutil.rmtree(outdated)
    for path in (*(ROOT / "xpygames").rglob("*.py"), ROOT / "xpygames/py.typed"):
        write(library / path.relative_to(ROOT), path.read_bytes())
    for source, place in WHEEL["force-include"].items():
        for path in filter(Path.is_file, (ROOT / source).rglob("*")):
            write(library / place / path.relative_to(ROOT / source), path.read_bytes())
    compileall.compile_dir(library, ddir=prefix / LIBRARY, force=True, quiet=1)
    for source, place in WHEEL["shared-data"].items():
        write(tree / place, (ROOT / source).read_bytes())
    for command, target in PROJECT["scripts"].items():
        module, function = target.split(":")
        way = os.path.relpath(library.resolve(), (tree / "bin").resolve() / command)
        text = SCRIPT.format(python=sys.executable, library=way, module=module, function=function)
        write(tree / "bin" / command, os.fsencode(text), 0o755)
    print(f"Installed xpygames in {tree}")


def uninstall(tree: Path) -> None:
    # Without it, commands of these names are another installer's.
    if not (tree / LIBRARY).exists():
        print(f"make install has put nothing in {tree}")
        return
    for place in (*(f"bin/{name}" for name in PROJECT["scripts"]), *WHEEL["shared-data"].values()):
        (tree / place).unlink(missing_ok=True)
    shutil.rmtree(tree / LIBRARY)
    print(f"Removed xpygames from {tree}")


def main() -> None:
    prefix, xlib = Path(os.path.expanduser(os.environ["PREFIX"] or "/")), os.environ["XLIB"]
    if not prefix.is_absolute():
        sys.exit(f"PREFIX must be an absolute path, not {str(prefix)!r}")
    if xlib not in ("auto", "system", "bundled"):
        sys.exit(f"XLIB must be auto, system or bundled, not {xlib!r}")
    tree = Path(os.path.expanduser(os.environ.get("DESTDIR", "")) + str(prefix)).absolute()
    os.umask(0o022)
    try:
        if sys.argv[1] == "install":
            install(tree, prefix, xlib)
        else:
            uninstall(tree)
    except OSError as problem:
        sys.exit(f"{problem.filename or tree}: cannot {sys.argv[1]}: {problem.strerror or problem}")


if __name__ == "__main__":
    main()
