"""Secrets that a seat chooses or rolls for itself: passed cards, hidden ships and cups of dice."""

from enum import IntEnum
from fractions import Fraction

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit

PLAY = pw.Rule("play", "Take turns for three rounds.")


class Pick(pw.Move):
    value: int


class Holdings(pw.State):
    hands: list[list[int]]
    rest: list[int]


class Passing(pw.Game):
    players, rules = 3, (PLAY,)
    secrets = kit.Hidden(hands="owner", rest="nobody")

    def setup(self, ref):
        deck = [*range(4)] * 3
        return Holdings(hands=[kit.deal(deck, ref, 3) for _ in range(3)], rest=deck)

    def candidates(self, state):
        return [*map(Pick, sorted({*state.hands[state.seat]}))]

    def apply(self, state, move, ref):
        self.act(state, move.value, (state.seat + 1) % 3, ref)
        kit.pass_turn(self, state)
        if state.round > 3 or not all(state.hands):
            state.outcome = kit.highest([*map(sum, state.hands)], PLAY)

    def act(self, state, value, rival, ref):
        state.hands[state.seat].remove(value)
        state.hands[rival].append(value)
        ref.say(PLAY, "Passes {card}.", card=kit.Secret(state, "hands", rival, -1))


class LoudPassing(Passing):
    def act(self, state, value, rival, ref):
        super().act(state, value, rival, ref)
        ref.say(PLAY, "It was a {card}.", card=value)


class LoudDiscard(Passing):
    def act(self, state, value, rival, ref):
        state.hands[state.seat].remove(value)
        state.rest.append(value)
        ref.say(PLAY, "Lays a {card} face down.", card=value)


class Asking(Passing):
    def act(self, state, value, rival, ref):
        if value in state.hands[rival]:
            state.hands[rival].remove(value)
            state.hands[state.seat].append(value)
        ref.say(PLAY, "Asks for a {card}.", card=value)


class Swapping(Passing):
    """A move names a place in the hand, which may happen to be a card's number too."""

    def candidates(self, state):
        return [*map(Pick, range(3))]

    def act(self, state, value, rival, ref):
        own, other = state.hands[state.seat], state.hands[rival]
        own[value], other[value] = other[value], own[value]
        ref.say(PLAY, "Swaps place {place}.", place=value)


def fault_of(game, words):
    """The game's only fault, which says those words and has code that shows it."""
    with pytest.raises(AssertionError) as caught:
        pw.check_game(game, moves=120)
    [fault] = caught.value.faults
    assert words in fault.text
    with pytest.raises(AssertionError):
        exec(fault.code, {game.__name__: game})
    return fault


@pytest.mark.parametrize("game", [LoudPassing, LoudDiscard])
def test_the_check_catches_a_log_that_names_a_card_played_face_down(game):
    fault_of(game, "which item a move has hidden")


@pytest.mark.parametrize("game", [Passing, Asking, Swapping])
@pytest.mark.parametrize("seed", [0, 100, 200])
def test_the_check_lets_an_open_choice_move_hidden_cards(game, seed):
    assert "secrets" in pw.check_game(game, moves=120, seed=seed).covered


class Liar(pw.Game):
    """A call asks for some sixes among the rivals' four dice, and then all roll again."""

    players, rules = 3, (PLAY,)
    secrets = kit.Hidden(hands="owner", among=range(1, 7))

    def cups(self, ref):
        return [[ref.pick(range(1, 7)) for _ in range(2)] for _ in range(3)]

    def setup(self, ref):
        return Holdings(hands=self.cups(ref), rest=[])

    def candidates(self, state):
        return [Pick(3)]

    def apply(self, state, move, ref):
        holds = [*state.hands[1], *state.hands[2]].count(6) >= move.value
        ref.say(PLAY, "The bid is {holds?true|false}.", "{holds?true|false}", holds=holds)
        state.hands = self.cups(ref)


def test_a_roll_after_the_call_does_not_make_a_long_shot_look_impossible():
    odds = pw.Match(Liar).odds("pick 3")
    assert not odds.exact
    assert odds["true"] == pytest.approx(21 / 1296, abs=0.008)


def test_a_die_that_no_secret_sways_keeps_its_true_odds_in_a_sample():
    class Dicing(Liar):
        def redeal(self, state, seat, ref):
            state.hands = self.cups(ref)

        def apply(self, state, move, ref):
            ref.say(PLAY, "{n}", n=sum(ref.roll(pw.Die(range(1, 7))) for _ in range(4)))

    assert pw.Match(Dicing).odds("pick 3")["24"] == Fraction(1, 1296)


