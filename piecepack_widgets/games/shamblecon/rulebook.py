"""Shamble-Con's rules in words, in the order in which they are played."""

from piecepack_widgets.kit import Book

BOOK = Book()

BOOK.section("Setting up")
HALL = BOOK.rule(
    "hall",
    "The hall has {small_squares:small square}, {large_areas:large area} and the starts. Each is "
    "one space, and spaces that share an edge are adjacent. Two players use starts 1 and 3, if the "
    "plan has both. The names of the areas are ours, and each named area has one objective card, "
    "which makes {cards_in_words}.",
    why="The board is a reconstruction: 200 zombies and 15 cards call for 15 areas and 70 squares. "
    "The designer names no area, and does not say how the cards divide.",
)
SETUP = BOOK.rule(
    "setup",
    "The hall fills with {zombies:standing zombie}: 2 in each small square, 4 in each large area "
    "and none on the starts. You have one pawn on your start{discs?, and {discs:small disc} in "
    "hand}.",
)
CARDS = BOOK.rule(
    "cards", "You are dealt three objective cards: one company, one concession and one game room."
)
OPEN_CARDS = BOOK.rule(
    "open-cards",
    "Objective cards lie face up.",
    why="Nothing in the designer's rules makes them secret.",
    only_if="not secret_objectives",
)
SECRET_CARDS = BOOK.rule(
    "secret-cards",
    "An objective card stays secret until its owner attempts it.",
    why="A house rule: rivals must guess where you are going.",
    only_if="secret_objectives",
)
FIRST_PLAYER = BOOK.rule(
    "first-player",
    "A random player begins, and play goes clockwise.",
    why="The designer leaves open how the first player is chosen.",
)

BOOK.section("Your turn")
TURN = BOOK.rule(
    "turn",
    "Each of your pawns has {actions:action} a turn. An action is a knock-down, a move{discs?, "
    "laying a disc} or standing up.",
)
ACTION_ORDER = BOOK.rule(
    "action-order",
    "Spend your pawns' actions in any order, switching between pawns as you like. Any may be left "
    "unused.",
    why="The designer sets no order, and a pawn often has nothing useful to do.",
)
LYING_PAWNS = BOOK.rule(
    "lying-pawns",
    "A lying pawn can do nothing but stand up.",
    why="Otherwise falling would cost nothing.",
)

BOOK.section("Knocking down")
KNOCK = BOOK.rule(
    "knock-down",
    "Pick a zombie in the pawn's square or an adjacent one. Roll a die, adding 1 for each other "
    "{_lying_pawns_help?|standing }pawn of yours in the same square, while the player on your left "
    "rolls for the zombie. Whoever is lower falls, and a tie fells both.",
)
HELPERS = BOOK.rule(
    "helpers",
    "The pawns that add to the roll are the attacker's helpers{_lying_pawns_help?, and they may be "
    "lying down}. Only the attacker can fall, and only a standing zombie can be attacked. An area "
    "or a start counts as one square.",
    why="The designer counts every pawn here, and says standing wherever that is meant.",
)
KNOCK_BONUS = BOOK.rule(
    "knock-bonus",
    "Every knock-down roll of a player is changed by {signed_bonus}.",
    why="A house rule that makes the zombies easier or harder to get past.",
    only_if="knock_bonus",
)
RETURN = BOOK.rule(
    "return",
    "When all your pawns are down, they go back to the objective that you completed last, or to "
    "your start if there is none.",
)
RETURN_AT_ONCE = BOOK.rule(
    "return-at-once",
    "The return happens the moment your last pawn falls. The pawns arrive standing, and keep their "
    "unused actions.",
    why="The designer gives no delay, and takes no actions away.",
    only_if="not return_at_turn_end",
)
LATE_RETURN = BOOK.rule(
    "late-return",
    "The return waits until your turn is over, stand-ups included, so fallen pawns may first stand "
    "up where they are. Returning pawns arrive standing.",
    why="A house rule: the designer does not say when the return happens.",
    only_if="return_at_turn_end",
)
MAKING_ROOM = BOOK.rule(
    "making-room",
    "Where pawns return, zombies fall as needed to make room. If other pawns leave no room, the "
    "rest lie there. The return is checked again as your turn starts.",
    why="Lying in a full area, a player could never act again.",
)

