"""A track for every game: also for one played by keys, or stored without a track."""

from collections.abc import Iterable, Iterator

from xpygames.rules.clicks import CLUB_RULES, Clicks
from xpygames.rules.grid import Grid
from xpygames.rules.mouse import MouseEvent, Track
from xpygames.rules.replay import Replay
from xpygames.rules.sweep import COVERED, QUESTION, Rules, Sweep

_BUTTONS = {"open": ("lc", "lr"), "mark": ("rc", "rr"), "chord": ("lc", "rc", "lr", "rr")}
_OUTSIDE = (-1, -1)


def clicks_of(replay: Replay[Rules]) -> Clicks:
    """The clicks of a game, and in them a track that plays it by its own rules.

    That is the recorded track if it accounts for every move. After keys or other bindings it does
    not. Then each move is one click, and only the pointer's way is taken from the recording.
    """
    board, rules, track = replay.board, replay.rules, replay.track
    if track:
        clicks, game = Clicks(board, rules, track), rules.start(board)
        changes = [(kind, cell) for _, kind, cell in replay.moves if game.play(kind, cell) != ()]
        if clicks.changes == changes:
            return clicks
    track = track or Track(())
    made_up = Track(tuple(_from_moves(replay, track)), track.cell_size)
    return Clicks(board, rules, made_up, opens_flags=True)


def club_track(replay: Replay[Rules]) -> Track:
    """A track that plays this game by CLUB_RULES, to be written in a club's format.

    It has no "mt", no "sc" and no chord by the left button. Its times are on the game's clock.
    The figures stay the same, unless the clubs' rules need more clicks: to take a flag off a cell
    that opens, or to open what is left after a win by flags.
    """
    own = clicks_of(replay)
    events = own.track.events[: own.length]
    plain = Track(tuple(each for each in events if each.kind != "mt"), own.track.cell_size)
    club = Clicks(replay.board, CLUB_RULES, plain)
    is_same = [each[1:] for each in club.all] == [each[1:] for each in own.all]
    is_same &= _ending(club.game) == _ending(own.game)
    if is_same and all(each.kind not in ("sc", "mc", "mr") for each in events):
        events = plain.events
    else:
        events = tuple(_from_clicks(replay, own))
        events = events[: Clicks(replay.board, CLUB_RULES, plain._replace(events=events)).length]
    if events and own.game.outcome:  # the clock is read a moment after the event
        events = (*events[:-1], events[-1]._replace(milliseconds=replay.milliseconds))
    return plain._replace(events=events)


def _ending(game: Sweep) -> tuple[object, ...]:
    """How the field is left, but for question marks, which the clubs' rules lack."""
    return game.outcome, game.flags, game.shown.replace(bytes([QUESTION]), bytes([COVERED]))


def _centre(cell: int, grid: Grid, cell_size: int) -> tuple[int, int]:
    row, column = grid.place_of(cell)
    return column * cell_size + cell_size // 2, row * cell_size + cell_size // 2


def _click(milliseconds: int, kind: str, place: tuple[int, int]) -> Iterable[MouseEvent]:
    return (MouseEvent(milliseconds, button, *place) for button in _BUTTONS[kind])


def _from_moves(replay: Replay[Rules], track: Track) -> Iterator[MouseEvent]:
    """A click is where the pointer was, if that was in its cell, or else at the cell's centre."""
    grid, events, index = replay.board.grid, track.events, 0
    for milliseconds, kind, cell in replay.moves:
        place = _centre(cell, grid, track.cell_size)
        while index < len(events) and events[index].milliseconds <= milliseconds:
            event, index = events[index], index + 1
            yield event._replace(kind="mv")
            if track.cell_under(event, grid) == cell:
                place = (event.x, event.y)
                if event.kind in ("lr", "rc", "mr") and event.milliseconds == milliseconds:
                    break  # what follows within this millisecond belongs to the next move
        yield from _click(milliseconds, kind, place)


def _from_clicks(replay: Replay[Rules], own: Clicks) -> Iterator[MouseEvent]:
    """Plays the game by both sets of rules, and keeps the club's field in step with ours."""
    board, track = replay.board, own.track
    ours = replay.rules._replace(question_marks=False).start(board)
    theirs = CLUB_RULES.start(board)
    clicks = {click.event: click for click in own.all}
    now = 0

    def extra(kind: str, cell: int) -> Iterable[MouseEvent]:
        theirs.play(kind, cell)
        return _click(now, kind, _centre(cell, board.grid, track.cell_size))

    for index, (now, event_kind, x, y) in enumerate(track.events[: own.length]):
        if event_kind == "mt":  # its place means nothing
            continue
        if index not in clicks:
            yield MouseEvent(now, "mv", x, y)
            continue
        _, kind, cell, _ = clicks[index]
        if cell is None or (kind == "open" and cell in theirs.flags and not own.opens_flags):
            yield from _click(now, kind, (x, y))
        elif index in own.question_mark_removals:  # there it can only count, and do nothing
            yield MouseEvent(now, "mv", x, y)
            yield from _click(now, kind, _OUTSIDE)
        elif kind == "mark":
            ours.mark(cell)
            theirs.mark(cell)
            yield from _click(now, kind, (x, y))
        elif (changed := ours.play(kind, cell)) == () and kind == "chord" and ours.rules.safe_chord:
            is_refused = ours.is_open(cell) and any(
                each in ours.flags and not ours.is_mine(each)
                for each in board.grid.neighbours(cell)
            )
            yield from extra(kind, min(ours.flags)) if is_refused else _click(now, kind, (x, y))
        else:
            # A fatal chord may flood one of its own wrong flags. Without that it would be no chord.
            needed = board.grid.neighbours(cell) if kind == "chord" else ()
            for flag in sorted(theirs.flags.intersection(changed).difference(needed)):
                if ours.is_open(flag) or flag == cell:
                    yield from extra("mark", flag)
            theirs.play(kind, cell)
            yield from _click(now, kind, (x, y))
    for cell in range(board.grid.size) if ours.outcome and not theirs.outcome else ():
        if not theirs.is_open(cell) and not theirs.is_mine(cell):
            yield from extra("open", cell)
