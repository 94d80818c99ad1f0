"""What games are made of. The four games use nothing that is not here or in the package's root."""

from ..engine.components import Components, Part
from ..engine.discretion import Secret, backs
from ..engine.extending import extended
from ..engine.lawful import lawful, narrowing
from ..engine.secrets import HIDDEN, Hidden
from ..engine.solver_key import SolverKey
from ..engine.variants import Variant
from ..engine.wording import count, listing
from . import piecepack
from .areas import Area
from .arranging import Arranger, Dial, Handle, Stamp
from .bags import deal, draw
from .board import Board
from .book import Book
from .brushes import Brush
from .dice import die_art
from .distances import Distances, Network
from .foresight import Foresight
from .graphs import Graph
from .grids import Grid, Ground
from .hall import Hall
from .playable import Playable
from .position import Position
from .routes import Reach, nearest, reach, ways
from .sealed import Sealed
from .squares import DIRECTIONS, Square, bearing, beside, reading_order
from .steps import changes, is_changed, step
from .tokens import SEAT_COLOURS, card_back, card_face, seat_mark, token, tracker
from .turns import Phases, highest, pass_turn, random_seat

__all__ = ["Area", "Board", "Graph", "Grid", "Ground", "Hall", "Reach", "nearest", "reach"]
__all__ += ["Distances", "Network", "ways"]
__all__ += ["DIRECTIONS", "Square", "bearing", "beside", "reading_order"]
__all__ += ["Phases", "deal", "draw", "highest", "pass_turn", "random_seat"]
__all__ += ["HIDDEN", "Hidden", "Sealed", "Secret", "backs"]
__all__ += ["SEAT_COLOURS", "card_back", "card_face", "die_art", "seat_mark", "token", "tracker"]
__all__ += ["Book", "Components", "Part", "Playable", "Position", "SolverKey", "Variant"]
__all__ += ["Arranger", "Brush", "Dial", "Foresight", "Handle", "Stamp"]
__all__ += ["changes", "extended", "is_changed", "lawful", "narrowing", "step"]
__all__ += ["count", "listing", "piecepack"]
