"""Short ways to set up, read and play out Shamble-Con."""

from piecepack_widgets import Match, Referee, ShambleCon, shamblecon
from piecepack_widgets.bots.basic import greedy_bot
from piecepack_widgets.bots.roster import ask, bot_stream

WIN, TIE, LOSE = (6, 1), (3, 3), (1, 6)  # a lone pawn's die, then the zombie's


def set_up(options=None, **position):
    return Match(ShambleCon(**options or {}), seed=0, position=position)


def pawns(match, seat=0):
    """As a position writes them."""
    state = match.state
    places = zip(state.pawns[seat], state.lying[seat], strict=True)
    return " ".join(place + ":down" * lying for place, lying in places)


def standing(match, name):
    return shamblecon.standing_zombies(match.game, match.state, name)


def legal(match):
    return {str(move) for move in match.moves()}


def refused_by(match, move):
    return match.why_not(move).rule.id


def cited(events):
    return [event.rule.id for event in events]


def pass_turn(match):
    """Do nothing more in this turn, and return the events."""
    events = [] if match.state.stand_ups else list(match.play("end actions"))
    return events + list(match.play("end turn") if match.state.stand_ups else ())


def play_out(game, seed, bots=None, rounds=500):
    """Yield the live state and the move chosen in it, and at last the state with None."""
    ref = Referee(seed)
    state, played = game.setup(ref), 0
    streams = [bot_stream(seed, seat) for seat in range(game.players)]
    while not state.outcome and state.round <= rounds:
        bot = bots[state.seat] if bots else greedy_bot
        move = ask(bot, game, state, streams[state.seat], played)
        yield state, move
        game.apply(state, move, ref)
        played += 1
    yield state, None


def last_state(game, seed, bots=None, rounds=500):
    *_, (state, _) = play_out(game, seed, bots, rounds)
    return state
