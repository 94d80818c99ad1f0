"""Each kind of swag is seen at work, and the tasks are the puzzles that their words describe."""

import pytest

import piecepack_widgets as pw
from piecepack_widgets.teaching.attempt import Attempt

KINDS = list(pw.SwagCon.swag)


@pytest.fixture(scope="module")
def lesson():
    return pw.SwagCon().lesson()


def task_of(lesson, chapter):
    return lesson._pages[lesson._chapter_index(chapter)][-1]


def verdict(page, moves):
    attempt = Attempt(page)
    for move in moves.split(", "):
        attempt.match.play(move)
    attempt.judge()
    return attempt.verdict


def test_there_are_twenty_kinds():
    assert len(KINDS) == 20


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_has_a_live_example(lesson, kind):
    page, swag = lesson[kind], pw.SwagCon.swag[kind]
    assert kind in page.start.state.hands[0]
    assert swag.name in page.step.text
    # The engine must narrate the ability. For a step to cite its rule is not enough.
    assert kind in [event.rule.id for event in page.events]


@pytest.mark.parametrize(
    ("chapter", "booth", "steps"),
    [("Your pawn", "C", 5), ("Using swag", "D", 7), ("Swag for the dice", "E", 8)],
)
def test_quoted_distances_are_the_shortest(lesson, chapter, booth, steps):
    pawn = task_of(lesson, chapter).start.state.pawns[0]
    assert lesson.game.hall.distances(booth)[pawn] == steps


def test_a_route_other_than_the_solution_passes(lesson):
    moves = "pawn k9, stop pawn, crowd j10 k10, crowd V k10, collect"
    assert verdict(task_of(lesson, "Your crowd"), moves) == "solved"


def test_taking_the_last_swag_too_soon_loses(lesson):
    assert verdict(task_of(lesson, "Swag that meddles"), "pawn A, collect") == "game over"
