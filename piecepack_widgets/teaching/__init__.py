"""Lessons and rulebooks, made by playing the real rules. Nothing here is a widget."""
