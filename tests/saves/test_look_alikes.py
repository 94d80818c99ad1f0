"""Moves and drawn items whose `str` does not tell them apart, or does not last."""

import json
import logging
import os
import subprocess
import sys
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from piecepack_widgets.games.piecehack import Go
from tests.saves.helpers import dumps, loads, play_on
from tests.widgets.hands import buttons, press

RULE = pw.Rule("take", "Take one.")


class Bare:
    def __init__(self, worth):
        self.worth = worth


class Imp(Bare):
    def __str__(self):
        return "imp"


@dataclass(frozen=True)
class Card:
    worth: int

    def __str__(self):
        return ["card", "card #2"][self.worth == 5]


class Table(pw.State):
    bag: list
    taken: list


class Take(pw.Move):
    pass


def bag_game(make):
    class Bag(pw.Game):
        rules = (RULE,)

        def setup(self, ref):
            bag = [make(worth) for worth in (1, 2, 1, 3, 5, 2, 1, 4)]
            return Table(bag=bag, taken=[kit.draw(bag, ref).worth])

        def candidates(self, state):
            return [Take()]

        def apply(self, state, move, ref):
            state.taken.append(kit.draw(state.bag, ref).worth)
            ref.say(RULE, "One is drawn.")
            ref.say(RULE, "It is worth {n}.", n=state.taken[-1])
            if not state.bag:
                state.outcome = pw.Outcome("win", (0,), RULE)

    return Bag


@pytest.mark.parametrize("make", [Bare, Imp, Card])
@pytest.mark.parametrize("seed", range(8))
def test_a_bag_of_look_alikes_is_saved_as_it_fell(make, seed):
    game = bag_game(make)
    match = play_on(pw.Match(game, seed), 4)
    loaded = loads(dumps(match), game)
    assert loaded.log == match.log
    assert play_on(loaded, 9).state.taken == play_on(match, 9).state.taken


@pytest.mark.parametrize("make", [Bare, Imp, Card])
def test_look_alikes_fall_in_a_match_as_in_the_lab_and_can_be_taught(make):
    game = bag_game(make)
    results = pw.simulate(game, "random", games=3, metrics={"second": lambda s: s.taken[1]})
    assert [results.match(row).state.taken[1] for row in range(3)] == [*results.frame["second"]]
    assert pw.check_game(game, moves=30).moves >= 30
    pw.learn(game).close()


def test_a_script_may_give_the_object_itself():
    one, other = Bare(1), Bare(2)

    class Pair(bag_game(Bare)):
        def setup(self, ref):
            return Table(bag=[one], taken=[ref.pick([one, other]).worth])

    for seed in range(4):
        assert pw.Match(Pair, seed, draws=[other]).state.taken == [2]
        assert pw.Match(Pair, seed, draws=["bare #2"]).state.taken == [2]


class Bid(pw.Move):
    coins: int

    def __str__(self):
        return "bid"


class Bidding(pw.Game):
    rules = (RULE,)

    def setup(self, ref):
        return Table(bag=[], taken=[])

    def candidates(self, state):
        return map(Bid, range(4))

    def why_not(self, state, move):
        return RULE.refuse("That is taken.") if move.coins in state.taken[-2:] else None

    def apply(self, state, move, ref):
        state.taken.append(move.coins)


def test_moves_that_are_written_alike_are_numbered_among_the_legal_ones():
    match = pw.Match(Bidding)
    for coins in (2, 0, 1, 3):
        match.play(Bid(coins))
    saved = [each["move"] for each in json.loads(dumps(match))["variations"][0]["moves"]]
    assert saved == ["bid #3", "bid", "bid", "bid #2"]
    match.play("BID  #2")
    assert match.state.taken[-1] == 2
    assert match.why_not("bid #3").text == "That is taken."
    assert "'bid' or 'bid #2'" in match.why_not("xyz").text


@pytest.mark.parametrize("seed", range(5))
def test_variations_of_such_moves_come_back(seed):
    match = play_on(pw.Match(Bidding), 12, seed)
    match.goto(3)
    play_on(match, 6, seed + 1)
    assert loads(dumps(match), Bidding).variations == match.variations


def test_a_subclass_of_a_move_that_keeps_its_notation_comes_back():
    class Sneak(Go):
        pass

    class Sneaking(pw.PieceHack):
        def candidates(self, state):
            return [*super().candidates(state), Sneak(0, -1)]

    match = pw.Match(Sneaking, 1)
    match.play(Sneak(0, -1))
    assert loads(dumps(match), Sneaking).history == (Sneak(0, -1),)


class Meld(pw.Move):
    cards: frozenset


class Melding(Bidding):
    def candidates(self, state):
        pairs = [(letter, number) for letter in "abc" for number in (1, 2)]
        return [Meld(frozenset(cards)) for cards in combinations(pairs, 3)]

    def why_not(self, state, move):
        return None

    def apply(self, state, move, ref):
        state.taken += [sorted(move.cards), sorted(ref.pick(self.candidates(state)).cards)]
        state.taken.append(sorted(ref.roll(pw.Die(self.candidates(state))).cards))


