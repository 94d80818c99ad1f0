"""Exact chances with best play, for small games without secrets."""

from .solving import solve

__all__ = ["solve"]