class Turning(Passing):
    """It shuffles the unseen cards itself, and turns up one of the rest."""

    def setup(self, ref):
        return Holdings(hands=[[0], [1, 2, 3, 4], [5]], rest=[*range(6, 46)])

    def redeal(self, state, seat, ref):
        piles = [*(hand for at, hand in enumerate(state.hands) if at != seat), state.rest]
        unseen = sorted(card for pile in piles for card in pile)
        for pile in piles:
            pile[:] = kit.deal(unseen, ref, len(pile))

    def apply(self, state, move, ref):
        ref.say(PLAY, "{card}", card=ref.pick(state.rest))


def test_equally_likely_cards_get_nearly_equal_odds_in_a_sample():
    odds = pw.Match(Turning).odds("pick 0")
    assert [*odds.values()] == pytest.approx([1 / 45] * 45, abs=0.003)


def test_a_move_that_no_sampled_deal_allows_is_said_to_have_no_odds():
    class Melding(Turning):
        def candidates(self, state):
            return [Pick(tuple(sorted(state.hands[1])))]

    with pytest.raises(ValueError, match="Too few of the deals that seat 2 can imagine"):
        pw.Match(Melding).odds(Pick((1, 2, 3, 4)), seat=2)


def test_among_may_be_an_enum():
    class Named(Liar):
        secrets = kit.Hidden(hands="owner", among=IntEnum("Face", "a b c d e f"))

    Named().redeal(state := pw.Match(Named).state, None, pw.Referee(0))
    assert {face.name for cup in state.hands for face in cup} <= {*"abcdef"}


def test_among_may_be_a_die_but_not_a_number():
    class Dicing(Liar):
        secrets = kit.Hidden(hands="owner", among=pw.Die([8, 9]))

    Dicing().redeal(state := pw.Match(Dicing).state, None, pw.Referee(0))
    assert {face for cup in state.hands for face in cup} == {8, 9}
    with pytest.raises(TypeError, match="among= lists what an item could be, and 6 is no list"):
        kit.Hidden(hands="owner", among=6)


def test_the_check_finds_an_item_that_among_leaves_out():
    class OffByOne(Liar):
        secrets = kit.Hidden(hands="owner", among=range(6))

        def apply(self, state, move, ref):
            state.outcome = kit.highest([*map(sum, state.hands)], PLAY)

    class Mended(OffByOne):
        secrets = Liar.secrets

    fault = fault_of(OffByOne, "hands holds 6, which its among= leaves out")
    exec(fault.code, {"OffByOne": Mended})


def test_an_empty_among_is_explained():
    class Empty(Liar):
        secrets = kit.Hidden(hands="owner", among=[])

    with pytest.raises(ValueError, match="among is empty"):
        pw.Match(Empty).odds("pick 3")


@pytest.mark.parametrize("start", [[], [0, 0, 0]])
def test_sealed_choices_must_begin_empty(start):
    state = Holdings(hands=[], rest=start)
    with pytest.raises(ValueError, match=r"rest must begin as \[None\] \* players"):
        kit.Sealed("rest", [1, 2]).choose(Passing(), state, 1)


class Lair(pw.State):
    room: int


class Hiding(pw.Game):
    rules = (PLAY,)
    secrets = kit.Hidden(room="nobody", among=range(2))

    def setup(self, ref):
        return Lair(room=ref.pick(range(2)))

    def candidates(self, state):
        return [Pick(0), Pick(1)]

    def apply(self, state, move, ref):
        state.room = move.value
        ref.say(PLAY, "Hides in {room}.", room=self.told(state))
        kit.pass_turn(self, state)
        if state.round > 30:
            state.outcome = kit.highest([1], PLAY)

    def told(self, state):
        return kit.Secret(state, "room")


class Haunting(Hiding):
    """The move is open, and the hidden piece often ends where it points."""

    secrets = kit.Hidden(room="nobody", among=range(3))

    def candidates(self, state):
        return [*map(Pick, range(3))]

    def apply(self, state, move, ref):
        ref.say(PLAY, "Knocks in {room}.", room=move.value)
        nearer = state.room + (move.value > state.room) - (move.value < state.room)
        super().apply(state, Pick(nearer), ref)


def test_a_piece_that_only_comes_nearer_to_an_open_choice_is_no_leak():
    assert all("secrets" in pw.check_game(Haunting, moves=20, seed=s).covered for s in range(12))


class LoudHiding(Hiding):
    def told(self, state):
        return state.room


@pytest.mark.parametrize("seed", range(4))
def test_a_hidden_piece_that_may_stay_put_must_still_be_kept_out_of_the_log(seed):
    assert "secrets" in pw.check_game(Hiding, moves=120, seed=seed).covered
    with pytest.raises(AssertionError, match="which item a move has hidden"):
        pw.check_game(LoudHiding, moves=120, seed=seed)


