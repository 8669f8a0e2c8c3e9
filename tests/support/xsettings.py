"""A desktop's settings manager: the real xsettingsd."""

from Xlib import X


def announce(desktop, settings):
    """Run xsettingsd with these numbers, strings and colour tuples, until the desktop closes."""
    path = desktop.home / "xsettingsd.conf"
    values = {name: f'"{v}"' if isinstance(v, str) else v for name, v in settings.items()}
    path.write_text("".join(f"{name} {value}\n" for name, value in values.items()))

    def owner():
        return desktop.display.get_selection_owner(desktop.atom("_XSETTINGS_S0"))

    before = owner()
    process = desktop.spawn("xsettingsd", "-c", path)
    desktop.wait_for(lambda: owner() not in (X.NONE, before), "xsettingsd")
    return process
