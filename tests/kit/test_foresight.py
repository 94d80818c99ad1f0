"""Trying moves out before a click offers them, in a game of one's own."""

import piecepack_widgets as pw
from piecepack_widgets import kit

CLIMB = pw.Rule("climb", "Climb to the third rung. A jump needs a roll, and a rest ends the turn.")


class Ladder(pw.State):
    rung: int = 0


class Up(pw.Move):
    pass


class Jump(pw.Move):
    pass


class Rest(pw.Move):
    pass


class Climbing(pw.Game):
    players = 2
    rules = (CLIMB,)

    def setup(self, ref):
        return Ladder()

    def candidates(self, state):
        return [Up(), Jump(), Rest()]

    def why_not(self, state, move):
        return CLIMB.refuse("This is the top.") if move == Up() and state.rung == 3 else None

    def apply(self, state, move, ref):
        if move == Rest():
            kit.pass_turn(self, state)
        else:
            state.rung += ref.roll(pw.Die(range(2))) if move == Jump() else 1


def test_moves_are_tried_on_copies():
    sight = kit.Foresight(Climbing(), state := Ladder())
    assert (sight.after(Up(), Up()).rung, sight.after(Up()).rung, state.rung) == (2, 1, 0)
    assert [sight.refuses(*[Up()] * times) for times in (0, 1, 3, 4)] == [False] * 3 + [True]


def test_nothing_is_known_after_chance_or_the_end_of_the_turn():
    sight = kit.Foresight(Climbing(), Ladder(rung=3))
    for move in (Jump(), Rest()):
        assert sight.after(move) is None
        assert not sight.refuses(move, Up())


def test_any_game_may_trust_its_own_rules_until_a_house_rule_changes_one():
    class Renamed(Climbing):
        title = "Scaling"

    class Slippery(Climbing):
        def apply(self, state, move, ref):
            super().apply(state, move, ref)

    class Free(pw.Game):
        candidates, apply = Climbing.candidates, Climbing.apply

    capped = type("Capped", (Free,), {"why_not": Climbing.why_not})
    assert kit.Foresight(capped(), Ladder(rung=3), trusting=True).refuses(Up())
    for kind, trusts in ((Climbing, True), (Renamed, True), (Slippery, False)):
        sight = kit.Foresight(kind(), Ladder(rung=3), trusting=True)
        assert (sight.trusts, sight.refuses(Up())) == (trusts, not trusts)
