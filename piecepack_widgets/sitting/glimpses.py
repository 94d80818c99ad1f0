"""The moments in some moves at which a secret is turned up, and may soon be gone again."""

from __future__ import annotations

from collections.abc import Sequence

from ..engine.game import AnyGame
from ..engine.secrets import declared_secrets, hidden_items
from ..match.replaying import effects
from ..match.tree import Node

GLIMPSE_SECONDS = 0.9


def glimpses(game: AnyGame, played: Sequence[Node], names: Sequence[str]) -> list[int]:
    """Which of their effects, but for the last, leave fewer items hidden than the one before."""
    if not (played and played[0].parent and declared_secrets(game)):
        return []
    stages = [state for node in played for _, state in effects(game, node, names)]
    states = [played[0].parent.state, *stages[:-1]]
    hidden = [sum(1 for _ in hidden_items(game, state)) for state in states]
    return [at for at in range(len(stages) - 1) if hidden[at + 1] < hidden[at]]
