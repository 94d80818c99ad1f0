"""What a click tries in Shamble-Con."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from piecepack_widgets import Action, Move, Piece, Spot, View
from piecepack_widgets.kit import Foresight, ways

from . import art
from .board import Venue, within_one_move
from .legality import why_not_enter
from .pieces import can_rise, standing_zombies
from .state import (
    END_ACTIONS,
    END_TURN,
    Aimed,
    Convention,
    ShambleGame,
    attempt,
    go,
    knock,
    lay,
    raise_zombie,
    stand,
)
from .words import space_label

_Offers = dict[str, dict[int, Action]]  # at each space, what each pawn could do


def ready_pawns(state: Convention) -> list[int]:
    """Those that stand and have an action."""
    able = zip(state.actions, state.lying[state.seat], strict=False)
    return [pawn for pawn, (left, lying) in enumerate(able, 1) if left and not lying]


def chosen_pawn(state: Convention, view: View) -> int | None:
    """The pawn that was clicked, for as long as it can act."""
    return next((pawn for pawn in ready_pawns(state) if pawn == view.selected), None)


def buttons(game: ShambleGame, state: Convention) -> list[Action]:
    if state.stand_ups:
        return [
            Action([END_TURN], "End my turn"),
            Action((), "Let a bot choose my stand-ups", autoplay=True),
        ]
    endings = [Action([END_ACTIONS], "End my actions")]
    if game.stand_ups and can_rise(state):
        endings[0].label = "Go on to stand-ups"
        endings.append(Action([END_ACTIONS, END_TURN], "End my turn"))
    finish = Action((), "Let a bot finish my turn", autoplay=True)
    return [attempt_action(game.hall, state.pawns[state.seat][0]), *endings, finish]


def attempt_action(hall: Venue, area: str) -> Action:
    return Action([attempt(area)], f"Attempt {hall.titles[area]}")


def added_label(hall: Venue, move: Move) -> str:
    """A house rule's action, worded as ours are, unless it has words or fields of its own."""
    if not isinstance(move, Aimed) or type(move).__str__ is not Aimed.__str__ or [*vars(move)][2:]:
        return ""
    deed = str(move).partition(" ")[2].removesuffix(str(move.place))
    return f"Pawn {move.pawn}: {deed}at {hall.titles.get(move.place, move.place)}"


