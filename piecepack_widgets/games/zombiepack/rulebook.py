"""ZombiePack's rules in words, in the order in which they are played."""

from piecepack_widgets.kit import Book

BOOK = Book()

BOOK.section("Setting up")
SETUP = BOOK.rule(
    "setup",
    "Each player takes a pawn, {treehouse?{health:pyramid}|{health:sun coin}} for health and "
    "{treehouse?{arms:pyramid}|{arms:arms coin}} for weapons. Leaving out the ace of arms, deal "
    "{tiles_dealt} tiles face down into two stacks. Then hide the ace in the second. One tile is "
    "laid grid side up, and the pawns start on it.",
)
STACKS = BOOK.rule(
    "two-stacks",
    "Each stack gets {stack_size:tile} before the ace of arms is shuffled into the second. The "
    "other tiles stay out of the game, unseen.",
    why="The designer calls the second stack the lower half.",
)
START_TILE = BOOK.rule(
    "start-tile",
    "The start tile comes off the first stack and has no effect. Players choose their squares on "
    "it in seat order.",
    why="A tile takes effect only when someone steps off an edge onto it.",
)
TREEHOUSE = BOOK.rule(
    "treehouse",
    "With a Treehouse stash, each player uses two colours of pyramid. Three can play, and 24 "
    "coins are free to be zombies.",
    only_if="treehouse",
)
PYRAMIDS = BOOK.rule(
    "pyramids",
    "Pyramids stand in for the sun and arms coins, so coins of all four suits are zombies.",
    why="That is what frees 24 coins.",
    only_if="treehouse",
)

BOOK.section("Moving")
ROLL = BOOK.rule(
    "roll-to-move",
    "Begin your turn by rolling a die, which reads 0 to 5, for your steps. On a null you are "
    "distracted and stay where you are.",
)
STEP = BOOK.rule("step", "A step goes north, east, south or west, and is never diagonal.")
SQUARES = BOOK.rule(
    "squares",
    "A step is one square, and a tile has four.",
    why="The designer names no unit, but lays tiles grid side up and stands zombies on squares.",
)
STOP = BOOK.rule(
    "stop-early",
    "You may turn, go back, or stop with steps to spare.",
    why="The designer says that a player may go on, not that they must.",
    only_if="not exact_movement",
)
EXACT = BOOK.rule(
    "exact-movement",
    "You must use every step that you roll, though you may turn and go back.",
    why="The exact_movement option is on.",
    only_if="exact_movement",
)

BOOK.section("Exploring")
EXPLORE = BOOK.rule(
    "explore",
    "When you step off the edge of a tile, draw another, from the first stack while it lasts. Look "
    "at its face, then lay it grid side up against the tile that you left.",
)
LAYING = BOOK.rule(
    "laying-tiles",
    "A tile is laid only when you step into empty space, flush with the tile that you left. That "
    "costs one step, and you go on with the rest.",
    why="Offset tiles would leave holes.",
)
SUPPLIES = BOOK.rule(
    "supplies",
    "A sun tile gives a sun coin if you hold fewer than {health}. An arms tile gives an arms coin "
    "if you hold fewer than {arms}. Crowns and moons give nothing.",
)
SPAWN = BOOK.rule(
    "new-zombies",
    "Whatever its suit, a new tile brings as many zombies as its rank, up to {max_spawn}. Zombies "
    "are {treehouse?|crown or moon }coins, suit side up, and none is placed on a pawn.",
)
SPAWN_PLACES = BOOK.rule(
    "where-zombies-appear",
    "New zombies stand on the new tile: first ahead of the pawn, then beside it, then diagonally.",
    why="The designer has them appear around the pawn.",
)
POOL = BOOK.rule(
    "zombie-pool",
    "There are {zombies:zombie coin}. When too few are left, only those appear. A beaten zombie's "
    "coin {recycle_zombies?goes back to the pool|leaves the game}.",
    why="A piecepack has 12 crown and moon coins, and a game calls for about 22 zombies.",
)
WALLS = BOOK.rule(
    "walls",
    "Once both stacks are used up, the open edges are walls.",
    why="There is no tile left to lay.",
)

