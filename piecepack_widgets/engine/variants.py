"""Named settings of a game's options."""

from collections.abc import Mapping


class Variant:
    """A named setting of the options, which New game offers with one click.

    Assign one, or a tuple of them, to any name in the game's class. Options that it leaves out have
    their defaults, except that the number of players stays as it is. `about` may name options, as
    a rule's text does. A house rule inherits the variant, but not its `length`.
    """

    def __init__(
        self,
        name: str,
        about: str = "",
        *,
        options: Mapping[str, object] | None = None,
        length: str = "",
    ) -> None:
        self.name, self.about, self.length = name, about, length
        self.options = dict(options or {})