class Choices:
    """The spots, and the marks that tell two spots in one space apart.

    The floor is a move. The zombies on it are a knock, and the mark of a disc lays one.
    """

    def __init__(self, game: ShambleGame, state: Convention, view: View, drawn: Sequence[Piece]):
        """`drawn` are the pawns of the seat to move."""
        self.game, self.state, self.chosen = game, state, chosen_pawn(state, view)
        self.spots: list[Spot] = []
        self.marks: list[Piece] = []
        self._walks: _Offers = defaultdict(dict)
        self._deeds: _Offers = defaultdict(dict)  # knocks and discs, of which a space has only one
        self._beside: dict[str, int] = {}  # a pawn that could explain a refusal there
        self._sight = Foresight(game, state, trusting=True)
        self._occupied = {space for own in state.pawns for space in own}
        hall, acts = game.hall, view.acting and not state.stand_ups
        ready = sorted(ready_pawns(state), key=lambda pawn: pawn != self.chosen)
        first = ready[0] if ready else 1
        for pawn in ready if acts else ():
            self._offer(pawn)
        for space in hall.worth_a_spot([*state.pawns[state.seat], *self._walks, *state.fallen]):
            label = space_label(game, state, space)
            if space in self._walks or space in self._beside:
                self._add(space, label, self._beside.get(space, first))
            else:
                tries = (
                    _tries(hall, self._beside.get(space, first), space)
                    if acts
                    else _raising(hall, space)
                )
                for x, y, width, height in hall.areas(space):
                    self.spots.append(
                        Spot(x, y, tries if view.acting else (), label, width, height, "pick")
                    )
        if acts:
            self.spots += self._pawn_spots(drawn, ready)

    def _offer(self, pawn: int) -> None:
        game, state, hall = self.game, self.state, self.game.hall
        here, piece = state.pawns[state.seat][pawn - 1], ("pawn", state.seat, pawn - 1)
        for way in self._ways(pawn, here):
            if game.why_not(state, go(pawn, way[1])) is None:
                self._walks[way[-1]][pawn] = _walk(hall, pawn, way, piece, self.chosen)
        for space in (here, *hall.beside[here]):
            self._beside.setdefault(space, pawn)
            title, zombies = hall.titles[space], standing_zombies(game, state, space)
            if game.why_not(state, move := (knock if zombies else lay)(pawn, space)):
                continue
            if zombies:
                x, y, size = art.zombie_slot(
                    hall, space, zombies - 1, True, space in self._occupied
                )
                what, ghost = "knock a zombie down", Piece(art.BURST, x, y, size=size)
            else:
                disc = art.disc(game.start_numbers[state.seat])
                what, ghost = "lay a disc", Piece(disc, *hall.centre(space), opacity=0.7)
            label, dragged = f"Pawn {pawn}: {what} at {title}", piece if zombies else None
            action = Action([move], label, select=self.chosen, preview=[ghost], piece=dragged)
            self._deeds[space][pawn] = action

    def _ways(self, pawn: int, here: str) -> Iterable[tuple[str, ...]]:
        game, state = self.game, self.state

        def onward(space: str) -> list[str]:
            near = within_one_move(game.hall, state.discs[state.seat], space)
            return [there for there in near if why_not_enter(game, state, there) is None]

        def is_shut(way: tuple[str, ...]) -> bool:
            return self._sight.refuses(*(go(pawn, space) for space in way[1:]))

        return ways(here, onward, state.actions[pawn - 1], is_shut).values()

    def _actors(self, offers: dict[int, Action], moving: bool) -> list[Action]:
        """The chosen pawn's action, or else the nearest pawn's. Several make a menu.

        Of pawns that share a space, the freshest knocks and the most tired moves on, so that they
        stay together to help each other.
        """
        if len(offers) < 2:
            return list(offers.values())
        if self.chosen in offers:
            return [offers[self.chosen]]
        state, found = self.state, dict[str, Action]()
        fewest = min(len(action.moves) for action in offers.values())
        for pawn in sorted(offers, key=lambda p: state.actions[p - 1] * (1 if moving else -1)):
            if len(offers[pawn].moves) == fewest:
                found.setdefault(state.pawns[state.seat][pawn - 1], offers[pawn])
        return list(found.values())

    def _add(self, space: str, label: str, pawn: int) -> None:
        game, state, hall = self.game, self.state, self.game.hall
        is_inside = space in hall.rooms and space in state.pawns[state.seat]
        tries = [attempt_action(hall, space)] if is_inside and hall.zombies[space] else []
        refused = [a for a in tries + _tries(hall, pawn, space) if game.why_not(state, a.moves[0])]
        walks = self._actors(self._walks.get(space, {}), moving=True)
        deeds = self._actors(self._deeds.get(space, {}), moving=False)
        zombies = standing_zombies(game, state, space)
        if not deeds:
            self.spots += hall.spots(space, [*walks, *refused], label)
        elif zombies and not walks and space in hall.squares:
            self.spots += hall.spots(space, [*deeds, *refused], label, "risk")
        else:
            (x, y, width, height), floor = art.halves(hall, space, zombies, space in self._occupied)
            self.spots += hall.spots(space, [*walks, *refused], label, "quiet")
            self.spots.append(Spot(x, y, deeds, "", width, height, "risk" if zombies else "quiet"))
            if not zombies:
                self.marks.append(Piece(art.disc_mark(game.start_numbers[state.seat]), x, y))
            if walks:
                self.marks.append(Piece(art.STEP_MARK, *floor))

    def _pawn_spots(self, drawn: Sequence[Piece], ready: list[int]) -> Iterator[Spot]:
        """A pawn that is the only one to act has none, so that a click on it reaches its space."""
        state, home = self.state, self.game.homes[self.state.seat]
        for pawn, piece in enumerate(drawn, 1):
            if state.lying[state.seat][pawn - 1]:
                actions = [Action([stand(pawn)], f"Pawn {pawn}: stand up", select=self.chosen)]
            elif pawn not in ready or len(ready) == 1:
                continue
            elif pawn == self.chosen:
                actions = [Action((), "Let the nearest pawn act")]
            else:
                actions = [Action((), f"Select pawn {pawn}", select=pawn, piece=piece.id)]
            if state.pawns[state.seat][pawn - 1] == home:  # pawns that are home cover the floor
                actions += self._actors(self._walks.get(home, {}), moving=True)
            width, height = max(0.62 * piece.size, 0.42), max(0.8 * piece.size, 0.44)
            yield Spot(piece.x, piece.y + 0.04, actions, f"Pawn {pawn}", width, height, "pick")


@lru_cache(maxsize=2**14)
def _raising(hall: Venue, space: str) -> tuple[Action]:
    label = f"Stand a zombie up at {hall.titles[space]}"
    return (Action([raise_zombie(space)], label),)


@lru_cache(maxsize=2**14)
def _tries(hall: Venue, pawn: int, space: str) -> list[Action]:
    """These are here so that a click on the floor, or typed notation, is explained."""
    deeds = ((go, "move to"), (knock, "knock a zombie down at"), (lay, "lay a disc at"))
    title = hall.titles[space]
    return [Action([make(pawn, space)], f"Pawn {pawn}: {deed} {title}") for make, deed in deeds]


@lru_cache(maxsize=4096)
def _walk(
    hall: Venue, pawn: int, way: tuple[str, ...], piece: tuple[str, int, int], chosen: int | None
) -> Action:
    moves = [go(pawn, space) for space in way[1:]]
    label = f"Pawn {pawn}: move to {hall.titles[way[-1]]}"
    if len(moves) > 1:
        label += f" ({len(moves)} actions)"
    return Action(moves, label, select=chosen, preview=hall.trail(way), piece=piece)
