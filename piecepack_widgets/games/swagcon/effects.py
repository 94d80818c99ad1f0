"""SwagCon's set-up, what each move does, and how the game ends."""

import warnings
from dataclasses import replace
from math import floor, inf

from piecepack_widgets import Move, Outcome, Referee, Refusal
from piecepack_widgets.kit import deal, draw, highest, pass_turn, random_seat, step

from . import legality
from . import rulebook as book
from .board import CROWD_BOOTHS, HOME, TITLE, Lie, lie_name, place_name, room_entered
from .legality import BADGE, BATTERY, CLOAK, TURN
from .state import (
    SEAT_OF,
    Collect,
    Convention,
    EndTurn,
    Roll,
    SetDie,
    Shift,
    Stop,
    Swag,
    SwagGame,
    Use,
    Walk,
    checked_phases,
    targets_of,
)

TROPHY = "trophy"


def setup(game: SwagGame, ref: Referee) -> Convention:
    first = random_seat(game, ref)
    free = list(game.hall.booths)
    asked = "Which booth has the {kind}?"
    booths = {draw(free, ref, asked, kind=game.swag[key].name): key for key in game.opening_stock}
    state = Convention(
        seat=first,
        first=first,
        booths=dict(sorted(booths.items())),
        stock=dict(game.opening_stock),
        crowd_booths=tuple(sorted(deal(free, ref, CROWD_BOOTHS, "Name a booth with crowd chits."))),
        pawns=[TITLE] * game.players,
        crowds=[HOME] * game.players,
        hands=[{} for _ in range(game.players)],
        crowd_chits=[()] * game.players,
        ever_held=[()] * game.players,
    )
    ref.say(book.SETUP, "Swag goes into {n:booth}.", n=len(booths))
    if game.cut:
        ref.say(book.FEWER_CHITS, "With {n} players, each kind has one chit fewer.", n=game.players)
    booth_names = ", ".join(state.crowd_booths)
    ref.say(book.CROWD_BOOTHS, "The crowd chits go into booths {names}.", names=booth_names)
    ref.say(book.FIRST_PLAYER, "{seat:name} starts.", seat=first)
    return state


def apply(game: SwagGame, state: Convention, move: Move, ref: Referee) -> None:
    seat, on_offer, state.on_offer = state.seat, state.on_offer, ""
    if isinstance(move, Walk):
        _walk(game, state, move.to, ref)
    elif isinstance(move, Shift):
        _shift(game, state, move.to, ref)
    elif isinstance(move, Use):
        _use(game, state, game.swag[move.kind], move.target, ref)
    elif isinstance(move, Collect):
        _collect(game, state, on_offer, ref)
    elif isinstance(move, Roll):
        _roll(game, state, ref)
    elif isinstance(move, EndTurn):
        _next_phase(state)
        ref.say(book.TURN_ORDER, "{seat:name} ends the turn.", seat=seat)
    elif isinstance(move, Stop):
        _next_phase(state)
        ref.say(book.STOPPING, "{seat:name}'s {piece} stops.", seat=seat, piece=move.piece)
    elif isinstance(move, SetDie):
        _set_die(game, state, move.face, ref)
    if not (state.outcome or state.on_offer):
        _pass_over_idle_phases(game, state, ref)


def _roll(game: SwagGame, state: Convention, ref: Referee) -> None:
    if not state.repeat:
        state.pawn_faces = tuple(map(ref.roll, game.dice["pawn"]))
        if not state.crowd_recalled:
            state.crowd_faces = tuple(map(ref.roll, game.dice["crowd"]))
    pawn, crowd = _grant_steps(game, state)
    rule, gist = (
        (game.swag["clock"].ruling, "") if state.repeat else (book.ROLL, "{n} for the pawn")
    )
    told = "{seat:name} {again?again has|rolls} {n} for the pawn{crowd? and {crowd} for the crowd}."
    ref.say(rule, told, gist, seat=state.seat, again=state.repeat, n=pawn, crowd=crowd)


