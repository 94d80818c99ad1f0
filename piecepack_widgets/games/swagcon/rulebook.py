"""SwagCon's rules in words, in the order in which they are played.

Each kind of swag carries its own rule and ruling; see pieces.py.
"""

from piecepack_widgets.kit import Book

BOOK = Book()

BOOK.section("Setting up")
BOARD = BOOK.rule(
    "board",
    "The hall has {booth_count:booth}, a title area and aisles of squares. A booth or the title "
    "area is one space: it holds any number of pieces, and opens onto every aisle square that it "
    "touches. Booths that share a wall are next to each other, but nobody walks through a wall. "
    "The names and pictures of the swag are ours.",
    why="The rules do not show the board, so the standard hall is our reconstruction. They list "
    "the swag only by what it does.",
)
SETUP = BOOK.rule(
    "setup",
    "Each kind of swag goes to a booth of its own, chosen at random. Every pawn and every crowd "
    "starts in the title area. For five or six players there are {_full_stock_in_words}.",
)
FEWER_CHITS = BOOK.rule(
    "fewer-chits",
    "With three or four players, each kind has one chit fewer than that.{cut? The components "
    "listed for this game allow for it already.}",
)
SWAP_COUNT = BOOK.rule(
    "mask-count",
    "The swap of two pawns is a kind of its own, the Mask. As standard it has 3 chits.",
    why="The designer's list gives it no count, and only this makes 20 kinds and 60 chits.",
    only_if="has_mask",
)
CROWD_BOOTHS = BOOK.rule("crowd-booths", "{crowd_booths_in_words}")
FIRST_PLAYER = BOOK.rule(
    "first-player",
    "A player chosen at random starts, and turns go round in seat order.",
    why="The rules do not say who begins.",
)

BOOK.section("A turn")
ROLL = BOOK.rule(
    "roll",
    "Roll {pawn_dice_in_words} for your pawn and {crowd_dice_in_words} for your crowd. Move the "
    "pawn up to its total, and then the crowd up to its own.",
)
TURN_ORDER = BOOK.rule(
    "turn-order",
    "A turn runs in this order: abilities that replace the roll, the roll, the pawn, the crowd, "
    "and abilities for the turn's end. A part in which you have no choice is passed over.",
    why="It follows the order in which the designer lists a turn.",
)

BOOK.section("Moving")
STEPS = BOOK.rule(
    "steps",
    "A pawn spends one step to reach an adjacent square. For any piece, going into a booth takes a "
    "step, and so does coming out.",
)
NO_DIAGONALS = BOOK.rule("no-diagonals", "No step is diagonal, unless your swag allows it.")
STOPPING = BOOK.rule("stopping", "A piece may stop before it has spent its whole roll.")
BLOCKING = BOOK.rule(
    "blocking", "Pawns and crowds cannot be passed through, unless swag allows it."
)
OWN_PIECES = BOOK.rule(
    "who-blocks",
    "Every pawn and every half of a crowd blocks the aisle square that it is on. Your own pieces "
    "block you too. Nothing blocks a booth or the title area.",
    why="The rule against passing through makes no exception for your own pieces.",
)
CROWDS = BOOK.rule(
    "crowds", "A crowd covers two squares, and collects your crowd chits. A pivot takes a step."
)
CROWD_STEP = BOOK.rule(
    "crowd-step",
    "A crowd moves under a pawn's rules. For one step it may keep one half still and put the other "
    "on a free space adjacent to it, which is a pivot or a shift along its length. Or it may shift "
    "both halves one aisle square sideways, or draw its second half into the booth that holds the "
    "first.",
    why="The designer mentions only the pivot.",
)

