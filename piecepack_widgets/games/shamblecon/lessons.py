"""Shamble-Con, one move at a time. The first six chapters are all that a first game needs."""

from functools import cache
from typing import Any

from piecepack_widgets import Chapter, Game, Lesson, Mistake, Show, YourTurn

from .board import STANDARD_PLAN
from .state import Convention

# Small, so that a lying zombie is easy to spot. Red's cards are A, B and F; Blue's are C, K and H.
PRACTICE_HALL = """\
1AA.BB.CC.
.AA.BB.CC.
..........
.FF.KK.HH.
.FF.KK.HH3"""
PRACTICE = {"board": PRACTICE_HALL}


def all_at(state: Convention, name: str) -> bool:
    return set(state.pawns[0]) == {name}


def red_has_won(state: Convention) -> bool:
    return state.outcome is not None and state.outcome.winners == (0,)


def is_stranded(state: Convention) -> bool:
    """Whether some pawn lacks the actions to stand up and get home."""
    pawns = zip(state.pawns[0], state.lying[0], state.actions, strict=True)
    return any(place != "a1" and left < 1 + is_lying for place, is_lying, left in pawns)


_GIVING_UP = Mistake("end actions", "That gave up the actions that the task still needed.", "turn")
_DAWDLING = Mistake(
    ["knock", "move", "disc"],
    "Pawn {pawn} is now too short of actions to get home, and it cannot borrow another pawn's.",
    "turn",
)

KNOCKING = Chapter(
    "Pushing through",
    Show(
        "You are Red, in the top left corner of a hall packed with zombies. To win, complete the "
        "three objectives marked with your red cards, and be first back to your start.",
        options={"board": STANDARD_PLAN},
        draws=["A", "M", "J", "G", "O", "L", 0],
        highlight=["Hex & Co", "Noodles", "Party Pit"],
        rules="cards",
        name="hall",
    ),
    Show(
        "We will practise in a smaller hall. A small square holds 2 standing figures and a large "
        "area 4, so at first you cannot move at all.",
        position={},
        refused="1 move a2",
        name="full",
    ),
    Show(
        "Your pawn has two actions a turn. Spend one to attack a zombie beside you: your 5 beats "
        "its 2, so it falls.",
        "1 knock a2",
        rolls=[5, 2],
        rules="turn",
        highlight=["a2"],
        name="knock",
    ),
    Show(
        "A lying zombie takes no room, so your second action can be a move into its square.",
        "1 move a2",
        name="move",
    ),
    Show(
        "Roll lower than the zombie and it is your pawn that falls. With no pawn standing, you "
        "are sent back to your start.",
        "1 knock a4",
        position={"pawns": "a3"},
        rolls=[2, 5],
        name="sent-back",
    ),
    Show(
        "A tie fells you both. The zombie at a4 is down, but you are sent back all the same.",
        "1 knock a4",
        position={"pawns": "a3"},
        rolls=[4, 4],
        highlight=["a4"],
    ),
    YourTurn(
        "Hex & Co is one of your objectives. Get your pawn into it in this turn.",
        position={},
        rolls=[6, 3, 4, 1],
        goal=lambda state: all_at(state, "A"),
        solution=["1 knock A", "1 move A"],
        highlight=["Hex & Co"],
        hint="Click a zombie in Hex & Co to knock it down. Then click the floor there to move in.",
        praise="Knock, then move: that is how you get anywhere.",
        rules="room",
        name="push-in",
        mistakes=[
            _GIVING_UP,
            Mistake(
                lambda state: "A" not in state.room,
                "Hex & Co is still full. It takes one action to make room there and the other to "
                "move in, so none is spare.",
                "room",
            ),
            Mistake(
                ["knock", "move"],
                "You had made room, but that was your last action, and moving in takes one.",
                "turn",
            ),
        ],
    ),
    options=PRACTICE,
)

