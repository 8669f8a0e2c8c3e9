"""A speed-solver at the window: the clock, the results, pauses, replays and the tools."""

import json
import time

from Xlib import X

from tests.support.xcubes import start

BOX = (3, 3, 1)


def scramble(game):
    game.press("r")
    while len(keys := game.solution()) < 8:
        game.press("r")
    return keys


def results(game):
    return game.value("results", "label").strip().splitlines()


def wait_for_results(game, words):
    game.desktop.wait_for(lambda: words in " ".join(results(game)), words)


def history(desktop):
    return json.loads(desktop.run("xpygames", "history", "-game", "xcubes", "-json").stdout)


def test_the_clock_is_right_at_30_moves_a_second_even_if_the_program_lags(desktop):
    game = start(desktop, BOX, "-username", "ann")
    keys, moments = scramble(game), []

    def strike(key):
        time.sleep(1 / 30)  # the pace of the hand
        before = time.monotonic()
        desktop.press(key)
        desktop.root.query_pointer()  # so the server has stamped it by now
        moments.append((1000 * before, 1000 * time.monotonic()))

    for key in keys[:4]:
        strike(key)
    with game.stopped():
        for key in keys[4:]:
            strike(key)
        time.sleep(0.1)  # a clock that read the time of handling would be this late
    wait_for_results(game, "A new best time!")
    [solve] = history(desktop)
    taken, count = solve["milliseconds"], len(keys)
    assert moments[-1][0] - moments[0][1] - 2 <= taken <= moments[-1][1] - moments[0][0] + 2
    assert results(game)[:2] == [
        f"{taken / 1000:.3f} s, {count} moves, {1000 * count / taken:.2f} moves/s",
        f"Shortest solution: {count} moves",
    ]
    assert game.status == f"3x3x1: {count} moves, record {count} by ann. Congratulations ann!!"


def test_five_solves_with_one_given_up_make_an_average(desktop):
    game = start(desktop, BOX, "-xrm", "*askFirst: off")
    game.press(scramble(game)[0])
    for _ in range(4):
        keys = scramble(game)
        game.press(keys[0])
        game.press(*keys[1:])
    kept = sorted(each["milliseconds"] for each in history(desktop)[1:])[1:]
    average = round(sum(kept) / 3)
    line = f"Best average of 5: {average / 1000:.3f} s"
    wait_for_results(game, line)
    assert f"3x3x1  {line}" in desktop.run("xpygames", "records").stdout
    [box] = json.loads(desktop.run("xpygames", "records", "-json").stdout)["xcubes"]
    assert box["averages"] == box["best_averages"] == {"5": average}
    game.press("F6")
    assert line in " ".join(map(str, game.dialog("bestTimes").rows()))


def test_a_pause_hides_the_bricks_and_so_does_a_window_out_of_sight(desktop):
    game = start(desktop, BOX)
    keys = scramble(game)
    game.press(keys[0])
    tiles = game.tiles()
    game.press("p", keys[1], "h")
    assert (game.comment, game.moves, game.tiles()) == ("Paused", 1, [0] * 9)
    game.press("p")
    assert game.tiles() == tiles
    game.shell.unmap()
    game.wait_for_comment("Paused")
    game.shell.map()
    game.wait_for_comment("Playing")
    assert game.shell.get_attributes().map_state == X.IsViewable
    game.point("message")
    game.press(*keys[1:])
    assert "No best time: paused." in results(game)


def test_a_solve_plays_in_the_replay_controls_and_is_reviewed(desktop):
    game = start(desktop, BOX)
    keys = scramble(game)
    tiles = game.tiles()
    back = {"Up": "Down", "Down": "Up", "Left": "Right", "Right": "Left"}[keys[-2]]
    game.press(*keys[:-1], back)
    game.press(*keys[-2:])
    game.finish()
    review = json.loads(desktop.run("xpygames", "review", "history:1", "-json").stdout)
    assert (review["shortest"], review["wasted"]) == (len(keys), [len(keys)])
    assert sum(row["milliseconds"] for row in review["splits"]) == review["milliseconds"]
    assert (
        f"Row 1: {review['splits'][0]['moves']} move"
        in desktop.run("xpygames", "stats", "history:1").stdout
    )

    game = start(desktop, (2, 2, 2), "-replay", "last")
    wait_for_results(game, f"Shortest {len(keys)}, lost so far 2")
    game.press("Home")
    assert (game.comment, game.moves, game.tiles()) == ("Replay", 0, tiles)
    game.press("bracketright")
    assert (game.moves, results(game)[-1]) == (len(keys) - 1, "The next move is wasted.")
    game.press("Return", keys[-1])
    assert game.status.endswith("No record: it was shown as a replay.")
    assert (game.finish(), len(history(desktop))) == ("", 1)


def test_a_replay_that_is_missing_is_refused(desktop):
    done = desktop.run("xcubes", "-replay", "best")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
