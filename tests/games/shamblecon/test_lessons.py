"""The tasks are the puzzles that their words describe."""

import pytest

import piecepack_widgets as pw
from piecepack_widgets.teaching.attempt import Attempt


@pytest.mark.parametrize(
    ("chapter", "moves", "expected"),
    [
        ("Pushing through", "1 knock a2, 1 move a2", "out of turns"),
        ("The zombies rise", "end actions, raise j4", "out of turns"),
        ("Discs", "1 move b3, 1 move B", "solved"),
        ("Objectives", "end actions", "out of turns"),
        ("More pawns", "2 knock B, 1 knock B, 2 move B, 1 move B", "solved"),
        ("More pawns", "1 knock B, 1 move B, 2 knock B", "out of reach"),
        ("Fine print", "1 knock c3", "out of reach"),
    ],
)
def test_other_routes_are_judged_by_where_they_lead(chapter, moves, expected):
    lesson = pw.ShambleCon().lesson()
    attempt = Attempt(lesson._pages[lesson._chapter_index(chapter)][-1])
    for move in moves.split(", "):
        attempt.match.play(move)
    attempt.judge()
    assert attempt.verdict == expected
