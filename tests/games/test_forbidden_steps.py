"""House rules that forbid a step. A click beyond it must lead round it."""

import random

import pytest

import piecepack_widgets as pw
from piecepack_widgets import shamblecon, swagcon, zombiepack
from piecepack_widgets.sitting.offer import Offer, perform

SHUT = pw.Rule("barricade", "One square is shut.")


class Barricade(pw.ZombiePack):
    rules = (*pw.ZombiePack.rules, SHUT)

    def why_not(self, state, move):
        if isinstance(move, zombiepack.Step) and state.phase == "walk":
            x, y = state.pawn
            if (x + move.dx, y + move.dy) == (1, 0):
                return SHUT.refuse("It is shut.")
        return super().why_not(state, move)


class Rope(pw.SwagCon):
    rules = (*pw.SwagCon.rules, SHUT)

    def why_not(self, state, move):
        is_step = isinstance(move, swagcon.Walk | swagcon.Shift)
        if is_step and "c4" in str(move).split():
            return SHUT.refuse("It is shut.")
        return super().why_not(state, move)


def routes(match):
    scene = match.game.scene(match.state, pw.View(match.seat, match.names, True))
    return [", ".join(map(str, action.moves)) for action in scene.actions()]


class Zigzag(pw.ZombiePack):
    def why_not(self, state, move):
        is_barred = isinstance(move, zombiepack.Step) and move.dx and state.steps % 2 == 0
        return SHUT.refuse("Not that way.") if is_barred else super().why_not(state, move)


class NoWayBack(pw.SwagCon):
    """Its note exists only for the places that the pawn has really entered."""

    def setup(self, ref):
        return pw.kit.extended(super().setup(ref), came_from={"title": ""})

    def apply(self, state, move, ref):
        if isinstance(move, swagcon.Walk):
            state.came_from[move.to] = state.pawns[state.seat]
        super().apply(state, move, ref)

    def why_not(self, state, move):
        if isinstance(move, swagcon.Walk) and move.to == state.came_from[state.pawns[state.seat]]:
            return SHUT.refuse("Not back.")
        return super().why_not(state, move)


class Late(pw.SwagCon):
    def why_not(self, state, move):
        is_early = isinstance(move, swagcon.Collect) and state.round == 1
        return SHUT.refuse("Not yet.") if is_early else super().why_not(state, move)


@pytest.mark.parametrize("game", [Barricade, Zigzag, Rope, NoWayBack, Late])
def test_every_click_that_can_begin_can_be_played_to_its_end(game):
    match = pw.Match(game, 1)
    if issubclass(game, pw.ZombiePack):
        match.play("start northwest")
    match.play("roll", rolls=[4])
    start = len(match.history)
    clicks = [each.split(", ") for each in routes(match) if ", " in each]
    assert len(clicks) > 2
    for click in clicks:
        for move in click if not match.why_not(click[0]) else ():
            match.play(move)
        match.goto(start)


def test_a_click_that_a_rule_cuts_short_is_no_fault_of_the_rule():
    class Thorough(pw.ShambleCon):
        rules = (*pw.ShambleCon.rules, SHUT)

        def why_not(self, state, move):
            is_idle = isinstance(move, pw.shamblecon.EndTurn) and state.stand_ups
            return SHUT.refuse("Stand one up.") if is_idle else super().why_not(state, move)

    assert pw.check_game(Thorough, moves=100)


def test_a_walk_goes_round_the_barricade():
    match = pw.Match(Barricade, 1)
    match.play("start northwest")
    match.play("roll", rolls=[3])
    assert "south, east, east" in routes(match)
    assert not any(each.startswith("east,") for each in routes(match))


def test_a_pawn_and_a_crowd_go_round_the_rope():
    match = pw.Match(Rope, 1)
    match.play("roll", rolls=[4, 4, 6])
    assert any(each.startswith("pawn c5, pawn d5, pawn d4, pawn d3") for each in routes(match))
    match.play("stop pawn")
    assert any("crowd d3 d4" in each and "c4" not in each for each in routes(match))


def test_a_shamble_con_pawn_is_not_led_to_or_through_a_shut_space():
    match, chance = pw.Match(pw.ShambleCon, 1), random.Random(1)

    def walks(game):
        scene = game.scene(match.state, pw.View(match.seat, match.names, True))
        long = (each.moves for each in scene.actions() if each.moves[1:])
        return [[go.place for go in each] for each in long if isinstance(each[0], shamblecon.Go)]

    while len(walks(match.game)) < 2:
        match.play(chance.choice(match.moves()))
    shut = walks(match.game)[0][1]

    class Cordon(pw.ShambleCon):
        def why_not(self, state, move):
            is_barred = isinstance(move, shamblecon.Go) and move.place == shut
            return SHUT.refuse("It is shut.") if is_barred else super().why_not(state, move)

    assert walks(Cordon())
    assert not any(shut in walk for walk in walks(Cordon()))


@pytest.mark.parametrize("game", [pw.ZombiePack, pw.ShambleCon, pw.SwagCon])
def test_our_own_rules_cut_no_click_short(game):
    match, chance = pw.Match(game, 2), random.Random(2)
    for _ in range(150):
        offer = Offer(match.game, match.state, pw.View(match.seat, match.names, True), False)
        clicks = sorted(offer.everything, key=lambda each: len(each.moves))
        assert perform(match, chance.choice(clicks[len(clicks) // 2 :]))[1] is None
        if match.outcome:
            match = pw.Match(game, chance.getrandbits(20))


def test_a_pawn_that_is_not_placed_yet_says_so():
    with pytest.raises(AssertionError, match="no pawn in the town"):
        assert pw.Match(pw.ZombiePack).state.pawn


def test_routes_do_not_give_away_a_hidden_trap():
    class Trapped(pw.ZombiePack):
        rules = (*pw.ZombiePack.rules, SHUT)
        secret = pw.kit.Hidden(trap="nobody", among=[(1, 0), (0, 1)])

        def setup(self, ref):
            return pw.kit.extended(super().setup(ref), trap=ref.pick([(1, 0), (0, 1)]))

        def apply(self, state, move, ref):
            if isinstance(move, zombiepack.Step) and state.trap == (move.dx, move.dy):
                state.steps = 1
            super().apply(state, move, ref)

    offered = {}
    for seed in range(8):
        match = pw.Match(Trapped, seed)
        match.play("start northwest")
        match.play("roll", rolls=[3])
        offered[match.state.trap] = routes(match)
    assert offered[1, 0] == offered[0, 1]
    assert any(each.startswith("east, ") for each in offered[1, 0])


def test_a_fault_in_a_step_that_nobody_has_played_does_not_spoil_the_board():
    class Faulty(pw.SwagCon):
        def apply(self, state, move, ref):
            if str(move) == "pawn c4":
                raise KeyError("c4")
            super().apply(state, move, ref)

    match = pw.Match(Faulty, 1)
    match.play("roll", rolls=[4])
    assert "pawn c5, pawn c4" in routes(match)


def test_a_walk_to_a_forbidden_chit_stops_there_and_does_not_tell_you_to_collect():
    match = pw.Match(Late, 1)
    match.play("roll", rolls=[4, 4, 6])
    walks = (each.split(", ") for each in routes(match))
    walk = next(w for w in walks if w[-1].removeprefix("pawn ") in match.state.booths and w[1:])
    for move in walk:
        match.play(move)
    prompt = match.game.scene(match.state, pw.View(match.seat, match.names, True)).prompt
    assert prompt.startswith("A rule keeps you from collecting")
