"""PieceHack's rules in words, in the order in which they are played."""

from piecepack_widgets.kit import Book

BOOK = Book()

BOOK.section("Setting up")
SETUP = BOOK.rule(
    "setup",
    "You start with {health:sun coin}, which stand for your health. All 24 tiles go into a bag, "
    "and one pawn is your adventurer.",
)
FIRST_ROOM = BOOK.rule(
    "first-room",
    "The first tile drawn takes effect like any other, even if it holds a creature.",
    why="The designer applies the table of suits to the very first tile.",
)

BOOK.section("Exploring")
EXPLORE = BOOK.rule(
    "explore",
    "When your room is settled, move to an adjacent place and draw a tile for it. Its suit says "
    "what the new room holds.",
)
ADJACENT = BOOK.rule(
    "adjacent",
    "Adjacent means a free place that shares an edge with your pawn's tile. Corners do not count.",
    why="Tiles are laid edge to edge.",
)
NEW_ROOMS = BOOK.rule(
    "new-rooms-only",
    "A room takes effect once. You cannot go back to use it again.",
    why="Every move draws a new tile.",
)
WALLED_IN = BOOK.rule(
    "walled-in",
    "With rooms on all four sides, you walk back through the dungeon and may explore any free "
    "place beside a laid tile.",
    why="Otherwise a spiral of eight tiles would end the game.",
)

BOOK.section("Rooms")
ARMS_ROOM = BOOK.rule("arms-room", "An arms tile of any rank gives you one arms coin.")
SUN_ROOM = BOOK.rule(
    "sun-room", "A sun tile of any rank gives you one sun coin, if you hold fewer than {health}."
)
MOON_ROOM = BOOK.rule("moon-room", "A moon tile is an empty room.")
CROWN_ROOM = BOOK.rule(
    "crown-room",
    "A crown tile holds a creature that you must fight. Its strength is the tile's rank{toughness? "
    "plus {toughness}}.",
)

BOOK.section("Fighting")
FIGHT = BOOK.rule(
    "fight",
    "Roll one die, which reads 0 to 5, and add {arms_bonus} for each arms coin. If that equals or "
    "passes the creature's strength, you beat it and take its crown coin.",
)
MISS = BOOK.rule(
    "miss", "If you fall short, by however much, you lose one sun coin and the same fight goes on."
)
KEEP_ARMS = BOOK.rule(
    "arms-are-kept",
    "Arms coins are never spent. All of them add to every roll, with no upper limit.",
    why="Nothing in the designer's rules spends them.",
)
NULL_CROWN = BOOK.rule(
    "null-of-crowns",
    "The null of crowns is a creature too, of rank 0, and it gives a crown coin like the rest.",
    why="Six crown coins cannot be collected without it.",
)
NO_FLEEING = BOOK.rule(
    "no-fleeing",
    "You cannot leave a room while its creature lives.",
    why="A fight goes on until it is settled.",
)

BOOK.section("The end")
VICTORY = BOOK.rule("victory", "You win the moment you hold {crowns_to_win:crown coin}.")
DEFEAT = BOOK.rule(
    "defeat",
    "You lose when your last sun coin is gone.",
    why="The designer gives you health, but does not say how the game is lost.",
)
