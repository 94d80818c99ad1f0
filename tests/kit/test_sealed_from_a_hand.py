"""Each seat seals a card from a hand that the others cannot see."""

from fractions import Fraction
from itertools import permutations

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit

PICK = pw.Rule("pick", "All choose a card at once. The highest wins.")


class Cards(pw.State):
    hands: list
    deck: list
    picks: list


class Take(pw.Move):
    card: int


class Drafting(pw.Game):
    players, rules = pw.option(2, "How many play.", 2, 3), (PICK,)
    picking = kit.Sealed("picks", among=lambda game, state, seat: state.hands[seat])
    secrets = kit.Hidden(hands="owner", deck="nobody")

    def setup(self, ref):
        deck = [*range(7)]
        hands = [kit.deal(deck, ref, 2) for _ in range(self.players)]
        return Cards(hands=hands, deck=deck, picks=[None] * self.players)

    def candidates(self, state):
        return [*map(Take, sorted(state.hands[state.seat]))]

    def apply(self, state, move, ref):
        if not (picks := self.picking.choose(self, state, move.card)):
            ref.say(PICK, "A card is chosen.")
            return
        for hand, card in zip(state.hands, picks, strict=True):
            hand.remove(card)
        ref.say(PICK, "They show {cards}.", "{first}", cards=picks, first=picks[0])
        state.outcome = None if state.hands[0] else kit.highest(picks, PICK)


class Sorting(Drafting):
    picking = kit.Sealed("picks", among=lambda game, state, seat: sorted(state.hands[seat]))


@pytest.mark.parametrize("game", [Drafting, Sorting])
@pytest.mark.parametrize("rival", [[0, 1], [2, 4]])
def test_a_rivals_choice_could_be_any_card_that_the_seat_cannot_see(game, rival):
    match = pw.Match(game, position={"hands": [rival, [5, 6]]})
    match.play(Take(rival[0]))
    odds = match.odds("take 6")
    assert (odds, odds.exact) == (dict.fromkeys("01234", Fraction(1, 5)), True)


def test_a_choice_may_be_several_cards_of_the_hand():
    class Passing(Drafting):
        picking = kit.Sealed("picks", lambda game, s, seat: [*permutations(s.hands[seat])])

        def apply(self, state, move, ref):
            order = sorted(state.hands[state.seat], key=move.card.__ne__)
            if picks := self.picking.choose(self, state, tuple(order)):
                ref.say(PICK, "{cards} pass.", "{cards}", cards=picks[0])

    match = pw.Match(Passing, position={"hands": [[0, 1], [5, 6]]})
    match.play("take 0")
    assert match.odds("take 6") == dict.fromkeys(
        map(str, permutations(range(5), 2)), Fraction(1, 20)
    )


def test_a_bot_imagines_a_choice_from_the_hand_that_it_imagines():
    match = pw.Match(Drafting(players=3), 1)
    match.play(match.moves()[0])
    hands = set()
    for seed in range(30):
        match.game.redeal(state := match.state, 1, pw.Referee(seed))
        assert state.picks[0] in state.hands[0]
        hands.add(frozenset(state.hands[0]))
    assert len(hands) > 5


@pytest.mark.parametrize("game", [Drafting(), Sorting(players=3)])
def test_it_passes_the_check(game):
    assert "secrets" in pw.check_game(game, moves=120).covered


class Odd(Drafting):
    picking = kit.Sealed("picks", lambda game, s, seat: [c for c in s.hands[seat] if c % 2])


def test_a_hand_with_nothing_that_could_have_been_chosen_is_not_imagined():
    match = pw.Match(Odd, position={"hands": [[0, 1], [5, 6]]})
    match.play("take 1")
    assert match.odds("take 5") == {"1": Fraction(1, 2), "3": Fraction(1, 2)}
    for seed in range(20):
        match.game.redeal(state := match.state, 1, pw.Referee(seed))
        assert state.picks[0] in {1, 3} & {*state.hands[0]}


def test_a_position_cannot_seal_a_card_that_the_hand_lacks():
    with pytest.raises(ValueError, match="picks holds 5, which its among= leaves out"):
        pw.Match(Drafting, position={"hands": [[0, 1], [5, 6]], "picks": [5, None], "seat": 1})


class OneCard(Drafting):
    def setup(self, ref):
        deck = [*range(7)]
        return Cards(hands=[kit.deal(deck, ref, 1) for _ in "ab"], deck=deck, picks=[None] * 2)


class Burying(OneCard):
    def apply(self, state, move, ref):
        state.hands[state.seat] = [kit.draw(state.deck, ref)]
        state.deck.append(move.card)
        ref.say(PICK, "A card is changed.")
        kit.pass_turn(self, state)
        state.outcome = kit.highest([*map(sum, state.hands)], PICK) if state.round > 3 else None


class Asking(OneCard):
    """Only a card's holder may ask for its neighbour, and everybody is meant to hear."""

    def apply(self, state, move, ref):
        ref.say(PICK, "Has anybody a {card}?", card=move.card + 1)
        kit.pass_turn(self, state)
        state.outcome = kit.highest([*map(sum, state.hands)], PICK) if state.round > 3 else None


@pytest.mark.parametrize("game", [OneCard, Burying, Asking])
def test_a_hand_of_one_card_passes_the_check(game):
    assert "secrets" in pw.check_game(game, moves=120).covered


@pytest.mark.parametrize("seed", [0, 100, 200, 300])
@pytest.mark.parametrize("quiet", [OneCard, Burying])
def test_the_check_catches_a_log_that_names_the_only_card_that_could_be_hidden(quiet, seed):
    class Loud(quiet):
        def apply(self, state, move, ref):
            ref.say(PICK, "It is the {card}.", card=move.card)
            super().apply(state, move, ref)

    with pytest.raises(AssertionError, match="The log tells") as caught:
        pw.check_game(Loud, moves=120, seed=seed)
    with pytest.raises(AssertionError):
        exec(caught.value.faults[0].code, {"Loud": Loud})
