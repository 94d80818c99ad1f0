"""House rules that bar zombies, change whose turn it is, and move other seats' pawns."""

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit, shamblecon, zombiepack
from tests.games.shamblecon.helpers import pawns, standing
from tests.kit.examples import example

BARRICADES = example("house-rules").Barricades


@pytest.mark.parametrize(
    ("boards", "far", "end"),
    [
        ([], 3, (0, 0)),
        ([[1, 0], [1, 1]], 5, (2, 0)),
        ([[0, 0]], 5, (1, 0)),
        ([[2, 0]], 4, (1, 0)),
        ([[2, 0]], 2, (3, 0)),
    ],
)
def test_a_zombie_neither_enters_nor_crosses_a_barrier(boards, far, end):
    match = pw.Match(BARRICADES, position={"town": "1..z ....", "steps": 1, "boards": boards})
    match.play("stop", rolls=[1, far])
    assert [*match.state.zombies] == [end]


def test_barricades_pass_the_check():
    assert "boards" not in str(pw.check_game(BARRICADES(players=2), moves=200))


def test_a_click_may_be_typed_by_its_label():
    match = pw.Match(BARRICADES, position={"steps": 2})
    assert match.play("Board up  EAST")[0].text == "The square east is boarded up."
    assert match.why_not("walk 1 south 1 east"), "that click makes two moves"


def test_a_move_that_calls_itself_a_risk_is_lit_as_one():
    class Gamble(example("house-rules").BoardUp):
        tone = "risk"

    class Risky(pw.ZombiePack):
        def candidates(self, state):
            return [*super().candidates(state), Gamble((1, 1))]

    match = pw.Match(Risky, position={})
    spots = match.game.scene(match.state, pw.View(0, match.names, True)).spots
    assert [(spot.x, spot.y) for spot in spots if spot.tone == "risk"] == [(1, 1)]


class Again(pw.ZombiePack):
    players = 2

    @kit.changes(zombiepack.pass_on)
    def again(self, usual, state, ref):
        pass


def test_a_seat_that_goes_again_begins_a_whole_turn_and_may_escape():
    match = pw.Match(Again, position={"town": "1... 2...", "exit": [0, 0], "steps": 1})
    match.play("stop")
    assert match.outcome.winners == (0,)


def test_a_seat_that_has_died_does_not_go_again():
    position = {"town": "z... ...2", "pawns": [[0, 0], [3, 1]], "health": 1, "arms": 0}
    match = pw.Match(Again, position=position)
    match.play("fight", rolls=[0, 0, 0])
    assert (match.seat, match.state.phase) == (1, "roll")


def moved(to, **position):
    class Shove(pw.Move):
        pass

    class Shoving(pw.ShambleCon):
        def candidates(self, state):
            return [Shove()]

        def apply(self, state, move, ref):
            shamblecon.move_pawns(self, state, to, ref)

    match = pw.Match(Shoving, position=position)
    match.play("shove")
    assert [*match.game.faults(match.state)] == []
    return match


def test_two_pawns_change_places_in_full_squares_and_fell_nothing():
    match = moved({(0, 1): "d3", (1, 1): "c3"}, pawns=["c3", "d3"])
    assert (pawns(match), pawns(match, 1), standing(match, "c3")) == ("d3", "c3", 1)


def test_a_zombie_falls_to_make_room_and_a_lying_pawn_needs_none():
    match = moved({(1, 1): "e3", (1, 2): "d3"}, pawns=["c3", "c4 c4:down"])
    assert pawns(match, 1) == "e3 d3:down"
    assert (standing(match, "e3"), standing(match, "d3")) == (1, 2)


def test_a_lone_pawn_that_finds_no_room_is_sent_back():
    match = moved({(1, 1): "c3"}, pawns=["c3 c3", "d3"])
    assert pawns(match, 1) == match.game.homes[1]


def test_a_pawn_that_is_moved_off_its_objective_loses_its_wait():
    assert moved({(1, 1): "c3"}, pawns=["start", "C"], wait=[0, 3]).state.wait[1] == 0


def test_the_last_pawn_to_be_put_on_its_start_wins():
    home = pw.ShambleCon().homes[1]
    match = moved({(1, 4): home}, pawns=["start", "start start start c3"])
    assert match.outcome.winners == (1,)


@pytest.mark.parametrize("who", [(0, 0), (0, 2), (2, 1), (-1, 1)])
def test_a_pawn_that_is_not_there_is_named(who):
    with pytest.raises(ValueError, match=f"Seat {who[0]} has no pawn {who[1]}"):
        moved({who: "c3"})


def test_the_log_says_whose_pawn_needed_room():
    [event] = moved({(1, 1): "e3"}).log
    assert event.text.endswith(f"for {pw.Match(pw.ShambleCon).names[1]}'s pawn 1.")


def test_the_game_may_end_as_the_turn_passes():
    class Poisoned(pw.ZombiePack):
        @kit.changes(zombiepack.pass_on)
        def poison(self, usual, state, ref):
            zombiepack.wound(self, state, ref)

    match = pw.Match(Poisoned, position={"health": 1, "steps": 1})
    match.play("stop")
    assert match.outcome.result == "loss"


@pytest.mark.parametrize(("shut", "remarks"), [(set(), 0), ({(1, 0)}, 1)])
def test_the_log_tells_of_barriers_only_if_there_are_some(shut, remarks):
    class Walled(pw.ZombiePack):
        @kit.changes(zombiepack.barriers, example("house-rules").BOARDS)
        def walls(self, usual, state):
            return shut

    match = pw.Match(Walled, position={"town": "1..z ....", "steps": 1})
    told = [event.text for event in match.play("stop", rolls=[1, 1])]
    assert told.count("A house rule changes the barriers.") == remarks
