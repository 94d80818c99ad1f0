"""Shamble-Con's rules in words, in the order in which they are played."""

from functools import partial

from ...engine.rules import Rule

_setting_up = partial(Rule, section="Setting up")
HALL = _setting_up(
    "hall",
    "The hall has {small_squares:small square}, {large_areas:large area} and the starts. Each is "
    "one space, and spaces that share an edge are adjacent. Two players use starts 1 and 3, if "
    "the plan has both. The names of the areas are ours, and each named area has one objective "
    "card, which makes {cards_in_words}.",
    ruling=True,
    why="The board is a reconstruction: 200 zombies and 15 cards call for 15 areas and 70 squares. "
    "The designer names no area, and does not say how the cards divide.",
)
SETUP = _setting_up(
    "setup",
    "The hall fills with {zombies:standing zombie}: 2 in each small square, 4 in each large area "
    "and none on the starts. You have one pawn on your start{discs_in_words}.",
)
CARDS = _setting_up(
    "cards",
    "You are dealt three objective cards: one company, one concession and one game room. Each "
    "names a large area.",
)
OPEN_CARDS = _setting_up(
    "open-cards",
    "Objective cards lie face up.",
    ruling=True,
    why="Nothing in the designer's rules makes them secret.",
    only_if="not secret_objectives",
)
SECRET_CARDS = _setting_up(
    "secret-cards",
    "An objective card stays secret until its owner attempts it.",
    ruling=True,
    why="A house rule: rivals must guess where you are going.",
    only_if="secret_objectives",
)
FIRST_PLAYER = _setting_up(
    "first-player",
    "A random player begins, and play goes clockwise.",
    ruling=True,
    why="The designer leaves open how the first player is chosen.",
)

_turn = partial(Rule, section="Your turn")
TURN = _turn(
    "turn",
    "Each of your pawns has {actions:action} a turn. An action is a knock-down, a "
    "move{laying_in_words} or standing up.",
)
ACTION_ORDER = _turn(
    "action-order",
    "Spend your pawns' actions in any order, switching between pawns as you like. Any may be left "
    "unused.",
    ruling=True,
    why="The designer sets no order, and a pawn often has nothing useful to do.",
)
LYING_PAWNS = _turn(
    "lying-pawns",
    "A lying pawn can do nothing but stand up.",
    ruling=True,
    why="Otherwise falling would cost nothing.",
)

_knocking = partial(Rule, section="Knocking down")
KNOCK = _knocking(
    "knock-down",
    "Pick a standing zombie in the pawn's space or an adjacent one. Roll a die, adding 1 for each "
    "helper, while the player on your left rolls for the zombie. Whoever is lower falls, and a "
    "tie fells both.",
)
HELPERS = _knocking(
    "helpers",
    "Your other standing pawns in the attacker's space are its helpers. Only the attacker can "
    "fall.",
    ruling=True,
    why="A lying pawn cannot act.",
)
KNOCK_BONUS = _knocking(
    "knock-bonus",
    "Every knock-down roll of a player is changed by {signed_bonus}.",
    ruling=True,
    why="A house rule that makes the zombies easier or harder to get past.",
    only_if="knock_bonus",
)
RETURN = _knocking(
    "return",
    "When all your pawns are down, they go back to the objective that you completed last, or to "
    "your start if there is none.",
)
RETURN_AT_ONCE = _knocking(
    "return-at-once",
    "The return happens the moment your last pawn falls. The pawns arrive standing, and keep "
    "their unused actions.",
    ruling=True,
    why="The designer gives no delay, and takes no actions away.",
    only_if="not return_at_turn_end",
)
LATE_RETURN = _knocking(
    "late-return",
    "The return waits until your turn is over, stand-ups included, so fallen pawns may first "
    "stand up where they are. Returning pawns arrive standing.",
    ruling=True,
    why="A house rule: the designer does not say when the return happens.",
    only_if="return_at_turn_end",
)
MAKING_ROOM = _knocking(
    "making-room",
    "Where pawns return, zombies fall as needed to make room. If other pawns leave no room, the "
    "rest lie there. The return is checked again as your turn starts.",
    ruling=True,
    why="Lying in a full area, a player could never act again.",
)

