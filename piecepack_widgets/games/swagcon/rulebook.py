"""SwagCon's rules in words, in the order in which they are played.

Each kind of swag carries its own rule and ruling; see reusable.py and single_use.py.
"""

from functools import partial

from ...engine.rules import Rule

_setting_up = partial(Rule, section="Setting up")
_turn = partial(Rule, section="A turn")
_moving = partial(Rule, section="Moving")
_collecting = partial(Rule, section="Collecting")
_using = partial(Rule, section="Using swag")
_ending = partial(Rule, section="The end")

BOARD = _setting_up(
    "board",
    "The hall has {booth_count:booth}, a title area and aisles of squares. A booth or the title "
    "area is one space: it holds any number of pieces, and opens onto every aisle square that it "
    "touches. Booths that share a wall are next to each other, but nobody walks through a wall. "
    "The names and pictures of the swag are ours.",
    ruling=True,
    why="The rules do not show the board, so the standard hall is our reconstruction. They list "
    "the swag only by what it does.",
)
SETUP = _setting_up(
    "setup",
    "Each kind of swag goes to a booth of its own, chosen at random. Every pawn and every crowd "
    "starts in the title area. This game has {stock_in_words}.",
)
FEWER_CHITS = _setting_up(
    "fewer-chits", "With three or four players, each kind of swag has one chit fewer."
)
SWAP_COUNT = _setting_up(
    "mask-count",
    "The swap of two pawns is a kind of its own, the Mask. As standard it has 3 chits.",
    ruling=True,
    why="The designer's list gives it no count, and only this makes 20 kinds and 60 chits.",
    only_if="has_mask",
)
CROWD_BOOTHS = _setting_up("crowd-booths", "{crowd_booths_in_words}")
FIRST_PLAYER = _setting_up(
    "first-player",
    "A player chosen at random starts, and turns go round in seat order.",
    ruling=True,
    why="The rules do not say who begins.",
)
ROLL = _turn(
    "roll",
    "Roll {pawn_dice_in_words} for your pawn and {crowd_dice_in_words} for your crowd. Move the "
    "pawn up to its total, and then the crowd up to its own.",
)
TURN_ORDER = _turn(
    "turn-order",
    "A turn runs in this order: abilities that replace the roll, the roll, the pawn, the crowd, "
    "and abilities for the turn's end. A part in which you have no choice is passed over.",
    ruling=True,
    why="It follows the order in which the designer lists a turn.",
)
STEPS = _moving(
    "steps",
    "A pawn spends one step to reach an adjacent square. Going into a booth takes a step, and so "
    "does coming out.",
)
NO_DIAGONALS = _moving("no-diagonals", "No step is diagonal, unless your swag allows it.")
STOPPING = _moving("stopping", "A piece may stop before it has spent its whole roll.")
BLOCKING = _moving("blocking", "Pawns and crowds cannot be passed through, unless swag allows it.")
OWN_PIECES = _moving(
    "who-blocks",
    "Every pawn and every half of a crowd blocks the aisle square that it is on. Your own pieces "
    "block you too. Nothing blocks a booth or the title area.",
    ruling=True,
    why="The rule against passing through makes no exception for your own pieces.",
)
CROWDS = _moving(
    "crowds", "A crowd covers two squares, and moves under a pawn's rules. A pivot takes a step."
)
CROWD_STEP = _moving(
    "crowd-step",
    "For one step a crowd may keep one half still and put the other on a free space adjacent to "
    "it, which is a pivot or a shift along its length. Or it may shift both halves one aisle "
    "square sideways, or draw its second half into the booth that holds the first.",
    ruling=True,
    why="The designer mentions only the pivot.",
)
COLLECT = _collecting(
    "collect",
    "When your pawn enters a booth with swag, you may take one chit. That ends the pawn's move.",
)
WHEN_TO_COLLECT = _collecting(
    "when-to-collect",
    "Collect straight after entering a booth in your own turn, on foot or by an ability. It "
    "forfeits the pawn's steps for that turn, even before the roll. Your crowd still moves, and "
    "abilities still work and may collect again. A piece moved by a rival collects nothing.",
    ruling=True,
    why="The rules tie collecting to entering, and do not say how abilities bear on it.",
)
ONE_OF_EACH = _collecting("one-of-each", "You cannot collect a second chit of any kind of swag.")
HELD_KINDS = _collecting(
    "held-kinds",
    "A kind is barred to you for as long as you hold it, used or not. If it is stolen from you, "
    "you may take it again.",
    ruling=True,
    why="Otherwise a chit could be stranded on the board for ever.",
)
CROWD_CHITS = _collecting(
    "crowd-chits",
    "Only your crowd takes your crowd chits, one from each crowd booth. They are not swag. Pawns "
    "take no crowd chits, and crowds take no swag.",
    ruling=True,
    why="The designer gives each player four, in four booths, and sends the crowd for them.",
)
CROWD_COLLECTS = _collecting(
    "crowd-collects",
    "A crowd may collect when it puts either half into the booth. That ends its move for the turn.",
    ruling=True,
    why="Crowds follow the pawn's rules.",
)
ABILITIES = _using(
    "abilities",
    "Each kind of swag has an ability. Some are reusable, and the others can be used only once.",
)
WHEN_TO_USE = _using(
    "when-to-use",
    "Abilities work in your own turn, from the moment that you hold them. A reusable one works "
    "once a turn.",
    ruling=True,
    why="Two of them have no stated limit, which would mean endless movement.",
)
WAY_OUT = _using(
    "way-out",
    "Your pawn may enter another piece only if it can get out with the steps that it has. Until "
    "it is out, only steps that lead out are legal: it cannot stop or use other swag.",
    ruling=True,
    why="The swag lets a pawn pass through a piece, not share its square.",
    only_if="has_passes",
)
USED_SCORES = _using(
    "used-swag",
    "A used chit is kept, face down. {used_swag_in_words}",
    ruling=True,
    why="It is kept because one kind uses such a chit again, and another names leaving the game as "
    "something special. The rules do not say whether it scores, so that is an option.",
)
SWITCHED_OFF = _using(
    "switched-off",
    "In this game these abilities do nothing: {switched_off_in_words}. Their chits are still "
    "collected, and still score.",
    ruling=True,
    why="It is an option, for measuring what an ability is worth.",
    only_if="switched_off",
)
SOLD_OUT = _ending("no-swag-left", "The game ends when the last swag leaves the board.")
FULL_BAG = _ending(
    "full-bag",
    "The game also ends when one player has {full_bag_in_words}.",
)
AT_ONCE = _ending(
    "at-once",
    "The game ends at once, whatever brought the end about. Crowd chits left on the board do not "
    "matter.",
    ruling=True,
    why="The rules give nobody a last turn.",
    only_if="not finish_round",
)
FINISH_ROUND = _ending(
    "finish-round",
    "Once the end is called, the round is played out, so that everyone has had as many turns. "
    "Nothing calls the end off again.",
    ruling=True,
    why="It is an option that takes away the first player's extra turn.",
    only_if="finish_round",
)
WINNER = _ending("winner", "{winner_in_words}")
TIES = _ending(
    "ties",
    "If players who could win tie for the most swag, {tie_break_in_words} share the win.",
    ruling=True,
    why="The designer names only one case in which nobody wins.",
)
NO_WINNER = _ending(
    "no-winner", "If no player has {crowd_chits:crowd chit}, nobody wins.", only_if="crowd_chits"
)

RULES: tuple[Rule, ...] = (
    *(BOARD, SETUP, FEWER_CHITS, SWAP_COUNT, CROWD_BOOTHS, FIRST_PLAYER, ROLL, TURN_ORDER),
    *(STEPS, NO_DIAGONALS, STOPPING, BLOCKING, OWN_PIECES, CROWDS, CROWD_STEP),
    *(COLLECT, WHEN_TO_COLLECT, ONE_OF_EACH, HELD_KINDS, CROWD_CHITS, CROWD_COLLECTS),
    *(ABILITIES, WHEN_TO_USE, WAY_OUT, USED_SCORES, SWITCHED_OFF),
    *(SOLD_OUT, FULL_BAG, AT_ONCE, FINISH_ROUND, WINNER, TIES, NO_WINNER),
)