def test_so_must_one_of_two_hidden_pieces():
    class Two(Hiding):
        def setup(self, ref):
            return Lair(room=[[ref.pick(range(2)), 0]])

        def apply(self, state, move, ref):
            state.room[0][0] = move.value
            ref.say(PLAY, "Hides in {room}.", room=move.value)
            state.round += 1

    with pytest.raises(AssertionError, match="which item a move has hidden"):
        pw.check_game(Two, moves=120)


def test_fishing_from_the_deck_is_no_leak():
    class Fishing(Asking):
        def act(self, state, value, rival, ref):
            if value not in state.hands[rival] and state.rest:
                state.hands[state.seat].append(kit.draw(state.rest, ref))
            super().act(state, value, rival, ref)

    assert all("secrets" in pw.check_game(Fishing, moves=30, seed=s).covered for s in range(10))


def test_the_check_finds_a_deal_that_contradicts_a_secret_which_the_seat_sees():
    class Trapped(Hiding):
        traps = kit.Hidden(
            trap=lambda game, state, viewer, key, item: viewer == 0,
            among=lambda game, state, key: [1 - state.room],
        )

        def setup(self, ref):
            state = super().setup(ref)
            return kit.extended(state, trap=1 - state.room)

        def apply(self, state, move, ref):
            state.round += 1

    fault_of(Trapped, "After redeal, trap holds")


class Spending(Passing):
    """The pack is endless, and a card that is played face up is kept nowhere."""

    secrets = kit.Hidden(hands="owner", among=range(4))

    def candidates(self, state):
        return [*map(Pick, range(3))]

    def act(self, state, value, rival, ref):
        ref.say(PLAY, "Plays a {card}.", card=state.hands[state.seat].pop(value))
        state.hands[state.seat].append(ref.pick(range(4)))


@pytest.mark.parametrize("seed", [0, 100, 200])
def test_the_log_may_name_a_card_that_is_spent_but_none_that_is_kept(seed):
    class Flashing(Spending):
        def act(self, state, value, rival, ref):
            super().act(state, value, rival, ref)
            ref.say(PLAY, "Keeps a {card}.", card=state.hands[state.seat][0])

    assert "secrets" in pw.check_game(Spending, moves=120, seed=seed).covered
    with pytest.raises(AssertionError, match="The log tells of a secret"):
        pw.check_game(Flashing, moves=120, seed=seed)


def test_a_seat_learns_nothing_by_asking_for_the_odds_of_a_rivals_move():
    def answers(hand):
        match = pw.Match(Passing, position={"hands": [hand, [3, 3, 3], [0, 1, 2]]})
        with pytest.raises(pw.IllegalMove, match="No deal that Player 2 can imagine") as caught:
            match.odds("pick 3", seat=1)
        return [match.odds(f"pick {card}", seat=1) for card in range(3)], str(caught.value)

    assert answers([0, 0, 1]) == answers([1, 2, 2])


class Stud(Passing):
    """A card that is turned up stays in its hand."""

    secrets = kit.Hidden(
        hands=lambda game, state, viewer, seat, card: viewer == seat or card in state.up,
        rest="nobody",
    )
    in_order = staticmethod(list)

    def setup(self, ref):
        deck = [*range(16)]
        hands = [self.in_order(kit.deal(deck, ref, 4)) for _ in range(3)]
        return kit.extended(Holdings(hands=hands, rest=deck), up=[])

    def act(self, state, value, rival, ref):
        state.up.append(value)
        ref.say(PLAY, "Shows a {card}.", card=value)


class SortedStud(Stud):
    in_order = staticmethod(sorted)


class SuitedStud(Stud):
    in_order = staticmethod(lambda hand: sorted(hand, key=lambda card: (card % 4, -card)))


class DiscreetStud(SortedStud):
    def describe(self, state, view):
        return f"{state.up} are face up."


class TidyStud(SortedStud):
    def act(self, state, value, rival, ref):
        state.hands[state.seat].sort(key=value.__eq__)
        super().act(state, value, rival, ref)


@pytest.mark.parametrize("game", [SortedStud, SuitedStud])
def test_the_check_catches_a_card_whose_place_in_a_sorted_hand_tells_of_the_rest(game):
    fault_of(game, "The deal sorts hands")


@pytest.mark.parametrize("game", [Stud, DiscreetStud, TidyStud])
def test_a_card_may_lie_face_up_in_a_hand_whose_order_tells_nothing(game):
    assert "secrets" in pw.check_game(game, moves=120).covered
