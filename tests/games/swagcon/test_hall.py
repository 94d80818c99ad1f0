import pytest

import piecepack_widgets as pw
from piecepack_widgets.bots.basic import greedy_bot
from tests.games.swagcon.helpers import last_position

PLAN = pw.SwagCon.board
ROWS = PLAN.splitlines()


def with_cell(row, column, mark, rows=ROWS):
    rows = list(rows)
    rows[row - 1] = rows[row - 1][: column - 1] + mark + rows[row - 1][column:]
    return "\n".join(rows)


def test_the_standard_hall():
    hall = pw.SwagCon().hall
    assert (len(hall.booths), len(hall.squares)) == (24, 80)
    assert (hall.next_door["H"], hall.next_door["A"]) == (("I", "M"), ("B",))


def test_how_the_text_was_saved_changes_nothing():
    messy = "\ufeff\r\n\r\n" + "".join(f"\t  {row}  \r\n" for row in ROWS) + "\r\n"
    assert pw.SwagCon(board=messy) == pw.SwagCon()


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (with_cell(3, 18, ""), "ragged at row 3, column 18"),
        (with_cell(4, 5, "?"), "'\\?' at row 4, column 5"),
        (PLAN.replace("X", "#"), "23 booths, and needs 24"),
        (PLAN.replace("@", "#"), "no title area"),
        (PLAN.replace("@@.", "@@#"), "title area, at row 5, column 1"),
        (with_cell(1, 1, "."), "aisle square at row 1, column 1 cannot be reached"),
        (with_cell(1, 18, "Z"), "booth Z at row 1, column 18 cannot be reached"),
        (with_cell(9, 9, "A"), "A is in two separate blocks"),
        ("\n".join(row + "#" * 83 for row in ROWS), "101 x 12"),
        ("", "empty"),
    ],
)
def test_unplayable_plans(board, words):
    with pytest.raises(ValueError, match=f"^board: .*{words}"):
        pw.SwagCon(board=board)


def test_spare_booths_stay_empty():
    game = pw.SwagCon(board=with_cell(3, 17, "Y"))
    state = pw.Match(game, seed=0).state
    assert (len(state.booths), len(state.crowd_booths)) == (20, 4)
    assert "25 booths" in game.rule("board").text


def test_a_small_hall_with_one_narrow_aisle_is_played_to_the_end():
    chits = dict.fromkeys(pw.SwagCon.swag, 0) | {"coffee": 3, "cloak": 3}
    game = pw.SwagCon(board="#ABC#\n@....\n#DEFF", chits=chits)
    assert all(last_position(game, greedy_bot, seed).outcome for seed in range(10))


def test_the_largest_plan_can_be_played():
    rows = [row.replace("#", ".").ljust(100, ".") for row in ROWS] + ["." * 100] * 88
    match = pw.Match(pw.SwagCon(board="\n".join(rows)), seed=0)
    for _ in range(12):
        match.play(match.game.greedy(match.state, None))
    assert set(match.state.pawns) != {"title"}
