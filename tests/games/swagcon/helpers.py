"""Set-up positions have the Coffee in A, the other kinds in order to T, and crowd chits in U-X.

   abcdefghijklmnopqr
 1 ##AABBCCDDEEFFGG##
 2 ##AABBCCDDEEFFGG##
 3 ##..............##
 4 ##..............##
 5 @@..HHII..JJKK..LL
 6 @@..HHII..JJKK..LL
 7 @@..MMNN..OOPP..QQ
 8 @@..MMNN..OOPP..QQ
 9 ##..............##
10 ##..............##
11 ##RRSSTTUUVVWWXX##
12 ##RRSSTTUUVVWWXX##
"""

import piecepack_widgets as pw
from piecepack_widgets.engine.chance import Stream


def at(game=None, **position):
    return pw.Match(game or pw.SwagCon(players=5), seed=1, position=position)


def play(match, moves):
    """Play moves separated by commas, and return the ids of the rules that they cite."""
    return [event.rule.id for move in moves.split(", ") for event in match.play(move)]


def legal(match, start=""):
    return {str(move) for move in match.moves() if str(move).startswith(start)}


def refused(match, move):
    """The id of the rule that refuses a move."""
    refusal = match.why_not(move)
    assert refusal is not None, f"{move} is legal"
    assert "{" not in refusal.text + refusal.rule.text
    return refusal.rule.id


def turns(game, bot, seed, max_rounds=100):
    """Each position of a bot game, with the move about to be played; None at the last."""
    ref, rng = pw.Referee(seed), Stream(seed, "test")
    state = game.setup(ref)
    while not state.outcome and state.round <= max_rounds:
        move = bot(game, state, rng)
        yield state, move
        game.apply(state, move, ref)
    yield state, None


def last_position(game, bot, seed, max_rounds=100):
    *_, (state, _) = turns(game, bot, seed, max_rounds)
    return state
