"""States that keep their pieces and cards in other ways than the gallery's do."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from piecepack_widgets.kit.piecepack import Tile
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


@dataclass(frozen=True)
class Gem:
    colour: str

    def __str__(self):
        return f"{self.colour} gem"


class Goods(pw.State):
    held: object
    bag: list


def market(opening):
    class Market(Ambush):
        secrets, scene = None, pw.Game.scene

        def setup(self, ref):
            return Goods(held=opening, bag=[*pw.piecepack.TILES, Gem("red"), Gem("blue")])

        def candidates(self, state):
            return [March("a1", "b1")]

    return Market


@pytest.mark.parametrize(
    ("opening", "wanted"),
    [
        ({"a1": (0, 1)}, {"b2": (1, 2)}),
        ({0: 1, 1: 2}, {0: 3, -1: 4}),
        ({"1": 1, "name": "x"}, {"1": 2, "name": "y", "other": [1]}),
        ([Card(1, "cups")], [Card(2, "coins"), Card(3, "cups")]),
        (Hour.DAY, Hour.NIGHT),
        ((0, "cups"), (1, "coins")),
        ({(0, 0): 1}, {(2, -1): 3}),
        ({}, {(2, -1): 3}),
        ({}, {"(0, 0)": 1}),
        (None, ("suns", 1)),
    ],
)
def test_a_position_comes_back_with_the_types_of_the_opening(opening, wanted, tmp_path):
    pw.Match(game := market(opening), position={"held": wanted}).save(tmp_path / "game.json")
    assert repr(pw.load(tmp_path / "game.json", game).state.held) == repr(wanted)


@pytest.mark.parametrize(
    ("opening", "name", "wanted"),
    [(Tile("arms", 0), "ace of suns", Tile("suns", 1)), (Gem("red"), "blue gem", Gem("blue"))],
)
def test_a_position_may_name_any_thing_in_the_opening(opening, name, wanted):
    game = market([opening])
    assert pw.Match(game, position={"held": [name]}).state.held == [wanted]
    with pytest.raises(ValueError, match=f"held must be like '{opening}', not 'green'"):
        pw.Match(game, position={"held": ["green"]})


def test_a_field_that_begins_empty_takes_what_its_annotation_names():
    class Piles(pw.State):
        bag: list
        pile: list[Gem]
        top: Tile | None
        laid: dict[str, Gem]
        words: list

    def setup(self, ref):
        bag = [Gem("red"), Tile("suns", 1)]
        return Piles(bag=bag, pile=[], top=None, laid={}, words=[])

    given = {"pile": ["red gem"], "top": "ace of suns", "laid": {"a1": "red gem"}}
    game = type("Piling", (market(None),), {"setup": setup})
    state = pw.Match(game, position=given | {"words": ["red gem"]}).state
    assert (state.pile, state.laid) == ([Gem("red")], {"a1": Gem("red")})
    assert (state.top, state.words) == (Tile("suns", 1), ["red gem"])


def test_a_games_own_arrange_gets_the_text_in_a_dict_as_it_was_written():
    class Own(market({(0, 0): Tile("suns", 1)})):
        def arrange(self, state, position):
            super().arrange(state, position)
            state.held = {int(key): len(name) for key, name in state.held.items()}

    assert pw.Match(Own, position={"held": {"1": "ace of suns", "2": "AS"}}).state.held == {
        1: 11,
        2: 2,
    }


def test_a_games_own_arrange_may_leave_names_in_a_list_to_the_default():
    class Own(market([Gem("red")])):
        def arrange(self, state, position):
            super().arrange(state, position)

    assert pw.Match(Own, position={"held": ["blue gem"]}).state.held == [Gem("blue")]


@pytest.mark.parametrize("number", [np.int64(1), np.float64(1), Fraction(1)])
def test_a_dict_of_other_kinds_of_number_takes_plain_ones(number):
    assert pw.Match(market({"ore": number}), position={"held": {"ore": 5}}).state.held == {"ore": 5}


def test_a_key_may_name_a_thing():
    position = {"held": {"blue gem": 2}}
    assert pw.Match(market({Gem("red"): 1}), position=position).state.held == {Gem("blue"): 2}


def test_a_name_that_two_things_share_is_refused():
    @dataclass(frozen=True)
    class Spy:
        owner: int

        def __str__(self):
            return "spy"

    with pytest.raises(ValueError, match="'spy' is the name of several"):
        pw.Match(market([Spy(0), Spy(1)]), position={"held": ["spy"]})


def test_a_key_that_is_no_square_is_warned_of_where_squares_belong():
    with pytest.warns(UserWarning, match=r"key of held must be like \(0, 0\), not '1,2'"):
        pw.Match(market({(0, 0): 1}), position={"held": {"1,2": 1}})


class Race(pw.State):
    at: list
    hands: list


class Errand(pw.Game):
    """Each seat knows only its own place."""

    players, rules = 2, (RULE,)
    secrets = kit.Hidden(at="owner", among=["a1", "b1", "c1"])
    cards = kit.Hidden(hands="owner", among=[1, 2])

    def setup(self, ref):
        return Race(at=["a1", "a1"], hands=[[1], [2]])

    def candidates(self, state):
        return [March("a1", "b1")]

    def scene(self, state, view):
        return ROW.scene(self, state, view, state.at, hand=[pw.Card("One")])


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"at": ["a1", "z9"]}, "The board has no place 'z9'. Its places have names such as 'a1'"),
        ({"hands": [[1]]}, "hands has 1 item, and there are 2 seats"),
    ],
)
def test_a_position_that_would_fail_later_is_refused_at_once(position, cause):
    with pytest.raises(ValueError, match=cause):
        pw.Match(Errand, position=position)


def test_a_board_draws_each_seat_whose_place_the_viewer_knows():
    state = Race(at=["a1", "c1"], hands=[[], []])
    for seat, tokens in ((0, [(0, 0)]), (1, [(1, 2)]), (None, [])):
        scene = Errand().scene(state, pw.View(seat, ("A", "B")))
        assert [(piece.seat, piece.x) for piece in scene.pieces if piece.id] == tokens
        assert [card.title for card in scene.hand] == ["One"]


class Masked(Ambush):
    secrets = kit.Hidden(
        armies=lambda game, state, viewer, place, piece: piece[0] == viewer,
        among=[(seat, rank) for seat in (0, 1) for rank in (1, 2)],
        back=lambda game, piece: ("north", "south")[piece[0]],
    )

    def scene(self, state, view):
        return pw.Scene(prompt=str(kit.backs(self, state).armies))


def test_the_backs_of_hidden_pieces_can_be_drawn_and_are_told():
    for rank in (1, 2):
        match = pw.Match(Masked, position={"armies": {"a1": (0, 2), "c1": (1, rank)}})
        scene = match.game.scene(match.state, pw.View(0, match.names))
        assert scene.prompt == "{'a1': (0, 2), 'c1': 'south'}"
        assert "a1: ? (north), c1: ? (south)" in match.describe()


def test_the_default_words_take_a_state_that_was_trimmed():
    class Brief(Masked):
        def describe(self, state, view):
            return pw.Game.describe(self, replace(state, armies=len(state.armies)), view)

    assert "Armies: 2" in pw.Match(Brief).describe(0)


def test_a_hidden_item_is_drawn_as_a_back_and_named_in_errors():
    view = pw.View(0, ("A", "B"))
    assert ROW.scene(Ambush(), None, view, {"a1": kit.HIDDEN}).pieces[-1].art == kit.card_back()
    with pytest.raises(TypeError, match=r"kit\.HIDDEN"):
        kit.HIDDEN[0]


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
            return Goods(held=ref.pick([1, 2, 3, 4]), bag=[])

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
