"""The greedy bot plays to win."""

from random import Random

import pytest

from piecepack_widgets import ShambleCon, simulate
from piecepack_widgets.bots.basic import greedy_bot, random_bot
from tests.games.shamblecon.helpers import last_state, set_up


def choice(match, seed=0):
    return str(match.game.greedy(match.state, Random(seed)))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_few_games_end_and_discs_are_laid(players):
    game = ShambleCon(players=players)
    ends = [last_state(game, seed) for seed in range(5)]
    assert all(state.outcome for state in ends)
    assert sum(game.measure(state)["discs_laid"] for state in ends) >= 5


@pytest.mark.parametrize("seat", [0, 1])
def test_it_beats_random_play(seat):
    bots = [greedy_bot if each == seat else random_bot for each in range(2)]
    assert all(last_state(ShambleCon(), seed, bots).outcome.winners == (seat,) for seed in range(3))


def test_it_attempts_an_objective_as_soon_as_it_can():
    assert choice(set_up(pawns="F")) == "attempt F"


def test_alone_it_paves_its_way_and_travels_its_line():
    far = {"cards": "I O J"}
    assert choice(set_up(pawns="d3", fallen="d3 d3", **far)) == "1 disc d3"
    assert choice(set_up(discs="a2 a3 b3 c3 d3", **far)) == "1 move d3"


def test_it_stands_up_the_zombie_in_a_rivals_way_and_not_its_own():
    assert choice(set_up(pawns=["a1", "h3"], fallen="A C a8", stand_ups=1)) == "raise C"
    assert choice(set_up(fallen="A", stand_ups=1)) == "end turn"


def test_it_keeps_a_rivals_pawn_down():
    match = set_up(pawns=["a1", "k3:down l3"], fallen="k3 D", stand_ups=1)
    assert choice(match) == "raise k3"


def test_it_goes_back_for_a_pawn_that_is_held_down():
    assert choice(set_up(pawns="a1 a1 a2 a3:down")) == "3 knock a3"


@pytest.mark.parametrize("discs", [15, 0], ids=["with a disc", "by giving way"])
def test_it_clears_a_head_on_jam(discs):
    corridor = {"board": "1ABF....CDH3", "objectives": 1, "discs": discs}
    match = set_up(corridor, pawns=["g1 g1", "f1 f1"], done=["C", "A"])
    rng = Random(0)
    while not match.outcome and match.state.round < 60:
        match.play(match.game.greedy(match.state, rng))
    assert match.outcome


def test_it_sometimes_gives_way_when_rivals_fill_its_only_way_on():
    match = set_up(
        {"board": "1.....3\nABFC.DH", "objectives": 1},
        pawns=["c1 a1", "b1 b1"],
    )
    choices = {choice(match, seed) for seed in range(20)}
    assert "end actions" in choices
    assert choices & {"1 knock d1", "1 knock F"}


def test_progress_rises_towards_the_win():
    steps = [
        {},
        {"pawns": "A"},
        {"pawns": "A", "wait": [2, 0], "seat": 1},
        {"pawns": "A A"},
        {"pawns": "F F F F"},
        {"pawns": "a1 a1 a1 a2"},
    ]
    matches = [set_up(**position) for position in steps]
    scores = [match.game.progress(match.state, 0) for match in matches]
    assert scores == sorted(set(scores))
    matches[-1].play("4 move a1")
    assert (scores[0], matches[-1].game.progress(matches[-1].state, 0)) == (0, 1)


def test_groups_get_past_each_other_in_a_single_corridor():
    game = ShambleCon(board="1ABF....CDH3", discs=0)
    assert all(last_state(game, seed).outcome for seed in range(10, 16))


def test_it_moves_on_when_its_own_pawns_leave_no_room_to_stand():
    match = set_up({"stand_ups": 0}, pawns="d3 d3:down d3", fallen="d3 d3")
    rng = Random(0)
    while match.state.lying[0][1] and match.state.round < 10:
        match.play(match.game.greedy(match.state, rng))
    assert not match.state.lying[0][1]


def test_games_end_when_no_zombie_stands_up_again():
    assert "unfinished" not in set(simulate(ShambleCon(stand_ups=0), games=40, seed=1).frame.result)


def test_a_queue_backs_up_to_let_its_head_give_way():
    game = ShambleCon(board="1ABF....CDH3", discs=0, stand_ups=0)
    assert "unfinished" not in set(simulate(game, games=40, seed=1).frame.result)


def test_it_crosses_its_own_start_where_the_starts_cut_the_hall_in_two():
    game = ShambleCon(board="AB.1.CD\n.F.3.H.")
    assert all(last_state(game, seed).outcome for seed in range(3))
    assert len(simulate(game, "random", games=3, max_rounds=10)) == 3