BOOK.section("Moving")
MOVE = BOOK.rule(
    "move",
    "A pawn moves to an adjacent space that has room for it.",
    why="The designer asks for room, and does not say how far a move goes.",
)
ROOM = BOOK.rule(
    "room",
    "A small square holds 2 standing figures{discs?, or 3 with a disc}, and a large area holds 4. "
    "Zombies and pawns of every colour count. Lying figures take no room.",
)
OWN_START = BOOK.rule(
    "own-start",
    "A start holds 4, and only its owner may enter it. A start that nobody uses is shut.",
    why="Four pawns must get home, and a rival could block that for ever.",
)
DISC_LINES = BOOK.rule(
    "disc-lines",
    "A pawn may also travel through an unbroken line of your own discs, if there is room where it "
    "stops.",
    only_if="discs",
)
ALONG_A_LINE = BOOK.rule(
    "along-a-line",
    "Travel along a line is one action. It starts on or beside the line, and ends on or beside it. "
    "The line may bend and cross full squares; an area or a rival's disc breaks it.",
    why="The designer asks for room only at the destination.",
    only_if="discs",
)

BOOK.section("Laying discs")
LAY_DISC = BOOK.rule(
    "make-a-hole",
    "{discs?Lay one of your {discs:small disc} in a small square where every zombie is lying down. "
    "A square takes only one disc, of any colour|In this game nobody has small discs to lay}.",
)
DISC_REACH = BOOK.rule(
    "disc-reach",
    "The disc goes in the pawn's own square or an adjacent one, and stays there for good.",
    why="That is the reach of a knock-down.",
    only_if="discs",
)
SHARED_HOLES = BOOK.rule(
    "shared-holes",
    "A disc raises its square's limit for every player.",
    why="Only the rule about lines mentions colour.",
    only_if="discs",
)

BOOK.section("Standing up")
STAND = BOOK.rule("stand-up", "A lying pawn may stand up, if its space has room.")

BOOK.section("Objectives")
OBJECTIVE = BOOK.rule(
    "objective",
    "With all your pawns in the area on one of your cards, you may attempt that objective in place "
    "of their actions.",
)
WHOLE_TURN = BOOK.rule(
    "whole-turn",
    "You can attempt an objective only before any pawn has acted. The pawns need not be standing.",
    why="It takes all the actions of all your pawns.",
)
ANY_ORDER = BOOK.rule(
    "any-order",
    "Complete your objectives in any order, each of them once.",
    why="The numbered discs are there to record the order.",
)
FEWER_OBJECTIVES = BOOK.rule(
    "fewer-objectives",
    "You complete only {objectives} of your three cards, and may not attempt more.",
    why="A house rule for a shorter game.",
    only_if="fewer_objectives",
)
WAIT = BOOK.rule(
    "wait",
    "Roll a die, add the standing zombies in the area, and take away your standing pawns. Turn the "
    "die to the result, held between 1 and 6, and leave it there: you miss that many turns.",
)
MISSED_TURNS = BOOK.rule(
    "missed-turns",
    "The missed turns come after the one in which you roll, and the objective is complete at the "
    "end of the last; the die counts them down.{stand_ups? You stand zombies up on the turn you "
    "roll, but not on missed turns.}",
    why="The roll takes a turn of its own, and a player does nothing at all in a skipped one.",
)
COMPLETION = BOOK.rule(
    "completion",
    "When the wait is over, mark the area with your next numbered large disc, and take one more "
    "pawn.",
)
NEW_PAWN = BOOK.rule(
    "new-pawn",
    "The new pawn appears in that area, making room as a returning pawn does.",
    why="The designer names no place for it, and the area is often full.",
    only_if="not new_pawn_at_start",
)
NEW_PAWN_AT_START = BOOK.rule(
    "new-pawn-at-start",
    "The new pawn appears on your start.",
    why="A house rule: the designer names no place for it.",
    only_if="new_pawn_at_start",
)

BOOK.section("The zombies rise")
STAND_UPS = BOOK.rule(
    "stand-ups",
    "{stand_ups?To end your turn, you may stand up {stand_ups:zombie} for each pawn that you have "
    "on the board. Each needs room in its space|In this game a zombie that falls stays down}.",
)
ANY_ZOMBIE = BOOK.rule(
    "any-zombie",
    "Choose lying zombies anywhere on the board, as few as you like. Your lying pawns count "
    "towards the number.",
    why="The designer gives no range.",
    only_if="stand_ups",
)

BOOK.section("The end")
VICTORY = BOOK.rule(
    "victory",
    "You win the moment you have completed {objectives:objective} and all {most_pawns} of your "
    "pawns are on your start.",
)
LYING_WINNERS = BOOK.rule(
    "lying-winners",
    "Pawns on your start count towards the win even if they are lying down.",
    why="The designer asks only that they get back.",
)
