"""What a position looks like, as plain data, and pictures made from that data."""
