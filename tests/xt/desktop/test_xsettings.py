"""Reading what a desktop's settings manager announces."""

from contextlib import closing
from struct import pack

import pytest
from hypothesis import given
from hypothesis import strategies as st
from Xlib import X

from tests.parsers.test_fuzz import fuzz
from tests.support.mutation import mutations
from tests.support.xsettings import announce
from xpygames.xt.connection import Connection
from xpygames.xt.desktop.xsettings import SIZE_LIMIT, XSettings, parse_xsettings

SAMPLE = {"Net/ThemeName": "Adwaita-dark", "Gtk/Tint": (1, 2, 3, 4), "Xft/DPI": 147456}


def encode(settings, order="<"):
    def padded(text):
        return text.encode() + bytes(-len(text.encode()) % 4)

    data = pack(f"{order}B3xII", order == ">", 7, len(settings))
    for name, value in settings.items():
        if isinstance(value, int):
            kind, body = 0, pack(f"{order}i", value)
        elif isinstance(value, str):
            kind, body = 1, pack(f"{order}I", len(value.encode())) + padded(value)
        else:
            kind, body = 2, pack(f"{order}4H", *value)
        data += pack(f"{order}BxH", kind, len(name.encode())) + padded(name) + bytes(4) + body
    return data


def read(desktop):
    with closing(Connection(desktop.name)) as connection:
        settings = XSettings(connection)
        return settings.text("Net/ThemeName"), settings.integer("Xft/DPI"), settings.problem


def test_xsettingsd_is_read(desktop):
    assert read(desktop) == ("", None, "")
    announce(desktop, SAMPLE)
    assert read(desktop) == ("Adwaita-dark", 147456, "")
    announce(desktop, {"Net/ThemeName": 1, "Xft/DPI": "96"})
    assert read(desktop) == ("", None, "")


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (encode(SAMPLE)[:-1], "they are cut short"),
        (b"l" + encode(SAMPLE)[1:], "they name no byte order"),
        (encode(SAMPLE | {"a": "b" * SIZE_LIMIT}), "they have more than 65,536 bytes"),
        (pack("<8xI", 2**32 - 1), "they are cut short"),
        (pack("<8xIB11x", 1, 3), "one has the unknown type 3"),
    ],
    ids=["short", "order", "large", "count", "type"],
)
def test_damaged_settings_are_left_out_with_a_reason(desktop, data, problem):
    manager, atom = (
        desktop.root.create_window(0, 0, 1, 1, 0, 0),
        desktop.atom("_XSETTINGS_SETTINGS"),
    )
    manager.change_property(atom, atom, 8, data)
    manager.set_selection_owner(desktop.atom("_XSETTINGS_S0"), X.CurrentTime)
    desktop.display.sync()
    assert read(desktop) == ("", None, problem)


def test_a_manager_may_leave_between_the_questions(desktop):
    manager = desktop.root.create_window(0, 0, 1, 1, 0, 0)
    manager.set_selection_owner(desktop.atom("_XSETTINGS_S0"), X.CurrentTime)
    desktop.display.sync()
    with closing(Connection(desktop.name)) as connection:
        settings = XSettings(connection)
        connection.sync()
        manager.destroy()
        desktop.display.sync()
        assert settings.problem == "the server does not hand them over"


@given(
    st.dictionaries(st.text(), st.text() | st.integers(-(2**31), 2**31 - 1)), st.sampled_from("<>")
)
def test_both_byte_orders(settings, order):
    assert parse_xsettings(encode(settings, order)) == settings


def test_damaged_copies_are_read_or_refused():
    fuzz(mutations(encode(SAMPLE)), parse_xsettings, ValueError)
