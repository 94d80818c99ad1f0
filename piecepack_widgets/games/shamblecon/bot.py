"""Shamble-Con for bots and the lab.

Rivals stand up whatever the bot leaves lying, so it attacks only when it can use the gap in the
same turn. A lone pawn paves its way with discs, since every fall sends it back. A group keeps
an action in hand to stand up again, and goes back for a pawn that zombies hold down.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise, permutations, repeat
from math import inf
from random import Random

from piecepack_widgets import Move
from piecepack_widgets.kit import Reach, reach

from .board import SMALL, Venue, lines, within_one_move
from .pieces import disc_owner, discs_left, has_won, return_point, standing_zombies
from .state import (
    END_ACTIONS,
    END_TURN,
    FACES,
    Convention,
    ShambleGame,
    attempt,
    go,
    knock,
    lay,
    raise_zombie,
    stand,
)

_SIDESTEP = 0.5  # the chance of giving way in a jam; if both sides always did, it would last
_HELD_DOWN, _UNDERFOOT, _NEXT_STEP, _NEARBY = 30.0, 4.0, 6.0, 1.0  # what a lying zombie is worth
_STEP, _KNOCK = 1.0, 4.0  # rough costs, in actions
_ALONG_A_LINE = 1.5  # above a step, so that a pawn closes up when the end of the line is taken
_LONE_AREA = 11.0  # an area takes no disc, so a lone pawn fights for it again after each return
_LONE_LEG = 3  # how many times slower the way to the first objective is
_FORESIGHT = 5  # spaces
_Discs = tuple[frozenset[str], ...]
_Done = tuple[str, ...]


class _Way:
    """What it costs a seat to reach a goal from each space, if all the zombies stand.

    It depends on the discs but not on the zombies, so it keeps for many turns.
    """

    def __init__(
        self, hall: Venue, home: str, goal: str, discs: _Discs, seat: int, lone: bool
    ) -> None:
        self.goal, self._hall, self._own = goal, hall, discs[seat]
        open_starts = {goal, home} if hall.is_cut_by_starts else {goal}
        self._barred = barred = {*hall.starts.values()} - open_starts
        self._tolls = tolls = dict.fromkeys(hall.rooms if lone else (), _LONE_AREA)
        tolls |= dict.fromkeys(frozenset(hall.starts.values()).union(*discs), 0)
        beside, first_met = hall.beside, dict[frozenset[str], str]()

        def steps(space: str) -> Iterable[tuple[Iterable[str], float]]:
            if toll := tolls.get(space, _KNOCK):
                return ((beside[space], _STEP + toll),)
            if space in barred:
                return ()
            # A knock-down needs a neighbour, so a line is sure to lead only where there is room.
            own = (line for line in lines(hall, discs[seat]) if space in line)
            met = [line for line in own if first_met.setdefault(line, space) == space]
            return (beside[space], _STEP), *zip(met, repeat(_ALONG_A_LINE))

        self.cost = reach([goal], steps, grouped=True, order=hall.order, lazy=True)
        self._exits: dict[str, list[tuple[str, float, float]]] = {}
        self._wanted: dict[str, list[tuple[str, float]]] = {}

    def exits(self, here: str) -> list[tuple[str, float, float]]:
        """Each space one move nearer the goal, with the cost by it if it has room and if not."""
        if here in self._exits:
            return self._exits[here]
        hall, cost, found = self._hall, self.cost, []
        most = cost[here]
        for there in within_one_move(hall, self._own, here):
            if cost.get(there, inf) < most and there not in self._barred:
                toll = max(self._tolls.get(there, 0), _KNOCK) if there in hall.beside[here] else inf
                found.append((there, cost[there], cost[there] + toll))
        return self._exits.setdefault(here, found)

    def wanted(self, here: str) -> list[tuple[str, float]]:
        """What a lying zombie is worth in the next few spaces of the best way on, and nearby."""
        if here not in self._wanted:
            nearby = [(space, _NEARBY) for space, _, _ in self.exits(here)]
            ahead = enumerate(self.cost.route(here)[-2::-1][:_FORESIGHT], 1)
            self._wanted[here] = [(space, _NEXT_STEP / steps) for steps, space in ahead] + nearby
        return self._wanted[here]


_way = lru_cache(maxsize=128)(_Way)


@lru_cache(maxsize=256)
def _unpaved(hall: Venue, home: str, goal: str, lone: bool) -> Reach[str]:
    """The costs before any disc is laid, which keep from game to game."""
    return _Way(hall, home, goal, (frozenset(),), 0, lone).cost


@lru_cache(maxsize=16)
def _way_on(
    hall: Venue, home: str, done: _Done, objectives: int, discs: _Discs, seat: int, *cards: str
) -> _Way:
    return _way(hall, home, _next_goal(hall, home, done, objectives, *cards), discs, seat, not done)


@lru_cache(maxsize=1024)
def _next_goal(hall: Venue, home: str, done: _Done, objectives: int, *cards: str) -> str:
    """The first stop on the cheapest tour of the objectives still needed, or else home."""

    def cost(tour: tuple[str, ...]) -> float:
        stops = (done[-1] if done else home, *tour, home)
        legs = [_unpaved(hall, home, b, a == home)[a] for a, b in pairwise(stops)]
        return legs[0] * (1 if done else _LONE_LEG) + sum(legs[1:])

    left = [card for card in cards if card not in done]
    return (*min(permutations(left, objectives - len(done)), key=cost), home)[0]


def greedy(game: ShambleGame, state: Convention, rng: Random) -> Move:
    move = _stand_up(game, state) if state.stand_ups else _action(game, state, rng)
    return move or game.moves(state)[0]  # a house rule may forbid even passing


def _legal(game: ShambleGame, state: Convention, *wishes: Move) -> Move | None:
    """The first that the rules allow."""
    for move in wishes:
        if game.why_not(state, move) is None:
            return move
    return None


def _route(game: ShambleGame, state: Convention, seat: int) -> _Way:
    """The way to the seat's next goal."""
    hall, home, done = game.hall, game.homes[seat], state.done[seat]
    return _way_on(hall, home, done, game.objectives, state.discs, seat, *state.cards[seat])


