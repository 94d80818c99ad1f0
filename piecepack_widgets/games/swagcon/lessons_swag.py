"""A live example of each kind of swag. The Coffee and the Sneaker come earlier, in lessons.py."""

from __future__ import annotations

from collections.abc import Callable

from ...teaching.lesson import Chapter, Show, YourTurn
from .state import Convention


def walk(places: str) -> list[str]:
    return [f"pawn {place}" for place in places.split()]


def about(kind: str) -> list[str]:
    """The designer's rule for a kind, and our ruling on it."""
    return [kind, f"{kind}-in-detail"]


def holds(*kinds: str) -> Callable[[Convention], bool]:
    return lambda state: all(kind in state.hands[0] for kind in kinds)


def has_won(state: Convention) -> bool:
    return state.outcome is not None and state.outcome.winners == (0,)


PASSING = Chapter(
    "Swag that slips past",
    Show(
        "Heart's crowd fills the aisle. With the Badge, your pawn walks straight through it.",
        walk("f3 g3"),
        position={
            "pawns": ["e3"],
            "crowds": [None, "f3 f4"],
            "hands": ["badge"],
            "roll": [1, 2, 3],
        },
        rules=about("badge"),
        name="badge",
    ),
    Show(
        "The Cloak does the same for another pawn.",
        walk("f3 g3"),
        position={"pawns": ["e3", "f3", "f4"], "hands": ["cloak"], "roll": [1, 2, 3]},
        rules=about("cloak"),
        name="cloak",
    ),
    Show(
        "You may pass through a piece, but never stop in it. With one step left, even the Cloak "
        "will not let you onto Heart's square.",
        "pawn e3",
        position={"pawns": ["d3", "f3", "f4"], "hands": ["cloak"], "roll": [1, 1, 3]},
        refused="pawn f3",
    ),
    Show(
        "The Compass makes one step diagonal, even between two pieces.",
        "pawn g4",
        position={"pawns": ["f3", "g3", "f4"], "hands": ["compass"], "roll": [1, 2, 3]},
        rules=about("compass"),
        name="compass",
    ),
    Show(
        "The Battery lets one of your other round chits work twice in a turn. Here it gives the "
        "Compass a second diagonal.",
        walk("i4 j5"),
        position={"pawns": ["h3"], "hands": ["compass battery"], "roll": [1, 2, 3]},
        rules=about("battery"),
        name="battery",
    ),
    YourTurn(
        "A crowd and two pawns are in your way, and you have 4 steps. Collect the Compass.",
        position={
            "pawns": ["f3", "h3", "h4"],
            "crowds": [None, "g3 g4"],
            "hands": ["badge cloak"],
            "roll": [2, 2, 3],
        },
        goal=holds("compass"),
        solution=[*walk("g3 h3 i3 D"), "collect"],
        highlight=["Booth D"],
        hint="Just click the booth. A walk uses these chits by itself when it needs them.",
        praise="The Badge took you through the crowd, and the Cloak through Heart.",
        rules="way-out",
    ),
)

MEDDLING = Chapter(
    "Swag that meddles",
    Show(
        "The Magnet moves any pawn one step, at no cost to your roll. Pull Heart out of your way.",
        "use magnet heart f4",
        position={"pawns": ["e3", "f3"], "hands": ["magnet"], "roll": [1, 2, 3]},
        rules=about("magnet"),
        name="magnet",
    ),
    Show(
        "The Bullhorn does that to any crowd. One pivot opens the aisle.",
        "use bullhorn heart f4 g4",
        position={
            "pawns": ["e3"],
            "crowds": [None, "f3 f4"],
            "hands": ["bullhorn"],
            "roll": [1, 2, 3],
        },
        rules=about("bullhorn"),
        name="bullhorn",
    ),
    Show(
        "The Glove bumps the pawn beside yours and takes the swag of your choice: here, Heart's "
        "Rocket. That ends your pawn's move.",
        "use glove heart rocket",
        position={"pawns": ["i4", "j4"], "hands": ["glove", "rocket key"], "roll": [1, 2, 3]},
        highlight=["j4"],
        rules=about("glove"),
        name="glove",
    ),
    Show(
        "The Mask swaps your pawn with another, however far away.",
        "use mask heart",
        position={"pawns": ["d4", "o4"], "hands": ["mask"]},
        rules=[*about("mask"), "mask-count"],
        name="mask",
    ),
    YourTurn(
        "The last swag is a step away, but taking it ends the game, and you have only three "
        "crowd chits. Your crowd moves too late to help. Win anyway.",
        position={
            "pawns": ["c3"],
            "crowds": ["n10 o10"],
            "hands": ["bullhorn", "key"],
            "crowd_chits": [3, 4],
            "stock": {"coffee": 1, "others": 0},
            "roll": [1, 2, 3],
        },
        goal=has_won,
        solution=["use bullhorn star X o10", "collect", "pawn A", "collect"],
        hint="The Bullhorn moves your own crowd too. Click its card, your crowd, and then booth X.",
        praise="A piece that enters a booth by an ability may collect, in its owner's turn.",
        rules="when-to-collect",
    ),
)

