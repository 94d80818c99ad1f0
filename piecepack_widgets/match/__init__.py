"""A match, its tree of moves, and its saved form, which docs/save-format.md describes."""
