"""ZombiePack's rules in words, in the order in which they are played."""

from ...engine.rules import Rule

SETUP = Rule(
    "setup",
    "Each player takes a pawn, {health:sun coin} for health and {arms:arms coin} for weapons. Of "
    "the tiles, {tiles_dealt} are dealt face down into two stacks, and the ace of arms is hidden "
    "in the second. One tile is laid grid side up, and the pawns start on it.",
    section="Setting up",
)
STACKS = Rule(
    "two-stacks",
    "Each stack gets {stack_size:tile} before the ace of arms is shuffled into the second. The "
    "other tiles stay out of the game, unseen.",
    ruling=True,
    why="The designer calls the second stack the lower half.",
    section="Setting up",
)
START_TILE = Rule(
    "start-tile",
    "The start tile comes off the first stack and has no effect. Players choose their squares on "
    "it in seat order.",
    ruling=True,
    why="A tile takes effect only when someone steps off an edge onto it.",
    section="Setting up",
)
TREEHOUSE = Rule(
    "treehouse",
    "With a Treehouse stash, each player uses two colours of pyramid. Three can play, and more "
    "coins are free to be zombies.",
    section="Setting up",
    only_if="treehouse",
)
PYRAMIDS = Rule(
    "pyramids",
    "Pyramids stand in for the sun and arms coins, so coins of all four suits are zombies.",
    ruling=True,
    why="That is what frees 24 coins.",
    section="Setting up",
    only_if="treehouse",
)
ROLL = Rule(
    "roll-to-move",
    "Begin your turn by rolling a die, which reads 0 to 5, for your steps. On a null you are "
    "distracted and stay where you are.",
    section="Moving",
)
STEP = Rule(
    "step",
    "A step is one square north, east, south or west, never diagonal. A tile has four squares.",
    section="Moving",
)
STOP = Rule(
    "stop-early",
    "You may turn, go back, or stop with steps to spare.",
    ruling=True,
    why="The designer says that a player may go on, not that they must.",
    section="Moving",
    only_if="not exact_movement",
)
EXACT = Rule(
    "exact-movement",
    "You must use every step that you roll, though you may turn and go back.",
    ruling=True,
    why="The exact_movement option is on.",
    section="Moving",
    only_if="exact_movement",
)
EXPLORE = Rule(
    "explore",
    "When you step off the edge of the town, draw a tile, from the first stack while it lasts. "
    "Look at its face, then lay it grid side up under your pawn.",
    section="Exploring",
)
LAYING = Rule(
    "laying-tiles",
    "A tile is laid only when you step into empty space, flush with the tile that you left. That "
    "costs one step, and you go on with the rest.",
    ruling=True,
    why="Offset tiles would leave holes.",
    section="Exploring",
)
SUPPLIES = Rule(
    "supplies",
    "A sun tile gives a sun coin if you hold fewer than {health}. An arms tile gives an arms coin "
    "if you hold fewer than {arms}. Crowns and moons give nothing.",
    section="Exploring",
)
SPAWN = Rule(
    "new-zombies",
    "Whatever its suit, a new tile brings as many zombies as its rank, up to {max_spawn}. Zombies "
    "are crown or moon coins, suit side up, and none is placed on a pawn.",
    section="Exploring",
)
SPAWN_PLACES = Rule(
    "where-zombies-appear",
    "New zombies stand on the new tile: first ahead of the pawn, then beside it, then diagonally.",
    ruling=True,
    why="The designer has them appear around the pawn.",
    section="Exploring",
)
POOL = Rule(
    "zombie-pool",
    "There are {zombies:zombie coin}. When too few are left, only those appear. {pool_in_words}",
    ruling=True,
    why="A piecepack has 12 crown and moon coins, and a game calls for about 22 zombies.",
    section="Exploring",
)
WALLS = Rule(
    "walls",
    "Once both stacks are used up, the open edges are walls.",
    ruling=True,
    why="There is no tile left to lay.",
    section="Exploring",
)
FIGHT = Rule(
    "fight",
    "When a pawn and a zombie share a square, they fight until one is dead. Roll a die: {target} "
    "or more beats the zombie. Afterwards you may use any steps that you have left.",
    section="Fighting",
)
MISS = Rule(
    "miss",
    "After a lower roll, either spend arms coins, each adding 1, or lose a sun coin and roll "
    "again.",
    section="Fighting",
)
SHORTFALL = Rule(
    "pay-the-shortfall",
    "To spend arms you pay exactly what the roll fell short by. With too few, you lose the sun "
    "coin.",
    ruling=True,
    why="Paying less would buy nothing.",
    section="Fighting",
)
SHARING = Rule(
    "sharing-a-square",
    "Pawns may share a square. They face a zombie there in turn order, from the player whose turn "
    "it is: the next fights only if the last has died.",
    ruling=True,
    why="Only zombies are barred from sharing.",
    section="Fighting",
    only_if="has_company",
)
DEATH = Rule(
    "death",
    "You die on losing your last sun coin. Your pawn leaves and the zombie stays. {death_in_words}",
    ruling=True,
    why="The designer mentions death, but not what follows it.",
    section="Fighting",
)
HORDE = Rule(
    "zombies-move",
    "After movement, roll two dice: one for how many zombies move and one for how far. A null on "
    "either means that none does. All move before any fight. They never share a square, and "
    "they surround a pawn that one of them has reached.",
    section="The zombies",
)
HORDE_TIMING = Rule(
    "after-every-move",
    "The zombies move after each player's move, even a null or a fatal one, while the game lasts. "
    "The first die is how many, and the second how far.",
    ruling=True,
    why="The designer's zombie roll follows movement.",
    section="The zombies",
)
HUNT = Rule(
    "zombies-hunt",
    "Zombies move one at a time, once each, nearest to a pawn first. Every step must bring one "
    "nearer, counting over laid squares, and avoid other zombies. It takes the route that ends "
    "nearest. One that cannot step is skipped and not counted. Ties go to the pawn whose turn it "
    "is, then northmost, then westmost.",
    ruling=True,
    why="The designer's zombies surround pawns, so they must hunt.",
    section="The zombies",
)
SURROUND = Rule(
    "surround",
    "One zombie steps onto a pawn, and the others stop as close as they can. Fights start when "
    "all have moved, beginning with the player whose turn it is.",
    ruling=True,
    why="The designer has all zombies move at the same time.",
    section="The zombies",
)
EXIT = Rule(
    "exit",
    "The ace of arms is the way out. When you find it, move onto it, and fill the tile that you "
    "came from with zombies, as far as the coins last.",
    section="Escaping",
)
EXIT_EFFECTS = Rule(
    "exit-effects",
    "The exit first acts as any ace of arms would. Then the tile behind you fills, northmost then "
    "westmost, on each square with no pawn or zombie. You keep your remaining steps.",
    ruling=True,
    why="Nothing waives the rule for new tiles.",
    section="Escaping",
)
ESCAPE = Rule(
    "escape",
    "You {escaping_in_words} by beginning your turn on the exit while it is empty. Until then "
    "you must keep fighting.",
    section="Escaping",
)
EMPTY_EXIT = Rule(
    "empty-exit",
    "Empty means no zombie on any of the exit's four squares. If there is one, you take an "
    "ordinary turn, and may leave.",
    ruling=True,
    why="It cannot be wholly empty, since you stand on it.",
    section="Escaping",
)
RACE = Rule(
    "race",
    "With several players it is a race: the first to escape wins.",
    ruling=True,
    why="The designer speaks of one winner.",
    section="Escaping",
    only_if="is_race",
)
TOGETHER = Rule(
    "together",
    "You win together when everyone has escaped, and an escaped pawn leaves the town. One death "
    "loses the game for all.",
    ruling=True,
    why="The cooperative option is on.",
    section="Escaping",
    only_if="cooperative",
)

RULES = tuple(value for value in list(globals().values()) if isinstance(value, Rule))
