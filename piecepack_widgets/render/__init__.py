"""Scenes as pictures, and data as HTML. Nothing here is a widget."""
