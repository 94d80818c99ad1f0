"""PieceHack as a picture and in words. One unit is one tile."""

from functools import cache

from ...engine.scene import Action, Panel, Piece, Row, Scene, Spot, View
from ...engine.shapes import Art, Box, rect
from ...engine.wording import count, listing
from ...parts import piecepack
from ...parts.squares import Square, seen_from
from ...parts.trackers import tracker
from .rules import FIGHT, Dungeon, Go, PieceHackRules, free_places, walled_in

_SMALLEST_VIEW = (4.8, 3.6)


@cache
def _danger() -> Art:
    return rect(0, 0, 0.95, 0.95, "#c0281c1c", "#c0281c", 0.045, radius=0.04)


def scene(game: PieceHackRules, state: Dungeon, view: View) -> Scene:
    x, y = state.pawn
    pieces = [Piece(piecepack.tile_face(tile), *place) for place, tile in state.rooms.items()]
    if state.creature:
        coin = piecepack.coin_back("crowns")
        pieces += [Piece(_danger(), x, y), Piece(coin, x - 0.3, y + 0.3, size=0.3)]
    pieces.append(Piece(piecepack.pawn("suns"), x + 0.29, y + 0.2, "pawn", 0.52, seat=0))
    bounds = _bounds(state)
    return Scene(
        pieces,
        _spots(state, bounds) if view.acting else (),
        _panels(game, state, view),
        _prompt(game, state),
        buttons=[Action([FIGHT], "Roll to fight")],
        bounds=bounds,
    )


def _bounds(state: Dungeon) -> Box:
    xs, ys = zip(*(state.rooms or [state.pawn]), strict=True)
    half_width = max(max(xs) - min(xs) + 3.2, _SMALLEST_VIEW[0]) / 2
    half_height = max(max(ys) - min(ys) + 3.2, _SMALLEST_VIEW[1]) / 2
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    return x - half_width, y - half_height, x + half_width, y + half_height


def _spots(state: Dungeon, bounds: Box) -> list[Spot]:
    left, top, right, bottom = map(round, bounds)
    places = ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))
    return [_spot(state, place) for place in places]


def _spot(state: Dungeon, place: Square) -> Spot:
    tile = state.rooms.get(place)
    label = f"The {tile}" if tile else ""
    if place == state.pawn and state.creature:
        return Spot(*place, [Action([FIGHT], "Roll to fight")], label, tone="risk")
    move = Go(place[0] - state.pawn[0], place[1] - state.pawn[1])
    return Spot(*place, [Action([move], f"Explore {move}")], label, tone="pick")


def _prompt(game: PieceHackRules, state: Dungeon) -> str:
    if state.creature:
        needed = game.strength(state.creature) - state.arms * game.arms_bonus
        if needed <= 0:
            return "Roll to fight. Any roll beats this creature."
        if needed > 5:
            return f"Roll to fight. You need {needed}, which no die shows."
        return f"Roll to fight. You need {needed} or more on the die."
    if walled_in(state):
        return "You are walled in. Click any lit place to explore it."
    return "Click a lit place to explore a new room."


def _panels(game: PieceHackRules, state: Dungeon, view: View) -> list[Panel]:
    coin = piecepack.coin_back
    held = [
        tracker("Health", coin("suns"), state.health, game.health),
        Row("Arms", f"+{state.arms * game.arms_bonus}", [coin("arms")] * state.arms),
        tracker("Crowns", coin("crowns"), len(state.crowns), game.crowns_to_win),
    ]
    lurking = [tile for tile in state.bag if tile.suit == "crowns"]
    bag = [
        Row("Tiles", str(len(state.bag))),
        Row("Creatures", "" if lurking else "none", [piecepack.tile_face(t) for t in lurking]),
    ]
    return [
        Panel(view.names[0], held, piecepack.pawn("suns"), seat=0),
        Panel("In the bag", bag, piecepack.tile_back()),
    ]


def describe(game: PieceHackRules, state: Dungeon) -> str:
    lines = [
        f"Health {state.health} of {game.health}, arms {state.arms}, "
        f"crowns {len(state.crowns)} of {game.crowns_to_win}.",
        f"You are in the {state.rooms.get(state.pawn, 'doorway')}, "
        f"with {count(len(state.rooms), 'room')} explored and {len(state.bag)} in the bag.",
    ]
    if state.creature:
        lines.append(f"You are fighting a creature of strength {game.strength(state.creature)}.")
    elif not state.outcome:
        x, y = state.pawn
        ways = [
            seen_from(state.pawn, place)
            for place in free_places(state)
            if game.why_not(state, Go(place[0] - x, place[1] - y)) is None
        ]
        lines.append(f"You can explore {listing(ways, 'or')}.")
    lurking = [game.strength(tile) for tile in state.bag if tile.suit == "crowns"]
    lines.append(f"Strengths of the creatures in the bag: {listing(lurking) or 'none'}.")
    return "\n".join(lines)
