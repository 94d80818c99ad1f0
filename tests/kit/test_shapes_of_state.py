"""States that keep their pieces and cards in other ways than the gallery's do."""

from collections import Counter
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from tests.widgets.hands import click

RULE, ROW = pw.Rule("move", "Move your piece."), kit.Grid(3, 1)


class Field(pw.State):
    armies: dict


class March(pw.Move):
    start: str
    place: str


class Ambush(pw.Game):
    """Everybody sees whose a piece is, and only its owner sees its rank."""

    players, rules = 2, (RULE,)
    secrets = kit.Hidden(
        armies=lambda game, state, viewer, place, piece: piece[0] == viewer,
        among=lambda game, state, place: [(int(place == "c1"), rank) for rank in (1, 2)],
    )

    def setup(self, ref):
        return Field(armies={"a1": (0, ref.pick([1, 2])), "c1": (1, ref.pick([1, 2]))})

    def candidates(self, state):
        return [March(at, "b1") for at, (seat, _) in state.armies.items() if seat == state.seat]

    def apply(self, state, move, ref):
        state.outcome = pw.Outcome("win", (state.seat,), RULE)
        ref.say(RULE, "{seat:name} takes the middle.", seat=state.seat)

    def scene(self, state, view):
        return ROW.scene(self, state, view, dict.fromkeys(state.armies, kit.card_back()))


class Heir(Ambush):
    def scene(self, state, view):
        return super().scene(state, view)


@pytest.mark.parametrize("game", [Ambush, Heir])
def test_rules_that_read_hidden_pieces_can_be_clicked(game, play):
    table = play(game, ["human", "random"])
    click(table, 0, 0)
    click(table, 1, 0)
    assert table.match.history == (March("a1", "b1"),)
    assert pw.check_game(game, moves=10)


def test_the_clicks_give_no_rank_away_even_if_the_candidates_would():
    class Nosy(Ambush):
        def candidates(self, state):
            return [March("in", "b1" if state.armies["c1"][1] == 1 else "c1")]

    view = pw.View(0, ("A", "B"), True)
    states = (Field(armies={"a1": (0, 1), "c1": (1, rank)}) for rank in (1, 2))
    one, other = (Nosy().scene(state, view) for state in states)
    assert one == other


class Card(NamedTuple):
    rank: int
    suit: str


class Hour(StrEnum):
    DAY, NIGHT = "day", "night"


class Goods(pw.State):
    held: object


@pytest.mark.parametrize(
    ("opening", "wanted"),
    [
        ({"a1": (0, 1)}, {"b2": (1, 2)}),
        ({0: 1, 1: 2}, {0: 3, -1: 4}),
        ({"1": 1, "name": "x"}, {"1": 2, "name": "y", "other": [1]}),
        ([Card(1, "cups")], [Card(2, "coins"), Card(3, "cups")]),
        (Hour.DAY, Hour.NIGHT),
        ((0, "cups"), (1, "coins")),
    ],
)
def test_a_position_comes_back_with_the_types_of_the_opening(opening, wanted):
    class Market(Ambush):
        secrets = None

        def setup(self, ref):
            return Goods(held=opening)

        def candidates(self, state):
            return [March("a1", "b1")]

    assert repr(pw.Match(Market, position={"held": wanted}).state.held) == repr(wanted)


@pytest.mark.parametrize(
    "declared",
    [
        {"held": "nobody", "back": lambda game, item: item > 2},
        {"held": lambda game, state, viewer, key, item: item > 2},
    ],
)
def test_a_hidden_item_could_only_be_one_that_looks_the_same(declared):
    class Cup(pw.Game):
        rules, secrets = (RULE,), kit.Hidden(among=[1, 2, 3, 4], **declared)

        def setup(self, ref):
            return Goods(held=ref.pick([1, 2, 3, 4]))

        def candidates(self, state):
            return [March("a1", "b1")]

        def apply(self, state, move, ref):
            ref.say(RULE, "It is {n}.", "{n}", n=state.held)
            state.outcome = pw.Outcome("win", (0,), RULE)

    odds = pw.Match(Cup, draws=["1"]).odds("march a1 b1")
    assert dict(odds) == {"1": Fraction(1, 2), "2": Fraction(1, 2)}


class Hands(pw.State):
    hands: list
    deck: list
    shown: object = None


class Duel(pw.Game):
    players, rules = 2, (RULE,)
    secrets = kit.Hidden(hands="owner", deck="nobody")
    hand, is_kept = list, True

    def setup(self, ref):
        deck = list("abcdefgh")
        return Hands(hands=[self.hand(kit.deal(deck, ref, 2)) for _ in (0, 1)], deck=deck)

    def candidates(self, state):
        return [March("a1", "b1")]

    def apply(self, state, move, ref):
        card = next(iter(state.hands[state.seat]))
        state.shown = card if self.is_kept else None
        ref.say(RULE, "It is {card}.", card=card)
        kit.pass_turn(self, state)
        if state.round == 3:
            state.outcome = pw.Outcome("win", (0,), RULE)


@pytest.mark.parametrize(
    ("hand", "fault"),
    [
        (Counter, "everybody sees its keys"),
        (tuple, "another kind"),
        (lambda cards: dict.fromkeys(cards, True), "another kind"),
    ],
)
def test_a_hand_that_is_not_a_list_is_caught(hand, fault):
    with pytest.raises(Exception, match=f"A secret leaks.*{fault}"):
        pw.check_game(type("Mine", (Duel,), {"hand": staticmethod(hand)}), moves=10)


def test_a_card_may_be_shown_on_purpose_as_the_fault_advises():
    with pytest.raises(Exception, match="If the rules mean to show it, put it in a field"):
        pw.check_game(type("Mine", (Duel,), {"is_kept": False}), moves=40)
    assert pw.check_game(Duel, moves=40)


def test_a_deck_of_mixed_kinds_passes_whatever_is_dealt():
    class Jokers(Duel):
        def setup(self, ref):
            deck = ["red joker", "black joker", 1, 2]
            return Hands(hands=[kit.deal(deck, ref, 1) for _ in (0, 1)], deck=deck)

    assert pw.check_game(Jokers, moves=100)
