"""SwagCon in words, for labels and for playing without the picture."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from piecepack_widgets import View
from piecepack_widgets.kit import count, listing

from .board import CROWD_BOOTHS, TITLE, lie_name, place_name
from .effects import TROPHY, score
from .legality import BATTERY, STEP_KINDS, can_use_swag, die_to_set, ready_kinds, spend
from .state import COLLECT, MARKS, Convention, Swag, SwagGame


def contents(game: SwagGame, state: Convention, room: str, names: Sequence[str]) -> str:
    if key := state.booths.get(room):
        kind, chits = game.swag[key], state.stock[key]
        if not chits:
            return f"{kind.name}, sold out."
        life = "reusable" if kind.reusable else "single use"
        return f"{kind.name}, {chits} left ({life}). {kind.text}"
    if room in state.crowd_booths:
        waiting = [name for seat, name in enumerate(names) if room not in state.crowd_chits[seat]]
        return f"crowd chits for {listing(waiting)}." if waiting else "no crowd chits left."
    return "vacant."


def room_label(game: SwagGame, state: Convention, room: str, names: Sequence[str]) -> str:
    return (
        "The title area" if room == TITLE else f"Booth {room}: {contents(game, state, room, names)}"
    )


def prize(game: SwagGame, state: Convention, booth: str) -> str:
    kind = state.booths.get(booth)
    return f"the {game.swag[kind].name}" if kind else "a crowd chit"


def visitors(state: Convention, names: Sequence[str]) -> dict[str, list[str]]:
    """The pieces in each place that has any."""
    found: dict[str, list[str]] = defaultdict(list)
    for name, place, lie in zip(names, state.pawns, state.crowds, strict=True):
        found[place].append(f"{name}'s pawn")
        for half in dict.fromkeys(lie):
            found[half].append(f"{name}'s crowd")
    return found


def describe(game: SwagGame, state: Convention, view: View) -> str:
    names = view.names
    lines = [] if state.outcome else [_turn(game, state)]
    lines += [_player(game, state, seat, names[seat]) for seat in range(game.players)]
    hall = game.hall
    lines.append(f"Booths, with {count(sum(state.stock.values()), 'swag chit')} left:")
    distances = hall.distances(state.pawns[state.seat])
    for booth in hall.booths:
        where = f"{hall.extent(booth)}, {count(int(distances[booth]), 'step')} away"
        lines.append(f"  {booth} ({where}): {contents(game, state, booth, names)}")
    return "\n".join(lines)


def _turn(game: SwagGame, state: Convention) -> str:
    parts = ["This is the last round."] if state.ending else []
    if state.phase == "roll":
        parts.append("The last roll is to be repeated." if state.repeat else "No roll yet.")
    elif state.phase == "set":
        parts.append(f"The next {die_to_set(game, state).name} die is to be set.")
    elif state.pawn_faces:
        crowd = f"crowd {listing(state.crowd_faces)}" if state.crowd_faces else "no crowd die"
        parts.append(f"Dice: pawn {listing(state.pawn_faces)}, {crowd}.")
    if state.phase == "pawn":
        parts.append(f"The pawn has {count(state.pawn_steps, 'step')} left.")
    elif state.phase == "crowd":
        parts.append(f"The crowd has {count(state.crowd_steps, 'step')} left.")
    elif state.phase == "end":
        parts.append("Both pieces have moved.")
    if state.inside:
        parts.append("It is passing through another piece.")
    if state.on_offer:
        parts.append(f"A chit can be collected in booth {state.on_offer}.")
    if state.played:
        parts.append(f"Used in this turn: {kinds(game, state.played)}.")
    return " ".join(parts)


def _player(game: SwagGame, state: Convention, seat: int, name: str) -> str:
    if name.lower() != MARKS[seat]:
        name += f" ({MARKS[seat]})"
    bag = listing(
        game.swag[kind].name + ("" if face_up else " (used)")
        for kind, face_up in state.hands[seat].items()
    )
    chits = len(state.crowd_chits[seat])
    needed = f"{chits} of " if game.crowd_chits else ""
    return (
        f"{name}: pawn at {place_name(state.pawns[seat])}, "
        f"crowd at {lie_name(state.crowds[seat])}, "
        f"{needed}{count(game.crowd_chits or chits, 'crowd chit')}, "
        f"{score(game, state, seat)} swag{': ' if bag else ''}{bag}."
    )


def prompt(game: SwagGame, state: Convention, stepwise: bool = False) -> str:
    if state.outcome or state.phase == "over":
        return ""
    if state.on_offer:
        chit = prize(game, state, state.on_offer)
        if game.why_not(state, COLLECT):
            return (
                f"A rule keeps you from collecting {chit}. Click the booth to read it, or play on."
            )
        return f"Collect {chit} now, or play on and leave it."
    if state.phase == "set":
        return f"Choose a face for the next {die_to_set(game, state).name} die."
    roll = "Repeat the roll" if state.repeat else "Roll the dice"
    if state.phase == "roll":
        return f"{roll}, or use swag first." if can_use_swag(game, state) else f"{roll}."
    if state.phase == "end":
        return "Use more swag, or end the turn."
    steps = state.steps_of(state.phase)
    if not steps:
        return f"Your {state.phase} has no steps left. Use swag, or stop it."
    has = f"Your {state.phase} {'is passing through, with' if state.inside else 'has'}"
    where = "a lit place" if state.phase == "pawn" else "a dot between two squares"
    then = "to end its move there" if state.phase == "pawn" else "to end your turn there"
    how = "Use any swag, then click" if not state.inside and ready_kinds(game, state) else "Click"
    how = f"Click {where} to move it on" if stepwise else f"{how} {where} {then}"
    return f"{has} {count(steps, 'step')}. {how}."


def card_note(game: SwagGame, state: Convention, seat: int, kind: Swag) -> str:
    key, own_turn = kind.key, seat == state.seat
    if key in game.switched_off:
        return "Switched off in this game."
    if not state.hands[seat][key]:
        return "Used. It still scores." if game.used_swag_scores else "Used. It scores nothing."
    if kind.reusable and own_turn and key in state.played:
        again = key != BATTERY and spend(game, state, state.played, key)
        return "The Battery allows one more use." if again else "Used in this turn."
    if key in STEP_KINDS:
        return "Works by itself when your pawn's route needs it."
    if key == BATTERY:
        return "Works by itself when you use a kind twice."
    if not kind.phases:
        return "Never played."
    return "Once a turn." if kind.reusable else "Single use."


# For the rulebook.


def kinds(game: SwagGame, keys: Iterable[str]) -> str:
    return listing(game.swag[key].name for key in keys if key in game.swag)


def stock(game: SwagGame, chits: Mapping[str, int]) -> str:
    each = [f"{game.swag[key].name} {number}" for key, number in chits.items() if number]
    return f"{count(sum(chits.values()), 'chit')} of {count(len(each), 'kind')}: {listing(each)}"


def dice(sides: tuple[int, ...]) -> str:
    return listing(
        f"{('one', 'two', 'three')[n - 1]} {size}-sided {'die' if n == 1 else 'dice'}"
        for size, n in Counter(sides).items()
    )


def crowd_booths(game: SwagGame) -> str:
    each, bare = "one crowd chit for every player", len(game.hall.booths) - len(game.opening_stock)
    if bare == CROWD_BOOTHS:
        return f"Four booths get no swag. Each of them gets {each}."
    return f"{bare} booths get no swag. Four of them each get {each}, and any others are vacant."


def tie_break(game: SwagGame) -> str:
    has_trophy = TROPHY in game.opening_stock and TROPHY not in game.switched_off
    return "the Trophy decides. Those still level" if has_trophy else "they"
