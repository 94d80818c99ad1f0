"""The HTML of a table. Every piece of text passes through `escape` here."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from html import escape
from itertools import groupby

from ..engine.chance import Die
from ..engine.events import Event
from ..engine.game import AnyGame, credit
from ..engine.rules import Refusal, Rule
from ..engine.scene import Card, Panel
from ..engine.shapes import Art
from ..match.odds import Odds, percent
from ..match.tree import Node
from ..parts.dice import die_art
from ..render.svg import GRID, svg_shapes
from .surface import html

_MOST_ICONS = 400
_MOST_OUTCOMES = 8
_MOST_DICE = 6


@lru_cache(maxsize=1024)
def _icon_id(art: Art) -> str:
    return "pw" + blake2b(svg_shapes(art).encode(), digest_size=6).hexdigest()


class Icons:
    """Each icon's shapes are sent to the page once, and referred to from then on."""

    def __init__(self) -> None:
        self.widget = html("pw-unseen")
        self._known: dict[str, Art] = {}
        self._sent = 0

    def use(self, art: Art | None) -> str:
        if art is None:
            return ""
        self._known[name := _icon_id(art)] = art
        view_box = f"{-GRID // 2} {-GRID // 2} {GRID} {GRID}"
        return (
            f'<svg class="pw-icon" viewBox="{view_box}" aria-hidden="true">'
            f'<use href="#{name}"/></svg>'
        )

    def send(self) -> None:
        if len(self._known) != self._sent:
            groups = (f'<g id="{name}">{svg_shapes(art)}</g>' for name, art in self._known.items())
            self.widget.value = f"<svg><defs>{''.join(groups)}</defs></svg>"
            self._sent = len(self._known)
        if self._sent > _MOST_ICONS:  # the next refresh names again those that are still in use
            self._known, self._sent = {}, -1


def tag(rule: Rule) -> str:
    kind, prefix = ("pw-ruling", "Our ruling") if rule.ruling else ("", "Rule")
    return f'<span class="pw-tag {kind}">{prefix}: {escape(rule.title)}</span>'


@lru_cache(maxsize=1024)
def rule_text(rule: Rule) -> str:
    why = f" <i>Why: {escape(rule.why)}</i>" if rule.why else ""
    return escape(rule.text) + why


def citation(rule: Rule) -> str:
    return f'<div class="pw-citation">{tag(rule)} {rule_text(rule)}</div>'


def refusal(refused: Refusal) -> str:
    return (
        f'<div class="pw-refusal" role="alert"><b>{escape(refused.text)}</b>'
        f"{citation(refused.rule)}</div>"
    )


def toast(text: str, number: int) -> str:
    """A refusal on the board itself, since in a short window the notice is out of sight."""
    return f'<div class="pw-toast" data-number="{number}" aria-hidden="true">{escape(text)}</div>'


def problem(text: str) -> str:
    return f'<div class="pw-refusal" role="alert"><b>{escape(text)}</b></div>'


def remark(text: str, more: str = "") -> str:
    """`more` is HTML."""
    return f'<div class="pw-remark" role="status"><b>{escape(text)}</b>{more}</div>'


def story(events: Sequence[Event]) -> str:
    """What a move did, with the rule of the last thing that happened."""
    if not events:
        return ""
    told = " ".join(event.text for event in events[-3:])
    return f'<div class="pw-remark" role="status">{escape(told)}{citation(events[-1].rule)}</div>'


def odds(chances: Odds | None, label: str = "") -> str:
    if not chances:
        return ""
    outcomes = list(chances.items())
    if len(outcomes) > _MOST_OUTCOMES:
        outcomes.sort(key=lambda outcome: -outcome[1])
        rest = sum(chance for _, chance in outcomes[_MOST_OUTCOMES - 1 :])
        outcomes[_MOST_OUTCOMES - 1 :] = [("something else", rest)]  # type: ignore[list-item]
    items = "".join(
        f'<span title="exactly {chance}"><b>{escape(percent(chance))}</b> {escape(text)}</span>'
        for text, chance in outcomes
    )
    return f'<div class="pw-odds"><span>Odds{escape(label)}:</span>{items}</div>'


