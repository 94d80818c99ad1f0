"""The table, which draws a sitting."""
