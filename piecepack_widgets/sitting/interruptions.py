"""What the table says and offers while no person is to move."""

from __future__ import annotations

from ..engine.state import State
from ..match.match import Match, record_of
from . import acts
from .controls import Interruption, Reply
from .enquiry import Question
from .seating import Seating


def interruption_at(
    seating: Seating, state: State, question: Question | None, is_paused: bool
) -> Interruption | None:
    if seating.doubt:
        return Interruption("Paused. Say who plays each seat, above, to go on.")
    if question:
        return Interruption(question.prompt)
    if state.outcome:
        return Interruption(None, _rematches(seating.match))
    if seating.is_curtained:
        return _curtain(seating, seating.match.names[state.seat])
    if not seating.bot_to_move:
        return None
    bot = seating.seats[state.seat]
    kind = f"the {bot} bot" if isinstance(bot, str) else "your bot"
    if is_paused:
        return Interruption(f"Paused before {kind} moves. Press Watch or Step.")
    return Interruption(f"Watch {kind} play.")


def _rematches(match: Match) -> list[Reply]:
    if record_of(match).position is None:
        return [Reply("Play again", acts.PlayAgain())]
    anew = Reply("Play a new game", acts.PlayAgain(), is_usual=False)
    return [Reply("Play this position again", acts.PlayPositionAgain()), anew]


def _curtain(seating: Seating, name: str) -> Interruption:
    show = Reply(f"I am {name}: show my cards", acts.ShowCards())
    if seating.is_hiding:
        return Interruption("The cards are hidden.", [show])
    if seating.can_share:
        share = Reply("We all watch: stop asking", acts.ShareScreen(), is_usual=False)
        return Interruption(
            f"Pass the screen to {name}.", [show._replace(label=f"I am {name}"), share]
        )
    return Interruption(f"Pass the screen to {name}. The cards are hidden until then.", [show])
