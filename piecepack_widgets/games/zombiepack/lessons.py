"""ZombiePack, one move at a time. Squares are (x, y) from the top left of each drawing."""

from functools import cache
from typing import Any

from piecepack_widgets import Chapter, Game, Lesson, Mistake, Show, YourTurn

from .board import exit_guards

_STEPS = ["north", "east", "south", "west"]

WALKING = Chapter(
    "Walking",
    Show(
        "You are lost in a town full of zombies, and one of the face-down tiles is the way out. "
        "Your pawn begins on any square of the start tile.",
        "start northwest",
        rules=["setup", "two-stacks", "start-tile"],
        name="start",
    ),
    Show(
        "Each turn begins with a roll. This 3 gives you three steps.",
        "roll",
        position={"town": "1... ...."},
        rolls=[3],
        name="roll",
    ),
    Show("A step is one square, and a tile is two squares wide.", ["east", "east"], name="walk"),
    Show("One step is left, and it cannot be diagonal.", refused="1 south 1 east", name="diagonal"),
    Show(
        "You need not use every step. Stopping ends your move, and two dice are then rolled for "
        "the zombies. So far there are none.",
        "stop",
        rolls=[2, 2],
        name="stop",
    ),
    YourTurn(
        "Roll, then walk to the framed square.",
        position={"town": "1... ...."},
        rolls=[4],
        goal=lambda state: state.pawns[0] == (3, 1),
        solution=["roll", "east", "east", "east", "south"],
        highlight=[(3, 1)],
        hint="After the roll, one click on a lit square takes all the steps to it.",
        praise="Any route of four steps gets there.",
        rules=["step", "squares"],
        name="walk-there",
        mistakes=[
            Mistake(
                "stop",
                "Stopping gives up the steps that you had left, short of the framed square.",
                "stop-early",
            ),
            Mistake(
                _STEPS,
                "The framed square takes all 4 of your steps, so each must bring you nearer, and "
                "that one did not.",
                "roll-to-move",
            ),
        ],
    ),
)

FIGHTING = Chapter(
    "Fighting",
    Show(
        "Step onto a zombie and you must fight it. A roll of 3 or more beats it, and you keep the "
        "steps that you have left.",
        ["east", "fight"],
        position={"town": "1zz. ....", "steps": 4},
        rolls=[4],
        name="fight",
    ),
    Show(
        "On to the next. This die shows an ace, which is 2 short.",
        ["east", "fight"],
        rolls=[1],
        rules="miss",
        name="miss",
    ),
    Show("You cannot walk away from a fight.", refused="east", name="no-running"),
    Show(
        "Each arms coin adds 1, so two of them turn the miss into a win. You could have lost a "
        "sun coin and rolled again instead.",
        "spend arms",
        name="spend-arms",
    ),
    Show(
        "With too few arms, a miss always costs a sun coin. Lose the last, and you die.",
        ["east", "fight"],
        position={"town": "1z.. ....", "steps": 2, "health": 1, "arms": 1},
        rolls=[0],
        rules="death",
    ),
    YourTurn(
        "Beat the zombie, and keep all three of your sun coins.",
        position={"town": "1... ..z.", "steps": 4},
        rolls=[2, 5],
        goal=lambda state: not state.zombies and state.health[0] == 3,
        solution=["east", "east", "south", "fight", "spend arms"],
        hint="Click the zombie and roll. If you miss, pay in arms.",
        praise="One arms coin made the 2 a 3.",
        rules="miss",
        name="keep-your-suns",
        mistakes=[
            Mistake(
                "lose sun",
                "That paid for the miss with a sun coin, and you had to keep all three. Arms "
                "coins can pay in its place.",
                "miss",
            ),
            Mistake(
                lambda state: len(state.tiles) > 2,
                "After exploring, you can no longer beat every zombie in this turn and keep your "
                "sun coins.",
                "explore",
            ),
        ],
    ),
)

