"""Making weston show a menu or tooltip that it would overlook."""

from Xlib import X

from xpygames.xt.core import Core

# Nothing tells a client when weston has taken a window on, so a busy one gets later tries.
_NUDGE_SECONDS = (0.02, 0.1, 0.5)


def nudge_compositor(popup: Core) -> None:
    """Draw on a popup's main window soon after the popup is mapped, without changing a pixel.

    Under Xwayland, weston 10 shows an override-redirect window only when it next repaints, and
    drawing on that window itself does not make it repaint.
    """
    main = popup.lineage[-1]

    def nudge() -> None:
        if main.window_id:
            gc = main.window.create_gc(subwindow_mode=X.IncludeInferiors, graphics_exposures=False)
            main.window.copy_area(gc.id, main.window_id, 0, 0, 1, 1, 0, 0)
            gc.free()

    for seconds in _NUDGE_SECONDS:
        popup.app.loop.call_later(seconds, nudge)
