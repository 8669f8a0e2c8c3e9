"""The real editres and xclip, and the corners of the Editres protocol."""

import struct

import pytest

from tests.support.editres import FIND_CHILD, GET_GEOMETRY, SET_VALUES, Editres, string
from tests.support.running import is_viewable
from tests.support.xmines import KNOWN, start

RED, BLUE = (255, 0, 0), (0, 0, 255)
ROW = 20


class OtherSelection:
    """A desktop on which our Editres client keeps off the selection that editres uses."""

    def __init__(self, desktop):
        self._desktop = desktop

    def __getattr__(self, name):
        return getattr(self._desktop, name)

    def atom(self, name):
        return self._desktop.atom("TestComm" if name == "EditresComm" else name)


def geometry(client, widget):
    """The outer corner on the screen, the size and the border; None if it is not on show."""
    reader = client.ask(GET_GEOMETRY, b"\0\1" + widget.packed)
    assert (reader.count(), reader.ids(), reader.take("B")) == (1, widget.ids, (0,))
    return reader.take("hhHHH") if reader.take("B")[0] else None


class RealEditres:
    """editres answers its own protocol, which is how its buttons are found."""

    def __init__(self, desktop, game):
        self.desktop = desktop
        lines = ("*font: fixed", "*flashColor: blue", "*flashTime: 300", f"*rowHeight: {ROW}")
        options = (word for line in lines for word in ("-xrm", line))
        process = desktop.spawn(
            "editres", "-geometry", "900x1300+500+0", *options, env={"XFILESEARCHPATH": None}
        )

        def shells():
            shown = filter(is_viewable, desktop.root.query_tree().children)
            return [w for w in shown if (w.get_wm_class() or "--")[1] == "Editres"]

        self.shell = desktop.wait_for(shells, "editres")[0]
        self.client = Editres(OtherSelection(desktop), self.shell, process)
        self.choose("commands", "sendTree")
        game.click("title")
        self.find("R2C2")

    def find(self, *ends, which=-1):
        """The widget whose path has these parts, the last one at its end."""

        def search():
            tree = self.client.tree()
            found = [w for w in tree if w.path.endswith(f".{ends[-1]}")]
            return [w for w in found if all(part in w.path for part in ends)]

        return self.desktop.wait_for(search, ends)[which]

    def shown(self, *ends, which=-1):
        found = self.desktop.wait_for(lambda: self.find(*ends, which=which).window, ends)
        window = self.desktop.window(found)
        self.desktop.wait_for(lambda: is_viewable(window), ends)
        return window

    def point(self, *ends, which=-1):
        window = self.shown(*ends, which=which)
        size, corner = window.get_geometry(), self.desktop.root.translate_coords(window, 0, 0)
        self.desktop.move(corner.x + size.width // 2, corner.y + size.height // 2)

    def click(self, *ends, chord="Button1", which=-1):
        self.point(*ends, which=which)
        self.desktop.press(chord)

    def choose(self, menu, entry):
        self.point(menu)
        self.desktop.button(1, True)
        popup = self.find(f"xt.{entry}").path.rpartition(".")[0]
        corner = self.desktop.root.translate_coords(self.shown(popup.partition(".")[2]), 0, 0)
        entries = [w.name for w in self.client.tree() if w.path.startswith(f"{popup}.")]
        self.desktop.move(corner.x + 20, corner.y + ROW * entries.index(entry) + ROW // 2)
        self.desktop.button(1, False)
        self.client.tree()

    def select(self, name):
        """Of widgets with one name, the first: a button, and not the entry of a menu."""
        self.click("tree", name, chord="Button2", which=0)


@pytest.fixture
def game(desktop):
    return start(desktop, "-rows", 3, "-columns", 3, "-mines", 0)


def test_editres_shows_the_tree_and_sets_values(desktop, game):
    editres = RealEditres(desktop, game)
    nodes = {w.name for w in editres.client.tree() if ".tree." in w.path} - {"root"}
    assert nodes == {widget.name for widget in game.editres.tree()}

    def set_value(name, resource, value):
        editres.select(name)
        editres.choose("commands", "setValues")
        for field, text in (("resourceText", resource), ("valueText", value)):
            editres.click(field)
            desktop.press("Ctrl+a", "Ctrl+k")
            desktop.type(text)
        editres.click("setValuesPopup", "setValues")
        editres.click("setValuesPopup", "cancel")

    set_value("quit", "label", "leave")
    desktop.wait_for(lambda: game.text("quit") == "leave", "the label")
    set_value("R1C2", "background", "red")
    desktop.wait_for(lambda: game.look((1, 2)).ground == RED, "the colour")
    assert game.look((1, 1)).ground != RED
    assert game.finish() == ""


def test_editres_flashes_a_widget_and_lists_its_resources(desktop, game):
    editres = RealEditres(desktop, game)
    editres.select("hint")
    editres.choose("treeCommands", "flashActiveWidgets")
    box = game.box("hint")
    desktop.wait_for(lambda: desktop.look(desktop.root, box).colors == [BLUE], "the flash")
    desktop.wait_for(lambda: BLUE not in desktop.look(desktop.root, box).colors, "its end")
    editres.choose("commands", "getResourceList")
    for name in ("namesList", "constraintList"):
        assert editres.desktop.look(editres.shown(name)).ink()
    assert game.finish() == ""


def test_geometry_children_and_resources(game):
    hint, (x, y, width, height) = game.widgets["hint"], game.box("hint")
    assert geometry(game.editres, hint) == (x - 1, y - 1, width, height, 1)
    for name in ("hint", "R1C2"):
        point = struct.pack(">hh", *game.box(name)[:2])
        found = game.editres.ask(FIND_CHILD, game.widgets["xmines"].packed + point)
        assert found.ids() == game.widgets[name].ids
    listed = game.editres.resources(hint)
    assert {("label", "Label", "String"), ("fromHoriz", "Widget", "Widget")} <= set(listed)
    assert game.editres.set(hint, "mappedWhenManaged", "off") is None
    assert geometry(game.editres, hint) is None


def test_a_shape_comes_and_goes(desktop, game):
    hint, square = game.widgets["hint"], game.look("form")
    assert game.editres.set(hint, "shapeStyle", "oval") is None
    game.settle()
    x, y, *_ = geometry(game.editres, hint)
    assert desktop.look(desktop.root, (x, y, 1, 1)).ground == square.rows[0][0]
    assert game.editres.set(hint, "shapeStyle", "rectangle") is None
    game.settle()
    assert game.look("form") == square


def test_bad_requests_are_answered_and_change_nothing(game):
    client, hint = game.editres, game.widgets["hint"]
    result, reader = client.exchange(b"", version=4)
    assert (result, reader.take("B")) == (2, (5,))
    body = string("label") + string("String") + string("new") + b"\0\1" + hint.packed
    whole = struct.pack(">BBI", 7, SET_VALUES, len(body)) + body
    for length in range(len(whole)):
        result, reader = client.exchange(whole[:length])
        assert (result, reader.string()) == (1, "Improperly formatted protocol request")
    result, reader = client.exchange(struct.pack(">BBI", 7, 99, 0))
    assert (result, reader.string()) == (1, "Unknown Protocol request 99.")
    assert "no longer exists" in client.set(hint._replace(ids=(1, 12345)), "label", "new")
    assert "`colour'" in client.set(hint, "colour", "red")
    assert 'Cannot convert string "wide"' in client.set(hint, "width", "wide")
    assert game.text("hint") == "hint"
    assert game.finish() == ""


def offer(desktop, selection, text):
    (desktop.home / selection).write_text(text)
    desktop.spawn("xclip", "-quiet", "-selection", selection, selection)
    atom = desktop.atom(selection.upper())
    desktop.wait_for(lambda: desktop.display.get_selection_owner(atom), "xclip")


def test_xclip_pastes_into_the_field_and_reads_from_it(desktop):
    game = start(desktop, *KNOWN)
    offer(desktop, "primary", "12\n")
    offer(desktop, "clipboard", "9")
    for chord, text in (("Button2", "12"), ("Ctrl+v", "9"), ("Shift+Insert", "9")):
        game.type_count("")
        game.press(chord)
        desktop.wait_for(lambda text=text: game.text("mineinputcount") == text, chord)
    game.type_count("345")
    game.press("Button1", "Button1")
    for target in ("UTF8_STRING", "STRING", "TEXT"):
        assert desktop.run("xclip", "-o", "-t", target).stdout == "345"
    assert "UTF8_STRING" in desktop.run("xclip", "-o", "-t", "TARGETS").stdout.split()
    assert game.finish() == ""
