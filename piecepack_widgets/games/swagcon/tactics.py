"""When the greedy bot plays each kind of swag. A tactic returns a target, or None to wait."""

from __future__ import annotations

from collections.abc import Callable

from .ending import qualifies, score, winners
from .hall import TITLE, room_entered
from .movement import blocked_squares, spend, why_not_shift, why_taken
from .navigation import FAR, open_crowd_map, pawn_map, shuts_a_door
from .outlook import WORTH, Outlook, chits_wanted
from .state import MARKS, lie_words

Tactic = Callable[[Outlook], str | None]


def _average(dice: tuple[int, ...]) -> float:
    return sum(sides + 1 for sides in dice) / 2


def _uses_left(view: Outlook, kind: str) -> int:
    once = spend(view.game, view.state, view.state.played, kind)
    return 0 if once is None else 2 if spend(view.game, view.state, once, kind) else 1


def _coffee_for_pawn(view: Outlook) -> str | None:
    if view.state.pawn_steps or view.state.pawn_done:
        return None
    distance = view.pawn_distance()
    decisive = distance <= _uses_left(view, "coffee") + _uses_left(view, "magnet")
    return "pawn" if decisive or (distance < FAR and not view.chits) else None


def _coffee_for_crowd(view: Outlook) -> str | None:
    stranded = view.crowd[0] != view.crowd[1]
    return "crowd" if not view.state.crowd_steps and (view.chits or stranded) else None


def _sneaker(view: Outlook) -> str | None:
    state = view.state
    if state.pawn_steps or state.pawn_done:
        return None
    return "" if 1 < view.pawn_distance() <= sum(state.pawn_faces) else None


def _pizza(view: Outlook) -> str | None:
    state = view.state
    if state.crowd_steps or state.crowd_done or not view.chits:
        return None
    roll, distance = sum(state.crowd_faces), view.crowd_distance()
    good_roll = roll > _average(view.game.crowd_dice)
    return "" if 1 < distance <= roll or (good_roll and 1 < distance < FAR) else None


def _whistle(view: Outlook) -> str | None:
    if not view.chits:
        return "" if view.crowd[0] != view.crowd[1] else None
    distances = open_crowd_map(view.hall, view.chits)
    saved = distances[view.crowd] - distances[TITLE, TITLE]
    return "" if saved > _average(view.game.crowd_dice) else None


def _yo_yo(view: Outlook) -> str | None:
    if view.chits or view.state.repeat:
        return None
    from_booth = view.pawn_map().get(view.state.booth_of("yo-yo"), FAR)
    return "" if view.pawn_distance() - from_booth > _average(view.game.pawn_dice) else None


def _wand(view: Outlook) -> str | None:
    game = view.game
    for_pawn = _average(game.pawn_dice) < view.pawn_distance() <= sum(game.pawn_dice)
    return "" if for_pawn or (view.chits and 3 < view.crowd_distance() < FAR) else None


def _glove(view: Outlook) -> str | None:
    game, state = view.game, view.state
    glove = game.swag["glove"]

    def gain(target: str) -> tuple[int, int]:
        mark, kind = target.split()
        seat = MARKS.index(mark)
        return score(game, state, seat), WORTH.get(kind, 1) * state.hands[seat][kind]

    legal = (t for t in glove.targets(game, state) if glove.why_not(game, state, t) is None)
    return max(legal, key=gain, default=None)


def _key(view: Outlook) -> str | None:
    empty = [b for b in view.hall.next_door.get(view.pawn, ()) if not view.state.swag_in(b)]
    if not empty:
        return None
    distances = view.pawn_map()
    best = min(empty, key=lambda booth: distances.get(booth, FAR))
    return best if distances.get(best, FAR) < distances.get(view.pawn, FAR) else None


def _magnet(view: Outlook) -> str | None:
    """Step towards swag; or, in a jam, pull another pawn aside."""
    hall, state, swag = view.hall, view.state, view.swag
    distances = view.pawn_map()
    if view.pawn in distances:
        steps = [near for near in hall.beside[view.pawn] if near in distances]
        best = min(steps, key=distances.__getitem__, default=None)
        if best is None or shuts_a_door(hall, [best], view.in_pawns_way()):
            return None
        return f"{MARKS[view.seat]} {best}"
    for seat, place in enumerate(state.pawns):
        if swag and seat != view.seat and place in hall.squares:
            for near in hall.beside[place]:
                blocked = view.in_pawns_way() - {place} | ({near} & hall.squares.keys())
                if not why_taken(hall, state, near) and view.pawn in pawn_map(hall, swag, blocked):
                    return f"{MARKS[seat]} {near}"
    return None


