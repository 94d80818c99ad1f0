"""The game contract, and the data that a game returns. Nothing here knows a particular game."""
