"""Where a house rule plays differently from the game that it changes."""

from __future__ import annotations

from contextlib import suppress

from ..engine.clashes import ours
from ..engine.game import AnyGame, Game, changed_options
from ..engine.rules import Rule
from ..match.draws import ImpossibleChance
from ..match.match import Match
from ..match.recorder import Recorder
from .lesson import lesson_of
from .sampling import Sighting, keep_clearer


def parent_of(game: AnyGame) -> AnyGame | None:
    """The game whose lesson it inherits, or else its first ancestor that can be played.

    A class that writes its own `lesson` method is taught by that, whatever it descends from."""
    lesson, kinds = lesson_of(game), [k for k in type(game).__mro__[:0:-1] if issubclass(k, Game)]
    if lesson:
        is_own = "lesson" in vars(type(game))
        kinds = [kind for kind in kinds if kind is type(lesson.game) and not is_own]
    for kind in kinds:
        options = {n: value for n, value in changed_options(game).items() if n in kind.declared}
        for seats in ({}, {"players": game.players}):
            with suppress(Exception):  # a base that is only a part of a game can fail in any way
                parent = kind(**options | seats)
                if Match(parent, 0).moves() and parent.players == game.players:
                    return parent
    return lesson.game if lesson and kinds else None


def changed_rules(game: AnyGame, parent: AnyGame) -> list[Rule]:
    old = {(rule.id, rule.text) for rule in ours(parent).rules_in_force}
    return [rule for rule in ours(game).rules_in_force if (rule.id, rule.text) not in old]


def dropped_rules(game: AnyGame, parent: AnyGame) -> list[Rule]:
    kept = {rule.id for rule in ours(game).rules_in_force}
    return [rule for rule in ours(parent).rules_in_force if rule.id not in kept]


class Contrast:
    """It plays each move that it is shown by the parent's rules too, with the same chance.

    `found` has the clearest move for each sort of difference, by the first field that it changes.
    """

    def __init__(self, game: AnyGame, parent: AnyGame) -> None:
        self._parent, self._names = parent, Match(game, 0).names
        self.found: dict[str, Sighting] = {}

    def see(self, sighting: Sighting) -> bool:
        """Returns whether the parent would have played it otherwise."""
        if difference := self._difference(sighting):
            keep_clearer(self.found, difference[0], sighting)
        return bool(difference)

    def otherwise(self, sighting: Sighting) -> str:
        """What the parent would have done, in words."""
        return (self._difference(sighting) or ("", ""))[1]

    def _difference(self, sighting: Sighting) -> tuple[str, str] | None:
        """Its sort, and its words."""
        parent, (before, move, after, _) = self._parent, sighting
        title, sort = parent.title, type(move).__name__
        ref = Recorder(parent, self._names, 0, (0, 0), *(after.chance if after else ()))
        try:
            is_legal = move in parent.moves(before.state)
            if not after:
                return (f"refused {sort}", f"{title} allows it.") if is_legal else None
            if not is_legal:
                return f"allowed {sort}", f"{title} does not allow that move."
            parent.apply(state := before.state.copy(), move, ref)
        except ImpossibleChance:
            return "chance", f"In {title} it could not have gone that way."
        except Exception:  # the parent's rules were not written for a house rule's positions
            return None
        theirs, own = vars(state), vars(after.state)
        fields = [name for name in own if theirs.get(name) != own[name]]
        if not fields:
            return None
        told = {event.text for event in after.events}
        other = next((event.text for event in ref.events if event.text not in told), "")
        # A turn that goes otherwise is mostly the result of some other difference.
        name = min(fields, key=("seat", "round", "phase", "outcome").__contains__)
        spoken = name.replace("_", " ")
        if other:
            return name, f"In {title}: {other}"
        if "outcome" in fields and bool(state.outcome) != bool(after.state.outcome):
            return name, f"In {title}, the game would {'end here' if state.outcome else 'go on'}."
        if "seat" in fields and state.seat in range(len(self._names)):
            return "seat", f"In {title}, {self._names[state.seat]} would be next to move."
        if name == "phase":
            return name, f"In {title}, the turn would now be at another stage."
        if type(own[name]) is int:
            return name, f"It makes the {spoken} {own[name]}, where {title} has {theirs.get(name)}."
        return name, f"In {title}, this move would have left the {spoken} otherwise."
