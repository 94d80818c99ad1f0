"""From Python 3.14, an annotation may name a class that is not defined yet, with no quotes."""

import sys

import pytest

import piecepack_widgets as pw

SOURCE = """
from piecepack_widgets import kit

@kit.step
def stride(game: Walk, state: Later) -> int:
    return 1

class Road(pw.State):
    at: int = 0
    mark: Later | None = None

class Go(pw.Move):
    far: Later = 1

GO = pw.Rule("go", "Walk to 4.")

class Walk(pw.Game):
    rules = (GO,)

    def setup(self, ref: Later) -> Later:
        return Road()

    def candidates(self, state: Later) -> list[Later]:
        return [Go()]

    def apply(self, state: Later, move: Later, ref: Later) -> None:
        state.at += stride(self, state)
        ref.say(GO, "On we go.")
        state.outcome = pw.Outcome("win", (0,), GO) if state.at >= 4 else None

class Run(Walk):
    @kit.changes(stride)
    def twice(self, usual: Later, state: Later) -> int:
        return 2 * usual(state)
"""


@pytest.mark.skipif(sys.version_info < (3, 14), reason="Python itself refuses it")
def test_a_game_may_be_annotated_with_names_that_do_not_exist():
    exec(SOURCE, made := {"pw": pw, "__name__": __name__})
    match = pw.Match(made["Run"], position={"at": 1})
    match.play("go 1")
    assert match.state.at == 3
    assert pw.check_game(made["Run"], moves=5).covered
    assert len(pw.simulate(made["Run"], games=2).frame) == 2
