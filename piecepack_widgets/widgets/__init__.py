"""The live widgets. Nothing here knows a particular game."""