def _bullhorn(view: Outlook) -> str | None:
    return _free_the_pawn(view) or _hurry_the_crowd(view) or _hold_up_a_rival(view)


def _free_the_pawn(view: Outlook) -> str | None:
    hall, state, swag = view.hall, view.state, view.swag
    if not swag or view.pawn_distance() < FAR:
        return None
    for seat, lie in enumerate(state.crowds):
        for to in hall.crowd_steps[lie] if lie[0] != lie[1] else ():
            blocked = view.in_pawns_way().difference(lie) | (hall.squares.keys() & to)
            legal = why_not_shift(hall, state, seat, to) is None
            if legal and view.pawn in pawn_map(hall, swag, blocked):
                return f"{MARKS[seat]} {lie_words(to)}"
    return None


def _hurry_the_crowd(view: Outlook) -> str | None:
    hall, lie, blocked = view.hall, view.crowd, view.in_crowds_way()
    if not view.chits:
        tuck_in = lie[0] != lie[1] and lie[0] in hall.rooms
        return f"{MARKS[view.seat]} {lie[0]}" if tuck_in else None
    distances = open_crowd_map(hall, view.chits)
    for to in hall.crowd_steps[lie]:
        nearer = distances[to] < distances[lie] or room_entered(lie, to) in view.chits
        if nearer and blocked.isdisjoint(to) and not shuts_a_door(hall, to, blocked):
            return f"{MARKS[view.seat]} {lie_words(to)}"
    return None


def _hold_up_a_rival(view: Outlook) -> str | None:
    game, hall, state = view.game, view.hall, view.state
    rivals = [s for s in range(game.players) if s != view.seat and not qualifies(game, state, s)]
    # A rival may leave the last chit until its crowd is done, and a slow crowd never would be.
    if not rivals or sum(state.stock.values()) <= 1:
        return None
    seat = max(rivals, key=lambda rival: score(game, state, rival))
    lie, blocked = state.crowds[seat], blocked_squares(hall, state, crowd=seat)
    distances = open_crowd_map(hall, chits_wanted(game, state, seat))
    for to in hall.crowd_steps[lie]:
        further = distances[to] > distances[lie]
        if further and blocked.isdisjoint(to) and not shuts_a_door(hall, to, blocked):
            return f"{MARKS[seat]} {lie_words(to)}"
    return None


def _rocket(view: Outlook) -> str | None:
    return max((booth for booth in view.swag if booth != view.pawn), key=view.value, default=None)


def _mask(view: Outlook) -> str | None:
    swag = view.swag
    for seat, place in enumerate(view.state.pawns):
        if place in swag and place != view.pawn:
            return MARKS[seat]
    return None


def _wrench(view: Outlook) -> str | None:
    used = (kind for kind, face_up in view.hand.items() if not face_up)
    return max(used, key=lambda kind: WORTH.get(kind, 1), default=None)


def _clock(view: Outlook) -> str | None:
    return "" if view.pawn_distance() <= sum(view.state.pawn_faces) else None


def _balloon(view: Outlook) -> str | None:
    """Pop them to bring the end nearer while ahead, or to spoil a rival's nearly full bag."""
    game, state = view.game, view.state
    if any(len(hand) == game.target and hand is not view.hand for hand in state.hands):
        return ""
    if view.chits or not state.stock["balloon"] or sum(state.stock.values()) > 2 * game.players:
        return None
    after = state.copy()
    for hand in after.hands:
        hand.pop("balloon", None)
    return "" if winners(game, after)[0] == (view.seat,) else None


# In the order in which they are tried. The Clock comes last, when nothing else is left to use.
TACTICS: dict[str, dict[str, Tactic]] = {
    "roll": {"yo-yo": _yo_yo, "whistle": _whistle, "wand": _wand},
    "pawn": {"glove": _glove, "sneaker": _sneaker, "coffee": _coffee_for_pawn},
    "crowd": {"pizza": _pizza, "coffee": _coffee_for_crowd},
    "end": {
        "rocket": _rocket,
        "mask": _mask,
        "key": _key,
        "magnet": _magnet,
        "bullhorn": _bullhorn,
        "wrench": _wrench,
        "balloon": _balloon,
        "clock": _clock,
    },
}
