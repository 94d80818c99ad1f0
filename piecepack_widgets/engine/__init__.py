"""The game contract, and matches played by it. Nothing here knows a particular game."""