def _set_die(game: SwagGame, state: Convention, face: int, ref: Referee) -> None:
    piece = legality.die_to_set(game, state).name
    if piece == "pawn":
        state.pawn_faces += (face,)
    else:
        state.crowd_faces += (face,)
    wanted = len(game.pawn_dice) + (0 if state.crowd_recalled else len(game.crowd_dice))
    if len(state.pawn_faces) + len(state.crowd_faces) == wanted:
        _grant_steps(game, state)
    told = "{seat:name} sets a {piece} die to {face}."
    ref.say(game.swag["wand"].ruling, told, seat=state.seat, piece=piece, face=face)


def _walk(game: SwagGame, state: Convention, there: str, ref: Referee) -> None:
    seat, hall = state.seat, game.hall
    used: tuple[Swag, ...]
    if there in hall.beside[state.pawns[seat]] and legality.why_taken(hall, state, there) is None:
        state.inside, used = False, ()
    else:
        used = _pay_for_step(game, state, there)
    state.walked = True
    state.pawn_steps -= 1
    game.move_pawn(state, seat, there)
    ref.say(book.STEPS, "{seat:name}'s pawn steps to {to}.", seat=seat, to=place_name(there))
    for kind in used:
        ref.say(kind.rule, "That step uses the {kind}.", kind=kind.name)


def _pay_for_step(game: SwagGame, state: Convention, there: str) -> tuple[Swag, ...]:
    """Returns the kinds that a diagonal step, or one into a piece, has used."""
    before = state.played
    paid = legality.price(game, state, state.pawns[state.seat], there, before)
    if isinstance(paid, Refusal):  # only a house rule allows this step, so it is free
        state.inside = False
        return ()
    state.played = paid
    if BADGE in paid or CLOAK in paid:  # a pawn that a house rule put on a piece may stay there
        state.inside = legality.is_inside(game.hall, state, there)
    return tuple(filter(None, map(game.swag.get, paid[len(before) :])))


def _shift(game: SwagGame, state: Convention, to: Lie, ref: Referee) -> None:
    seat = state.seat
    pivots = game.hall.is_pivot(state.crowds[seat], to)
    state.crowd_steps -= 1
    game.move_crowd(state, seat, to)
    rule, verb = (book.CROWDS, "pivots") if pivots else (book.CROWD_STEP, "moves")
    ref.say(rule, "{seat:name}'s crowd {verb} to {to}.", seat=seat, verb=verb, to=lie_name(to))


def _collect(game: SwagGame, state: Convention, booth: str, ref: Referee) -> None:
    seat = state.seat
    if booth in state.crowd_booths:
        state.crowd_chits[seat] += (booth,)
        state.crowd_steps, state.crowd_done = 0, True
        told = "{seat:name}'s crowd collects a crowd chit, which makes {n}."
        ref.say(book.CROWD_COLLECTS, told, seat=seat, n=len(state.crowd_chits[seat]))
    else:
        kind = game.swag[state.booths[booth]]
        state.stock[kind.key] -= 1
        state.give(seat, kind.key)
        state.pawn_steps, state.pawn_done, state.collected = 0, True, True
        ref.say(book.COLLECT, "{seat:name} collects the {kind}.", seat=seat, kind=kind.name)
    check_end(game, state, ref)


def _use(game: SwagGame, state: Convention, kind: Swag, target: str, ref: Referee) -> None:
    seat, key = state.seat, kind.key
    if not kind.reusable:
        state.hands[seat][key] = False
    elif key in state.played:
        state.played += (BATTERY,)
        told = "The Battery gives the {kind} a second use."
        ref.say(game.swag[BATTERY].rule, told, kind=kind.name)
    state.played += (key,)
    effect = kind.use(game, state, target, ref)
    told, other = f"{{seat:name}} uses the {{kind}}. {effect or ''}", target.partition(" ")[0]
    ref.say(kind.rule, told.rstrip(), seat=seat, kind=kind.name, other=SEAT_OF.get(other, seat))
    check_end(game, state, ref)


def move_pawn(game: SwagGame, state: Convention, seat: int, place: str) -> None:
    """Put a pawn in a place. If it is its owner's turn, it may collect there next."""
    if place not in game.hall.beside:
        raise ValueError(f"move_pawn: the hall has no place {place!r:.60}.")
    state.pawns[seat] = place
    if place in state.booths and seat == state.seat and legality.finds_swag(game, state, place):
        state.on_offer = place