def test_a_move_or_a_draw_that_holds_a_set_comes_back_after_a_restart(tmp_path):
    def run(hash_seed, code):
        code = f"from {__name__} import *; path = {str(tmp_path / 'game.json')!r}; {code}"
        env = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        return subprocess.check_output([sys.executable, "-c", code], env=env)

    played = run("1", "m = play_on(pw.Match(Melding), 9); m.save(path); print(m.state.taken)")
    assert run("2", "print(pw.load(path, Melding).state.taken)") == played


class Attack(NamedTuple):
    worth: int


class Heal(NamedTuple):
    worth: int


class Ranked:
    def __init__(self, rank, suit):
        self.rank, self.suit = rank, suit

    def __eq__(self, other):
        return self.rank == other.rank

    def __repr__(self):
        return f"{self.rank} of {self.suit}"

    def __str__(self):
        return "card"


class Slotted:
    __slots__ = ("rank", "suit")
    __init__, __eq__ = Ranked.__init__, Ranked.__eq__
    __repr__, __str__ = Ranked.__repr__, Ranked.__str__


Weapon, Armour = IntEnum("Weapon", "SWORD AXE"), IntEnum("Armour", "SHIELD HELM")


@pytest.mark.parametrize(
    "deck",
    [
        [Attack(1), Attack(2), Heal(1), Heal(2)],
        [*Weapon, *Armour],
        [Ranked(rank, suit) for rank in (1, 2) for suit in ("suns", "arms")],
        [Slotted(rank, suit) for rank in (1, 2) for suit in ("suns", "arms")],
    ],
)
@pytest.mark.parametrize("seed", range(4))
def test_items_that_are_equal_and_yet_differ_are_each_drawn_once(deck, seed):
    class Dealing(bag_game(Bare)):
        def setup(self, ref):
            return Table(bag=[], taken=[*map(repr, kit.deal([*deck], ref, 4))])

    match = pw.Match(Dealing, seed)
    assert sorted(match.state.taken) == sorted(map(repr, deck))
    assert loads(dumps(match), Dealing).state.taken == match.state.taken


class Play(pw.Move):
    card: object


@pytest.mark.parametrize("cards", [(Attack(1), Heal(1)), (Weapon.SWORD, Armour.SHIELD)])
def test_of_two_equal_moves_the_one_that_is_named_is_played(cards):
    class Playing(Melding):
        def candidates(self, state):
            return map(Play, cards)

        def apply(self, state, move, ref):
            state.taken.append(repr(move.card))

    match = pw.Match(Playing)
    match.play(Play(cards[0]))
    match.undo()
    match.play(Play(cards[1]))
    assert loads(dumps(match), Playing).state.taken == match.state.taken == [repr(cards[1])]


@dataclass
class Monster:
    health: int


@dataclass(slots=True)
class Slotted:
    worth: int


class Private:
    def __init__(self, worth):
        self._worth = worth


WAYS_TO_TRY = {
    "play": lambda match: match.play(match.moves()[0]),
    "odds": lambda match: match.odds(match.moves()[0]),
    "table": pw.play,
}


@pytest.mark.parametrize("attempt", WAYS_TO_TRY.values(), ids=WAYS_TO_TRY)
@pytest.mark.parametrize("make", [Bare, Monster, Slotted, Private])
def test_a_move_that_holds_a_changeable_object_is_named_and_harms_nothing(make, attempt):
    field = {Monster: "health", Private: "_worth"}.get(make, "worth")

    class Hitting(Melding):
        def setup(self, ref):
            return Table(bag=[make(2)], taken=[])

        def candidates(self, state):
            return map(Play, state.bag)

        def apply(self, state, move, ref):
            setattr(move.card, field, 1)
            state.bag.remove(move.card)

    match, advice = pw.Match(Hitting), f"Play holds a changeable {make.__name__}"
    with pytest.raises(ValueError, match=advice):
        attempt(match)
    assert getattr(match.state.bag[0], field) == 2
    with pytest.raises(AssertionError, match=advice):
        pw.check_game(Hitting, moves=4)


@pytest.mark.parametrize("attempt", WAYS_TO_TRY.values(), ids=WAYS_TO_TRY)
def test_a_held_object_may_fill_a_private_cache(attempt):
    readings = []

    class Lazy:
        def __init__(self):
            self._worth, self.log = None, logging.getLogger("lazy")

    class Reading(Melding):
        def setup(self, ref):
            return Table(bag=[Lazy()], taken=[])

        def candidates(self, state):
            return map(Play, state.bag)

        def apply(self, state, move, ref):
            move.card._worth = 3
            move.card.log.debug("read")
            readings.append(move)

    attempt(pw.Match(Reading))
    assert readings


