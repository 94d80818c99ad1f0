"""Hypothesis settings for the fuzz tests. FUZZ=50 runs 50 times as many fresh examples."""

import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

_EFFORT = int(os.environ.get("FUZZ", "0"))


def fuzz(examples):
    return settings(
        max_examples=examples * (_EFFORT or 1),
        derandomize=not _EFFORT,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


any_text = st.text(st.characters(exclude_categories=()), max_size=30)


@st.composite
def mistyped(draw, text, letters=any_text):
    """The text with a few stretches replaced."""
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        typed = draw(letters)
        text = text[:start] + typed + text[start + draw(st.sampled_from([0, 1, len(typed)])) :]
    return text
