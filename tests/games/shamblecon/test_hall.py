"""Floor plans, and positions that are set up on them."""

from itertools import pairwise, permutations, product

import pytest

from piecepack_widgets import Match, ShambleCon, View
from tests.games.shamblecon.helpers import last_state, pawns, set_up, standing

SMALL = "1ABF.\n.....\n.CDH3"


def steps_from(hall, origin):
    steps, queue = {origin: 0}, [origin]
    for here in queue:
        for there in hall.beside[here]:
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def test_the_usual_hall_has_200_zombies_in_70_squares_and_15_areas():
    game = ShambleCon()
    assert (game.zombies, game.small_squares, game.large_areas) == (200, 70, 15)
    assert len(set(game.hall.titles)) == 89
    assert game.rule("hall").ruling


@pytest.mark.parametrize("start", [1, 2, 3, 4])
def test_the_shortest_round_trip_averages_21_84_steps(start):
    hall = ShambleCon().hall
    home = hall.starts[start]
    steps = {space: steps_from(hall, space) for space in hall.beside}
    trips = [
        min(
            sum(steps[a][b] for a, b in pairwise((home, *order, home)))
            for order in permutations(hand)
        )
        for hand in product("ACEGI", "BDKMO", "FHJLN")
    ]
    assert sum(trips) / 125 == pytest.approx(21.84)


def test_how_an_editor_saved_the_plan_changes_nothing():
    messy = "\ufeff\r\n\r\n" + "".join(f"   {row}  \r\n" for row in SMALL.split()) + "\r\n"
    assert ShambleCon(board=messy) == ShambleCon(board=SMALL)
    assert ShambleCon(board=messy).board == SMALL


def test_counts_follow_the_plan():
    game = ShambleCon(board=SMALL.replace("F.", "FP"))
    assert "40 standing zombies" in game.rule("setup").text
    assert "6 small squares, 7 large areas" in game.rule("hall").text
    dealt = {card for hand in Match(game, seed=0).state.cards for card in hand}
    assert dealt == set("ABCDFH")


def test_two_players_take_the_starts_that_there_are():
    assert Match(ShambleCon(board=SMALL.replace("3", "4")), seed=0).names == ("Red", "Yellow")


@pytest.mark.parametrize(
    ("board", "players", "message"),
    [
        ("", 2, "empty"),
        ("1ABF.\n....\n.CDH3", 2, "row 2, column 5"),
        ("1ABF.\n..#..\n.CDH3", 2, "'#' at row 2, column 3"),
        ("1ABF.\n....5\n.CDH3", 2, "'5' at row 2, column 5"),
        ("1ABFA\n.....\n.CDH3", 2, "A is in two separate blocks.*row 1, column 5"),
        ("1ABF1\n.....\n.CDH3", 2, "1 is in two separate blocks"),
        ("1ABF.\n.....\n.CDH.", 2, "need 2 starts"),
        ("1ABF.\n.....\n.CD.3", 2, "2 game room areas"),
        ("1ABF2\n.....\n.CDH3", 3, "3 company areas"),
        ("1ABF3.\n.CDH.2", 2, "f1, at row 1, column 6, is out of reach from start 1"),
        ("13ABF\n2.CDH", 2, r"Hex & Co \(A\), at row 1, column 3, is out of reach from start 1"),
        (SMALL + "\n....." * 98, 2, "100 x 100"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused(board, players, message):
    with pytest.raises(ValueError, match=f"^board: .*{message}"):
        ShambleCon(board=board, players=players)


@pytest.mark.parametrize("board", [SMALL, "11AAB\n.PAFB\n.PPF.\nCDHH3", "1ABF\n3CDH"])
def test_an_odd_plan_is_played_to_the_end_and_drawn(board):
    game = ShambleCon(board=board)
    assert last_state(game, 0).outcome
    assert Match(game, seed=0)._repr_png_()


def test_the_largest_plan_is_playable():
    rows = [row.ljust(100, ".") for row in SMALL.split()] + ["." * 100] * 97
    game = ShambleCon(board="\n".join(rows))
    assert game.zombies == 2 * (100 * 100 - 8) + 4 * 6
    state = last_state(game, 0, rounds=10)
    assert not list(game.faults(state))
    scene = game.scene(state, View(state.seat, ("a", "b"), True))
    assert len(scene.pieces) + len(scene.spots) < 1500, "a scene costs what the pawns can reach"
    offered = {action.moves[0] for action in scene.actions() if action.moves}
    assert offered >= {move for move in game.moves(state) if getattr(move, "pawn", 1) == 1}


def test_a_position_fills_in_what_it_leaves_out():
    match = set_up(pawns=["c5 START", ""], done=["", "N"])
    assert (pawns(match, 0), pawns(match, 1)) == ("F a1", "N N")
    assert match.state.cards == [[*"ABF"], [*"CDN"]]
    assert (standing(match, "F"), standing(match, "N")) == (3, 2)


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"pawn": "a2"}, "no 'pawn'"),
        ({"pawns": "z99"}, "no place 'z99'"),
        ({"pawns": [[7]]}, "Expected names"),
        ({"pawns": ["a2", "a3", "a4"]}, "at most 2"),
        ({"pawns": "a2 a2 a2"}, "Too many pawns stand at a2"),
        ({"pawns": "p9"}, "start that is not its own"),
        ({"pawns": "a2", "done": "A"}, "has 1 pawn, but 1 objective"),
        ({"pawns": "a1 a1 a1 a1"}, "already won"),
        ({"pawns": "F F F F a2"}, "has 5 pawns"),
        ({"cards": "A C"}, "one company, one concession"),
        ({"cards": "a2"}, "one company, one concession"),
        ({"cards": ["A", "A"]}, "Two seats have a card"),
        ({"done": "A A"}, "each once"),
        ({"discs": "A"}, "outside the small squares"),
        ({"discs": ["a2", "a2"]}, "Two seats have a disc"),
        ({"fallen": "a2 a2 a2"}, "3 cannot lie there"),
        ({"fallen": "a1"}, "0 zombies at start 1"),
        ({"wait": [0, 2]}, "can wait only"),
        ({"pawns": "A", "wait": [2, 0]}, "cannot be waiting"),
        ({"pawns": "A", "wait": [7, 0], "seat": 1}, "cannot wait 7"),
        ({"actions": 3}, "from 0 to 2 actions"),
        ({"actions": 0}, "either actions or stand-ups"),
        ({"stand_ups": 1}, "No zombie can be stood up"),
        ({"stand_ups": 2, "fallen": "a2"}, "from 0 to 1 stand-ups"),
        ({"seat": 2}, "seat must be from 0 to 1"),
        ({"round": 0}, "Rounds count from 1"),
    ],
)
def test_an_impossible_position_is_explained(position, message):
    with pytest.raises(ValueError, match=message):
        set_up(**position)