BOOK.section("Fighting")
FIGHT = BOOK.rule(
    "fight",
    "When a pawn and a zombie share a square, they fight until one is dead. Roll a die: {target} "
    "or more beats the zombie. Afterwards you may use any steps that you have left.",
)
MISS = BOOK.rule(
    "miss",
    "After a lower roll, either spend arms coins, each adding 1, or lose a sun coin and roll "
    "again.",
)
SHORTFALL = BOOK.rule(
    "pay-the-shortfall",
    "To spend arms you pay exactly what the roll fell short by. With too few, you lose the sun "
    "coin.",
    why="Paying less would buy nothing.",
)
SHARING = BOOK.rule(
    "sharing-a-square",
    "Pawns may share a square. They face a zombie there in turn order, from the player whose turn "
    "it is: the next fights only if the last has died.",
    why="Only zombies are barred from sharing.",
    only_if="has_company",
)
DEATH = BOOK.rule(
    "death",
    "You die on losing your last sun coin. Your pawn leaves and the zombie stays. {is_race?The "
    "others must still escape, and if nobody is left the game is lost|The game is then lost}.",
    why="The designer mentions death, but not what follows it.",
)

BOOK.section("The zombies")
HORDE = BOOK.rule(
    "zombies-move",
    "After movement, roll two dice: one for how many zombies move and one for how far. A null on "
    "either means that none does. They move together, and never share a square."
    "{_zombies_surround? Once one has reached a pawn, the others surround it.}",
)
HORDE_TIMING = BOOK.rule(
    "after-every-move",
    "The zombies move after each player's move, even a null or a fatal one, while the game lasts. "
    "The first die is how many, and the second how far.",
    why="The designer's zombie roll follows movement.",
)
HUNT = BOOK.rule(
    "zombies-hunt",
    "To work out where they end up, take the zombies one at a time, once each, nearest to a pawn "
    "first. Each goes over laid squares, {_zombies_surround?round any other zombies|only by steps "
    "that bring it nearer}, to the free square that is nearest to a pawn. One that can get no "
    "nearer is skipped and not counted. Ties go to the pawn whose turn it is, then northmost, "
    "then westmost.",
    why="The designer's zombies surround pawns, so they must hunt.",
)
SURROUND = BOOK.rule(
    "surround",
    "One zombie steps onto a pawn, and the others stop as close as they can. Fights start when all "
    "have moved, beginning with the player whose turn it is.",
    why="The designer has all zombies move at the same time.",
)

BOOK.section("Escaping")
EXIT = BOOK.rule(
    "exit",
    "The ace of arms is the way out. When you find it, move onto it, and fill the tile that you "
    "came from with zombies, as far as the coins last.",
)
EXIT_EFFECTS = BOOK.rule(
    "exit-effects",
    "The exit first acts as any ace of arms would. Then the tile behind you fills, northmost then "
    "westmost, on each square with no pawn or zombie. You keep your remaining steps.",
    why="Nothing waives the rule for new tiles.",
)
ESCAPE = BOOK.rule(
    "escape",
    "You escape{cooperative?|, and win,} by beginning your turn on the exit while it is empty. Any "
    "zombies on it must first be beaten.",
)
EMPTY_EXIT = BOOK.rule(
    "empty-exit",
    "Empty means no zombie on any of the exit's four squares. If there is one, you take an "
    "ordinary turn, and may leave.",
    why="It cannot be wholly empty, since you stand on it. The designer has you fight on until it "
    "is clear, which says what a win takes and forbids no step.",
)
RACE = BOOK.rule(
    "race",
    "With several players it is a race: the first to escape wins.",
    why="The designer speaks of one winner.",
    only_if="is_race",
)
TOGETHER = BOOK.rule(
    "together",
    "You win together when everyone has escaped, and an escaped pawn leaves the town. One death "
    "loses the game for all.",
    why="The cooperative option is on.",
    only_if="cooperative",
)