def move_crowd(game: SwagGame, state: Convention, seat: int, lie: Lie) -> None:
    """Put a crowd on two places. If it is its owner's turn, it may collect there next."""
    hall, (one, other) = game.hall, lie if len(lie) == 2 else ("", "")
    if one not in hall.beside or other not in hall.beside:
        raise ValueError(f"move_crowd: {lie!r:.60} is not two places of the hall.")
    before = state.crowds[seat]
    state.crowds[seat] = lie = hall.lie(one, other)
    is_at_chits = lie[0] in state.crowd_booths and seat == state.seat
    if is_at_chits and state.has_crowd_chit_for(seat, room := room_entered(before, lie)):
        state.on_offer = room


# Asking only a player who has a choice.


def carry_on(game: SwagGame, state: Convention, ref: Referee) -> None:
    """After a change, end the game if it is over, or else run on to the next decision."""
    check_end(game, state, ref)
    if not state.outcome:
        _pass_over_idle_phases(game, state, ref)


def _pass_over_idle_phases(game: SwagGame, state: Convention, ref: Referee) -> None:
    while not (state.on_offer or state.phase == "set"):
        if state.phase == "over":
            _next_turn(game, state, ref)
            return
        if _has_choice(game, state) or (game._adds_moves and _awaits_added_move(game, state)):
            return
        if state.phase == "roll":
            _roll(game, state, ref)
            continue
        piece = state.phase
        hemmed_in = state.steps_of(piece)
        _next_phase(state)
        if hemmed_in:
            told = "{seat:name}'s {piece} is hemmed in, and stays."
            ref.say(book.BLOCKING, told, seat=state.seat, piece=piece)


def _has_choice(game: SwagGame, state: Convention) -> bool:
    phase, seat = state.phase, state.seat
    if phase == "pawn" and state.pawn_steps:
        if legality.can_walk(game, state):
            return True
    elif phase == "roll" and not state.repeat:
        return True  # players throw their own dice
    elif phase == "crowd" and state.crowd_steps:
        for lie in (hall := game.hall).crowd_steps[state.crowds[seat]]:
            if legality.why_not_shift(hall, state, seat, lie) is None:
                return True
    elif phase in ("pawn", "crowd"):
        done = state.pawn_done if phase == "pawn" else state.crowd_done
        return not done and _has_last_chance(game, state)
    return legality.can_use_swag(game, state)


def _awaits_added_move(game: SwagGame, state: Convention) -> bool:
    """Waiting unasked would add moves to a turn, and saved games of a house rule would not open."""
    legal = legality.added_moves(game, state)
    if any(state.phase in checked_phases(move, type(move).__name__) for move in legal):
        return True
    for name in {type(move).__name__ for move in legal if not hasattr(move, "phases")}:
        warnings.warn(
            f"A turn passed over its {state.phase!r} phase, though {name} was legal. To wait for "
            f"it, give {name} phases = ({state.phase!r},), or else phases = ().",
            stacklevel=1,
        )
    return False


def _has_last_chance(game: SwagGame, state: Convention) -> bool:
    """Whether an ability, held or one use away, works now and would not in the next phase."""
    timely, hand = game._timely[state.phase], state.hands[seat := state.seat]
    for kind in legality.ready_kinds(game, state):
        if kind._can_expire and _expires(game, state, kind):
            return True
        for key in kind._brings(game, state):
            if key in timely and timely[key]._can_expire:
                state.hands[seat] = {**hand, key: True}
                is_lost = _expires(game, state, timely[key])
                state.hands[seat] = hand
                if is_lost:
                    return True
    return False


def _expires(game: SwagGame, state: Convention, kind: Swag) -> bool:
    phase = state.phase
    for target in targets_of(kind, game, state):
        if kind.why_not(game, state, target) is None:
            state.phase = TURN.after(phase)
            lost = state.phase not in kind.phases or kind.why_not(game, state, target)
            state.phase = phase
            if lost:
                return True
    return False


def _next_turn(game: SwagGame, state: Convention, ref: Referee) -> None:
    state.begin_turn()
    if state.ending and (state.seat + 1) % game.players == state.first:
        _finish(game, state, ref)
    else:
        pass_turn(game, state)
        hand = state.hands[state.seat]
        if added := hand.keys() - state.ever_held[state.seat]:  # a house rule has put them there
            state.ever_held[state.seat] += tuple(filter(added.__contains__, hand))


