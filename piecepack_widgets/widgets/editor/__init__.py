"""The editor, and the pads on which a plan is painted and a position is arranged."""
