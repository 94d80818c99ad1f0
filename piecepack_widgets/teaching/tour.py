"""A tour of the piecepack: the box of components as a toy, and a lesson about it."""

from __future__ import annotations

from collections.abc import Iterable

from ..engine.chance import Referee
from ..engine.game import Game
from ..engine.rules import Rule
from ..engine.scene import Action, Piece, Scene, Spot, View
from ..engine.state import Move, State
from ..kit import piecepack
from ..kit.piecepack import SUITS, TILES, Tile
from .lesson import Lesson, Show, YourTurn

_SUITS = Rule("suits", "There are four suits: suns, moons, crowns and arms.")
_RANKS = Rule("ranks", "Each suit has six ranks: null (0), ace (1), 2, 3, 4 and 5.")
_TILES = Rule("tiles", "A tile's face has its suit and rank. Its back is a grid of four squares.")
_COINS = Rule("coins", "A coin has its rank on one side and its suit on the other.")
_DICE = Rule(
    "dice", "Each suit has a pawn and a die. A die shows the six ranks, so it reads 0 to 5."
)
_COIN = 0.68  # the room that a coin takes, in tiles
_FIRST_COIN, _DIE, _PAWN = 6.1, 10.45, 11.3


class Layout(State):
    turned: frozenset[Turn] = frozenset()
    faces: dict[str, int]


class Turn(Move):
    kind: str
    tile: Tile


class Roll(Move):
    suit: str


class Piecepack(Game[Layout]):
    title = "The piecepack"
    blurb = "Turn over any tile or coin, and roll any die. There is nothing to win."
    rules = (_SUITS, _RANKS, _TILES, _COINS, _DICE)
    seat_names = ("Visitor",)

    def setup(self, ref: Referee) -> Layout:
        return Layout(faces=dict(zip(SUITS, (5, 4, 3, 2), strict=True)))

    def candidates(self, state: Layout) -> Iterable[Move]:
        turns = [Turn(kind, tile) for kind in ("tile", "coin") for tile in TILES]
        return [*turns, *map(Roll, SUITS)]

    def apply(self, state: Layout, move: Move, ref: Referee) -> None:
        state.round += 1
        if isinstance(move, Turn):
            state.turned ^= {move}
            rule = _TILES if move.kind == "tile" else _COINS
            ref.say(rule, "You turn over the {tile} {kind}.", tile=move.tile, kind=move.kind)
        elif isinstance(move, Roll):
            state.faces[move.suit] = face = ref.roll(piecepack.die(move.suit, move.suit))
            named = ("the null, which is 0", "the ace, which is 1", *range(2, 6))[face]
            ref.say(_DICE, "The {suit} die shows {face}.", suit=move.suit, face=named)

    def scene(self, state: Layout, view: View) -> Scene:
        pieces, spots = [], []

        def offer(piece: Piece, move: Move, label: str) -> None:
            pieces.append(piece)
            attempts = [Action([move], label)]
            spots.append(Spot(piece.x, piece.y, attempts, "", piece.size, piece.size, "quiet"))

        for tile in TILES:
            y, move = SUITS.index(tile.suit) * 1.06, Turn("tile", tile)
            art = piecepack.tile_back() if move in state.turned else piecepack.tile_face(tile)
            offer(Piece(art, tile.rank, y, move, 0.96), move, f"Turn over the {tile}")
            move, x = Turn("coin", tile), _FIRST_COIN + tile.rank * _COIN
            is_turned = move in state.turned
            art = piecepack.coin_back(tile.suit) if is_turned else piecepack.coin_face(tile.rank)
            offer(Piece(art, x, y, move, 0.64), move, f"Turn over the {tile} coin")
        for row, suit in enumerate(SUITS):
            die = Piece(piecepack.die_face(suit, state.faces[suit]), _DIE, row * 1.06, suit, 0.7)
            offer(die, Roll(suit), f"Roll the {suit} die")
            pieces.append(Piece(piecepack.pawn(suit), _PAWN, row * 1.06, size=0.85))
        return Scene(pieces, spots, prompt="Click a tile, a coin or a die.")

    def describe(self, state: Layout, view: View) -> str:
        turned = sorted(f"the {move.tile} {move.kind}" for move in state.turned)
        dice = ", ".join(f"{suit} {face}" for suit, face in state.faces.items())
        return f"Turned over: {', '.join(turned) or 'nothing'}.\nDice: {dice}."


def tour() -> Lesson:
    """For `pw.learn`."""
    return Lesson(
        Piecepack,
        Show(
            "This is a whole piecepack: 24 tiles, 24 coins, 4 dice and 4 pawns. Each row is one "
            "suit. From the top, they are suns, moons, crowns and arms.",
            rules="suits",
        ),
        Show(
            "Ranks run from 0 to 5. The blank is called the null, and is 0. The large symbol is "
            "the ace, and is 1.",
            rules="ranks",
            highlight=[(0, 0), (1, 0)],
        ),
        YourTurn(
            "Find the ace of arms among the tiles, and click it to see its back.",
            goal=lambda state: Turn("tile", Tile("arms", 1)) in state.turned,
            solution="turn tile ace of arms",
            hint="Arms are the blue row, and the ace has a large symbol.",
            praise="Tiles laid back up make a board of squares.",
        ),
        YourTurn(
            "Coins show either a rank or a suit. Turn over any ace coin: its mark is a spiral.",
            goal=lambda state: any(t.kind == "coin" and t.tile.rank == 1 for t in state.turned),
            solution="turn coin ace of crowns",
            hint="The aces are the second column of coins.",
            praise="Games use coins for health, for weapons and for zombies.",
        ),
        YourTurn(
            "The dice have a null and an ace too, and no 6. Roll one.",
            rolls=[1],
            goal=lambda state: 1 in state.faces.values(),
            solution="roll suns",
            hint="The dice stand between the coins and the pawns.",
            praise="That is all you need to know about the pieces.",
        ),
        title="A tour of the piecepack",
    )