JUMPING = Chapter(
    "Swag that jumps",
    Show(
        "The Rocket flies your pawn from one booth to any other, where it may collect.",
        ["use rocket L", "collect"],
        position={"pawns": ["H"], "hands": ["rocket"]},
        rules=about("rocket"),
        name="rocket",
    ),
    Show(
        "As your turn ends, the Key takes your pawn through the wall into the next booth, if "
        "that has no swag left.",
        "use key C",
        position={
            "pawns": ["B"],
            "hands": ["key badge"],
            "stock": {"cloak": 0},
            "roll": [1, 2, 3],
            "phase": "end",
        },
        rules=about("key"),
        name="key",
    ),
    Show(
        "In place of a whole turn, the Yo-yo returns your pawn to the booth that it came from.",
        "use yo-yo",
        position={"pawns": ["d9"], "hands": ["yo-yo"]},
        rules=about("yo-yo"),
        name="yo-yo",
    ),
    Show(
        "The Whistle calls your crowd back to the title area. Only your pawn's dice are then "
        "rolled.",
        ["use whistle", "roll"],
        position={"pawns": ["i9"], "crowds": ["o3 p3"], "hands": ["whistle"]},
        rolls=[2, 3],
        arrows=[["o3", (1, 4)]],
        rules=about("whistle"),
        name="whistle",
    ),
    YourTurn(
        "Collect both the Badge and the Clock in this one turn.",
        position={"pawns": ["e4"], "hands": ["rocket"], "roll": [1, 1, 3]},
        goal=holds("badge", "clock"),
        solution=[*walk("e3 B"), "collect", "use rocket L", "collect"],
        highlight=["Booth B", "Booth L"],
        hint="Walk to the Badge. Then click the Rocket's card, and the Clock's booth.",
        praise="Collecting ends your pawn's steps, but not your abilities.",
        rules="when-to-collect",
    ),
)

DICE = Chapter(
    "Swag for the dice",
    Show(
        "With the Wand you do not roll, but set each die: here 4 and 4 for the pawn, and 6 for "
        "the crowd.",
        ["use wand", "set 4", "set 4", "set 6"],
        position={"pawns": ["d4"], "hands": ["wand"]},
        rules=about("wand"),
        name="wand",
    ),
    Show(
        "The Pizza is the Sneaker of crowds. It doubles your crowd's 4 to 8.",
        "use pizza",
        position={
            "pawns": ["d4"],
            "crowds": ["d9 e9"],
            "hands": ["pizza"],
            "roll": [1, 2, 4],
            "phase": "crowd",
        },
        rules=about("pizza"),
        name="pizza",
    ),
    Show(
        "You rolled well, and your turn is ending. The Clock gives you another, with the same "
        "dice.",
        ["use clock", "roll"],
        position={"pawns": ["i4"], "hands": ["clock wrench"], "roll": [4, 4, 5], "phase": "end"},
        rules=about("clock"),
        name="clock",
    ),
    Show(
        "That used up the Clock. The Wrench turns it face up again, and is used up instead.",
        "use wrench clock",
        rules=about("wrench"),
        name="wrench",
    ),
    YourTurn(
        "The Whistle is 8 steps away, and your Wand is used up. Collect the Whistle, without "
        "trusting to luck.",
        position={"pawns": ["e4"], "hands": ["wrench"], "used": ["wand"]},
        rolls=[1, 2, 3],
        goal=holds("whistle"),
        solution=[
            *("use wrench wand", "use wand", "set 4", "set 4", "set 6"),
            *walk("e3 f3 g3 h3 i3 j3 k3 E"),
            "collect",
        ],
        highlight=["Booth E"],
        hint="Do not roll. Click the Wrench, then the Wand, and set both pawn dice to 4.",
        praise="A roll would have given you 8 only once in 16 tries.",
        rules="wrench",
    ),
)

SCORING = Chapter(
    "Swag for the score",
    Show(
        "The Balloon pops every Balloon: yours, your rivals' and any still in the booth. Here "
        "you and Heart each lose one swag.",
        "use balloon",
        position={"pawns": ["d4"], "hands": ["balloon key", "balloon coffee"]},
        highlight=["Booth Q"],
        rules=about("balloon"),
        name="balloon",
    ),
    Show(
        "The Trophy is never played. You and Heart finish with two swag each, and it breaks the "
        "tie for you.",
        ["pawn A", "collect"],
        position={
            "pawns": ["c3"],
            "hands": ["trophy", "cloak key"],
            "crowd_chits": [4, 4],
            "stock": {"coffee": 1, "others": 0},
            "roll": [1, 2, 3],
        },
        rules=about("trophy"),
        name="trophy",
    ),
    YourTurn(
        "You lead, and the only swag left is a Balloon on the far side of the hall. End the game "
        "now, while you are ahead.",
        position={
            "pawns": ["d4", "o7"],
            "hands": ["balloon coffee badge", "key"],
            "crowd_chits": [4, 4],
            "stock": {"balloon": 1, "others": 0},
        },
        rolls=[1, 2, 3],
        goal=has_won,
        solution="use balloon",
        hint="The game ends however the last swag leaves the board. Look at your cards.",
        praise="It cost you a chit, but 2 still beats 1. You have now seen all 20 kinds.",
        rules="no-swag-left",
    ),
)

SWAG_CHAPTERS = (PASSING, MEDDLING, JUMPING, DICE, SCORING)
