"""The moments in some moves at which a secret is turned up, and may soon be gone again."""

from __future__ import annotations

from collections.abc import Sequence

from ..engine.game import AnyGame
from ..engine.secrets import declared_secrets, hidden_items
from ..match.replaying import effects
from ..match.tree import Node

GLIMPSE_SECONDS = 0.9
_MOST_GLIMPSES = 3  # more would hold the game up


def glimpses(game: AnyGame, played: Sequence[Node], names: Sequence[str]) -> list[int]:
    """Which of their effects, but for the last, end a run that leaves ever fewer items hidden."""
    if not (played and played[0].parent and declared_secrets(game)):
        return []
    stages = [state for node in played for _, state in effects(game, node, names)]
    states = [played[0].parent.state, *stages[:-1]]
    hidden = [sum(1 for _ in hidden_items(game, state)) for state in states]
    turning = [at for at in range(len(stages) - 1) if hidden[at + 1] < hidden[at]]
    return [at for at in turning if at + 1 not in turning][:_MOST_GLIMPSES]
