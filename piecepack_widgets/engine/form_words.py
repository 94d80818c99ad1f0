"""Options and their errors, for somebody who sees a form and no Python.

A game words each error once, for Python callers, and a user's game gets the same rewording as ours.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping
from contextlib import suppress

from .game import AnyGame, changed_options
from .options import Option
from .wording import name_in_words, quoted, sentence_case

_STRING = r"""(?<!\w)(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")(?!\w)"""
_LITERAL = rf"(?:{_STRING}|-?\d+(?:\.\d+)?|(?:True|False|None)\b)"
_ITEMS = rf"{_LITERAL}(?:[,:] ?{_LITERAL})*"
_COLLECTION = rf"(?:\[(?:{_ITEMS})?\]|\{{(?:{_ITEMS})?\}}|\((?:(?={_LITERAL},){_ITEMS},?)?\))"
_PYTHON = re.compile(
    rf"(?P<string>{_STRING})|(?P<collection>{_COLLECTION})"
    r"|(?P<verb>\b(?i:set|pass|use|try|give) )?(?:\b(?:self|game)\.)?\b(?P<name>[^\W\d]\w*)"
    rf"(?: ?==? ?(?P<value>{_LITERAL}|{_COLLECTION}))?"
)
_CALL = re.compile(r"[^\W\d]\((?!s\))|\b(?:pw|pathlib)\.\w")
_LONGEST_VALUE = 30
_CONSTANTS = {"True": "ticked", "False": "unticked", "None": "empty"}


def title_in_form_words(game: AnyGame) -> str:
    """The title, with any options that are not as written: "SwagCon (Pawn dice 6, 6)"."""
    changes = [
        f"{name_in_words(name)} {_value_in_words(value)}"
        for name, value in changed_options(game).items()
    ]
    return f"{game.title} ({'; '.join(changes)})" if changes else game.title


def _value_in_words(value: object) -> str:
    if isinstance(value, bool):
        return "ticked" if value else "unticked"
    words = ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
    is_long = isinstance(value, Mapping) or len(words) > _LONGEST_VALUE or "\n" in words
    return "changed" if is_long else words or "empty"


def in_form_words(message: str, declared: Mapping[str, Option]) -> str:
    """Turns "Set fast_start=True" into "Tick Fast start", and drops advice about calls."""
    first, *rest = re.split(r"(?<=[.?!])\s+(?=[A-Z])", message.replace("`", "").strip())
    kept = [first, *(each for each in rest if not _CALL.search(re.sub(_STRING, "", each)))]
    # A choice is shown, and typed, just as it was declared.
    choices = {choice for option in declared.values() for choice in option.choices}

    def reword(found: re.Match[str]) -> str:
        if found["string"]:
            text = _unquoted(found[0])
            is_option = text in declared and text not in choices
            return name_in_words(text) if is_option else quoted(text)
        if found["collection"]:
            return _PYTHON.sub(reword, found[0][1:-1].rstrip(",")) or "nothing"
        verb, name, value = found["verb"] or "", found["name"], found["value"]
        before, after = found.string[: found.start()], found.string[found.end() :]
        opens_sentence = not before or before.endswith(". ")
        if value:
            return _setting(verb, name, value, _PYTHON.sub(reword, value))
        if name in choices:
            return verb + name
        # A name such as "players" is also an ordinary word, so it is a label only as a subject.
        is_subject = opens_sentence or after.startswith((":", " must "))
        if name in declared and ("_" in name or is_subject or verb.lower() == "set "):
            return verb + name_in_words(name)
        if name in _CONSTANTS and not opens_sentence:
            return verb + _CONSTANTS[name]
        return verb + name.replace("_", " ")

    words = " ".join(sentence_case(_PYTHON.sub(reword, sentence)) for sentence in kept)
    return words or "These options do not go together."


def _setting(verb: str, name: str, value: str, value_in_words: str) -> str:
    label = name_in_words(name)
    if value in ("True", "False"):
        tick = "tick" if value == "True" else "untick"
        return f"{tick} {label}" if verb else f"{label} {tick}ed"
    return f"set {label} to {value_in_words}" if verb else f"{label} set to {value_in_words}"


def _unquoted(string: str) -> str:
    with suppress(ValueError, SyntaxError):
        return str(ast.literal_eval(string))
    return string[1:-1]
