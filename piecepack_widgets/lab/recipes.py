"""Python that a user can paste, to see one game of a run again."""

from __future__ import annotations

from collections.abc import Sequence

from ..bots.basic import Bot
from ..bots.roster import BOTS, bot_name
from ..bots.search import Search
from ..engine.about import game_code
from ..engine.wording import count
from .bout import Bout
from .plan import USUAL_MAX_ROUNDS, Plan

_LONGEST_WATCH = 140  # characters


def note_the_experiment(error: Exception, plan: Plan, row: int, what: str) -> None:
    """For an error that the plain game would not meet."""
    error.add_note(f"This was in {what}, in game {row} of {plan.game!r}, seed {plan.seed_of(row)}.")


def note_the_game(error: Exception, plan: Plan, row: int, bout: Bout | None) -> None:
    moves = count(bout.played if bout else 0, "move")
    error.add_note(
        f"This was game {row} of {plan.game!r}, with seed {plan.seed_of(row)}, after {moves}. "
        f"To play it again:\n    {simulate_call(plan, [row])}"
    )


def simulate_call(plan: Plan, rows: Sequence[int]) -> str:
    game = "match" if plan.start else game_code(plan.game)
    arguments = [game, _bots_code(plan.bots_of(rows[0])), f"games={rows!r}", f"seed={plan.seed}"]
    if plan.max_rounds != USUAL_MAX_ROUNDS:
        arguments.append(f"max_rounds={plan.max_rounds}")
    return f"pw.simulate({', '.join(arguments)})" + "  # add your metrics=" * bool(plan.metrics)


def watch_call(plan: Plan, row: int) -> str:
    """A table plays the same game from the same seed. Empty if no short call would."""
    bots = plan.bots_of(row)
    if plan.start or plan.has_own_bot or not bots:
        return ""
    call = f"pw.play({game_code(plan.game)}, {_bots_code(bots)}, seed={plan.seed_of(row)})"
    return call if len(call) <= _LONGEST_WATCH else ""


def _bots_code(bots: Sequence[Bot]) -> str:
    codes = list(map(_bot_code, bots))
    return codes[0] if len(set(codes)) == 1 else f"[{', '.join(codes)}]"


def _bot_code(bot: Bot) -> str:
    if bot in BOTS.values():
        return f'"{bot_name(bot)}"'
    if type(bot) is Search:
        return f"pw.{bot!r}"
    name = getattr(bot, "__name__", "")
    return name if name.isidentifier() else "your_bot"
