"""A game in progress, with no widget: its seats, acts, frames and keeping."""
