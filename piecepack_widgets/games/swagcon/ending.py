"""When SwagCon ends, and who wins."""

from __future__ import annotations

from ...engine.chance import Referee
from ...engine.rules import Outcome, Rule
from ...engine.wording import listing
from . import rulebook as book
from .components import Components
from .state import Convention

TROPHY = "trophy"


def score(game: Components, state: Convention, seat: int) -> int:
    hand = state.hands[seat]
    return len(hand) if game.used_swag_scores else sum(hand.values())


def qualifies(game: Components, state: Convention, seat: int) -> bool:
    return len(state.crowd_chits[seat]) >= game.crowd_chits


def full_bag(game: Components, state: Convention) -> int | None:
    """A seat with all the swag and crowd chits that it takes to end the game."""
    for seat, hand in enumerate(state.hands):
        if (
            len(hand) >= game.target
            and score(game, state, seat) >= game.target
            and qualifies(game, state, seat)
        ):
            return seat
    return None


def check(game: Components, state: Convention, ref: Referee) -> None:
    """Call the end if it has come. Every change to a hand or a booth is followed by this."""
    if state.ending:
        return
    if (seat := full_bag(game, state)) is not None:
        state.ending = book.FULL_BAG.id
        told = "{seat:name} has a full bag: {n:piece} of swag"
        told += ", and enough crowd chits." if game.crowd_chits else "."
        ref.say(book.FULL_BAG, told, seat=seat, n=game.target)
    elif not any(state.stock.values()):
        state.ending = book.SOLD_OUT.id
        ref.say(book.SOLD_OUT, "No swag is left on the board.")
    else:
        return
    if game.finish_round:
        ref.say(book.FINISH_ROUND, "This is the last round.")
    else:
        ref.say(book.AT_ONCE, "The hall closes at once.")
        finish(game, state, ref)


def winners(game: Components, state: Convention) -> tuple[tuple[int, ...], Rule]:
    """Who would win if the game ended now, and the rule that says so."""
    qualified = [seat for seat in range(game.players) if qualifies(game, state, seat)]
    if not qualified:
        return (), book.NO_WINNER
    most = max(score(game, state, seat) for seat in qualified)
    level = tuple(seat for seat in qualified if score(game, state, seat) == most)
    if len(level) == 1:
        return level, book.WINNER
    with_trophy = tuple(seat for seat in level if TROPHY in state.hands[seat])
    if not with_trophy or TROPHY in game.switched_off:
        return level, book.TIES
    return with_trophy, game.swag[TROPHY].rule if len(with_trophy) == 1 else book.TIES


def finish(game: Components, state: Convention, ref: Referee) -> None:
    seats, rule = winners(game, state)
    state.on_offer = ""
    if not seats:
        state.outcome = Outcome("no_winner", (), rule)
        ref.say(rule, "Nobody has {n:crowd chit}, so nobody wins.", n=game.crowd_chits)
        return
    state.outcome = Outcome("win" if len(seats) == 1 else "shared", seats, rule)
    told = listing(f"{{seat{seat}:name}}" for seat in seats)
    told += " wins" if len(seats) == 1 else " share the win"
    told += " with {n:piece} of swag"
    told += "." if rule in (book.WINNER, book.TIES) else ": the Trophy breaks the tie."
    names = {f"seat{seat}": seat for seat in seats}
    ref.say(rule, told, "", n=score(game, state, seats[0]), **names)