def _action(game: ShambleGame, state: Convention, rng: Random) -> Move | None:
    seat, pawns, lying = state.seat, state.pawns[state.seat], state.lying[state.seat]
    if pawns[0] in state.cards[seat] and (move := _legal(game, state, attempt(pawns[0]))):
        return move
    way, held_down = _route(game, state, seat), None
    ready = []
    for at, left in enumerate(state.actions):
        if not lying[at]:
            if left:
                ready.append(at)
        elif pawns[at] in state.room:
            if move := _legal(game, state, stand(at + 1)):
                return move
        elif pawns[at] != way.goal and standing_zombies(game, state, pawns[at]):
            held_down = pawns[at]  # where only pawns are in the way, moving on is what frees it
    if held_down is not None:
        way = _way(game.hall, game.homes[seat], held_down, state.discs, seat, not state.done[seat])
        for at in ready:
            if _dares(game, state, at) and (move := _legal(game, state, knock(at + 1, held_down))):
                return move
        near = (held_down, *game.hall.beside[held_down])
        ready = [at for at in ready if pawns[at] not in near]
    if ready and (
        move := _group(game, state, way, ready, rng) if pawns[1:] else _alone(game, state, way)
    ):
        return move
    for at in ready:
        gives_way = _jammed(game, state, way, pawns[at]) and rng.random() < _SIDESTEP
        if gives_way and (move := _give_way(game, state, at, rng)):
            return move
    return _legal(game, state, END_ACTIONS)


def _best_exit(game: ShambleGame, state: Convention, way: _Way, here: str) -> str | None:
    """The best space to enter next, at once or after a knock-down."""
    best, least = None, inf
    for there, if_open, if_full in way.exits(here):
        if there in state.room:
            if if_open < least:
                best, least = there, if_open
        elif if_full < least and standing_zombies(game, state, there):
            best, least = there, if_full
    return best


def _dares(game: ShambleGame, state: Convention, at: int) -> bool:
    """Whether a pawn has an action to follow an attack, or no reason to keep one."""
    if state.actions[at] > 1:
        return True
    pawns = state.pawns[state.seat]
    if len(pawns) > 1 or game.return_at_turn_end:
        return not game.stand_ups and state.lying[state.seat].count(False) > 1
    return not game.stand_ups or pawns[0] == game.homes[state.seat]


def _alone(game: ShambleGame, state: Convention, way: _Way) -> Move | None:
    hall, here = game.hall, state.pawns[state.seat][0]
    there = _best_exit(game, state, way, here)
    if there is None:
        return None
    arrival = [go(1, there)] if there == way.goal else []
    move = _legal(game, state, *arrival, lay(1, here), lay(1, there), go(1, there))
    if move or not _dares(game, state, 0):
        return move
    unpaved = hall.kinds[here] == SMALL and disc_owner(state, here) is None
    falls_cost = not game.return_at_turn_end and game.knock_bonus < FACES[-1] - 2
    if unpaved and falls_cost and there != way.goal and discs_left(game, state, state.seat):
        return _legal(game, state, knock(1, here), knock(1, there))
    return _legal(game, state, knock(1, there))


