"""The Athena widgets that the programs need, a file each. Nothing here knows a game."""

from xpygames.xt.actions import offer_everywhere

_PARTS = "xpygames.xaw.parts"

offer_everywhere(f"{_PARTS}.valueactions", "set-values", "get-values", "declare", "call-proc")
offer_everywhere(f"{_PARTS}.menuactions", "XawPositionSimpleMenu", "MenuPopup", "XtMenuPopup")
