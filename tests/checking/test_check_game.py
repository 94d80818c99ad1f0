"""Each game here is a sound one with one mistake put in."""

import itertools
import pickle
import random
from dataclasses import dataclass

import pytest

import piecepack_widgets as pw
from piecepack_widgets.checking import FaultyGame
from piecepack_widgets.games import NAMES
from tests.engine.toys import DASH, GUESS, WALK, Dash, Guessing, Race, Track, Walk

MOVES = 120
EXPECTED = {}


def has_fault(kind, words=""):
    def register(game):
        EXPECTED[game] = kind, words
        return game

    return register


def is_late(state):
    return max(state.places) > 5


@has_fault("A live position with no move")
class Stuck(Race):
    def candidates(self, state):
        return [] if is_late(state) else super().candidates(state)


@has_fault("A narrowed candidate is no candidate", "candidates offers")
class TooWilling(Race):
    @pw.kit.narrowing
    def candidates(self, state, like=None):
        return [like] if like else [*super().candidates(state)][: 1 if is_late(state) else None]


@has_fault("A query changes the state", "why_not changed eaten")
class GreedyJudge(Race):
    def why_not(self, state, move):
        if is_late(state):
            state.eaten += ("crumb",)
        return super().why_not(state, move)


@has_fault("A query changes the state", "scene changed places")
class SortingScene(Race):
    def scene(self, state, view):
        state.places.sort()
        return super().scene(state, view)


@has_fault("A query changes the state", "greedy changed round")
class MeddlingBot(Race):
    def greedy(self, state, rng):
        state.round += 1
        return super().greedy(state, rng)


@has_fault("Chance from outside the engine", "apply gave another round")
class OwnDice(Race):
    def apply(self, state, move, ref):
        super().apply(state, move, ref)
        state.round += random.randrange(100)


@has_fault("Chance from outside the engine", "setup gave another round")
class OwnDeal(Race):
    def setup(self, ref):
        state = super().setup(ref)
        state.round = random.randrange(1, 100)
        return state


@has_fault("Chance from outside the engine", "gives a set")
class Unordered(Race):
    def candidates(self, state):
        return set(super().candidates(state))


@has_fault("Chance from outside the engine", "greedy chose differently")
class FlightyBot(Race):
    def greedy(self, state, rng):
        return random.choice(self.moves(state))


class Stroll(Walk):
    def __str__(self):
        return "stroll"


@has_fault("Notation does not round-trip", "'stroll'")
class Mumbling(Race):
    def candidates(self, state):
        return [Stroll(1), Stroll(2)]

    def greedy(self, state, rng):
        return Stroll(1)


@has_fault("A duplicate candidate", "'dash'")
class Twice(Race):
    def candidates(self, state):
        return [*super().candidates(state), Dash()]


@has_fault("A candidate is not a move", "'pass'")
class Wordy(Race):
    def candidates(self, state):
        return [*super().candidates(state), "pass"]


@has_fault("An impossible position", "on the track")
class Overshoot(Race):
    def apply(self, state, move, ref):
        super().apply(state, move, ref)
        if state.outcome:
            state.places[state.seat] += 1


@has_fault("An impossible position", "no seat 2")
class ThirdSeat(Race):
    def apply(self, state, move, ref):
        super().apply(state, move, ref)
        state.seat += is_late(state)


@has_fault("An impossible outcome", "'win'")
class NobodyWins(Race):
    def apply(self, state, move, ref):
        super().apply(state, move, ref)
        state.outcome = state.outcome and pw.Outcome("win", (), WALK)


@has_fault("The opening is not a state", "None")
class NoReturn(Race):
    def setup(self, ref):
        super().setup(ref)


@has_fault("A rule is missing from the rulebook", "'dash'")
class Unlisted(Race):
    rules = tuple(rule for rule in Race.rules if rule is not DASH)


@has_fault("An unfilled placeholder", "{lenght}")
class MisspeltRule(Race):
    rules = (*Race.rules, pw.Rule("track", "The track has {lenght} squares."))


@has_fault("An unfilled placeholder", "{who:name}")
class MissingFact(Race):
    def apply(self, state, move, ref):
        ref.say(WALK, "{who:name} sets off.")
        super().apply(state, move, ref)


@has_fault("An unfilled placeholder", "{n}")
class VagueRefusal(Race):
    def why_not(self, state, move):
        return WALK.refuse("Not {n}.") if move == Walk(3) else super().why_not(state, move)


@has_fault("A refusal cites no rule", "'Too far.'")
class BareRefusal(Race):
    def why_not(self, state, move):
        return "Too far." if move == Walk(3) else super().why_not(state, move)


