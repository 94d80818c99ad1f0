"""Designing by hand, with no widget: a floor plan, a position, undo and keeping."""
