"""The Athena widgets that the programs need. Nothing here knows a game."""

from xpygames.xt.actions import offer_everywhere

offer_everywhere("xpygames.xaw.valueactions", "set-values", "get-values", "declare", "call-proc")
offer_everywhere("xpygames.xaw.menuactions", "XawPositionSimpleMenu", "MenuPopup", "XtMenuPopup")
