"""The search bot's advice, in a player's words."""

from __future__ import annotations

from dataclasses import dataclass

from ..bots.advice import Advice
from ..engine.scene import Action
from ..engine.wording import count
from ..match.odds import percent
from .offer import Offer, label_of

_SURE = 1 - 1e-6


@dataclass(frozen=True)
class Hint:
    action: Action
    gain: str  # a sentence or two


def hint_from(advice: Advice, offer: Offer) -> Hint:
    other = None if advice.rival is None else label_of(offer.action_for(advice.rival))
    rival = other and f"\u201c{other}\u201d"
    words = _known(advice, rival) if advice.is_proven else _estimated(advice, rival)
    words += " That is if the others play at random, so take care." * advice.is_naive
    return Hint(
        offer.action_for(advice.move), "It is the only move." if advice.is_forced else words
    )


def _known(advice: Advice, rival: str | None) -> str:
    if advice.worth > _SURE:
        return f"It wins by force{', if the others who would win play along' * advice.is_trusting}."
    if advice.worth < 1 - _SURE:
        return "Nothing wins against best play."
    worth = f"With best play your share of the win is {percent(advice.worth)}."
    if not rival or (points := int(100 * advice.gain + 1e-4)) < 1:
        return f"{worth} No move does better."
    return f"{worth} That is at least {count(points, 'point')} more than any other move gives."


def _estimated(advice: Advice, rival: str | None) -> str:
    if not rival:
        return "It did best of the moves that there was time to try."
    gain, doubt = 100 * advice.gain, 200 * advice.error
    if gain <= 0.5:
        return f"It gains next to nothing: {rival} did about as well."
    points = count(round(gain), "point")
    leeway = f", give or take {round(doubt)}" if doubt >= 0.5 else ""
    basis = ", by a rough estimate" if advice.is_guessed else ""
    return f"Over {rival} it gains about {points} of winning chance{leeway}{basis}."
