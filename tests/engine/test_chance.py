import os
import pickle
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

import piecepack_widgets as pw
from piecepack_widgets.engine.chance import Stream
from piecepack_widgets.match.imagining import TooManyOutcomes
from piecepack_widgets.match.odds import odds_of, percent
from tests.engine.toys import DIE, SNACKS, WEIGHTS, Dash, Race


def faces(events):
    return [face for event in events for _, face in event.rolls]


def test_the_stream_is_splitmix64():
    stream = Stream(0, "")
    stream._key = 0
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [stream.random() * 2**53 for _ in published] == [word >> 11 for word in published]


def test_a_stream_can_be_wound_to_any_point():
    stream = Stream(5, "dice")
    numbers = [stream.random() for _ in range(10)]
    assert Stream(5, "dice", 7).random() == numbers[7]
    assert pickle.loads(pickle.dumps(stream)).random() == stream.random()
    assert Stream(5, "deal").random() not in numbers
    assert Stream(6, "dice").random() not in numbers


def test_the_methods_of_random_work_on_a_stream():
    stream, deck = Stream(1, "bot"), list(range(20))
    stream.shuffle(deck)
    assert deck != sorted(deck) == list(range(20))
    assert {stream.randrange(3) for _ in range(100)} == {0, 1, 2}
    assert max(stream.getrandbits(70) for _ in range(50)).bit_length() == 70


def test_rolls_and_weighted_picks_are_fair():
    ref = pw.Referee(0)
    rolls = Counter(ref.roll(DIE) for _ in range(12_000))
    picks = Counter(ref.pick(SNACKS, WEIGHTS) for _ in range(12_000))
    assert rolls == pytest.approx({1: 4000, 2: 4000, 3: 4000}, abs=200)
    assert picks == pytest.approx({"apple": 9000, "Crème brûlée": 3000}, abs=200)


PLAY_EVERY_GAME = """
import piecepack_widgets as pw
from piecepack_widgets.bots.roster import BOTS, ask, bot_stream
from piecepack_widgets.games import NAMES
for name in NAMES:
    for bot in ("random", "greedy"):
        match = pw.Match(getattr(pw, name), seed=3)
        for n in range(150):
            if not match.outcome:
                match.play(ask(BOTS[bot], match.game, match.state, bot_stream(3, match.seat), n))
        print(ascii((match.history, match.log, match)))
"""


def test_seeded_play_is_the_same_in_every_process():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", PLAY_EVERY_GAME],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            cwd=Path(__file__).parents[2],
        )
        for hash_seed in ("1", "2")
    )
    assert first.splitlines() == second.splitlines() != []


def test_draws_do_not_disturb_the_dice():
    hungry, plain = pw.Match(Race, 4), pw.Match(Race, 4)
    for _ in range(5):
        hungry.play("have snack")
        assert faces(hungry.play("dash")) == faces(plain.play("dash"))


def test_undo_is_no_way_to_roll_again():
    match = pw.Match(Race(length=99), 4)
    rolled = [faces(match.play("dash")) for _ in range(6)]
    match.goto(0)
    match.play("walk 1")
    assert [faces(match.play("dash")) for _ in range(6)] == rolled


def test_the_script_comes_first_and_the_seed_goes_on_unshifted():
    seeded = pw.Match(Race(length=99), 4)
    rolled = [face for _ in range(4) for face in faces(seeded.play("dash"))]
    match = pw.Match(Race(length=99), 4, rolls=[3, 3, 1], draws=[1, "crème  BRÛLÉE"])
    assert match.seat == 1
    assert [face for _ in range(4) for face in faces(match.play("dash"))] == [3, 3, 1, *rolled[3:]]
    match.play("have snack")
    assert match.state.eaten == ("Crème brûlée",)


def test_a_moves_own_rolls_replace_their_part_of_the_script():
    match = pw.Match(Race, 4, rolls=[1, 2, 3, 3])
    assert faces(match.play("dash", rolls=[2])) == [2, 2]
    assert faces(match.play("dash")) == [3, 3]


@pytest.mark.parametrize(
    ("move", "script", "message"),
    [
        ("dash", {"rolls": [1, 4]}, "dash die cannot show 4. Its faces are 1, 2 and 3"),
        ("dash", {"rolls": [True]}, "cannot show True"),
        ("dash", {"rolls": [1, 1, 1]}, "takes 2 rolls here, not 3"),
        ("walk 1", {"draws": ["apple"]}, "takes 0 draws here, not 1"),
        ("have snack", {"draws": ["stone"]}, "'stone' cannot be drawn here.*apple and Crème"),
    ],
)
def test_impossible_chance_is_refused(move, script, message):
    match = pw.Match(Race, 4)
    with pytest.raises(ValueError, match=message):
        match.play(move, **script)
    assert match.variations == [()]


def test_picking_from_a_set_is_refused():
    class Unordered(Race):
        def setup(self, ref):
            ref.pick({"a", "b"})

    with pytest.raises(TypeError, match="not a set"):
        pw.Match(Unordered)


def test_odds_are_exact_and_leave_the_match_alone():
    match = pw.Match(Race, 4, names=["Ann", "Bo"], draws=[0])
    assert match.odds("dash") == {"dash": Fraction(1, 3), "stumble": Fraction(2, 3)}
    assert match.odds("have snack") == {
        "A snack: apple.": Fraction(3, 4),
        "A snack: Crème brûlée.": Fraction(1, 4),
    }
    assert match.odds("walk 2") == {"Ann walks 2 squares.": 1}
    assert (match.odds("dash").gamble, match.odds("walk 2").gamble) == (True, False)
    assert match.state.places == [0, 0]
    with pytest.raises(pw.IllegalMove):
        match.odds("walk 3")


class Exploding(Race):
    """A 1 is rolled again, up to `length` times."""

    def apply(self, state, move, ref):
        ones = 0
        while ones < self.length and ref.roll(DIE) == 1:
            ones += 1
        ref.say(self.rules[0], "{ones}", ones=ones)


def test_odds_where_a_roll_decides_how_many_follow():
    odds = pw.Match(Exploding(length=2)).odds("dash")
    assert odds == {"0": Fraction(2, 3), "1": Fraction(2, 9), "2": Fraction(1, 9)}


def test_odds_that_cannot_be_listed_say_so():
    with pytest.raises(TooManyOutcomes, match="go on rolling"):
        pw.Match(Exploding(length=1000)).odds("dash")
    with pytest.raises(TooManyOutcomes, match="more than 8 ways"):
        odds_of(Race(), pw.Match(Race).state, Dash(), (), limit=8)


def test_a_near_thing_is_never_shown_as_a_sure_one():
    chances = (0, Fraction(1, 200), 0.001, Fraction(1, 3), Fraction(199, 200), 0.999, 1)
    assert list(map(percent, chances)) == ["0%", "<1%", "<1%", "33%", ">99%", ">99%", "100%"]
