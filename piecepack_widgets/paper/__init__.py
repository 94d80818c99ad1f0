"""Print and play: a game as one PDF."""
