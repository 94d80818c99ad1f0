"""Components that several games share."""