RISING = Chapter(
    "The zombies rise",
    Show(
        "Zombies never move, but they do get up. When your actions are used or given up, you may "
        "stand up one zombie for each pawn that you have.",
        "end actions",
        position={"pawns": ["a2", "j4"], "fallen": "j3"},
        highlight=["a2", "j3"],
    ),
    Show(
        "A zombie needs room to stand. The one at a2 has none, as your pawn took its place.",
        refused="raise a2",
    ),
    Show(
        "You may choose a zombie anywhere in the hall, so choose one in a rival's way. Blue had "
        "cleared a place at j3, and now it is gone.",
        "raise j3",
        highlight=["j3"],
        rules="any-zombie",
        name="rise",
    ),
    YourTurn(
        "Blue is about to walk into Dice Inc, one of its objectives. Shut it out.",
        position={"pawns": ["a3", "j2"], "fallen": "a2 C j4"},
        rolls=[5, 2, 4, 1],
        goal=lambda state: "C" not in state.room,
        solution=["end actions", "raise C"],
        hint='Press "Go on to stand-ups", then click a lying zombie that leaves Blue room.',
        praise="Blue must now risk another knock-down.",
        rules="stand-ups",
        name="shut-out",
        mistakes=[
            Mistake(
                "raise",
                "Your one stand-up went to {place}, and Blue still has room in Dice Inc.",
                "stand-ups",
            ),
            Mistake(
                "end turn",
                "That ended your turn with the zombie in Dice Inc still lying, so Blue has room.",
                "any-zombie",
            ),
        ],
    ),
    options=PRACTICE,
)

DISCS = Chapter(
    "Discs",
    Show(
        "A disc is progress that no rival can undo. It needs a small square with both zombies "
        "down, and at a2 one still stands.",
        position={"fallen": "a2"},
        refused="1 disc a2",
    ),
    Show(
        "One action fells the second zombie, and the other lays a disc.",
        ["1 knock a2", "1 disc a2"],
        rolls=[6, 1],
        rules="disc-reach",
        highlight=["a2"],
        name="disc",
    ),
    Show(
        "A square with a disc holds 3. Even when both zombies are up again, a pawn fits in.",
        "1 move a2",
        position={"discs": "a2"},
        rules="room",
    ),
    Show(
        "Your discs also join into a road. One action takes a pawn from your start, along the "
        "whole line and off its end, even through full squares, if there is room where it stops.",
        "1 move d3",
        position={"discs": "a2 a3 b3 c3", "fallen": "d3"},
        arrows=[["a1", "a3", "d3"]],
        rules="along-a-line",
        name="line",
    ),
    Show(
        "The line must be unbroken. This one has a gap at b3.",
        position={"discs": "a2 a3 c3 d3 e3"},
        refused="1 move e3",
        highlight=["b3"],
    ),
    YourTurn(
        "You have felled both zombies in the gap, and one at Pizza. Reach Pizza in this turn.",
        position={"pawns": "a3", "discs": "a2 a3 c3 d3 e3", "fallen": "b3 b3 B"},
        goal=lambda state: all_at(state, "B"),
        solution=["1 disc b3", "1 move B"],
        highlight=["Pizza"],
        hint="Click the + at b3 to lay a disc there. Then click the floor of Pizza.",
        praise="A disc at b3 or a step onto it both work, but only the disc lasts.",
        rules="disc-lines",
        name="close-the-gap",
        mistakes=[
            _GIVING_UP,
            Mistake(
                lambda state: not state.actions[0],
                "That was your last action, and the journey along the line takes one.",
                "along-a-line",
            ),
            Mistake(
                ["knock", "move", "disc"],
                "That left the gap at b3 as it was. Getting past it takes one action, and the "
                "journey takes the other.",
                "along-a-line",
            ),
        ],
    ),
    options=PRACTICE,
)

