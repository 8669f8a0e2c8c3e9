"""What the programs tell the terminal and the shell."""

import os
import signal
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
    """Cut a user's text to the length that a message can quote."""
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def show(text: str) -> None:
    """Print on standard output, whatever its encoding lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "ascii"
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except BrokenPipeError:
        die_by(signal.SIGPIPE)
    except OSError as problem:
        _give_up(sys.stdout.fileno())
        raise FatalError(f"cannot write the output: {problem.strerror}") from None


def say(line: str) -> None:
    say_verbatim(f"{printable(line)}\n")


def say_verbatim(text: str) -> None:
    """Write to standard error. If that is gone, the text is lost and the program goes on."""
    if sys.stderr:
        try:
            print(text, end="", file=sys.stderr, flush=True)
        except OSError:
            _give_up(sys.stderr.fileno())


def _give_up(descriptor: int) -> None:
    """Else Python would try again as it exits, complain, and change the status to 120."""
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), descriptor)


def warn(message: str) -> None:
    """Print a warning as Xt does, but never the same one twice."""
    if message not in _said:
        _said.add(message)
        say(f"Warning: {message}")


def die_by(signal_number: int) -> None:
    """End as the signal would have, so that the shell knows why."""
    signal.signal(signal_number, signal.SIG_DFL)
    os.kill(os.getpid(), signal_number)
