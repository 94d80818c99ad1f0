from random import Random

import pytest

import piecepack_widgets as pw
from piecepack_widgets.bots.roster import BOTS, ask, bot_names, bot_stream
from piecepack_widgets.games import NAMES
from tests.bots.games import END, TicTacToe
from tests.lab.toys import Guess, Guessing, Hands, Race, Rest, Run


def choice(bot, match):
    stream = bot_stream(match.seed, match.seat)
    return ask(bot, match.game, match.state, stream, len(match.history))


def in_second_round(game, seed=0):
    match = pw.Match(game, seed)
    while match.state.round == 1:
        match.play(Run())
    return match


@pytest.mark.parametrize("name", NAMES)
def test_it_plays_legal_moves_and_leaves_the_position_alone(name):
    match = pw.Match(getattr(pw, name), seed=1)
    bot = pw.Search(rollouts=12, horizon=6)
    for played in range(12):
        state = match.state
        move = ask(bot, match.game, state, bot_stream(1, match.seat), played)
        assert state == match.state
        assert move == choice(bot, match)
        match.play(move)
        if match.outcome:
            break


def test_a_call_by_hand_with_the_wrong_things_says_what_a_bot_takes():
    match, rng = pw.Match(pw.PieceHack, seed=1), Random(0)
    game, state = match.game, match.state
    for wrong in (pw.PieceHack, state, rng), (game, match, rng), (game, state, 3):
        with pytest.raises(TypeError, match=r"bot\(match.game, match.state"):
            pw.Search()(*wrong)


def test_it_is_offered_for_a_game_with_no_bot_of_its_own():
    assert bot_names(Guessing()) == ["random", "search", "easy", "normal", "hard"]


def test_it_finds_the_better_move_with_no_greedy_bot_or_progress_score():
    class Bare(Race):
        greedy, progress = pw.Game.greedy, pw.Game.progress

    results = pw.simulate(Bare(players=2), games=60).skill(pw.Search(rollouts=40))
    assert results.findings[0].text.startswith("Skill matters: the Search(rollouts=40) bot")


def test_it_overrules_a_greedy_bot_that_is_wrong():
    class Lazy(Race):
        def greedy(self, state, rng):
            return Rest() if state.round == 2 else Run()

    game = Lazy(players=2, laps=30)
    assert all(choice(BOTS["search"], in_second_round(game, seed)) == Run() for seed in range(3))


def test_it_keeps_the_greedy_move_when_nothing_is_better():
    searched, greedy = (pw.simulate(pw.PieceHack, bot, games=1) for bot in ("search", "greedy"))
    assert searched.match(0).history == greedy.match(0).history


def test_it_is_blind_to_secrets_even_when_handed_them():
    for seed in range(10):
        guesses = {BOTS["search"](Guessing(), Hands(card=c), bot_stream(seed, 0)) for c in range(4)}
        assert len(guesses) == 1


@pytest.mark.parametrize("rollouts", [2, 3, 9, 50, 160])
def test_it_keeps_to_its_budget(rollouts):
    tried = []

    class Counted(Guessing):
        def candidates(self, state):
            return [Guess(card) for card in range(300)]

        def apply(self, state, move, ref):
            tried.append(move)
            super().apply(state, move, ref)

    choice(pw.Search(rollouts), pw.Match(Counted, 0))
    assert 2 <= len(tried) <= rollouts


@pytest.mark.parametrize("arguments", [{"rollouts": 1}, {"rollouts": None}, {"horizon": 2.5}])
def test_a_bad_budget_is_refused(arguments):
    with pytest.raises(ValueError, match=f"{next(iter(arguments))} must be a whole number"):
        pw.Search(**arguments)


@pytest.mark.parametrize("seconds", [0, -1, "1", True, float("nan"), float("inf")])
def test_a_bad_time_is_refused(seconds):
    with pytest.raises(ValueError, match="seconds must be a number above 0"):
        pw.Search(seconds=seconds)


def test_it_shows_the_limits_that_it_has():
    assert repr(pw.Search()) == "Search(rollouts=400)"
    assert repr(pw.Search(seconds=0.5)) == "Search(seconds=0.5)"
    assert repr(pw.Search(50, 6, 2)) == "Search(rollouts=50, horizon=6, seconds=2)"


@pytest.mark.parametrize(
    ("ending", "told"),
    [(pw.Outcome("win", 0, END), "Winners are a tuple of seats"), ("won", "must be a pw.Outcome")],
)
@pytest.mark.parametrize("marks", [[], ["a1", "a2", "b1", "b2"]])
def test_an_ending_that_it_cannot_read_is_named(ending, told, marks):
    class Careless(TicTacToe):
        def apply(self, state, move, ref):
            super().apply(state, move, ref)
            state.outcome = state.outcome and ending

    match = pw.Match(Careless)
    for place in marks:
        match.play(f"mark {place}")
    with pytest.raises(ValueError, match=told):
        choice(pw.Search(), match)