OBJECTIVES = Chapter(
    "Objectives",
    Show(
        "Attempting an objective takes a whole turn, so you cannot do it in the turn in which "
        "you arrive.",
        "1 move A",
        position={"fallen": "A"},
        refused="attempt A",
    ),
    Show(
        "In your next turn, roll to see how long you must wait. An attempt never fails: your 1, "
        "plus 3 standing zombies, less your 1 pawn, is a wait of 3 turns.",
        "attempt A",
        position={"pawns": "A"},
        rolls=[1],
        rules="objective",
        name="attempt",
    ),
    Show(
        "Blue plays on, and here does nothing. Your die counts down the turns that you miss.",
        "end actions",
        highlight=["Hex & Co"],
    ),
    Show(
        "After your third missed turn the objective is complete. You mark it with a large disc, "
        "and gain a second pawn.",
        ["end actions", "end actions"],
        highlight=["Hex & Co"],
        rules=["completion", "new-pawn"],
        name="complete",
    ),
    YourTurn(
        "Both of your pawns have reached Pizza, your next objective. Begin the wait.",
        position={"pawns": "B B"},
        rolls=[2, 1],
        goal=lambda state: state.wait[0] > 0,
        solution="attempt B",
        hint='Press "Attempt Pizza (B)" before either pawn does anything else.',
        praise="Your 2, plus 2 zombies, less 2 pawns, is a wait of 2 turns.",
        rules="whole-turn",
        name="begin-the-wait",
        too_late=lambda state: min(state.actions) < 2 and not state.wait[0],
        mistakes=[
            Mistake(
                "knock",
                "That knock used one of pawn {pawn}'s actions, and the attempt needs the whole "
                "turn.",
                "whole-turn",
            ),
            Mistake(
                "end actions",
                "That gave up the turn, and the attempt needs the whole of it.",
                "whole-turn",
            ),
            Mistake(
                ["move", "disc"],
                "That used one of pawn {pawn}'s actions, and the attempt needs the whole turn.",
                "whole-turn",
            ),
        ],
    ),
    options=PRACTICE,
)

TEAMWORK = Chapter(
    "More pawns",
    Show(
        "Each pawn has two actions of its own, and pawns in one space help each other. Pawn 2 "
        "adds 1 to pawn 1's roll, which turns this tie into a win.",
        "1 knock d2",
        position={"pawns": "A A"},
        rolls=[3, 3],
        highlight=["d2"],
        rules="action-order",
        name="helper",
    ),
    Show(
        "Now pawn 2 attacks, and loses. Pawn 1 is still standing, so nobody is sent back.",
        "2 knock d2",
        rolls=[1, 5],
        highlight=["Hex & Co"],
    ),
    Show("A lying pawn cannot move, but it still counts as a helper.", refused="2 move d2"),
    Show("Standing up takes an action, and needs room.", "2 stand", highlight=["Hex & Co"]),
    Show(
        "If your last standing pawn falls, they all go back: now not to your start, but to the "
        "objective that you completed last.",
        "1 knock h3",
        position={"pawns": "g3 f3:down"},
        rolls=[2, 6],
    ),
    YourTurn(
        "Get both pawns into Pizza in this turn. Every die will show a 3.",
        position={"pawns": "d2 d2"},
        rolls=[3] * 8,
        goal=lambda state: all_at(state, "B"),
        solution=["1 knock B", "2 knock B", "1 move B", "2 move B"],
        highlight=["Pizza"],
        hint="Knock two zombies down before either pawn moves. The pawns take it in turns.",
        praise="Had one gone ahead, the other would have tied and fallen.",
        rules="helpers",
        name="together",
        mistakes=[
            _GIVING_UP,
            Mistake(
                "move B",
                "Pawn {pawn} went ahead, so the other has no helper. Its 3 would only tie with "
                "the zombie's, and a tie fells both.",
                "helpers",
            ),
            Mistake(
                ["knock", "move", "disc"],
                "Making room for two in Pizza and moving both in takes all four actions, and "
                "that one did neither.",
                "turn",
            ),
        ],
    ),
    options=PRACTICE,
)

LEAVING = Chapter(
    "Getting out",
    Show(
        "Three objectives give you four pawns. You win the moment that the last of them is back "
        "on your start.",
        "4 move a1",
        position={"pawns": "start start start a2"},
        name="victory",
    ),
    YourTurn(
        "Two of your pawns are home, and your discs lead there. Win in this turn.",
        position={"pawns": "start start F d3:down", "discs": "a2 a3 b3 c3", "fallen": "d3"},
        goal=red_has_won,
        solution=["3 move a1", "4 stand", "4 move a1"],
        hint="Both pawns are beside the line. Click the lying one to stand it up first.",
        praise="You now know enough to play. The last two chapters can wait.",
        rules="victory",
        name="get-out",
        too_late=is_stranded,
        mistakes=[_GIVING_UP, _DAWDLING],
    ),
    options=PRACTICE,
)