Sign = Enum("Sign", "HIT MISS")


@pytest.mark.parametrize(
    "faces",
    [
        ("hit", "miss"),
        (*Sign,),
        (*Weapon,),
        (None, 1),
        (0.5, 1.5),
        ("1", 1),
        (True, False),
        np.arange(2),
    ],
    ids=repr,
)
def test_a_die_may_have_any_faces(faces):
    class Rolling(bag_game(Bare)):
        def apply(self, state, move, ref):
            state.taken.append(repr(ref.roll(pw.Die(faces))))
            ref.say(RULE, "It is rolled.")
            ref.say(RULE, "It shows {face}.", face=state.taken[-1])
            if state.taken[9:]:
                state.outcome = pw.Outcome("win", (0,), RULE)

    match = play_on(pw.Match(Rolling, 1, rolls=faces), 8)
    assert match.state.taken[1:3] == [*map(repr, faces)]
    assert loads(dumps(match), Rolling).state.taken == match.state.taken
    assert pw.check_game(Rolling, moves=20).ended
    pw.learn(Rolling).close()


def test_real_dice_and_tokens_are_asked_about_by_name():
    class Real(bag_game(Imp)):
        def apply(self, state, move, ref):
            state.taken += [ref.roll(pw.Die(("hit", "miss"))), kit.draw(state.bag, ref).worth]

    table = pw.play(Real, chance="ask")
    assert sum(label.startswith("imp") for label in buttons(table)) == 5  # of eight, three repeat
    for label in ("imp #2", "Take", "miss", "imp"):
        press(table, label)
    assert table.match.state.taken == [2, "miss", 1]
    table.close()


@dataclass(frozen=True)
class Modest:
    worth: int = field(repr=False)


@pytest.mark.parametrize("make", [Bare, Modest])
def test_bots_learn_nothing_from_the_true_order_of_hidden_objects(make):
    class Secret(bag_game(Bare)):
        secrets = kit.Hidden(bag="nobody")

    dealt = set()
    for worths in ([1, 2, 3], [3, 1, 2], [2, 3, 1], [3, 2, 1]):
        state = Table(bag=[*map(make, worths)], taken=[])
        Secret().redeal(state, 0, pw.Referee(0))
        dealt.add(tuple(each.worth for each in state.bag))
    assert len(dealt) == 1
    assert "0x" not in pw.Match(bag_game(Bare)).describe()


def test_a_field_that_equality_ignores_does_not_order_hidden_cards():
    @dataclass(frozen=True)
    class Serial:
        number: int = field(compare=False, repr=False)
        worth: int

    class Secret(bag_game(Bare)):
        secrets = kit.Hidden(bag="nobody")

    states = [Table(bag=[*map(Serial, n, (1, 2, 1))], taken=[]) for n in ((1, 2, 3), (3, 1, 2))]
    for state in states:
        Secret().redeal(state, 0, pw.Referee(0))
    assert states[0] == states[1]


def test_a_move_may_read_a_plain_object_of_the_position():
    class Sword:
        worth = 3

    class Wielding(Melding):
        def setup(self, ref):
            return Table(bag=[Sword(), object()], taken=[])

        def candidates(self, state):
            return [Play(state.bag[0])]

        def apply(self, state, move, ref):
            state.taken.append(move.card.worth)

    assert loads(dumps(play_on(pw.Match(Wielding), 2)), Wielding).state.taken == [3, 3]


def test_an_illegal_move_need_have_no_notation():
    class Buy(pw.Move):
        coins: int

        def __str__(self):
            return f"buy {'abc'[self.coins]}"

    class Shop(Bidding):
        def candidates(self, state):
            return map(Buy, range(4))

        def why_not(self, state, move):
            return RULE.refuse("That shelf is bare.") if move.coins == 3 else None

    assert play_on(pw.Match(Shop), 2).history[1].coins in range(3)


def test_whole_floats_that_are_still_in_a_script_are_rolled_after_loading():
    match = loads(dumps(pw.Match(pw.ZombiePack, 1, rolls=np.ones(3) * 4)))
    assert play_on(match, 2).state.steps == 4


def test_a_pick_among_many_linked_rooms_looks_at_none_of_their_links():
    class Room(Bare):
        def __str__(self):
            return f"Room #{self.worth}"

    class Maze(bag_game(Bare)):
        def setup(self, ref):
            rooms = [*map(Room, range(3000))]
            for room, next_room in pairwise(rooms):
                room.door = next_room
            return Table(bag=[], taken=[ref.pick(rooms).worth])

    assert pw.Match(Maze, draws=["room #77"]).state.taken == [77]


def test_a_deal_of_like_tokens_can_be_taken_back_at_a_real_table():
    game = bag_game(Imp)
    table = pw.play(pw.Match(game, draws=["imp #7"]), chance="ask")
    press(table, "Undo")
    assert "imp #2" in buttons(table)
    table.close()
