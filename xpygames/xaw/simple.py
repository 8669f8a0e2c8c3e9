"""Simple: the base of the widgets that draw."""

from xpygames.xaw.parts.drawn import Drawn
from xpygames.xt.events import HOVER_MASK, Event, is_arrival


class Simple(Drawn):
    """The base for a widget that draws: override draw(), and paint with ink() on ground().

    It shows its resource `tip` while the pointer rests on it.
    """

    def complete(self) -> None:
        super().complete()
        if self.tip:
            from xpygames.xaw.tip import Tip  # no first picture has a tip

            Tip.serving(self)

    def event_mask(self) -> int:
        return super().event_mask() | (HOVER_MASK if self.tip else 0)

    def handle_event(self, event: Event) -> bool:
        if self.tip and is_arrival(event) and self.is_sensitive:
            from xpygames.xaw.tip import Tip

            Tip.serving(self).await_rest(self)
        return super().handle_event(event)
