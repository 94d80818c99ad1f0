"""ZombiePack as a picture and in words. One unit is one square."""

from __future__ import annotations

from functools import cache

from ...engine.scene import Action, Panel, Piece, Row, Scene, View
from ...engine.shapes import INK, Art, Box, circle, mix, rect, text
from ...engine.wording import count, listing
from ...parts import piecepack
from ...parts.squares import Square, beside, reading_order, seen_from
from ...parts.suits import COLOURS
from ...parts.trackers import tracker
from . import town
from .controls import spots
from .rules import PAWN_SUITS, ZombiePackRules
from .town import CORNERS, Town

_NIGHT = "#2a3340"
_SMALLEST_VIEW = (8.0, 6.0)


@cache
def _exit_sign() -> Art:
    blue = COLOURS["arms"]
    return Art(
        rect(0, -0.01, 1.88, 1.86, blue + "38", blue, 0.08, radius=0.06),
        rect(0, 0, 0.74, 0.3, blue, "#ffffff", 0.025, radius=0.07),
        text("EXIT", 0, 0, 0.22, "#ffffff", bold=True, width=0.62),
    )


@cache
def _zombie(suit: str) -> Art:
    return Art(circle(0, 0.01, 0.55, "#4d5f1ecc"), piecepack.coin_back(suit))


def _zombie_coin(game: ZombiePackRules, coin: int) -> Art:
    spare_suits = game.treehouse and coin % 24 >= 12
    return _zombie((("suns", "arms") if spare_suits else ("crowns", "moons"))[coin % 2])


@cache
def _steps_badge(steps: int) -> Art:
    return Art(
        circle(0, 0, 0.17, INK, "#ffffff", 0.03), text(steps, 0, 0, 0.24, "#ffffff", bold=True)
    )


def scene(game: ZombiePackRules, state: Town, view: View) -> Scene:
    pieces = [Piece(piecepack.tile_back(), x + 0.5, y + 0.5, size=2) for x, y in state.tiles]
    if state.exit:
        pieces.append(Piece(_exit_sign(), state.exit[0] + 0.5, state.exit[1] + 0.5))
    for (x, y), coin in state.zombies.items():
        aside, size = (0.17, 0.56) if (x, y) in state.pawns else (0, 0.7)
        pieces.append(Piece(_zombie_coin(game, coin), x + aside, y - aside, ("zombie", coin), size))
    pieces += _pawns(state)
    bounds = _bounds(state)
    return Scene(
        pieces,
        spots(state, bounds) if view.acting else (),
        [*(_player(game, state, view, seat) for seat in range(game.players)), _stock(game, state)],
        _prompt(game, state),
        buttons=[
            Action([town.ROLL], "Roll to move"),
            Action([town.STOP], "Stop here"),
            Action([town.FIGHT], "Roll to fight"),
            Action([town.SPEND_ARMS], f"Spend {count(state.shortfall, 'arms coin')} and win"),
            Action([town.LOSE_SUN], _lose_sun_label(state)),
        ],
        bounds=bounds,
        background=_NIGHT,
    )


def _lose_sun_label(state: Town) -> str:
    last = state.health[state.seat] == 1
    return "Lose your last sun coin and die" if last else "Lose a sun coin and fight on"


def _pawns(state: Town) -> list[Piece]:
    pieces = []
    for seat, square in enumerate(state.pawns):
        if square is None:
            continue
        company = state.pawns.count(square)
        x = square[0] + (state.pawns[:seat].count(square) - (company - 1) / 2) * 0.3
        y, size = float(square[1]), 0.9 if company == 1 else 0.7
        if square in state.zombies:
            x, y, size = x - 0.16 / company, y + 0.08, size * 0.86
        pieces.append(Piece(piecepack.pawn(PAWN_SUITS[seat]), x, y, seat, size, seat=seat))
        if state.steps and seat == state.active:
            badge = _steps_badge(state.steps)
            pieces.append(Piece(badge, square[0] - 0.33, square[1] - 0.31, "steps", seat=seat))
    return pieces


def _bounds(state: Town) -> Box:
    xs, ys = zip(*state.tiles, strict=True)
    half_width = max(max(xs) - min(xs) + 4.3, _SMALLEST_VIEW[0]) / 2
    half_height = max(max(ys) - min(ys) + 4.3, _SMALLEST_VIEW[1]) / 2
    x, y = (min(xs) + max(xs) + 1) / 2, (min(ys) + max(ys) + 1) / 2
    return x - half_width, y - half_height, x + half_width, y + half_height


