"""What the programs say on the terminal."""

import sys

_LONGEST_QUOTE = 200
_said: set[str] = set()


class FatalError(Exception):
    """The program cannot go on. It prints the message, then the advice, and exits with 1."""

    def __init__(self, message: str, advice: str = "") -> None:
        super().__init__(message)
        self.advice = advice

    def report(self, program: str) -> None:
        say(f"{program}: {self}")
        for line in self.advice.splitlines():
            say(line)


def printable(text: str) -> str:
    """Spell out control characters, so that no text can steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def excerpt(text: str) -> str:
    """As much of a user's text as a message can quote."""
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def show(text: str) -> None:
    """Print on standard output, whatever its encoding lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "ascii"
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def say(line: str) -> None:
    print(printable(line), file=sys.stderr)


def warn(message: str) -> None:
    """Print a warning as Xt does, but never the same one twice."""
    if message not in _said:
        _said.add(message)
        say(f"Warning: {message}")
