"""What must hold in every position, for every player count and for drawn options."""

from itertools import islice
from random import Random

import pytest

from piecepack_widgets import Match, Referee, ShambleCon, View, check_game, shamblecon
from piecepack_widgets.bots.basic import greedy_bot, random_bot
from tests.games.shamblecon.helpers import play_out


def drawn_game(seed):
    rng, options = Random(seed), {}
    for name, option in ShambleCon.declared.items():
        if option.kind == "bool":
            options[name] = rng.random() < 0.5
        elif option.kind == "int":
            options[name] = rng.randint(option.low, option.high)
    return ShambleCon(**options)


GAMES = [ShambleCon(players=players) for players in (2, 3, 4)] + list(map(drawn_game, range(12)))
every_game = pytest.mark.parametrize("game", GAMES, ids=range(len(GAMES)))


def sloppy(game, state, rng):
    """Good enough to get somewhere, and bad enough to get into trouble."""
    return (random_bot if rng.random() < 0.25 else greedy_bot)(game, state, rng)


def positions(game, every):
    return islice(play_out(game, 5, [sloppy] * game.players, rounds=80), 0, None, every)


@every_game
def test_pieces_are_conserved_and_no_space_is_overfull(game):
    hall, laid = game.hall, [set() for _ in range(game.players)]
    for state, move in positions(game, 3):
        assert not list(game.faults(state))
        assert move is None or move in game.moves(state)
        assert all(before <= now for before, now in zip(laid, state.discs, strict=True))
        laid = state.discs
        for space in {space for pawns in state.pawns for space in pawns}:
            pawns = len(shamblecon.pawns_at(state, space))
            small = hall.marks[space] == "."
            limit = 2 + any(space in discs for discs in state.discs) if small else 4
            assert pawns + shamblecon.standing_zombies(game, state, space) <= limit
        assert all(0 <= game.progress(state, seat) <= 1 for seat in range(game.players))


@every_game
def test_every_legal_move_can_be_clicked_and_looking_changes_nothing(game):
    for state, _ in positions(game, 29):
        before, offered = state.copy(), set()
        for pawn in range(1, len(state.pawns[state.seat]) + 1):
            scene = game.scene(state, View(state.seat, game.seat_names, True, pawn))
            offered |= {action.moves[0] for action in scene.actions() if action.moves}
            ids = [piece.id for piece in scene.pieces if piece.id is not None]
            assert len(ids) == len(set(ids))
        moves = game.moves(state)
        assert offered >= set(moves)
        assert len(set(map(str, moves))) == len(moves)
        if moves:
            assert game.greedy(state, Random(1)) == game.greedy(state.copy(), Random(1))
        assert state == before


@every_game
def test_the_position_can_be_shown_after_every_event(game):
    class Watcher(Referee):
        def say(self, rule, template, /, gist="", **facts):
            assert rule.id in in_force
            if rule.id not in seen:
                seen.add(rule.id)
                view = View(twin.seat, game.seat_names, True)
                assert game.scene(twin, view).pieces
                assert game.describe(twin, view)

    in_force, seen = {rule.id for rule in game.rules_in_force}, set()
    for at, (state, move) in enumerate(positions(game, 1)):
        if move:
            twin = state.copy()
            game.apply(twin, move, Watcher(at))
    assert {"knock-down", "move"} <= seen


@every_game
def test_notation_replays_and_undo_restores(game):
    match, rng, states = Match(game, seed=3), Random(3), []
    while len(states) < 120 and not match.outcome:
        states.append(match.state)
        events = match.play(str(sloppy(game, match.state, rng)))
        assert events
        assert not any("{" in event.text for event in events)
    for state in reversed(states):
        match.undo()
        assert match.state == state


@pytest.mark.parametrize("options", [{}, {"players": 3, "secret_objectives": True}])
def test_it_passes_the_conformance_check(options):
    assert "passes" in repr(check_game(ShambleCon(**options)))
