"""Writing a rulebook from top to bottom."""

from ..engine.rules import Rule


class Book:
    """It keeps its `rules` in the order written, each under the last `section`."""

    def __init__(self) -> None:
        self.rules: tuple[Rule, ...] = ()
        self._section = ""

    def section(self, title: str) -> None:
        self._section = title

    def rule(self, id: str, text: str, *, why: str = "", only_if: str = "") -> Rule:
        """With a reason `why`, it is a ruling."""
        rule = Rule(id, text, ruling=bool(why), why=why, section=self._section, only_if=only_if)
        self.rules += (rule,)
        return rule