@step
def allowance(game: SwagGame, state: Convention, piece: str, roll: int) -> int:
    """The steps that the total of its dice gives the "pawn" or the "crowd"."""
    return roll


def _grant_steps(game: SwagGame, state: Convention) -> tuple[int, int]:
    """Begin the pawn's move. Returns the steps that the dice give the pawn and the crowd."""
    pawn = steps_for(game, state, "pawn", sum(state.pawn_faces))
    has_roll = state.crowd_faces and not state.crowd_recalled
    crowd = steps_for(game, state, "crowd", sum(state.crowd_faces)) if has_roll else 0
    state.pawn_steps = 0 if state.pawn_done else state.pawn_steps + pawn
    state.crowd_steps = 0 if state.crowd_done else state.crowd_steps + crowd
    state.phase = "pawn"
    return pawn, crowd


def steps_for(game: SwagGame, state: Convention, piece: str, roll: int) -> int:
    """The allowance, rounded down: half a step would never be used up."""
    allowed = allowance(game, state, piece, roll)
    return 0 if allowed <= 0 else allowed if allowed == inf else floor(allowed)


def _next_phase(state: Convention) -> None:
    if state.phase == "pawn":
        state.pawn_steps = 0
    else:
        state.crowd_steps = 0
    state.phase = TURN.after(state.phase)


# The end.


@step
def score(game: SwagGame, state: Convention, seat: int) -> int:
    """A seat's swag, for a full bag and for the win."""
    hand = state.hands[seat]
    return len(hand) if game.used_swag_scores else sum(hand.values())


def qualifies(game: SwagGame, state: Convention, seat: int) -> bool:
    return len(state.crowd_chits[seat]) >= game.crowd_chits


def full_bag(game: SwagGame, state: Convention) -> int | None:
    """A seat with all the swag and crowd chits that it takes to end the game."""
    needed = game.crowd_chits
    for seat, chits in enumerate(state.crowd_chits):
        if len(chits) >= needed and score(game, state, seat) >= game.target:
            return seat
    return None


def check_end(game: SwagGame, state: Convention, ref: Referee) -> None:
    """Call the end if it has come. Every change to a hand or a booth is followed by this."""
    if state.ending:
        return
    if (seat := full_bag(game, state)) is not None:
        state.ending = book.FULL_BAG.id
        told = "{seat:name} has a full bag: {n:piece} of swag{needed?, and enough crowd chits}."
        ref.say(book.FULL_BAG, told, seat=seat, n=game.target, needed=game.crowd_chits)
    elif not any(state.stock.values()):
        state.ending = book.SOLD_OUT.id
        ref.say(book.SOLD_OUT, "No swag is left on the board.")
    else:
        return
    if game.finish_round:
        ref.say(book.FINISH_ROUND, "This is the last round.")
    else:
        ref.say(book.AT_ONCE, "The hall closes at once.")
        _finish(game, state, ref)


def result(game: SwagGame, state: Convention) -> Outcome:
    """How the game would end now."""
    seats = [seat for seat in range(game.players) if qualifies(game, state, seat)]
    best = highest({seat: score(game, state, seat) for seat in seats}, book.WINNER)
    if best.result != "shared":
        return best if seats else Outcome("no_winner", (), book.NO_WINNER)
    trophies = {seat: TROPHY in state.hands[seat] for seat in best.winners}
    tied = highest(trophies, book.TIES) if TROPHY not in game.switched_off else best
    return replace(tied, rule=game.swag[TROPHY].rule if tied.result == "win" else book.TIES)


def _finish(game: SwagGame, state: Convention, ref: Referee) -> None:
    state.outcome = outcome = result(game, state)
    state.on_offer, seats = "", outcome.winners
    if not seats:
        ref.say(outcome.rule, "Nobody has {n:crowd chit}, so nobody wins.", n=game.crowd_chits)
        return
    told = "{seats:names} {many?share the win|wins} with {n:piece} of swag"
    told += "." if outcome.rule in (book.WINNER, book.TIES) else ": the Trophy breaks the tie."
    ref.say(outcome.rule, told, seats=seats, many=seats[1:], n=score(game, state, seats[0]))
