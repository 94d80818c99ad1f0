"""The players' names, and a position in words."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ..engine.additions import description
from ..engine.game import AnyGame
from ..engine.scene import View
from ..engine.state import State
from ..engine.wording import brief, count, listing, quoted

LONGEST_NAME = 40


def checked_names(game: AnyGame, names: Sequence[str] | None) -> tuple[str, ...]:
    """A name for each seat. A blank one falls back on the game's own."""
    own = game.seat_names or ()
    usual = [*own, *(f"Player {seat + 1}" for seat in range(len(own), game.players))]
    if names is None:
        names = [""] * game.players
    if (
        isinstance(names, str)
        or not isinstance(names, Collection)
        or len(names) != game.players
        or not all(isinstance(name, str) for name in names)
    ):
        raise ValueError(
            f"names must be a list of {count(game.players, 'name')}, not {brief(names)}."
        )
    chosen = tuple(" ".join(name.split()) or usual[seat] for seat, name in enumerate(names))
    for name in chosen:
        if len(name) > LONGEST_NAME:
            raise ValueError(f"A name has at most {LONGEST_NAME} characters: {quoted(name, 20)}.")
        if any(ord(letter) < 32 or 0xD800 <= ord(letter) < 0xE000 for letter in name):
            raise ValueError(f"A name cannot hold control characters: {quoted(name)}.")
    return chosen


def headline(state: State, names: Sequence[str]) -> str:
    """Whose decision it is, or how the game ended."""
    if not state.outcome:
        return f"{names[state.seat]} to play"
    winners = listing(names[seat] for seat in state.outcome.winners)
    return {
        "win": f"{winners} {'win' if len(state.outcome.winners) > 1 else 'wins'}",
        "shared": f"{winners} share the win",
        "loss": "The game is lost",
        "no_winner": "Nobody wins",
    }[state.outcome.result]


def in_words(game: AnyGame, state: State, view: View) -> str:
    heading = f"{game.title}, round {state.round}. {headline(state, view.names)}."
    return f"{heading}\n{description(game, state, view)}".rstrip()
