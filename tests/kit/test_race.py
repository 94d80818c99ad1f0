"""A race with several pieces a seat, which enter from a yard and leave the board at the end."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from piecepack_widgets.sitting.dragging import grips
from tests.widgets.hands import buttons, click, drag, field_of

RUN = pw.Rule("run", "Move a piece one step on.")
COURSE = kit.Hall("AA...\nBB...")
TRACKS = (("A", "c1", "d1", "e1", "home"), ("B", "c2", "d2", "e2", "home"))
ROSETTE = pw.shapes.polygon(pw.shapes.star(0.4, 0.2, 8), "#aa3333")


class Runners(pw.State):
    men: list


class Run(pw.Move):
    start: object
    place: object


class Race(pw.Game):
    players, rules = 2, (RUN,)

    def setup(self, ref):
        return Runners(men=[["A"] * 3, ["B"] * 3])

    def candidates(self, state):
        track, own = TRACKS[state.seat], state.men[state.seat]
        return [Run(at, to) for at, to in pairwise(track) if at in own]

    def apply(self, state, move, ref):
        own = state.men[state.seat]
        own[own.index(move.start)] = move.place
        own[:] = [place for place in own if place != "home"]
        state.outcome = None if own else pw.Outcome("win", (state.seat,), RUN)
        kit.pass_turn(self, state)

    def scene(self, state, view):
        return COURSE.scene(self, state, view, state.men, markings={"d1": ROSETTE})


@pytest.fixture
def table_at():
    tables = []

    def table_at(*men, game=Race):
        tables.append(pw.play(pw.Match(game, position={"men": [[*men], ["B", "c2"]]}), "human"))
        return tables[-1]

    yield table_at
    for table in tables:
        assert not table._failure.value
        table.close()


def history(table):
    return [*map(str, table.match.history)]


@pytest.mark.parametrize("which", range(3))
def test_any_piece_of_a_stack_can_be_dragged(table_at, which):
    table = table_at("c1", "c1", "c1", "A")
    stack = [p for p in field_of(table).offer.scene.pieces if p.seat == 0 and round(p.x) == 2]
    drag(table, stack[which].id, 3, 0)
    assert history(table) == ["run c1 d1"]


def test_the_only_piece_that_can_move_needs_no_first_click(table_at):
    alone, chosen, pair = table_at("c1"), table_at("c1"), table_at("c1", "A")
    click(chosen, 2, 0)
    for table in (alone, chosen, pair):
        click(table, 3, 0)
    assert [*map(history, (alone, chosen, pair))] == [["run c1 d1"], ["run c1 d1"], []]


def test_a_piece_leaves_the_board_at_a_click_or_by_a_button(table_at):
    table = table_at("e1", "A")
    assert "Run e1 home" in buttons(table)
    click(table, 4, 0)
    assert history(table) == ["run e1 home"]


def test_a_scene_with_clicks_of_its_own_gets_no_shortcuts(table_at):
    class Strolling(Race):
        def scene(self, state, view):
            spots = COURSE.spots("d1", [pw.Action([], "Look", select="look")])
            return COURSE.clickable(pw.Scene(COURSE.floor(), spots), self, state, view)

    offer = field_of(table_at("c1", "e1", game=Strolling)).offer
    assert not any(a.moves for spot in offer.targets for a in offer.legal(spot.attempts))


def test_a_rivals_piece_in_the_same_place_cannot_be_dragged(table_at):
    class Shared(Race):
        def candidates(self, state):
            return [Run("c2", "d2")]

    offer = field_of(table_at("c2", game=Shared)).offer
    assert [grip.piece.seat for grip in grips(offer)] == [0]


def test_a_marking_is_part_of_the_empty_board_and_shrinks_no_piece(table_at):
    pieces = field_of(table_at("d1", "e1")).offer.scene.pieces
    scenery = pieces[: next(at for at, piece in enumerate(pieces) if piece.id)]
    assert pw.Piece(ROSETTE, 3, 0) in scenery
    assert len({piece.size for piece in pieces if piece.seat == 0}) == 1


def test_the_editor_drags_each_of_a_seats_pieces():
    editor = pw.edit(Race)
    handles = editor._workshop.made.arrangement.handles
    editor.close()
    assert len({piece.id for piece, _ in handles}) == 6
    assert handles[4][1].drop((3, 1)) == {("men", 1): ["B", "d2", "B"]}


@pytest.mark.parametrize(("given", "meant"), [("C1", "c1"), ("a1", "A")])
def test_a_place_that_is_written_another_way_is_put_right_in_the_error(given, meant):
    with pytest.raises(ValueError, match=f"no place '{given}'. Write '{meant}'"):
        pw.Match(Race, position={"men": [["A", given], ["B"]]})


class Man(NamedTuple):
    seat: int
    is_king: bool

    def __str__(self):
        return "king" if self.is_king else "man"


class Camp(pw.State):
    men: dict
    spare: Man
    ground: kit.Ground


class Crowning(pw.Game):
    players = 2

    def setup(self, ref):
        return Camp(men={"c1": Man(0, False)}, spare=Man(1, False), ground=kit.Ground([(0, 0)]))

    def candidates(self, state):
        return [Run("", "c1")]

    def apply(self, state, move, ref):
        state.men["c1"] = Man(0, True)

    def scene(self, state, view):
        return COURSE.scene(self, state, view, {at: man.seat for at, man in state.men.items()})


def test_the_editor_stamps_named_pieces_and_makes_no_counters_of_their_parts():
    editor = pw.edit(Crowning)
    found = editor._workshop.made.arrangement
    editor.close()
    [stamp] = [each for each in found.stamps if each.label == "Men: king"]
    placed = pw.Match(Crowning, position=found.changed(stamp.click((3, 0))))
    assert placed.state.men["d1"].is_king
    assert [dial.label for dial in found.dials] == ["To move", "Round"]


def test_the_editor_offers_no_stamp_that_a_position_could_not_hold():
    class Bare(Crowning):
        def setup(self, ref):
            return replace(super().setup(ref), men={})

    editor = pw.edit(Bare)
    assert editor._workshop.made.arrangement.stamps == []
    editor.close()


def test_the_editor_has_stamps_for_places_that_are_numbers():
    class Numbered(Crowning):
        def setup(self, ref):
            return replace(super().setup(ref), men={1: 0, 2: 1})

        def apply(self, state, move, ref):
            kit.pass_turn(self, state)

        def scene(self, state, view):
            return pw.Scene(spots=[pw.Spot(at, 0, (), str(at)) for at in (1, 2, 3)])

    editor = pw.edit(Numbered)
    labels = [stamp.label for stamp in editor._workshop.made.arrangement.stamps]
    editor.close()
    assert labels == ["Men: Player 1", "Men: Player 2"]


def test_a_position_takes_a_ground():
    ground = kit.Ground([(0, 0), (1, 0)])
    assert pw.Match(Crowning, position={"ground": ground}).state.ground.beside == ground.beside


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        (lambda: kit.Phases(run=(Run,)), "run= takes a refusal and then classes"),
        (lambda: kit.Phases(run=Run), "run= takes a refusal"),
        (lambda: kit.Phases(run=(RUN, Run)), "run= takes a refusal"),
        (lambda: kit.Phases(run=(RUN.refuse("Run."), Run(1, 2))), "run= takes a refusal"),
        (lambda: kit.Ground((0, 0)), "Ground takes a list of squares"),
        (lambda: pw.Die(6), r"Die\(range\(1, 7\)\)"),
        (lambda: COURSE.scene(Race(), None, None, {}, hand=["ace"]), "A hand lists pw.Card"),
    ],
)
def test_a_slip_is_named_at_once(mistake, told):
    with pytest.raises(TypeError, match=told):
        mistake()


def test_the_editor_changes_amounts_by_one_at_a_time():
    class Sowing(Crowning):
        def setup(self, ref):
            return replace(super().setup(ref), men={"c1": 2, "d1": 0})

        def apply(self, state, move, ref):
            state.men["c1"] += 1

        def scene(self, state, view):
            seeds = {at: [ROSETTE] * amount for at, amount in state.men.items()}
            return COURSE.scene(self, state, view, seeds)

    editor = pw.edit(Sowing)
    found = editor._workshop.made.arrangement
    editor.close()
    more, fewer = found.stamps
    assert more.click((2, 0)) == {"men": {"c1": 3, "d1": 0}}
    assert found.handles[0][1].drop((3, 0)) == {"men": {"c1": 1, "d1": 1}}
    with pytest.raises(ValueError, match="d1 has none"):
        fewer.click((3, 0))


def test_the_editor_moves_a_numbered_tile_whole():
    class Sliding(Crowning):
        def setup(self, ref):
            return replace(super().setup(ref), men={"c1": 2})

        def apply(self, state, move, ref):
            state.men = {"cd"[state.round % 2] + "1": state.round}
            state.round += 1

        def scene(self, state, view):
            return COURSE.scene(self, state, view, dict.fromkeys(state.men, ROSETTE))

    editor = pw.edit(Sliding)
    [(_, handle)] = editor._workshop.made.arrangement.handles
    editor.close()
    assert handle.drop((3, 0)) == {"men": {"d1": 2}}


def test_a_dict_that_lacks_a_key_is_told_to_give_them_all():
    class Counting(Crowning):
        def setup(self, ref):
            return replace(super().setup(ref), men={"c1": 2, "d1": 0})

        def why_not(self, state, move):
            return None if state.men["c1"] else RUN.refuse("It is empty.")

    with pytest.raises(ValueError, match=r"look for 'c1'\. A dict replaces the whole field"):
        pw.Match(Counting, position={"men": {"d1": 1}})


def test_a_mistyped_phase_is_told_the_phases():
    with pytest.raises(KeyError, match="They are 'run'"):
        kit.Phases(run=(RUN.refuse("Run."), Run)).after("rnu")
