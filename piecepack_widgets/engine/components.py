"""What is in a game's box."""


class Components:
    """For the rulebook: a line for each thing in the box, and how long a game takes.

    A line may name options, as a rule's text does. Assign it to any name in the game's class.
    """

    def __init__(self, *lines: str, time: str = "") -> None:
        self.lines, self.time = lines, time
