"""The HTML of the stepper. Every piece of text passes through `escape`, here or in `markup`."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from ..engine.events import Event
from ..engine.rules import Rule
from . import markup


def instruction(text: str, is_task: bool) -> str:
    lead = '<b class="pw-your-turn">Your turn</b> ' if is_task else ""
    return f'<div role="status">{lead}{escape(text)}</div>'


def verdict(kind: str, title: str, text: str = "") -> str:
    """`kind` is right, wrong or aside."""
    return (
        f'<div class="pw-verdict pw-{kind}" role="{"alert" if kind == "wrong" else "status"}">'
        f"<b>{escape(title)}</b> {escape(text)}</div>"
    )


def explanation(events: Sequence[Event], rules: Sequence[Rule], to_come: int = 0) -> str:
    """What has happened, and the rules. A rule that is not among `rules` opens on a click."""
    told = "".join(
        f"<li><details><summary>{escape(event.text)} {markup.tag(event.rule)}</summary>"
        f"{markup.rule_text(event.rule)}</details></li>"
        for event in events
    )
    more = f'<li class="pw-to-come">{to_come} more to come</li>' if to_come else ""
    story = f'<div class="pw-effects"><ol>{told}{more}</ol></div>' if told else ""
    return story + "".join(map(markup.citation, rules))


def progress(step: int, steps: int, solved: int, tasks: int) -> str:
    score = f" · {solved} of {tasks} solved" if tasks else ""
    return (
        f"<span>Step {step} of {steps}{score}</span>"
        f'<progress value="{step}" max="{steps}" aria-label="Progress"></progress>'
    )