EXPLORING = Chapter(
    "Exploring",
    Show(
        "Step off the edge to lay a new tile. Its rank says how many zombies come with it.",
        "east",
        position={"town": ".1 ..", "steps": 3},
        draws=["2 of moons"],
        rules=["explore", "laying-tiles", "where-zombies-appear"],
        name="explore",
    ),
    Show(
        "A new tile's suit may help you: suns give back a sun coin, and arms an arms coin. No "
        "tile brings more than three zombies, not even a 5.",
        "north",
        position={"town": "..1. ....", "steps": 2, "health": 2},
        draws=["5 of suns"],
        rules=["supplies", "new-zombies"],
        name="supplies",
    ),
    Show(
        "There are only 12 zombie coins. With 11 in town, a new tile can bring just one.",
        "east",
        position={"town": "zzzz.... zzzz...1 zz...... z.......", "steps": 2},
        draws=["3 of crowns"],
        rules="zombie-pool",
    ),
    YourTurn(
        "You are down to one sun coin, with two steps left. Lay a new tile, and hope for suns.",
        position={"town": "###### ###### z..... ..1... ...... ......", "steps": 2, "health": 1},
        draws=["null of suns"],
        rolls=[0, 0],
        goal=lambda state: state.health[0] == 2,
        solution=["north", "north"],
        hint="Only one edge is within two steps. Click the outlined square beyond it.",
        praise="A null brings no zombie, and its suit still counts.",
        rules="supplies",
        name="find-a-sun",
        mistakes=[
            Mistake(
                "stop", "Stopping lays no tile. Only a step off the town's edge does.", "explore"
            ),
            Mistake(
                _STEPS,
                "The nearest edge takes both of your steps, and that one did not lead to it.",
                "explore",
            ),
        ],
    ),
)

HORDE = Chapter(
    "The zombies move",
    Show(
        "When your move ends, two dice say how many zombies come for you, and how far. Here the "
        "nearest 2 take 2 steps each.",
        "stop",
        position={"town": "....z. 1...zz", "steps": 1},
        rolls=[2, 2],
        rules=["zombies-move", "zombies-hunt"],
        name="horde",
    ),
    Show(
        "A null for your own roll leaves you standing, and the zombies still move. One steps onto "
        "your square, and the next comes as close as it can.",
        "roll",
        rolls=[0, 2, 2],
        rules="surround",
        name="attack",
    ),
    Show(
        "Zombies do not queue. The first steps onto you, and the others walk round it to your "
        "free sides.",
        "stop",
        position={"town": "1zzz ....", "steps": 1},
        rolls=[3, 5],
        rules="zombies-hunt",
        name="surrounded",
    ),
    Show(
        "A null on either of their dice is a rest for you: no zombie moves.",
        "stop",
        position={"town": "1.z. ...z", "steps": 1},
        rolls=[5, 0],
    ),
    YourTurn(
        "Suppose you knew that the zombie dice will show 2 and 2. Without exploring, end your move "
        "where neither zombie can reach you.",
        position={"town": "z.1... .z....", "steps": 1},
        rolls=[2, 2],
        goal=lambda state: state.round == 2 and not state.beaten and len(state.tiles) == 3,
        solution="east",
        hint="Count each zombie's steps to you. It must need three or more.",
        praise="They came closer, but fell short.",
        rules="zombies-hunt",
        name="keep-clear",
        mistakes=[
            Mistake(
                lambda state: len(state.tiles) > 3,
                "That step left the town's edge and laid a tile, and the task was to do without "
                "exploring.",
                "explore",
            ),
            Mistake(
                [*_STEPS, "stop"],
                "That ended your move within 2 steps of a zombie, so it reached you.",
                "zombies-hunt",
            ),
        ],
    ),
)