BOOK.section("Collecting")
COLLECT = BOOK.rule(
    "collect",
    "When your pawn enters a booth with swag, you may take one chit. That ends the pawn's move.",
)
WHEN_TO_COLLECT = BOOK.rule(
    "when-to-collect",
    "Collect straight after entering a booth in your own turn, on foot or by an ability. It "
    "forfeits the pawn's steps for that turn, even before the roll. Your crowd still moves, and "
    "abilities still work{_collects_once?, but the pawn collects only once in a turn| and may "
    "collect again}. A piece moved by a rival collects nothing.",
    why="The designer lists collecting once, at the end of a turn, and ties it to entering.",
)
ONE_OF_EACH = BOOK.rule("one-of-each", "You cannot collect a second chit of any kind of swag.")
HELD_KINDS = BOOK.rule(
    "held-kinds",
    "A kind is barred to you for as long as you hold it, used or not. If it is stolen from you, "
    "you may take it again.",
    why="Otherwise a chit could be stranded on the board for ever.",
)
CROWD_CHITS = BOOK.rule(
    "crowd-chits",
    "Only your crowd takes your crowd chits, one from each crowd booth. They are not swag. Pawns "
    "take no crowd chits, and crowds take no swag.",
    why="The designer gives each player four, in four booths, and sends the crowd for them.",
)
CROWD_COLLECTS = BOOK.rule(
    "crowd-collects",
    "A crowd may collect when it puts either half into the booth. That ends its move for the turn.",
    why="Crowds follow the pawn's rules.",
)

BOOK.section("Using swag")
ABILITIES = BOOK.rule(
    "abilities",
    "Each kind of swag has an ability. Some are reusable, and the others can be used only once.",
)
WHEN_TO_USE = BOOK.rule(
    "when-to-use",
    "Abilities work in your own turn, from the moment that you hold them. A reusable one works "
    "once a turn.",
    why="Two of them have no stated limit, which would mean endless movement.",
)
WAY_OUT = BOOK.rule(
    "way-out",
    "Your pawn may enter another piece only if it can get out with the steps that it has. Until it "
    "is out, only steps that lead out are legal: it cannot stop or use other swag.",
    why="The swag lets a pawn pass through a piece, not share its square.",
    only_if="has_passes",
)
USED_SCORES = BOOK.rule(
    "used-swag",
    "A used chit is kept, face down. {used_swag_scores?It still counts as swag|In this game it "
    "counts for nothing, in the score or towards a full bag}.",
    why="It is kept because one kind uses such a chit again, and another names leaving the game as "
    "something special. The rules do not say whether it scores, so that is an option.",
)
SWITCHED_OFF = BOOK.rule(
    "switched-off",
    "In this game these abilities do nothing: {switched_off_in_words}. Their chits are still "
    "collected, and still score.",
    why="It is an option, for measuring what an ability is worth.",
    only_if="switched_off",
)

BOOK.section("The end")
SOLD_OUT = BOOK.rule("no-swag-left", "The game ends when the last swag leaves the board.")
FULL_BAG = BOOK.rule(
    "full-bag",
    "The game also ends when one player has {target:piece} of swag{crowd_chits? and "
    "{crowd_chits:crowd chit}}.",
)
AT_ONCE = BOOK.rule(
    "at-once",
    "The game ends at once, whatever brought the end about. Crowd chits left on the board do not "
    "matter.",
    why="The rules give nobody a last turn.",
    only_if="not finish_round",
)
FINISH_ROUND = BOOK.rule(
    "finish-round",
    "Once the end is called, the round is played out, so that everyone has had as many turns. "
    "Nothing calls the end off again.",
    why="It is an option that takes away the first player's extra turn.",
    only_if="finish_round",
)
WINNER = BOOK.rule(
    "winner",
    "{crowd_chits?Of the players with at least {crowd_chits:crowd chit}, the one with the most "
    "swag wins|The player with the most swag wins. In this game crowd chits are not needed}.",
)
TIES = BOOK.rule(
    "ties",
    "If players who could win tie for the most swag, {tie_break_in_words} share the win.",
    why="The designer names only one case in which nobody wins.",
)
NO_WINNER = BOOK.rule(
    "no-winner", "If no player has {crowd_chits:crowd chit}, nobody wins.", only_if="crowd_chits"
)
