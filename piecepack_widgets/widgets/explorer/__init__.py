"""The explorer, which draws what an option does."""
