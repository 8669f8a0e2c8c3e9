"""Classic X11 puzzle games that behave like Xt/Athena programs."""

import sys

__version__ = "0.2.0"


class _OldPathFinder:
    """Python asks it last, so only the import of a path that has no file loads the table."""

    @staticmethod
    def find_spec(name: str, *_: object) -> object:
        if not name.startswith("xpygames."):
            return None
        from xpygames.moved import spec_for

        return spec_for(name)


sys.meta_path.append(_OldPathFinder)  # type: ignore[arg-type]