def _prompt(game: ZombiePackRules, state: Town) -> str:
    if state.phase == "place":
        return "Click a square of the start tile to put your pawn there."
    if state.phase == "roll":
        return "Roll to see how far you can move."
    if state.phase == "fight":
        return f"A zombie is on your square. Roll {game.target} or more to beat it."
    if state.phase == "missed":
        return f"You missed by {state.shortfall}. Pay in arms, or in health."
    left = f"{count(state.steps, 'step')} left."
    if not state.exit:
        return f"{left} Click a lit square. Step off an edge to look for the exit."
    if town.exit_guards(state):
        return f"{left} Clear the zombies off the exit, and stay on it."
    return f"{left} End your move on the exit."


def _player(game: ZombiePackRules, state: Town, view: View, seat: int) -> Panel:
    suit = PAWN_SUITS[seat]
    health, arms = piecepack.coin_back("suns"), piecepack.coin_back("arms")
    if game.treehouse:
        health = piecepack.pyramid(COLOURS[suit])
        arms = piecepack.pyramid(mix(COLOURS[suit], "#ffffff", 0.55))
    rows = [
        tracker("Health", health, state.health[seat], game.health),
        tracker("Arms", arms, state.arms[seat], game.arms),
    ]
    if fate := _fate(state, seat):
        rows.append(Row("", fate.capitalize()))
    return Panel(view.names[seat], rows, piecepack.pawn(suit), seat)


def _fate(state: Town, seat: int) -> str:
    return "escaped" if seat in state.escaped else "" if state.health[seat] else "dead"


def _stock(game: ZombiePackRules, state: Town) -> Panel:
    back = piecepack.tile_back()
    where = "" if state.exit else ", with the exit"
    rows = [
        Row("Stack 1", count(state.first_stack, "tile"), [back] * bool(state.first_stack)),
        Row(
            "Stack 2", count(state.second_stack, "tile") + where, [back] * bool(state.second_stack)
        ),
        Row("Zombies", f"{len(state.pool)} in the pool", [_zombie("crowns"), _zombie("moons")]),
    ]
    if last := next(reversed(state.tiles.values())):
        rows.append(Row("Last tile", str(last), [piecepack.tile_face(last)]))
    return Panel("Still to come", rows)


def describe(game: ZombiePackRules, state: Town, view: View) -> str:
    """Places are given from the pawn of the seat to move, as the steps are."""
    origin = state.pawns[state.seat] or next(filter(None, state.pawns), None)
    lines = []
    for seat, pawn in enumerate(state.pawns):
        whereabouts = _fate(state, seat) or "not yet placed"
        if pawn and origin and seat not in state.escaped:
            whereabouts = _corner(state, pawn) if pawn == origin else seen_from(origin, pawn)
        supplies = f"health {state.health[seat]}, arms {state.arms[seat]}"
        lines.append(f"{view.names[seat]}: {supplies}, {whereabouts}.")
    if origin:
        zombies = [seen_from(origin, s) for s in sorted(state.zombies, key=reading_order)]
        lines.append(f"Zombies: {'; '.join(zombies) or 'none'}.")
        edges = [seen_from(origin, s) for s in beside(origin) if s not in state.ground]
        if edges:
            lines.append(f"{'Unexplored' if town.tiles_left(state) else 'Wall'}: {listing(edges)}.")
        if len(state.tiles) > 1:
            corners = "; ".join(seen_from(origin, place) for place in state.tiles)
            lines.append(f"The tiles' northwest squares: {corners}.")
        if state.exit:
            guards = count(len(town.exit_guards(state)), "zombie")
            lines.append(f"The exit's northwest square: {seen_from(origin, state.exit)}, {guards}.")
    lines.append(
        f"Stacks: {state.first_stack} and {state.second_stack} tiles. "
        f"Pool: {count(len(state.pool), 'zombie')}."
    )
    if state.steps:
        lines.append(f"{count(state.steps, 'step')} left.")
    if state.phase in ("fight", "missed") and not state.outcome:
        lines.append(_prompt(game, state))
    return "\n".join(lines)


def _corner(state: Town, square: Square) -> str:
    name = next(name for name, at in CORNERS.items() if at == (square[0] & 1, square[1] & 1))
    return f"in the {name} of {'the exit' if town.tile_at(square) == state.exit else 'a tile'}"
