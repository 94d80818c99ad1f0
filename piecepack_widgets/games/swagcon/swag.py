"""What a kind of swag is, and what it can ask of the game."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, ClassVar, Protocol

from ...engine.chance import Referee
from ...engine.rules import Refusal, Rule
from ...engine.shapes import Art
from ...engine.wording import brief, listing
from .hall import Hall, Lie
from .rulebook import WHEN_TO_USE
from .state import PHASES, Convention

_MOMENTS = {
    "roll": "before the roll",
    "pawn": "in your pawn's move",
    "crowd": "in your crowd's move",
    "end": "at the end of your turn",
}


class SwagGame(Protocol):
    """What swag and steps need of SwagCon. They cannot import it, as it imports them."""

    players: int
    switched_off: tuple[str, ...]
    swag: ClassVar[dict[str, Swag]]

    @property
    def hall(self) -> Hall: ...

    def move_pawn(self, state: Convention, seat: int, place: str) -> None: ...

    def move_crowd(self, state: Convention, seat: int, lie: Lie) -> None: ...


class Swag:
    """A kind of swag for SwagCon. Subclass it, and list it in the `kinds` of a game of your own:

        class Skates(pw.Swag):
            name = "Skates"
            text = "Your pawn takes 3 more steps."
            phases = ("pawn",)

            def use(self, game, state, target, ref):
                state.pawn_steps += 3

        class BigCon(pw.SwagCon):
            kinds = (*pw.SwagCon.kinds, Skates())
            board = pw.SwagCon.board.replace("##..............##", "##..............YY", 2)

    The kind then has a card, an emblem, a rule, the move "use skates" and an entry in the options
    `chits` and `switched_off`, and the greedy bot plays it. Attributes can also be passed in, so
    `pw.Swag(name="Sticker", text="It only scores.")` is a kind with no ability.
    """

    name: str = ""
    text: str = ""  # one line, for its card
    chits: int = 3  # for five or six players
    reusable: bool = False  # once a turn, or once only
    phases: tuple[str, ...] = PHASES  # when it can be used: "roll", "pawn", "crowd", "end"
    emblem: Art | None = None  # fills a unit square about the origin; by default, its initials

    # For the rulebook: the designer's rule, if there is one, and our ruling on it with the reason.
    _as_designed = _our_ruling = _why = ""
    _limit_as_designed = False  # whether "once a turn" is in the designer's rule for this kind

    def __init__(self, **attributes: Any) -> None:
        for attribute, value in attributes.items():
            if attribute.startswith("_") or not hasattr(self, attribute):
                raise ValueError(f"Swag has no {brief(attribute)}.")
            setattr(self, attribute, value)
        if not self.name and type(self) is not Swag:
            self.name = type(self).__name__
        self._check()
        if type(self).use is Swag.use and "use" not in attributes:
            self.phases = ()
        # An added kind may allow every phase, and then narrow that down in `why_not`.
        self._can_expire = self.phases != PHASES or not self._as_designed
        self.key = "-".join(re.findall(r"\w+", self.name.lower()))
        section = "Reusable swag" if self.reusable else "Single-use swag"
        if self._as_designed:
            self.rule = Rule(self.key, self._as_designed, section=section)
        else:
            why = "This kind is an addition to the designer's game."
            self.rule = Rule(self.key, self.text, ruling=True, why=why, section=section)
        self.ruling = self.rule
        if self._our_ruling:
            self.ruling = Rule(
                f"{self.key}-in-detail",
                self._our_ruling,
                ruling=True,
                why=self._why,
                section=section,
            )

    def _check(self) -> None:
        for attribute in ("name", "text"):
            value = getattr(self, attribute)
            if not (isinstance(value, str) and re.search(r"\w", value)):
                raise ValueError(f"A kind of swag needs a {attribute}, not {brief(value)}.")
        if type(self.chits) is not int or self.chits not in range(7):
            raise ValueError(f"{self.name}: chits must be from 0 to 6, not {brief(self.chits)}.")
        if isinstance(self.phases, str):
            self.phases = (self.phases,)
        if not set(self.phases) <= set(PHASES):
            raise ValueError(
                f"{self.name}: phases must be among {listing(map(repr, PHASES))}, "
                f"not {brief(self.phases)}."
            )
        if not isinstance(self.emblem, Art | None):
            raise ValueError(f"{self.name}: emblem must be made with pw.shapes.")

    def targets(self, game: SwagGame, state: Convention) -> Iterable[str]:
        """The ways to use it now, as words. A place ("c4", "H", "title") or a seat's mark ("star")
        is clicked on the board, and anything else becomes a button."""
        return ("",)

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        """None, or `self.refuse("Why not.")`. The hand and the phase are already checked."""
        return None

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str | None:
        """Change the state, and return what happened as a sentence, if you like.

        `game.move_pawn(state, seat, place)` and `game.move_crowd(state, seat, lie)` move a piece,
        and let it collect if the rules allow. `game.hall.beside[place]` lists adjacent places.
        """
        return None

    def appeal(self, game: SwagGame, state: Convention, target: str) -> float:
        """For the greedy bot, which plays the legal target with the most appeal above 0."""
        return 1

    def refuse(self, template: str, /, **facts: object) -> Refusal:
        return self.ruling.refuse(template, **facts)

    def _brings(self, game: SwagGame, state: Convention) -> Iterable[str]:
        """The kinds that one use could put face up in the hand, with this phase still open."""
        return ()

    def _worked_already(self) -> Refusal:
        rule = self.rule if self._limit_as_designed else WHEN_TO_USE
        return rule.refuse("The {kind} has worked in this turn.", kind=self.name)

    def _untimely(self, state: Convention) -> Refusal:
        if not self.phases:
            return self.refuse("The {kind} is not played. {text}", kind=self.name, text=self.text)
        when = listing((_MOMENTS[phase] for phase in self.phases), "or")
        return self.refuse("The {kind} is used {when}.", kind=self.name, when=when)

    def _label(self, game: SwagGame, target: str, names: tuple[str, ...]) -> str:
        """What a use does, for a button or a menu."""
        return target

    def __repr__(self) -> str:
        return f"<{self.name}: {self.text}>"
