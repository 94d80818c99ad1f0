"""Where a sitting's chance comes from: the seed, or real dice and tiles that it asks about."""

from __future__ import annotations

from ..engine.state import Move
from ..match.match import Match
from .enquiry import Enquiry, deal_reopened, has_a_deal, needs_dealing
from .seating import Seating


class Dealer:
    """`enquiry` is what is being asked now. Without `is_real`, nothing ever is."""

    def __init__(self, is_real: bool) -> None:
        self.is_real = is_real
        self.enquiry: Enquiry | None = None
        self._dealt: Match | None = None  # the last whose deal has been asked about

    @property
    def is_dealing(self) -> bool:
        return bool(self.enquiry and self.enquiry.move is None)

    def begin(self, match: Match) -> None:
        """Another match is on the table."""
        is_wanted = self.is_real and needs_dealing(match) and match is not self._dealt
        self.enquiry = Enquiry(match, None) if is_wanted else None

    def keep_up(self, match: Match) -> None:
        """A question lapses when the match leaves its position."""
        if self.enquiry and self.enquiry.node is not match.tree.node:
            self.enquiry = None

    def play_or_ask(self, match: Match, move: Move) -> None:
        if not self.is_real or match.why_not(move):
            match.play(move)
        elif (enquiry := Enquiry(match, move)).question:
            self.enquiry = enquiry
        else:
            match.play(move, **enquiry.chance)

    def deal(self, enquiry: Enquiry) -> Match:
        self._dealt = enquiry.dealt()
        return self._dealt

    def can_undo(self, seating: Seating) -> bool:
        """An answer, a person's move that is being asked about, or the deal's last answer."""
        if enquiry := self.enquiry:
            return enquiry.has_answers or (enquiry.move is not None and not seating.bot_to_move)
        return self.is_real and not seating.match.tree.node.parent and has_a_deal(seating.match)

    def undo(self, match: Match) -> None:
        if not self.enquiry:
            self.enquiry = deal_reopened(match)
        elif self.enquiry.has_answers:
            self.enquiry.take_back()
        else:
            self.enquiry = None