def _group(
    game: ShambleGame, state: Convention, way: _Way, ready: list[int], rng: Random
) -> Move | None:
    pawns = state.pawns[state.seat]
    # A pawn with one action left takes a gap first, as the others can still open another.
    if len(ready) > 1:
        ready = sorted(ready, key=lambda at: (state.actions[at], -way.cost[pawns[at]]))
    exits = []
    for at in ready:
        exits.append((at, there := _best_exit(game, state, way, pawns[at])))
        if there is None or there not in state.room:
            continue
        waits = _plugs(game, state, way, there) and rng.random() < _SIDESTEP
        if not waits and (move := _legal(game, state, go(at + 1, there))):
            return move
    shut_out = way.goal not in state.room and pawns.count(way.goal) < len(pawns)
    for at, there in exits:
        target = way.goal if there is None and pawns[at] == way.goal and shut_out else there
        if target is None or not _dares(game, state, at):
            continue
        if move := _legal(game, state, knock(at + 1, target)):
            return move
    return _legal(game, state, *[lay(at + 1, pawns[at]) for at in ready])


def _jammed(game: ShambleGame, state: Convention, way: _Way, here: str) -> bool:
    """Whether pawns fill every way on from a space: a rival's, or a queue behind a rival's."""
    return _best_exit(game, state, way, here) is None and any(
        seat != state.seat or _jammed(game, state, way, there)
        for there, _, _ in way.exits(here)
        for seat, pawns in enumerate(state.pawns)
        if there in pawns
    )


def _plugs(game: ShambleGame, state: Convention, way: _Way, space: str) -> bool:
    """Whether a step would take the last place through which a rival could leave a jam."""
    return state.room.get(space) == 1 and _jammed(game, state, way, space)


def _give_way(game: ShambleGame, state: Convention, at: int, rng: Random) -> Move | None:
    around = game.hall.beside[state.pawns[state.seat][at]]
    move = _legal(game, state, *(go(at + 1, space) for space in around))
    if move or not _dares(game, state, at):
        return move
    return _legal(game, state, *(knock(at + 1, space) for space in rng.sample(around, len(around))))


def _stand_up(game: ShambleGame, state: Convention) -> Move | None:
    """The zombie that is most in a rival's way, if it is less in this seat's."""
    fallen, room = state.fallen, state.room
    worth: dict[str, float] = {}
    for seat in range(game.players):
        weight = -6.0 if seat == state.seat else 1.0 + len(state.done[seat])
        for space, value in _wanted(game, state, seat):
            if space in fallen and space in room:
                worth[space] = worth.get(space, 0.0) + weight * value
    order = game.hall.order
    for _, _, space in sorted([(-gain, order[at], at) for at, gain in worth.items() if gain > 0]):
        if move := _legal(game, state, raise_zombie(space)):
            return move
    return _legal(game, state, END_TURN)


def _wanted(game: ShambleGame, state: Convention, seat: int) -> list[tuple[str, float]]:
    """Where a seat would like zombies to stay down, as far as the seat to move can tell."""
    homeward = len(state.done[seat]) == game.objectives
    known = homeward or seat == state.seat or not game.secret_objectives
    way = _route(game, state, seat) if known else None
    found = []
    for at, here in enumerate(state.pawns[seat]):
        found.append((here, _HELD_DOWN if state.lying[seat][at] else _UNDERFOOT))
        if way:
            found += way.wanted(here)
        else:
            found += [(to, _NEARBY) for to in within_one_move(game.hall, state.discs[seat], here)]
    return found


def progress(game: ShambleGame, state: Convention, seat: int) -> float:
    """Each objective is an equal share, and the run home is another."""
    if has_won(game, state, seat):
        return 1.0
    pawns, done = state.pawns[seat], state.done[seat]
    if state.wait[seat]:
        leg = 1 - 0.2 * state.wait[seat] / FACES[-1]
    else:
        way, start = _route(game, state, seat), return_point(game, state, seat)
        whole = _unpaved(game.hall, game.homes[seat], way.goal, not done)[start]
        left = sum(map(way.cost.__getitem__, pawns)) / len(pawns)
        leg = 0.75 * (1 - left / whole) if left < whole else 0
    return (len(done) + leg) / (game.objectives + 1)


def measure(game: ShambleGame, state: Convention) -> dict[str, float]:
    return {
        "objectives_done": sum(map(len, state.done)),
        "discs_laid": sum(map(len, state.discs)),
        "zombies_lying": sum(state.fallen.values()),
    }


def footprint(game: ShambleGame, state: Convention) -> tuple[float, float]:
    """The pawns take it in turns, a round each, so that a heat map shows them all."""
    pawns = state.pawns[state.seat]
    return game.hall.centre(pawns[state.round % len(pawns)])
