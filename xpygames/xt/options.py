"""The command line: Xt's standard options, prefixes, and the text of -help."""

from collections.abc import Sequence
from typing import NamedTuple

from xpygames.messages import FatalError, excerpt


class Option(NamedTuple):
    """One flag of the command line, and the resource that it sets."""

    flag: str
    specifier: str
    """The resource that it sets, after the program's name. Empty if it sets none."""
    argument: str = ""
    """What -help calls its value. Empty if it takes none, and in brackets if it is optional."""
    help: str = ""
    """Empty for a second name of the option before it."""
    value: str = "on"
    """What an option without an argument sets."""
    choices: tuple[str, ...] = ()
    """The only words that its argument may be, in lower case. Empty if any will do."""


STANDARD_OPTIONS = (
    Option("-background", "*background", "COLOR", "background colour"),
    Option("-bg", "*background", "COLOR"),
    Option("-bordercolor", "*borderColor", "COLOR", "colour of the borders"),
    Option("-bd", "*borderColor", "COLOR"),
    Option("-borderwidth", ".borderWidth", "N", "width of the window's border"),
    Option("-bw", ".borderWidth", "N"),
    Option("-display", ".display", "DISPLAY", "the X server to use"),
    Option("-font", "*font", "FONT", "font of all text"),
    Option("-fn", "*font", "FONT"),
    Option("-foreground", "*foreground", "COLOR", "colour of text and pictures"),
    Option("-fg", "*foreground", "COLOR"),
    Option("-geometry", ".geometry", "WxH+X+Y", "size and place of the window"),
    Option("-iconic", ".iconic", "", "start as an icon"),
    Option("-name", ".name", "NAME", "the name under which resources are looked up"),
    Option("-reverse", "*reverseVideo", "", "swap the default colours"),
    Option("-rv", "*reverseVideo"),
    Option("+rv", "*reverseVideo", "", "do not swap them", "off"),
    Option("-selectionTimeout", ".selectionTimeout", "MS", "how long a paste waits"),
    Option("-synchronous", "*synchronous", "", "wait for the server after each request"),
    Option("+synchronous", "*synchronous", "", "do not", "off"),
    Option("-title", ".title", "TEXT", "title of the window"),
    Option("-xnllanguage", ".xnlLanguage", "LANG", "language in the search for resource files"),
    Option("-xrm", "", "LINE", "a resource line"),
    Option("-xtsessionID", ".sessionID", "ID", "accepted for session managers"),
)

COMMON_OPTIONS = (
    Option("-magnify", ".magnify", "N", "scale everything, such as by 1.5"),
    Option("-fa", "*faceName", "PATTERN", "outline font of all text"),
    Option("-fs", "*faceSize", "POINTS", "its size"),
    Option("-explain", "", "", "say which of your resource lines take effect, and exit"),
    Option(
        "-printresources",
        "",
        "[theme]",
        "print all resources, or a theme's, and exit",
        choices=("theme",),
    ),
    Option("-help", "", "", "print this and exit"),
    Option("-version", "", "", "print the version and exit"),
)

_WIDTH = 79


def parse_options(
    program: str, table: Sequence[Option], arguments: Sequence[str]
) -> list[tuple[Option, str]]:
    """Parse the command line into the options given and their values, in order."""

    def mistake(message: str) -> FatalError:
        return FatalError(message, usage(program, table))

    given = []
    words = list(arguments)
    while words:
        word = words.pop(0)
        flag, equals, attached = word[1:].partition("=") if word[:2] == "--" else (word, "", "")
        fitting = [option for option in table if option.flag == flag] or [
            option for option in table if flag and option.flag.startswith(flag)
        ]
        if not fitting:
            raise mistake(f'unknown option "{excerpt(word)}"')
        option, *rivals = fitting
        if rivals:
            flags = ", ".join(option.flag for option in fitting)
            raise mistake(f'ambiguous option "{word}": it could be {flags}')
        is_followed = bool(words) and not words[0].startswith(("-", "+"))
        if option.argument.startswith("[") and not (equals or is_followed):
            value = option.value
        elif option.argument:
            if not (equals or words):
                raise mistake(f"option {option.flag} needs a value")
            value = attached if equals else words.pop(0)
            if option.choices and value.lower() not in option.choices:
                wrong, known = excerpt(value), ", ".join(option.choices)
                raise mistake(f'option {option.flag} takes one of {known}, not "{wrong}"')
        elif equals:
            raise mistake(f"option {option.flag} takes no value")
        else:
            value = option.value
        given.append((option, value))
    return given


def usage(program: str, table: Sequence[Option]) -> str:
    own = [option for option in table if option not in STANDARD_OPTIONS and option.help]
    items = [f"{option.flag} {option.argument}".strip() for option in own]
    if any(option in STANDARD_OPTIONS for option in table):
        items.append("X option ...")
    lines = [f"usage: {program}"]
    for item in items:
        if len(lines[-1]) + len(item) + 3 > _WIDTH:
            lines.append(" " * len(f"usage: {program}"))
        lines[-1] += f" [{item}]"
    return "\n".join(lines)


def help_text(program: str, summary: str, table: Sequence[Option]) -> str:
    def section(options: list[Option]) -> str:
        groups: list[list[Option]] = []
        for option in options:
            if option.help:
                groups.append([])
            groups[-1].append(option)
        lines = []
        for group in groups:
            flags = ", ".join(option.flag for option in group)
            lines.append(f"  {flags + ' ' + group[0].argument:<25} {group[0].help}")
        return "\n".join(lines)

    standard = [option for option in table if option in STANDARD_OPTIONS]
    return "\n\n".join(
        [
            usage(program, table),
            summary,
            section([option for option in table if option not in STANDARD_OPTIONS]),
            *(["X options:\n" + section(standard)] if standard else []),
            f'Any unique prefix of an option works. "man {program}" tells the rest.',
        ]
    )
