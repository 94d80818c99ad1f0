"""A tour of the piecepack: the box of components as a toy, and a lesson about it."""

from __future__ import annotations

from collections.abc import Iterable

from ..engine.chance import Referee
from ..engine.game import Game
from ..engine.rules import Rule
from ..engine.scene import Action, Piece, Scene, Spot, View
from ..engine.state import Move, State
from ..engine.steps import Mistake, Show, YourTurn
from ..kit import piecepack
from ..kit.piecepack import SUITS, TILES, Tile
from .lesson import CheckedLesson

_SUITS = Rule("suits", "There are four suits: suns, moons, crowns and arms.")
_RANKS = Rule("ranks", "Each suit has six ranks: null (0), ace (1), 2, 3, 4 and 5.")
_TILES = Rule("tiles", "A tile's face has its suit and rank. Its back marks four squares.")
_COINS = Rule("coins", "A coin has its rank on one side and its suit on the other.")
_DICE = Rule(
    "dice", "Each suit has a pawn and a die. A die shows the six ranks, so it reads 0 to 5."
)
# In tiles. A coin may be at most half a tile wide, so that it fits on one of the four squares.
_COIN, _DIE_SIZE = 0.48, 0.4
_FIRST_COIN, _DIE, _PAWN = 5.9, 7.5, 8.1


class TourState(State):
    turned: frozenset[Turn] = frozenset()
    faces: dict[str, int]


class Turn(Move):
    kind: str
    tile: Tile


class Roll(Move):
    suit: str


class Piecepack(Game[TourState]):
    title = "The piecepack"
    blurb = "Turn over any tile or coin, and roll any die. There is nothing to win."
    rules = (_SUITS, _RANKS, _TILES, _COINS, _DICE)
    seat_names = ("Visitor",)

    def setup(self, ref: Referee) -> TourState:
        return TourState(faces=dict(zip(SUITS, (5, 4, 3, 2), strict=True)))

    def candidates(self, state: TourState) -> Iterable[Move]:
        turns = [Turn(kind, tile) for kind in ("tile", "coin") for tile in TILES]
        return [*turns, *map(Roll, SUITS)]

    def apply(self, state: TourState, move: Move, ref: Referee) -> None:
        state.round += 1
        if isinstance(move, Turn):
            state.turned ^= {move}
            rule = _TILES if move.kind == "tile" else _COINS
            ref.say(rule, "You turn over the {tile} {kind}.", tile=move.tile, kind=move.kind)
        elif isinstance(move, Roll):
            state.faces[move.suit] = face = ref.roll(piecepack.die(move.suit, move.suit))
            named = ("the null, which is 0", "the ace, which is 1", *range(2, 6))[face]
            ref.say(_DICE, "The {suit} die shows {face}.", suit=move.suit, face=named)

    def scene(self, state: TourState, view: View) -> Scene:
        pieces, spots = [], []

        def offer(piece: Piece, move: Move, label: str) -> None:
            pieces.append(piece)
            attempts = [Action([move], label)]
            spots.append(Spot(piece.x, piece.y, attempts, "", piece.size, piece.size, "quiet"))

        for tile in TILES:
            y, move = SUITS.index(tile.suit) * 1.06, Turn("tile", tile)
            art = piecepack.tile_back() if move in state.turned else piecepack.tile_face(tile)
            offer(Piece(art, tile.rank, y, move, 0.96), move, f"Turn over the {tile}")
            move, (row, column) = Turn("coin", tile), divmod(tile.rank, 3)
            x, y = _FIRST_COIN + column * _COIN, y + (row - 0.5) * _COIN
            is_turned = move in state.turned
            art = piecepack.coin_back(tile.suit) if is_turned else piecepack.coin_face(tile.rank)
            offer(Piece(art, x, y, move, _COIN), move, f"Turn over the {tile} coin")
        for row, suit in enumerate(SUITS):
            face = piecepack.die_face(suit, state.faces[suit])
            die = Piece(face, _DIE, row * 1.06, suit, _DIE_SIZE)
            offer(die, Roll(suit), f"Roll the {suit} die")
            pieces.append(Piece(piecepack.pawn(suit), _PAWN, row * 1.06, size=0.6))
        return Scene(pieces, spots, prompt="Click a tile, a coin or a die.")

    def describe(self, state: TourState, view: View) -> str:
        turned = sorted(f"the {move.tile} {move.kind}" for move in state.turned)
        dice = ", ".join(f"{suit} {face}" for suit, face in state.faces.items())
        return f"Turned over: {', '.join(turned) or 'nothing'}.\nDice: {dice}."


def tour() -> CheckedLesson:
    """For `pw.learn`."""
    return CheckedLesson(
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
            mistakes=[
                Mistake("coin", "That is a coin. The tiles are the large squares.", _TILES),
                Mistake("roll", "That is a die. The tiles are the large squares.", _TILES),
                Mistake("of arms", "That is the {tile}. The ace has one large symbol.", _RANKS),
                Mistake("tile", "That is the {tile}. Arms are the blue suit.", _SUITS),
            ],
        ),
        YourTurn(
            "Coins show either a rank or a suit. Turn over any ace coin: its mark is a spiral.",
            goal=lambda state: any(t.kind == "coin" and t.tile.rank == 1 for t in state.turned),
            solution="turn coin ace of crowns",
            hint="Each suit's coins run from the null to the 5, so its ace is the second.",
            praise="Games use coins for health, for weapons and for zombies.",
            mistakes=[
                Mistake("coin", "That coin is the {tile}. An ace shows a spiral.", _RANKS),
                Mistake("tile", "That is a tile. The coins are the round pieces.", _COINS),
                Mistake("roll", "That is a die. The coins are the round pieces.", _COINS),
            ],
        ),
        YourTurn(
            "The dice have a null and an ace too, and no 6. Roll one.",
            rolls=[1],
            goal=lambda state: 1 in state.faces.values(),
            solution="roll suns",
            hint="The dice stand between the coins and the pawns.",
            praise="That is all you need to know about the pieces.",
            mistakes=Mistake("turn", "That is a {kind}. The dice are beside the pawns.", _DICE),
        ),
        title="A tour of the piecepack",
    )