FINE_PRINT = Chapter(
    "Fine print",
    Show(
        "You cannot block a rival's way home by standing on it: a start is only for its owner.",
        position={"pawns": ["j4", "H"]},
        refused="1 move j5",
    ),
    Show(
        "An objective needs all your pawns, and pawn 2 is still outside.",
        position={"pawns": "B d2"},
        refused="attempt B",
    ),
    Show(
        "Objectives come in any order, but each counts once. You began with Sandbox, and cannot "
        "do it again.",
        position={"pawns": "F F", "done": "F"},
        refused="attempt F",
    ),
    Show(
        "Pawn 1 has used both its actions, and cannot borrow those of pawn 2.",
        ["1 move a2", "1 move a3"],
        position={"pawns": "start A", "fallen": "a2 a3 a4"},
        refused="1 move a4",
    ),
    Show(
        "A lying pawn counts as home. Pawn 1 fell on the start, and you still win.",
        "4 move a1",
        position={"pawns": "start:down start start a2"},
    ),
    YourTurn(
        "Blue's discs are no road for you, but they make room for anyone. Reach Sandbox in this "
        "turn. Any attack would lose.",
        position={"pawns": "d3", "discs": ["", "b3 c3"], "fallen": "F"},
        rolls=[1, 6, 1, 6],
        goal=lambda state: all_at(state, "F"),
        solution=["1 move c3", "1 move F"],
        highlight=["Sandbox"],
        hint="The square c3 has two zombies, but its disc lets it hold three figures.",
        praise="Think of that before you lay a disc on a rival's route.",
        rules="shared-holes",
        mistakes=[
            _GIVING_UP,
            Mistake(
                "knock",
                "The task warned that any attack would lose. The way through is a square that has "
                "room already.",
                "shared-holes",
            ),
            Mistake(
                "move",
                "Sandbox is two moves away by way of c3, and Blue's discs are no line for you to "
                "travel.",
                "disc-lines",
            ),
        ],
    ),
    options=PRACTICE,
)

HOUSE_RULES = Chapter(
    "House rules",
    Show(
        "These options are ours, and are off unless you choose them. With secret_objectives, "
        "you see Blue's cards only as it attempts them.",
        options={"secret_objectives": True},
        draws=["A", "B", "F", "C", "K", "H", 0],
    ),
    Show(
        "With knock_bonus=2, your 3 beats the zombie's 4.",
        "1 knock a2",
        options={"knock_bonus": 2},
        position={},
        rolls=[3, 4],
        highlight=["a2"],
    ),
    Show(
        "With return_at_turn_end, a fallen pawn that has an action left can stand up, and so "
        "stay where it is.",
        ["1 knock a4", "1 stand"],
        options={"return_at_turn_end": True},
        position={"pawns": "a3"},
        rolls=[2, 5],
        highlight=["a3"],
    ),
    Show(
        "With new_pawn_at_start, the pawn that you gain appears on your start, and must catch up.",
        "end actions",
        options={"new_pawn_at_start": True},
        position={"pawns": "B", "wait": [1, 0], "seat": 1},
        seat=0,
    ),
    Show(
        "With objectives=1, one card is all that you need, and all that you may complete.",
        options={"objectives": 1},
        position={"pawns": "B B"},
        refused="attempt B",
    ),
    YourTurn(
        "In that short game, two pawns on your start are a win. Take it.",
        options={"objectives": 1},
        position={"pawns": "A a3", "discs": "a2"},
        goal=red_has_won,
        solution=["1 move a1", "2 move a1"],
        hint="Hex & Co is beside your start, and even a single disc is a line.",
        praise="That is every rule of Shamble-Con.",
        rules="victory",
        mistakes=[_GIVING_UP, _DAWDLING],
    ),
    options=PRACTICE,
)


@cache
def lesson(game: type[Game[Any]]) -> Lesson:
    core = (KNOCKING, RISING, DISCS, OBJECTIVES, TEAMWORK, LEAVING)
    return Lesson(game, *core, FINE_PRINT, HOUSE_RULES)
