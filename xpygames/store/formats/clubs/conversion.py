"""From a club's game to a replay of ours, and back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from xpygames.rules.clicks import CLUB_RULES, Clicks, replay_of
from xpygames.rules.mouse import MouseEvent, Track
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Replay, plain_name
from xpygames.rules.sweep import Rules
from xpygames.rules.tracks import clicks_of, club_track
from xpygames.sentences import sentence
from xpygames.store.formats.clubs.dates import end_of, start_of
from xpygames.store.formats.clubs.game import (
    CHEAT,
    GUESS_SPARING,
    KNOWN_LAYOUT,
    LONGEST_GAME,
    NO_GUESS,
    OPENING_FIRST,
    STANDARD,
    ClubGame,
    Result,
    check_event_count,
)

_KNOWN_LAYOUT_HELP = ("seed", "board", "saved", "replay")
"""The words of `Replay.help` that mean that the player could know the mines."""


def replay_from(game: ClubGame) -> Replay[Rules]:
    """Play a club's game. Raise ValueError if its events do not reach the win that it claims."""
    is_fair = game.is_fair and (game.mode == STANDARD or game.mode in GUESS_SPARING)
    replay = replay_of(game.board, game.track, game.question_marks, not is_fair)
    if game.is_said_to_be_won and replay.end().outcome is not Outcome.WON:
        raise ValueError(sentence("clubNotWon"))
    replay = replay._replace(player=game.player, ended=end_of(game.started, replay.milliseconds))
    if game.mode in GUESS_SPARING:
        rules = replay.rules._replace(first_click="opening", no_guess=game.mode == NO_GUESS)
        return replay._replace(rules=rules)
    if game.mode == KNOWN_LAYOUT:
        return replay._replace(help="board")
    # The clubs' programs spare the first click, so their games share xsweeper's usual tables.
    return replay._replace(rules=replay.rules._replace(first_click="safe"))


def game_from(replay: Replay[Rules], source: ClubGame | None = None) -> tuple[ClubGame, Result]:
    """Turn a replay into a club's game. `source` is the club's game that it came from, if any."""
    if not replay.moves:
        raise ValueError(sentence("clubNoMoves"))
    # A move takes a press and a release. Refuse a long game before that work is done.
    check_event_count(max(2 * len(replay.moves), len(replay.track.events) if replay.track else 0))
    track = club_track(replay)
    if max([replay.milliseconds, *(each.milliseconds for each in track.events)]) > LONGEST_GAME:
        raise ValueError(sentence("clubTooLong"))
    track = track._replace(events=tuple(_well_formed(track.events)))
    check_event_count(len(track.events))
    for mend in (_without_early_clicks_on_flags, _without_false_start):
        track = mend(Clicks(replay.board, CLUB_RULES, track))
    clicks = Clicks(replay.board, CLUB_RULES, track)
    is_won = clicks.game.outcome is Outcome.WON
    duration = track.events[-1].milliseconds if track.events else 0
    game = (source or _with_mode_and_fairness(replay))._replace(
        player=plain_name(replay.player), started=start_of(replay.ended, duration)
    )
    is_official = game.is_official and is_won and game.is_fair and game.mode == STANDARD
    is_flagless = not any(each.kind == "mark" and each.is_effective for each in clicks.counted)
    return (
        game._replace(
            track=track, question_marks=False, is_said_to_be_won=is_won, is_official=is_official
        ),
        Result(replay.milliseconds, replay.board.three_bv(), is_flagless),
    )


def _with_mode_and_fairness(replay: Replay[Rules]) -> ClubGame:
    rules, track = replay.rules, clicks_of(replay).track
    has_aids = replay.is_helped or rules.safe_chord or rules.flags_win
    if has_aids:
        mode = KNOWN_LAYOUT if replay.help in _KNOWN_LAYOUT_HELP else CHEAT
    elif rules.no_guess:
        mode = NO_GUESS
    else:
        mode = OPENING_FIRST if rules.first_click == "opening" else STANDARD
    # Replays from before there were tracks do not tell of their pauses.
    may_have_paused = replay.was_paused or replay.is_recovered or replay.track is None
    # Only another program's game has flags that stop a flood, and we cannot vouch for that.
    is_witnessed = track == replay.track and not rules.flags_stop_flood
    is_fair = not (has_aids or may_have_paused)
    return ClubGame(replay.board, track, mode=mode, is_fair=is_fair, is_official=is_witnessed)


def _without_early_clicks_on_flags(clicks: Clicks) -> Track:
    """Move left clicks on flags before the start off the field, as ms_toollib misreads them."""
    events = list(clicks.track.events)
    for click in clicks.all:
        if click.event == clicks.start:
            break
        if click.kind == "open":
            events[click.event] = events[click.event]._replace(x=-1, y=-1)
    return clicks.track._replace(events=tuple(events))


def _without_false_start(clicks: Clicks) -> Track:
    """Drop flags that were all taken back before the start, since some readers count them."""
    events = clicks.track.events
    if not (uncounted := len(clicks.all) - len(clicks.counted)):
        return clicks.track
    last = clicks.all[uncounted - 1].event
    held = 0
    for index, event in enumerate(events[: clicks.counted[0].event if clicks.counted else 0]):
        held += (event.kind in ("lc", "rc")) - (event.kind in ("lr", "rr"))
        if index >= last and not held:
            return clicks.track._replace(events=tuple(_well_formed(events[index + 1 :])))
    return clicks.track


def _well_formed(events: Iterable[MouseEvent]) -> Iterator[MouseEvent]:
    """Make each button go down and up by turns, and start at time 0, as some readers insist."""
    held: set[str] = set()
    latest = 0
    for index, event in enumerate(events):
        if not index and event.milliseconds:
            yield event._replace(milliseconds=0, kind="mv")
        latest = max(latest, event.milliseconds)
        button, kinds = event.kind[0], [event.kind]
        if event.kind == "cc":
            kinds = [f"{each}c" for each in "lr" if each not in held]
            held.update("lr")
        elif button in "lr":
            is_press = event.kind[1] == "c"
            kinds = [] if is_press == (button in held) else kinds
            (held.add if is_press else held.discard)(button)
        yield from (MouseEvent(latest, kind, event.x, event.y) for kind in kinds or ["mv"])
