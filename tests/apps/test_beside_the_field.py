"""A widget that the user puts right of or below the field stays off it."""

import pytest

from tests.support import xsweeper


def lines(*texts):
    return [word for text in texts for word in ("-xrm", text)]


def overlap(one, other):
    return all(
        one[axis] < other[axis] + other[axis + 2] and other[axis] < one[axis] + one[axis + 2]
        for axis in (0, 1)
    )


@pytest.mark.parametrize(
    ("command", "field", "right", "below"),
    [
        ("xmines", "cell", "quit", "hint"),
        ("xsweeper", "cell", "restart", "help"),
        ("xsupermine", "cell", "round", "info"),
        ("xcubes", "cubes", "info", "solve"),
    ],
)
def test_widgets_sit_beside_the_field_at_any_size(desktop, command, field, right, below):
    options = lines(
        f"*form.{right}.fromHoriz: {field}",
        f"*form.{right}.fromVert: message",
        f"*form.{right}.horizDistance: 4",
        f"*form.{below}.fromVert: {field}",
    )
    game = desktop.start(command, *options)
    field, right, below = (f"{command}.form.{name}" for name in (field, right, below))
    (x, y, width, height), sizes = game.box(field), (game.size(right), game.size(below))
    gap = 4 + sum(game.window(name).get_geometry().border_width for name in (field, right))
    assert (game.box(right)[0] - x - width, game.box(below)[1] - y - height) == (gap, gap)
    first_width, first_height = game.size()
    for more in (120, -20):
        game.resize(first_width + more, first_height + more)
        desktop.wait_for(lambda more=more: game.box(below)[1] == y + height + gap + more)
        assert game.box(right)[0] == x + width + gap + more
        assert (game.size(right), game.size(below)) == sizes
        if more > 0:  # a field that scrolls is larger than what shows of it
            assert not any(overlap(game.box(field), game.box(each)) for each in (right, below))
    assert game.finish() == ""


def test_a_stretched_label_stops_before_a_widget_in_its_row(desktop):
    game = xsweeper.start(
        desktop, *lines("*form.restart.fromHoriz: cell", "*form.restart.fromVert: minecount")
    )
    assert not overlap(game.box("message"), game.box("restart"))


def test_edges_that_the_user_tied_stay_tied(desktop):
    game = desktop.start("xmines", *lines("*quit.fromHoriz: cell", "*quit.Edge: ChainLeft"))
    box, cell = game.box("quit"), game.size("R0C0")
    game.resize(*(side + 100 for side in game.size()))
    desktop.wait_for(lambda: game.size("R0C0") != cell)
    assert game.box("quit") == box
