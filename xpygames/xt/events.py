"""Events as actions see them, and their names in translation tables."""

from typing import NamedTuple, TypeAlias

from Xlib import X
from Xlib.protocol import rq

Event: TypeAlias = rq.Event

KEY_EVENTS = (X.KeyPress, X.KeyRelease)
BUTTON_EVENTS = (X.ButtonPress, X.ButtonRelease)
POINTER_EVENTS = (*BUTTON_EVENTS, X.MotionNotify, X.EnterNotify, X.LeaveNotify)
EVENTS_WITH_STATE = (*KEY_EVENTS, *POINTER_EVENTS)
INPUT_EVENTS = (*EVENTS_WITH_STATE, X.FocusIn, X.FocusOut)

ALL_BUTTONS = X.Button1Mask | X.Button2Mask | X.Button3Mask | X.Button4Mask | X.Button5Mask
MOTION_MASK: int = X.PointerMotionMask
HOVER_MASK = X.EnterWindowMask | X.LeaveWindowMask | X.PointerMotionMask
XKB_GROUP_SHIFT = 13
XKB_GROUP_MASK = 3 << XKB_GROUP_SHIFT
"""Where an event's state tells the active group: the layout in use, of those that are loaded."""

KEYSYM, ATOM = "keysym", "atom"
_BUTTONS = {f"Button{number}": number for number in range(1, 6)}
_MOTIONS = {"Normal": X.NotifyNormal, "Hint": X.NotifyHint}
_MODES = {"Normal": 0, "Grab": 1, "Ungrab": 2, "WhileGrabbed": 3}
_MAPPINGS = {"Modifier": 0, "Keyboard": 1, "Pointer": 2}


class EventKind(NamedTuple):
    """One type of event: its names in translation tables, and the mask that selects it."""

    names: str
    mask: int = 0
    details: str | dict[str, int] | None = None
    """What may follow the name in a table."""
    detail_field: str = "detail"
    """The field of the event that is compared with that detail."""


_PRESS_AND_RELEASE = X.ButtonPressMask | X.ButtonReleaseMask
_STRUCTURE = X.StructureNotifyMask

EVENT_KINDS = {
    X.KeyPress: EventKind("Key KeyDown KeyPress", X.KeyPressMask, KEYSYM),
    X.KeyRelease: EventKind("KeyUp KeyRelease", X.KeyReleaseMask, KEYSYM),
    X.ButtonPress: EventKind("BtnDown ButtonPress", _PRESS_AND_RELEASE, _BUTTONS),
    X.ButtonRelease: EventKind("BtnUp ButtonRelease", _PRESS_AND_RELEASE, _BUTTONS),
    X.MotionNotify: EventKind(
        "Motion PtrMoved MouseMoved MotionNotify", X.PointerMotionMask, _MOTIONS
    ),
    X.EnterNotify: EventKind("Enter EnterWindow EnterNotify", X.EnterWindowMask, _MODES, "mode"),
    X.LeaveNotify: EventKind("Leave LeaveWindow LeaveNotify", X.LeaveWindowMask, _MODES, "mode"),
    X.FocusIn: EventKind("FocusIn", X.FocusChangeMask, _MODES, "mode"),
    X.FocusOut: EventKind("FocusOut", X.FocusChangeMask, _MODES, "mode"),
    X.KeymapNotify: EventKind("Keymap KeymapNotify", X.KeymapStateMask),
    X.Expose: EventKind("Expose", X.ExposureMask),
    X.GraphicsExpose: EventKind("GrExp GraphicsExpose"),
    X.NoExpose: EventKind("NoExp NoExpose"),
    X.VisibilityNotify: EventKind("Visible VisibilityNotify", X.VisibilityChangeMask),
    X.CreateNotify: EventKind("Create CreateNotify", X.SubstructureNotifyMask),
    X.DestroyNotify: EventKind("Destroy DestroyNotify", _STRUCTURE),
    X.UnmapNotify: EventKind("Unmap UnmapNotify", _STRUCTURE),
    X.MapNotify: EventKind("Map MapNotify", _STRUCTURE),
    X.MapRequest: EventKind("MapReq MapRequest", X.SubstructureRedirectMask),
    X.ReparentNotify: EventKind("Reparent ReparentNotify", _STRUCTURE),
    X.ConfigureNotify: EventKind("Configure ConfigureNotify", _STRUCTURE),
    X.ConfigureRequest: EventKind("ConfigureReq ConfigureRequest", X.SubstructureRedirectMask),
    X.GravityNotify: EventKind("Grav GravityNotify", _STRUCTURE),
    X.ResizeRequest: EventKind("ResReq ResizeRequest", X.ResizeRedirectMask),
    X.CirculateNotify: EventKind("Circ CirculateNotify", _STRUCTURE),
    X.CirculateRequest: EventKind("CircReq CirculateRequest", X.SubstructureRedirectMask),
    X.PropertyNotify: EventKind("Prop PropertyNotify", X.PropertyChangeMask, ATOM, "atom"),
    X.SelectionClear: EventKind("SelClr SelectionClear", 0, ATOM, "atom"),
    X.SelectionRequest: EventKind("SelReq SelectionRequest", 0, ATOM, "selection"),
    X.SelectionNotify: EventKind("Select SelectionNotify", 0, ATOM, "selection"),
    X.ColormapNotify: EventKind("Clrmap ColormapNotify", X.ColormapChangeMask),
    X.ClientMessage: EventKind("Message ClientMessage", 0, ATOM, "client_type"),
    X.MappingNotify: EventKind("Mapping MappingNotify", 0, _MAPPINGS, "request"),
}


def button_mask(button: int) -> int:
    return X.Button1Mask << (button - 1) if 1 <= button <= 5 else 0


def pressed_button(event: Event) -> int | None:
    return event.detail if event.type == X.ButtonPress else None


def released_button(event: Event) -> int | None:
    return event.detail if event.type == X.ButtonRelease else None


def held_buttons(event: Event) -> set[int]:
    """The buttons that are down after the event."""
    state = event.state if event.type in EVENTS_WITH_STATE else 0
    before = {button for button in range(1, 6) if state & button_mask(button)}
    return (before | {pressed_button(event) or 0}) - {released_button(event), 0}


def is_arrival(event: Event) -> bool:
    """Whether the pointer has come into the window with no button down, and not through a grab."""
    return event.type == X.EnterNotify and event.mode == X.NotifyNormal and not held_buttons(event)


def event_time(event: Event) -> int:
    return int(event._data.get("time", X.CurrentTime))


def pointer_position(event: Event) -> tuple[int, int] | None:
    """Where the pointer was in the event's window, if the event tells."""
    return (event.event_x, event.event_y) if event.type in EVENTS_WITH_STATE else None


def is_key_press(event: Event) -> bool:
    return bool(event.type == X.KeyPress)


def is_with_control(event: Event) -> bool:
    return event.type in EVENTS_WITH_STATE and bool(event.state & X.ControlMask)


def screen_position(event: Event) -> tuple[int, int] | None:
    """Where the pointer was on the screen, if the event tells."""
    return (event.root_x, event.root_y) if event.type in EVENTS_WITH_STATE else None


def addressee(event: Event) -> int | None:
    """The window that the event was reported to, if it names one."""
    fields = event._data
    for name in ("event", "owner", "parent", "window", "requestor", "drawable"):
        if name in fields and not (name == "parent" and event.type == X.ReparentNotify):
            return int(fields[name])
    return None
