"""The resources of the real Xt and Xaw that cannot apply here, and why."""

from typing import NamedTuple


class Inapplicable(NamedTuple):
    """Resources that are missing for one reason."""

    names: str
    reason: str
    classes: str = ""
    """The widget classes that this is about, if others do have such a resource."""


INAPPLICABLE = (
    Inapplicable(
        "callback destroyCallback popupCallback popdownCallback positionCallback propertyCallback"
        " createPopupChildProc labelClass selectTypes textProperties textSink textSource"
        " scrollProc jumpProc thumbProc",
        "only a C program can give the value, in Xt too",
    ),
    Inapplicable(
        "insertPosition",
        "in a container it is a C function",
        "ApplicationShell TransientShell OverrideShell SimpleMenu Form Dialog",
    ),
    Inapplicable(
        "children numChildren argc argv labelX labelY sourceChanged",
        "the toolkit works the value out, in Xt too",
    ),
    Inapplicable(
        "screen depth visual colormap",
        "every window has the default visual and colormap of the screen that -display names",
    ),
    Inapplicable(
        "iconWindow windowGroup clientLeader transientFor",
        "the program names these windows: its main window leads the group and owns the dialogs",
    ),
    Inapplicable("waitforwm wmTimeout", "a shell never waits for the window manager"),
    Inapplicable("encoding", "text is Unicode, and is encoded to suit its font"),
    Inapplicable(
        "displayPosition scrollVertical scrollHorizontal wrap autoFill leftColumn rightColumn",
        "a text field has one line, which scrolls with the caret",
    ),
    Inapplicable("justify", "it is for filling paragraphs", "Text"),
    Inapplicable(
        "type pieceSize dataCompression useStringInPlace",
        "the program keeps a field's text itself, and never in a file",
    ),
    Inapplicable("length", "the text is as long as what the user types", "AsciiSrc MultiSrc"),
    Inapplicable("background", "the Text's own background serves", "AsciiSink MultiSink"),
    Inapplicable("x y borderWidth", "a menu places its entries", "SmeBSB SmeLine"),
    Inapplicable("international", "the widget has no label", "Simple SmeLine Scrollbar"),
)


def why_inapplicable(name: str, class_name: str = "") -> str:
    """Why a widget of this class, or else every widget, lacks the resource; or nothing."""
    for names, reason, classes in INAPPLICABLE:
        if name in names.split() and (not classes or class_name in classes.split()):
            return reason
    return ""