ESCAPING = Chapter(
    "Escaping",
    Show(
        "The ace of arms is the exit. Like any ace it brings one zombie, and the tile behind you "
        "fills up too.",
        "east",
        position={"town": "........ ........ .......1 ........", "steps": 3, "arms": 2},
        draws=["ace of arms"],
        name="exit",
    ),
    Show(
        "To escape you must begin a turn on the exit with no zombie on it. Just waiting will not "
        "do while this one is there.",
        "stop",
        rolls=[0, 4],
        rules=["escape", "empty-exit"],
    ),
    Show(
        "Once none of its four squares has a zombie, stop on the exit. None gets onto it, so you "
        "begin your next turn on a clear exit, and win.",
        "stop",
        position={"town": "zz..1. z.z...", "exit": [4, 0], "steps": 1},
        rolls=[1, 1],
        rules="escape",
        name="escaped",
    ),
    Show(
        "If the stacks ever run out, the town's edges become walls.",
        position={
            "town": "......1..... " + "............ " * 3 + ".......... " * 2,
            "exit": [8, 4],
            "steps": 2,
        },
        refused="north",
    ),
    YourTurn(
        "Escape! You have four steps, and one zombie guards the exit.",
        position={"town": "..1..z z.....", "exit": [4, 0], "steps": 4},
        rolls=[4, 1, 2],
        goal=lambda state: state.outcome and state.outcome.result == "win",
        solution=["east", "east", "east", "fight", "stop"],
        hint="Beat the zombie on the exit, then end your move on any of its four squares.",
        praise="That is the whole of the solo game.",
        rules="escape",
        name="escape",
        mistakes=[
            Mistake(
                exit_guards,
                "A zombie is on the exit, and you can no longer clear it and stay there in this "
                "turn.",
                "empty-exit",
            ),
            Mistake(
                [*_STEPS, "stop"],
                "To escape you must begin your next turn on the exit, and you cannot now end this "
                "one there.",
                "escape",
            ),
        ],
    ),
)

COMPANY = Chapter(
    "Company and variants",
    Show(
        "Two pawns may share a square. A zombie that reaches them fights the one whose turn it is.",
        "east",
        position={"town": "12.z ....", "steps": 1},
        rolls=[1, 2],
        rules="sharing-a-square",
    ),
    Show(
        "With the Treehouse variant, pyramids count your health and arms. That frees 24 coins to "
        "be zombies, and three can play.",
        options={"treehouse": True, "players": 3},
        position={"town": "12.z 3.z."},
        rules=["treehouse", "pyramids"],
    ),
    Show(
        "With the exact_movement option, you may not stop early.",
        options={"exact_movement": True},
        position={"town": "1... ..2.", "steps": 2},
        refused="stop",
    ),
    Show(
        "With the cooperative option, you all escape or you all lose. Red is out, and now waits "
        "for Blue.",
        "stop",
        options={"cooperative": True},
        position={"town": "2...1. ......", "exit": [4, 0], "seat": 1, "steps": 1},
        rolls=[0, 0],
        rules="together",
    ),
    YourTurn(
        "Otherwise it is a race, and Red will escape as soon as your turn ends. You are Blue. "
        "Stop that: make the zombie go for Red. Its dice will both show an ace.",
        position={"town": "...2.z.1 ........", "exit": [6, 0], "seat": 1, "steps": 1},
        rolls=[1, 1],
        goal=exit_guards,
        solution="west",
        hint="A zombie hunts the nearest pawn, and a tie goes to the one whose turn it is.",
        praise="Red must now clear the exit, which gives you time.",
        rules="race",
        name="lure",
        mistakes=[
            Mistake(
                [*_STEPS, "stop"],
                "That left you at least as near to a zombie as Red is, so it came for you.",
                "zombies-hunt",
            ),
        ],
    ),
    options={"players": 2},
)


@cache
def lesson(game: type[Game[Any]]) -> Lesson:
    return Lesson(game, WALKING, FIGHTING, EXPLORING, HORDE, ESCAPING, COMPANY)