@has_fault("An exception", "why_not raised IndexError")
class FragileJudge(Race):
    def why_not(self, state, move):
        if isinstance(move, Walk):
            ("none", "one", "two")[move.squares]
        return super().why_not(state, move)


@has_fault("An exception", "ZeroDivisionError in apply")
class Crashing(Race):
    def apply(self, state, move, ref):
        state.round //= not is_late(state)
        super().apply(state, move, ref)


@has_fault("An exception", "scene, just after 'Up in the air.'")
class Airborne(Race):
    def apply(self, state, move, ref):
        places, state.places = state.places, None
        ref.say(WALK, "Up in the air.")
        state.places = places
        super().apply(state, move, ref)


@has_fault("Pieces share an id", "'pawn'")
class Twins(Race):
    def scene(self, state, view):
        return pw.Scene([p._replace(id="pawn") for p in super().scene(state, view).pieces])


@has_fault("A route has an illegal step", "step 2")
class LongRoute(Race):
    players = 1

    def scene(self, state, view):
        return pw.Scene(buttons=[pw.Action([Walk(1), Walk(3)])])


class Menus(Race):
    """Sound: every move is two selections deep, and a route is not judged past its dice."""

    def offered(self, state):
        return [*self.candidates(state), pw.Action([Dash(), Walk(9)])]

    def scene(self, state, view):
        deeper = {None: "pawn", "pawn": "pace"}.get(view.selected)
        buttons = [pw.Action(select=deeper)] if deeper else self.offered(state)
        return pw.Scene(buttons=buttons, complete=True)


@has_fault("A legal move cannot be clicked", "'have snack'")
class ShortMenu(Menus):
    def offered(self, state):
        return self.candidates(state)[:-1]


@has_fault("The greedy bot plays an illegal move", "walk 2")
class Hasty(Race):
    length = 11

    def greedy(self, state, rng):
        return Walk(2)


@has_fault("Progress is not from 0 to 1")
class RawScore(Race):
    def progress(self, state, seat):
        return state.places[seat]


@dataclass(frozen=True)
class Diary:
    pages: list


@has_fault("Undo does not restore the position", "eaten")
class SharedDiary(Race):
    def setup(self, ref):
        return Track(places=[0, 0], eaten=(Diary([]),) * 5)

    def apply(self, state, move, ref):
        if isinstance(state.eaten[0], Diary):
            state.eaten[0].pages.append(str(move))
        super().apply(state, move, ref)


class Token:
    serial_numbers = itertools.count()

    def __str__(self):
        return f"token {next(self.serial_numbers)}"


@has_fault("A saved game does not load as it was", "cannot be drawn")
class Fickle(Race):
    def apply(self, state, move, ref):
        ref.pick([Token(), Token()])
        super().apply(state, move, ref)


class Cards(pw.State):
    hands: list
    deck: list


class HighCard(pw.Game):
    players, rules = 2, (pw.Rule("high", "The high card wins."),)

    def setup(self, ref):
        deck = [*range(10)]
        return Cards(hands=[pw.kit.deal(deck, ref, 1) for _ in "ab"], deck=deck)

    def candidates(self, state):
        return [Dash()]

    def apply(self, state, move, ref):
        state.outcome = pw.kit.highest(state.hands, self.rules[0])


@has_fault("A secret leaks", "know what is in hands and deck")
class DeckApart(HighCard):
    held, stock = pw.kit.Hidden(hands="owner"), pw.kit.Hidden(deck="nobody")


class Discard(pw.Move):
    at: int


@has_fault("A secret leaks", "seat 1 know what is in")
class PileApart(HighCard):
    held, pile = pw.kit.Hidden(hands="owner"), pw.kit.Hidden(deck="nobody")

    def setup(self, ref):
        return Cards(hands=[[1, 2, 3], [4, 5, 6]], deck=[])

    def candidates(self, state):
        return map(Discard, range(3))

    def apply(self, state, move, ref):
        if state.seat:
            return super().apply(state, move, ref)
        state.seat, state.deck = 1, [state.hands[0].pop(move.at)]
        return None


@has_fault("A secret leaks", "know what is in hands")
class DiceInCups(HighCard):
    cups = pw.kit.Hidden(hands="owner")

    def setup(self, ref):
        return Cards(hands=[[ref.pick(range(6)) for _ in "ab"] for _ in "ab"], deck=[])


@has_fault("A secret leaks", "an among= that reads no secret")
class Peeking(DiceInCups):
    cups = pw.kit.Hidden(hands="owner", among=lambda game, state, seat: state.hands[seat])


@has_fault("A secret leaks", "The description")
class OpenHands(Guessing):
    describe = pw.Game.describe


@has_fault("A secret leaks", "The scene")
class FaceUp(Guessing):
    def scene(self, state, view):
        return pw.Scene([pw.Piece(pw.shapes.text(state.cards[0], 0, 0, 1, "#000000"), 0, 0)])


