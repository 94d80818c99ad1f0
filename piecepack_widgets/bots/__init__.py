"""Bots for any game. A bot is a function `(game, state, rng) -> move`."""
