"""The options and resources of xcubes."""

from __future__ import annotations

from xpygames.apps.xcubes.view import SCHEMES
from xpygames.apps.xcubes.xpuzzles import yield_to_user
from xpygames.rules.chance import LARGEST_SEED
from xpygames.rules.cubes import LARGEST_SIDE
from xpygames.ui.wording import wording
from xpygames.xt.converters import BOOLEAN, FILE_NAME, INT, OPTIONAL_INT, STRING
from xpygames.xt.options import Option
from xpygames.xt.program import Program
from xpygames.xt.resources import Resource
from xpygames.xt.sources import SYSTEM_FILE_FILTERS

SYSTEM_FILE_FILTERS["Cubes"] = yield_to_user

# Resource files for the C xcubes set these on its widget, so lines that name it work too.
_WIDGET = ("cubes", "Cubes")


def _side(axis: str) -> Resource[int]:
    return Resource(f"size{axis}", f"Size{axis}", INT, 3, limits=(1, LARGEST_SIDE), part=_WIDGET)


def _comment(name: str, letters: str = "") -> Resource[str]:
    return wording(name, "Comment", "Comment", letters)


class XCubesResources(Program):
    """The base class of XCubes: all that a user can set."""

    command = "xcubes"
    class_name = "Cubes"
    summary = "Slide the bricks until their numbers are in order, layer by layer."
    options = (
        Option("-sizex", "*sizeX", "N", "width of the box, 1 to 8"),
        Option("-sizey", "*sizeY", "N", "its height"),
        Option("-sizez", "*sizeZ", "N", "its number of layers"),
        Option("-base", "*base", "N", "base of the bricks' numbers, 2 to 36"),
        Option("-brick", "*brickColor", "COLOR", "colour of the bricks"),
        Option("-block", "*brickColor", "COLOR"),
        Option("-text", "*textColor", "COLOR", "colour of their numbers"),
        Option("-border", "*borderColor", "COLOR", "colour of their borders"),
        Option("-mono", "*mono", "", "black and white only"),
        Option("-nomono", "*mono", "", "in colour", "off"),
        Option("-noreverse", "*reverseVideo", "", "undo -reverse", "off"),
        Option("-norv", "*reverseVideo", value="off"),
        Option("-username", "*userName", "NAME", "whose records these are"),
        Option("-userName", "*userName", "NAME"),
        Option("-scores", "", "", "print the records and exit"),
        Option("-delay", "*delay", "MS", "time between the pictures of a slide"),
        Option("-nosound", "", "", "accepted: there is never any sound"),
        Option("-file", "*saveFile", "FILE", "where w writes the puzzle, and g gets it"),
        Option("-seed", "*seed", "N", "randomize the same way every time"),
        Option("-scramble", ".scramble", "TEXT", "practise this position, such as '1 2/0 3'"),
        Option("-hover", "*hover", "", "slide the bricks that the pointer enters"),
        Option("-scheme", "*scheme", "NAME", "colour by layer, row or fringe", choices=SCHEMES),
        Option("-resume", ".resume", "", "go on with the last unfinished puzzle"),
        Option("-replay", ".replayFile", "FILE", 'watch a file, "last" or "best"'),
    )

    size_x, size_y, size_z = _side("X"), _side("Y"), _side("Z")
    base = Resource("base", "Base", INT, 10, part=_WIDGET)
    mono = Resource("mono", "Mono", BOOLEAN, False, part=_WIDGET)
    user_name = Resource("userName", "UserName", STRING, "", part=_WIDGET)
    save_file = Resource("saveFile", "SaveFile", FILE_NAME, "cubes.log")
    seed = Resource("seed", "Seed", OPTIONAL_INT, None, limits=(0, LARGEST_SEED))
    scramble = Resource("scramble", "Scramble", STRING, "")
    asks_first = Resource("askFirst", "AskFirst", BOOLEAN, True)
    resumes_at_start = Resource("resume", "Resume", BOOLEAN, False)
    replay_file = Resource("replayFile", "ReplayFile", FILE_NAME, "")

    welcome_comment = _comment("welcome")
    idle_comment = _comment("idle")
    playing_comment = _comment("playing")
    blocked_comment = _comment("blocked")
    solved_comment = _comment("solved")
    record_comment = _comment("record", "s")
    confirm_comment = _comment("confirm")
    no_move_comment = _comment("noMove")
    written_comment = _comment("written", "s")
    loaded_comment = _comment("loaded", "s")
    unsolvable_comment = _comment("unsolvable")
    thinking_comment = _comment("thinking")
    hint_comment = _comment("hint", "s")
    solving_comment = _comment("solving")
    stopped_comment = _comment("stopped")
    paused_comment = _comment("paused")
    replay_comment = _comment("replay")
    resumed_comment = _comment("resumed")
    no_resume_comment = _comment("noResume")