@has_fault("A secret leaks", "The list of moves")
class HelpfulList(Guessing):
    def candidates(self, state):
        return super().candidates(state)[: max(state.cards) + 1]


@has_fault("A secret leaks", "A refusal")
class TellingRefusal(Guessing):
    def why_not(self, state, move):
        return GUESS.refuse("Try {cards}.", cards=state.cards) if move.card == 0 else None


@has_fault("A secret leaks", "The log")
class LoudDeal(Guessing):
    def setup(self, ref):
        state = super().setup(ref)
        ref.say(GUESS, "The cards are {cards}.", cards=state.cards)
        return state


@has_fault("A secret leaks", "no redeal")
class NeverRedealt(Guessing):
    redeal = pw.Game.redeal


@pytest.fixture(autouse=True)
def seeded_outside_chance():
    before = random.getstate()
    random.seed(0)
    yield
    random.setstate(before)


def faults_of(game):
    with pytest.raises(FaultyGame) as caught:
        pw.check_game(game, moves=MOVES)
    return caught.value


@pytest.mark.parametrize("game", EXPECTED, ids=lambda game: game.__name__)
def test_the_fault_is_found_and_its_code_shows_it(game, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    kind, words = EXPECTED[game]
    error = faults_of(game)
    fault = next((f for f in error.faults if f.kind == kind and words in f.text), None)
    assert fault, str(error)
    assert len(fault.code.splitlines()) <= 16
    with pytest.raises(Exception) as shown:  # noqa: PT011 - each fault has its own
        exec(fault.code, {game.__name__: game})
    assert not isinstance(shown.value, NameError | SyntaxError)
    if kind != "An exception":
        assert shown.traceback[1].lineno + 1 == len(fault.code.splitlines())


@pytest.mark.parametrize(
    ("game", "mended"),
    [(Stuck, Race), (OwnDice, Race), (SortingScene, Race), (ShortMenu, Menus), (FaceUp, Guessing)],
)
def test_the_code_passes_once_the_game_is_mended(game, mended):
    [fault] = faults_of(game).faults
    exec(fault.code, {game.__name__: mended})


def test_every_fault_is_listed_with_its_code():
    class Shambles(Twice, RawScore):
        pass

    error = faults_of(Shambles(length=9))
    assert [fault.kind for fault in error.faults] == [
        "A duplicate candidate",
        "Progress is not from 0 to 1",
    ]
    assert str(error).startswith("Shambles has 2 faults.")
    assert str(error).count("    game = Shambles(length=9)\n") == 2
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


class Purse:
    def __init__(self):
        self.coins = [1, 2]


class PlainObjects(Race):
    """Sound, though its state holds an object with no `==`."""

    def setup(self, ref):
        state = super().setup(ref)
        state.purse = Purse()
        return state


@pytest.mark.parametrize("game", [Race, Race(players=1), Menus, Guessing, PlainObjects])
def test_a_sound_game_passes(game):
    assert "passes the check" in repr(pw.check_game(game, moves=MOVES))


def test_the_report_owns_up_to_what_was_not_reached():
    report = repr(pw.check_game(Race(length=1000), moves=40))
    assert "40 moves in 2 games, 0 to the end" in report
    assert "never cited: finish." in report
    assert "the ending is unchecked" in report
    assert "secrets" not in report


@pytest.mark.parametrize("moves", [0, 1.5, "many"])
def test_a_bad_number_of_moves_is_refused(moves):
    with pytest.raises(ValueError, match="moves must be"):
        pw.check_game(Race, moves=moves)


@pytest.mark.parametrize("name", NAMES)
def test_the_built_in_games_pass(name):
    assert pw.check_game(getattr(pw, name), moves=400).moves == 400


def test_secret_objectives_stay_secret():
    report = pw.check_game(pw.ShambleCon(secret_objectives=True), moves=200)
    assert "secrets" in report.covered


@pytest.mark.long
@pytest.mark.parametrize("name", NAMES)
def test_the_built_in_games_pass_to_their_ends(name):
    assert pw.check_game(getattr(pw, name), moves=8000).ended


@pytest.mark.parametrize(
    "hidden",
    [
        pw.kit.Hidden(hands="owner", deck="nobody"),
        pw.kit.Hidden(hands="owner", deck="nobody", back=lambda game, card: card % 2),
        pw.kit.Hidden(hands="owner"),  # the deck lies face up
        pw.kit.Hidden(hands="owner", deck="nobody", among=(card for card in range(10))),
    ],
)
def test_what_a_seat_could_work_out_is_no_leak(hidden):
    game = type("Sound", (HighCard,), {"secrets": hidden})
    assert "secrets" in pw.check_game(game, moves=20).covered
