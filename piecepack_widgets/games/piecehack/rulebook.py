"""PieceHack's rules in words, in the order in which they are played."""

from ...engine.rules import Rule

SETUP = Rule(
    "setup",
    "You start with {health:sun coin}, which stand for your health. All 24 tiles go into a bag, "
    "and one pawn is your adventurer.",
    section="Setting up",
)
FIRST_ROOM = Rule(
    "first-room",
    "The first tile drawn takes effect like any other, even if it holds a creature.",
    ruling=True,
    why="The designer applies the table of suits to the very first tile.",
    section="Setting up",
)
EXPLORE = Rule(
    "explore",
    "When your room is settled, move to an adjacent place and draw a tile for it. Its suit says "
    "what the new room holds.",
    section="Exploring",
)
ADJACENT = Rule(
    "adjacent",
    "Adjacent means a free place that shares an edge with your pawn's tile. Corners do not count.",
    ruling=True,
    why="Tiles are laid edge to edge.",
    section="Exploring",
)
NEW_ROOMS = Rule(
    "new-rooms-only",
    "A room takes effect once. You cannot go back to use it again.",
    ruling=True,
    why="Every move draws a new tile.",
    section="Exploring",
)
WALLED_IN = Rule(
    "walled-in",
    "With rooms on all four sides, you walk back through the dungeon and may explore any free "
    "place beside a laid tile.",
    ruling=True,
    why="Otherwise a spiral of eight tiles would end the game.",
    section="Exploring",
)
ARMS_ROOM = Rule("arms-room", "An arms tile of any rank gives you one arms coin.", section="Rooms")
SUN_ROOM = Rule(
    "sun-room",
    "A sun tile of any rank gives you one sun coin, if you hold fewer than {health}.",
    section="Rooms",
)
MOON_ROOM = Rule("moon-room", "A moon tile is an empty room.", section="Rooms")
CROWN_ROOM = Rule(
    "crown-room",
    "A crown tile holds a creature that you must fight. Its strength is {strength_in_words}.",
    section="Rooms",
)
FIGHT = Rule(
    "fight",
    "Roll one die, which reads 0 to 5, and add {arms_bonus} for each arms coin. If that equals or "
    "passes the creature's strength, you beat it and take its crown coin.",
    section="Fighting",
)
MISS = Rule(
    "miss",
    "If you fall short, by however much, you lose one sun coin and the same fight goes on.",
    section="Fighting",
)
KEEP_ARMS = Rule(
    "arms-are-kept",
    "Arms coins are never spent. All of them add to every roll, with no upper limit.",
    ruling=True,
    why="Nothing in the designer's rules spends them.",
    section="Fighting",
)
NULL_CROWN = Rule(
    "null-of-crowns",
    "The null of crowns is a creature too, of rank 0, and it gives a crown coin like the rest.",
    ruling=True,
    why="Six crown coins cannot be collected without it.",
    section="Fighting",
)
NO_FLEEING = Rule(
    "no-fleeing",
    "You cannot leave a room while its creature lives.",
    ruling=True,
    why="A fight goes on until it is settled.",
    section="Fighting",
)
VICTORY = Rule(
    "victory", "You win the moment you hold {crowns_to_win:crown coin}.", section="The end"
)
DEFEAT = Rule(
    "defeat",
    "You lose when your last sun coin is gone.",
    ruling=True,
    why="The designer gives you health, but does not say how the game is lost.",
    section="The end",
)

RULES = tuple(value for value in list(globals().values()) if isinstance(value, Rule))
