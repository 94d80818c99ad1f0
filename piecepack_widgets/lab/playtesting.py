"""Saved games, read into the results that a simulation gives."""

from __future__ import annotations

import copy
import json
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from ..engine.game import AnyGame, GameLike, as_game
from ..engine.wording import brief, listing
from ..match.match import Match, record_of
from .batch import Batch
from .cautions import cautions_about_all
from .frames import with_plain_text
from .gathering import Filed
from .labels import titles_of
from .metrics import estimates_frame
from .playing import playing
from .questions import Answer, minutes_at_the_table
from .recorded import at_its_end, companies, company_of, recorded, seats_of
from .report import Columns, Sheet
from .results import Results
from .sample import Sample
from .wording import CAVEAT_ABOUT_PEOPLE, counted, estimate_text, games_text

_NOTE_COLUMNS = ["game", "file", "move", "round", "note"]
_MOST_IN_VIEW = 8  # notes or files; more are folded away


class Playtests(Results):
    """`frame` and `notes` have every game. Figures are never pooled across `variants`.

    `skipped` gives the reason for each file that was left out.
    """

    partial = False

    def __init__(
        self, files: Sequence[Filed], skipped: Mapping[str, str], refused: int = 0
    ) -> None:
        self._files = [each._replace(match=at_its_end(each.match)) for each in files]
        self.skipped, self._refused = dict(skipped), refused
        groups: dict[tuple[AnyGame, str], list[int]] = {}
        for row, each in enumerate(self._files):
            position = json.dumps(record_of(each.match).position, sort_keys=True)
            groups.setdefault((each.match.game, position), []).append(row)
        self._rows = dict(zip(_labels(list(groups)), groups.values(), strict=True))

    def __len__(self) -> int:
        return len(self._files)

    @cached_property
    def variants(self) -> dict[str, Playtests]:
        """The games of each variant, by a name that says how it differs."""
        if len(self._rows) == 1:
            return dict.fromkeys(self._rows, self)
        return {
            label: Playtests([self._files[row] for row in rows], {}, self._refused)
            for label, rows in self._rows.items()
        }

    def of(self, game: GameLike) -> Playtests:
        """The games of one variant that began from the deal."""
        wanted = as_game(game)
        for each in self.variants.values():
            if each.game == wanted and not each._sample.plan.start:
                return each
        there = listing(self.variants) or "none"
        raise ValueError(f"No playtest is of {wanted!r}. The variants are {there}.")

    @cached_property
    def _sample(self) -> Sample:  # type: ignore[override]
        if not self._files:
            raise ValueError("No game was read. `skipped` says why any file was left out.")
        if len(self._rows) > 1:
            raise ValueError(
                f"These games are of {len(self._rows)} variants: {listing(self._rows)}. "
                "Choose one, with .of(game) or from .variants."
            )
        plan, batch = recorded([each.match for each in self._files]), Batch()
        deque(playing(plan, range(len(self)), batch), maxlen=0)
        if self._refused:
            batch.seen.doubts.add(
                f"{counted(self._refused, 'saved game')} could not be replayed. If the rules have "
                "changed, the games that still can are no fair sample."
            )
        return Sample(plan, batch, len(self), len(self))

    @property
    def game(self) -> AnyGame:  # type: ignore[override]
        return self._sample.game

    def _fresh_frame(self) -> pd.DataFrame:
        """A row a game, with who played it, its minutes and its notes."""
        parts = [
            self.variants[label]._sample.games.frame().set_axis(rows).assign(variant=label)
            for label, rows in self._rows.items()
        ]
        frame = pd.concat(parts).sort_index() if parts else pd.DataFrame(columns=["variant"])
        matches = [each.match for each in self._files]
        about: dict[str, Any] = {
            "file": [each.path for each in self._files],
            "played_by": list(map(company_of, matches)),
            "seats": list(map(seats_of, matches)),
            "names": [match.names for match in matches],
            "minutes": frame["minutes"].astype(float) if parts else [],
            "notes": ["\n".join(node.note for node in m.tree if node.note) for m in matches],
        }
        return frame.assign(**about).rename_axis("game")

    @property
    def notes(self) -> pd.DataFrame:
        """A row a note. Move 0 has the note on the whole game."""
        return with_plain_text(pd.DataFrame(self._notes(), columns=_NOTE_COLUMNS))

    def _notes(self) -> Iterator[tuple[int, str, int, int, str]]:
        for row, (path, _, match) in enumerate(self._files):
            for node in (node for node in match.tree if node.note):
                yield row, path, node.depth, (node.parent or node).state.round, node.note

    @property
    def summary(self) -> pd.DataFrame:
        """A row a metric. With several variants, a row for each metric of each."""
        if len(self._rows) == 1:
            return super().summary
        if not self._rows:
            return estimates_frame((), "metric")
        summaries = {label: each.summary for label, each in self.variants.items()}
        return with_plain_text(pd.concat(summaries, names=["variant"]))

    def match(self, row: int) -> Match:
        """That game, at its end."""
        if isinstance(row, bool) or row not in range(len(self)):
            raise ValueError(f"There is no game {brief(row)} among these {len(self)}.")
        return copy.copy(self._files[int(row)].match)

    def minutes(self, seconds_a_move: float = 0, seconds_a_round: float = 0) -> Answer:
        """How long the games took or, with a pace, how long they would take at that."""
        if seconds_a_move or seconds_a_round:
            return super().minutes(seconds_a_move, seconds_a_round)
        return minutes_at_the_table(self._sample)

    def _page(self) -> Sheet:
        page = super()._page() if len(self._rows) == 1 else self._overview()
        skipped = [(Path(path).name, why) for path, why in self.skipped.items()]
        lines = [*page.lines, *[f"{counted(len(skipped), 'file')} left out."] * bool(skipped)]
        notes = [
            (f"{Path(path).name}, {f'move {move}' if move else 'whole game'}", note)
            for _, path, move, _, note in self._notes()
        ]
        prose = [
            Columns(heading, rows, heading[1] * (len(rows) > _MOST_IN_VIEW), is_prose=True)
            for heading, rows in ((("Where", "Notes"), notes), (("File", "Why left out"), skipped))
            if rows
        ]
        return page._replace(lines=lines, tables=[*page.tables, *prose], footer=CAVEAT_ABOUT_PEOPLE)

    def _overview(self) -> Sheet:
        if not self._rows:
            return Sheet("No playtests", ["No saved game was read."], [], [])
        samples = {label: each._sample for label, each in self.variants.items()}
        shown = {"win_rate": "Won", "rounds": "Rounds", "minutes": "Minutes"}
        rows = [
            (
                label,
                str(len(sample)),
                listing(companies([each.match for each in self.variants[label]._files])),
                *(estimate_text(m.estimate, m.kind) for m in map(sample.metric, shown)),
            )
            for label, sample in samples.items()
        ]
        title = f"{games_text(len(self))} of {len(samples)} variants"
        line = "Each variant is measured apart. Choose one, with .of(game) or from .variants."
        table = Columns(("Variant", "Games", "Played by", *shown.values()), rows)
        return Sheet(title, [line], [], [table], cautions_about_all(samples.items()))


def _labels(variants: Sequence[tuple[AnyGame, str]]) -> Iterator[str]:
    games = list(dict.fromkeys(game for game, _ in variants))
    titles, used = dict(zip(games, titles_of(games), strict=True)), Counter[str]()
    for game, position in variants:
        label = titles[game] + ", from a set-up position" * (position != "null")
        used[label] += 1
        yield label + f" ({used[label]})" * (used[label] > 1)