def status(headline: str, prompt: str, icon: str) -> str:
    return (
        f'<div class="pw-turn" role="status">{icon}<div><b>{escape(headline)}.</b> '
        f"{escape(prompt)}</div></div>"
    )


def dice(rolls: Sequence[tuple[Die, int]], icons: Icons, throw: int) -> str:
    """`throw` differs from roll to roll, so that the same faces twice still tumble."""
    return "".join(
        f'<figure class="pw-die" data-throw="{throw}" role="img" '
        f'aria-label="{escape(die.name)} die shows {face}">{icons.use(die_art(die, face))}'
        f"<figcaption>{escape(_caption(die, face))}</figcaption></figure>"
        for die, face in rolls[-_MOST_DICE:]
    )


def _caption(die: Die, face: int) -> str:
    """A piecepack's null and ace show no number, so say it."""
    return f"{die.name}: {face}".removeprefix(": ") if die.suit else die.name


def panels(shown: Iterable[Panel], icons: Icons, seat: int | None) -> str:
    return "".join(_panel(panel, icons, seat) for panel in shown)


def _panel(panel: Panel, icons: Icons, seat: int | None) -> str:
    rows = "".join(
        f'<div class="pw-row">{f"<span>{escape(row.label)}</span>" if row.label else ""}<div>'
        f"{''.join(map(icons.use, row.icons))}<span>{escape(row.text)}</span></div></div>"
        for row in panel.rows
    )
    to_play = panel.seat is not None and panel.seat == seat
    return (
        f'<section class="pw-panel{" pw-to-play" if to_play else ""}"><header>'
        f"{icons.use(panel.icon)}<b>{escape(panel.title)}</b>"
        f"{'<em>to play</em>' if to_play else ''}</header>{rows}</section>"
    )


def card(shown: Card, note: str, icons: Icons) -> str:
    return (
        f'<div class="pw-face{" pw-spent" if shown.spent else ""}">{icons.use(shown.art)}<div>'
        f"<b>{escape(shown.title)}</b> {escape(shown.text)}"
        f"{f'<i>{escape(note)}</i>' if note else ''}</div></div>"
    )


@lru_cache(maxsize=2048)
def _entry(text: str, rule: Rule) -> str:
    return f"<details><summary>{escape(text)} {tag(rule)}</summary>{rule_text(rule)}</details>"


def log(line: Sequence[Node], at: int, most: int) -> str:
    """The latest moves up to a position, newest first. One move's events read in order."""
    entries, heading = [], None
    for node in reversed(line[max(at + 1 - most, 0) : at + 1]):
        if not node.events:
            continue
        title = f"Round {node.parent.state.round}" if node.parent else "Setting up"
        if title != heading:
            entries.append(f"<h6>{title}</h6>")
        heading = title
        events = "".join(_entry(event.text, event.rule) for event in node.events)
        entries.append(f"<div>{events}</div>")
    if at >= most:
        entries.append("<h6>Go back on the timeline to read earlier moves.</h6>")
    return f'<div class="pw-log" role="log" tabindex="0" aria-label="Log">{"".join(entries)}</div>'


def summary(game: AnyGame) -> str:
    lines = "".join(f"<li>{escape(game.word(line))}</li>" for line in game.summary)
    return f'<div class="pw-summary"><b>Rule summary</b><ul>{lines}</ul></div>' if lines else ""


def rulebook(game: AnyGame) -> str:
    parts = [
        summary(game),
        f"<p>{escape(credit(game))} Anything marked “Our ruling” is not from the designer.</p>",
    ]
    for section, rules in groupby(game.rules_in_force, lambda rule: rule.section):
        parts += [f"<h5>{escape(section or 'More rules')}</h5>", *map(citation, rules)]
    return f'<div class="pw-book" tabindex="0">{"".join(parts)}</div>'
