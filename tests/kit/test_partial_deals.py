"""A position that names only some of the cards leaves the pack whole."""

import copy
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

import piecepack_widgets as pw
from piecepack_widgets import kit
from tests.kit.examples import example
from tests.widgets.hands import words

BRISCOLA = example("gallery").Briscola


def pack_of(state):
    cards = [*state.deck, *state.hands[0], *state.hands[1], *state.trick, state.turned]
    return sorted(map(str, cards))


PACK = pack_of(pw.Match(BRISCOLA).state)


@given(
    st.permutations(PACK),
    st.sets(st.sampled_from(["hands", "turned", "trick"])),
    st.integers(1, 5),
    st.integers(0, 99),
)
def test_no_card_is_doubled_or_lost(cards, named, size, seed):
    entries = {"hands": [cards[:size], cards[5:8]], "turned": cards[8], "trick": cards[9:10]}
    state = pw.Match(BRISCOLA, seed, position={name: entries[name] for name in named}).state
    held = [[*map(str, hand)] for hand in state.hands]
    assert pack_of(state) == PACK
    assert held == entries["hands"] if "hands" in named else [*map(len, held)] == [3, 3]
    assert "turned" not in named or str(state.turned) == cards[8]


def test_a_short_deck_leaves_the_hands_their_size_and_none_of_its_cards():
    deck = [*map(str, pw.Match(BRISCOLA, 1).state.hands[0])]
    state = pw.Match(BRISCOLA, 1, position={"deck": deck}).state
    assert ([*map(str, state.deck)], len({*pack_of(state)})) == (deck, 10)


def test_a_card_that_is_named_twice_gives_a_warning():
    with pytest.warns(UserWarning, match="has 'A of suns' twice, and the deal has only one"):
        pw.Match(BRISCOLA, position={"hands": [["A of suns"], ["A of suns"]]})


def test_a_position_that_names_no_card_keeps_the_deal():
    state, dealt = pw.Match(BRISCOLA, 1, position={"points": [9, 0]}).state, pw.Match(BRISCOLA, 1)
    assert (state.deck, state.hands) == (dealt.state.deck, dealt.state.hands)


class Bone(NamedTuple):
    left: int
    right: int

    def __str__(self):
        return f"{self.left}-{self.right}"


class Chain(pw.State):
    hands: list
    yard: list
    line: list[Bone]
    top: Bone


class Draw(pw.Move):
    pass


class Dominoes(pw.Game):
    players, secrets = 2, kit.Hidden(hands="owner", yard="nobody")

    def setup(self, ref):
        yard = [Bone(a, b) for a in range(4) for b in range(a, 4)]
        return Chain(hands=[kit.deal(yard, ref, 2) for _ in "12"], yard=yard, line=[], top=yard[0])

    def candidates(self, state):
        return [Draw() for bone in state.line[:1] if bone.left] or [Draw()]

    def scene(self, state, view):
        return pw.Scene(hand=[pw.Card(str(bone)) for bone in state.hands[view.seat or 0]])


def test_a_field_that_repeats_a_hidden_item_takes_nothing_from_the_pack():
    dealt = pw.Match(Dominoes, 1).state
    state = pw.Match(Dominoes, 1, position={"top": str(dealt.yard[1])}).state
    assert (state.yard, state.top) == (dealt.yard, dealt.yard[1])


def test_a_save_opens_whose_moves_print_an_entry_of_its_position_as_a_plain_tuple(tmp_path):
    class Lift(pw.Move):
        bone: tuple

    class Lifting(Dominoes):
        def candidates(self, state):
            return [*map(Lift, state.line), Draw()]

        def apply(self, state, move, ref):
            state.line.clear()

    match = pw.Match(Lifting, 1, position={"line": [[1, 3]]})
    match.play("lift 1-3")
    match.save(path := tmp_path / "game.json")
    path.write_text(path.read_text("utf-8").replace("lift 1-3", "lift (1, 3)"), "utf-8")
    assert [*map(str, copy.copy(pw.load(path, game=Lifting)).history)] == ["lift (1, 3)"]


def test_a_list_that_repeats_hidden_items_is_no_pile():
    class Showing(Dominoes):
        def setup(self, ref):
            state = super().setup(ref)
            state.line = [hand[0] for hand in state.hands]
            return state

    position = {"hands": [["0-0", "0-1"], ["1-1", "1-2"]], "line": ["0-0", "1-1"]}
    for seed in range(5):
        state = pw.Match(Showing, seed, position=position).state
        assert len(pack := [*state.yard, *state.hands[0], *state.hands[1]]) == len({*pack}) == 10


def test_a_mistyped_name_is_blamed_for_what_it_breaks():
    told = "'3-33' in line is the name of no Bone"
    with pytest.warns(UserWarning, match=told), pytest.raises(ValueError, match=told):
        pw.Match(Dominoes, position={"line": ["3-33"]})


def test_the_editor_lists_a_hand_that_is_not_on_the_board():
    editor = pw.edit(pw.Match(Dominoes, position={"hands": [["0-1", "2-3"], ["3-3"]]}))
    assert "In hand 0-1, 2-3" in words(editor)
    editor.close()


class Stacks(pw.State):
    hands: list
    burnt: list
    stacks: dict


class TwoSuits(Dominoes):
    secrets = kit.Hidden(hands="owner", burnt="nobody", stacks="nobody", back=lambda _, c: c[0])
    scene = pw.Game.scene

    def setup(self, ref):
        stacks = {"a": ["a3", "a4", "a5"], "b": ["b3", "b4"]}
        return Stacks(hands=[["a1", "b1"], ["a2", "b2"]], burnt=["a0"], stacks=stacks)

    def candidates(self, state):
        return [Draw()]


def test_each_card_goes_to_the_stack_with_its_back_and_a_small_pile_keeps_its_size():
    state = pw.Match(TwoSuits, position={"hands": [["a0", "a3", "a4"], ["b3"]]}).state
    assert len(state.burnt) == 1
    assert sorted(state.burnt + state.stacks["a"]) == ["a1", "a2", "a5"]
    assert sorted(state.stacks["b"]) == ["b1", "b2", "b4"]


def test_cards_that_are_plain_objects_are_known_by_what_they_hold():
    class Card:
        def __init__(self, rank):
            self.rank = rank

    class Plain(TwoSuits):
        secrets = kit.Hidden(hands="owner", burnt="nobody")

        def setup(self, ref):
            return Stacks(hands=[[Card(1)], [Card(2)]], burnt=[Card(3)], stacks={})

    state = pw.Match(Plain, position={"burnt": []}).state
    assert [hand[0].rank for hand in state.hands] == [1, 2]


def test_with_no_deck_a_card_that_is_put_on_the_table_leaves_its_hand_shorter():
    class AllDealt(BRISCOLA):
        def setup(self, ref):
            state = super().setup(ref)
            state.deck = []
            return state

    hands = pw.Match(AllDealt, 1).state.hands
    state = pw.Match(AllDealt, 1, position={"trick": [str(hands[1][0])]}).state
    assert state.hands == [hands[0], hands[1][1:]]


def test_a_place_that_loses_its_card_gets_any_of_the_deck_as_likely_as_another():
    def refilled(seed):
        taken = pw.Match(BRISCOLA, seed).state.hands[1][0]
        state = pw.Match(BRISCOLA, seed, position={"trick": [str(taken)]}).state
        return PACK.index(str(state.hands[1][0]))

    assert len({*map(refilled, range(200))}) > 36