_moving = partial(Rule, section="Moving")
MOVE = _moving("move", "A pawn moves to an adjacent space that has room for it.")
ROOM = _moving(
    "room",
    "A small square holds 2 standing figures{hole_in_words}, and a large area holds 4. Zombies "
    "and pawns of every colour count. Lying figures take no room.",
)
OWN_START = _moving(
    "own-start",
    "A start holds 4, and only its owner may enter it. A start that nobody uses is shut.",
    ruling=True,
    why="Four pawns must get home, and a rival could block that for ever.",
)
DISC_LINES = _moving(
    "disc-lines",
    "A pawn may also travel through an unbroken line of your own discs, if there is room where it "
    "stops.",
    only_if="discs",
)
ALONG_A_LINE = _moving(
    "along-a-line",
    "Travel along a line is one action. It starts on or beside the line, and ends on or beside "
    "it. The line may bend and cross full squares; an area or a rival's disc breaks it.",
    ruling=True,
    why="The designer asks for room only at the destination.",
    only_if="discs",
)

_discs = partial(Rule, section="Laying discs")
LAY_DISC = _discs("make-a-hole", "{making_a_hole_in_words}")
DISC_REACH = _discs(
    "disc-reach",
    "The disc goes in the pawn's own square or an adjacent one, and stays there for good.",
    ruling=True,
    why="That is the reach of a knock-down.",
    only_if="discs",
)
SHARED_HOLES = _discs(
    "shared-holes",
    "A disc raises its square's limit for every player.",
    ruling=True,
    why="Only the rule about lines mentions colour.",
    only_if="discs",
)

STAND = Rule("stand-up", "A lying pawn may stand up, if its space has room.", section="Standing up")

_objectives = partial(Rule, section="Objectives")
OBJECTIVE = _objectives(
    "objective",
    "With all your pawns in the area on one of your cards, you may attempt that objective in "
    "place of their actions.",
)
WHOLE_TURN = _objectives(
    "whole-turn",
    "You can attempt an objective only before any pawn has acted. The pawns need not be standing.",
    ruling=True,
    why="It takes all the actions of all your pawns.",
)
ANY_ORDER = _objectives(
    "any-order",
    "Complete your objectives in any order, each of them once.",
    ruling=True,
    why="The numbered discs are there to record the order.",
)
FEWER_OBJECTIVES = _objectives(
    "fewer-objectives",
    "You complete only {objectives} of your three cards, and may not attempt more.",
    ruling=True,
    why="A house rule for a shorter game.",
    only_if="fewer_objectives",
)
WAIT = _objectives(
    "wait",
    "Roll a die, add the standing zombies in the area, and take away your standing pawns. Turn "
    "the die to the result, held between 1 and 6, and leave it there: you miss that many turns.",
)
MISSED_TURNS = _objectives(
    "missed-turns",
    "The missed turns come after the one in which you roll, and the objective is complete at the "
    "end of the last; the die counts them down.{stand_ups_in_a_wait}",
    ruling=True,
    why="The roll takes a turn of its own, and a player does nothing at all in a skipped one.",
)
COMPLETION = _objectives(
    "completion",
    "When the wait is over, mark the area with your next numbered large disc, and take one more "
    "pawn.",
)
NEW_PAWN = _objectives(
    "new-pawn",
    "The new pawn appears in that area, making room as a returning pawn does.",
    ruling=True,
    why="The designer names no place for it, and the area is often full.",
    only_if="not new_pawn_at_start",
)
NEW_PAWN_AT_START = _objectives(
    "new-pawn-at-start",
    "The new pawn appears on your start.",
    ruling=True,
    why="A house rule: the designer names no place for it.",
    only_if="new_pawn_at_start",
)

_zombies = partial(Rule, section="The zombies rise")
STAND_UPS = _zombies("stand-ups", "{stand_ups_in_words}")
ANY_ZOMBIE = _zombies(
    "any-zombie",
    "Choose lying zombies anywhere on the board, as few as you like. Your lying pawns count "
    "towards the number.",
    ruling=True,
    why="The designer gives no range.",
    only_if="stand_ups",
)

_end = partial(Rule, section="The end")
VICTORY = _end(
    "victory",
    "You win the moment you have completed {objectives:objective} and all {most_pawns} of your "
    "pawns are on your start.",
)
LYING_WINNERS = _end(
    "lying-winners",
    "Pawns on your start count towards the win even if they are lying down.",
    ruling=True,
    why="The designer asks only that they get back.",
)

RULES = tuple(value for value in list(globals().values()) if isinstance(value, Rule))
