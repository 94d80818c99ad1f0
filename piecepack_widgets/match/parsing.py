"""From a file's bytes to checked data. Nothing here touches a game."""

from __future__ import annotations

import json
from typing import Any, NoReturn

from pydantic import ValidationError

from ..engine.wording import brief, sentence_case
from . import limits
from .schema import FORMAT, VERSION, SavedGame, SaveError, move_label

_FOREIGN = "This is not a saved game of piecepack-widgets"
_NO_OBJECT = f"{_FOREIGN}: it does not hold a JSON object."


def parse(data: bytes) -> SavedGame:
    """The file's entries, in whichever format it was written."""
    limits.check_size(len(data))
    limits.check_values(data)
    raw = _json(data)
    if not isinstance(raw, dict):
        raise SaveError(_NO_OBJECT)
    _check_format(raw)
    limits.check_settings(raw.get("options"), raw.get("position"))
    limits.check_moves(_moves_in(raw.get("variations")))
    try:
        return SavedGame.model_validate(raw)
    except ValidationError as error:
        raise SaveError(_complaint(error, raw)) from None


def _json(data: bytes) -> Any:
    try:
        return json.loads(data, object_pairs_hook=_object, parse_constant=_no_number)
    except SaveError:
        raise
    except UnicodeDecodeError as error:
        raise SaveError(
            f"The file cannot be read as text at byte {error.start:,}. If it is a saved game that "
            "was edited, save it as UTF-8. Otherwise it is cut short, or is not a saved game."
        ) from None
    except json.JSONDecodeError as error:
        raise SaveError(_syntax_complaint(error)) from None
    except RecursionError:
        raise SaveError(limits.TOO_DEEP) from None
    except ValueError:
        raise SaveError("The file holds a number that is too long to read.") from None


def _syntax_complaint(error: json.JSONDecodeError) -> str:
    text, where = error.doc, f"line {error.lineno}, column {error.colno}"
    if not text.strip():
        return "The file is empty."
    if text.startswith("\ufeff"):
        return "The file begins with a stray byte-order mark. Open it, and save it as UTF-8."
    if not text.lstrip().startswith("{"):
        return _NO_OBJECT
    if "}" not in text[error.pos :] and error.msg != "Extra data":
        return f"The file is cut short: it breaks off at {where}."
    return f"The file is not valid JSON at {where}: {error.msg}."


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > limits.MOST_SETTINGS:
        raise SaveError(f"An object in a saved game has at most {limits.MOST_SETTINGS:,} keys.")
    entries = dict(pairs)
    if len(entries) < len(pairs):
        twice = next(key for key, _ in pairs if entries.pop(key, entries) is entries)
        raise SaveError(f"The file gives {brief(twice)} twice in one place.")
    return entries


def _no_number(name: str) -> NoReturn:
    raise SaveError(f"The file is not valid JSON: {name} is not a number.")


def _check_format(raw: dict[str, Any]) -> None:
    if raw.get("format") != FORMAT:
        raise SaveError(f'{_FOREIGN}: its "format" is not "{FORMAT}".')
    version = raw.get("version")
    if type(version) is not int or version < 1:
        raise SaveError(f'The file\'s "version" must be 1 to {VERSION}, not {brief(version)}.')
    if version > VERSION:
        raise SaveError(
            f"The file is in a newer format, version {brief(version)}, and this piecepack-widgets "
            f"reads up to version {VERSION}. Upgrade it to open the file."
        )


def _moves_in(variations: Any) -> int:
    if not isinstance(variations, list):
        return 0
    lists = (each.get("moves") for each in variations if isinstance(each, dict))
    return sum(len(moves) for moves in lists if isinstance(moves, list))


def _complaint(error: ValidationError, raw: dict[str, Any]) -> str:
    first = error.errors(include_url=False)[0]
    place, path = "The file", first["loc"]
    match path:
        case ("variations", int(variation), "moves", int(at), *_):
            after = raw["variations"][variation].get("after", 0)
            place, path = move_label(variation, after + at + 1), path[4:]
        case ("seats", int(seat), *_):
            return (
                f"The file has {brief(raw['seats'][seat])} in 'seats'. "
                'A seat is "human", a bot\'s name, or {"custom": "a name"}.'
            )
        case ("variations", int(variation), *_):
            place, path = f"Variation {variation}", path[2:]
    # A roll is a number or text, and pydantic adds "int" to its path.
    entry = brief(".".join(part for part in path if isinstance(part, str) and part != "int"))
    if first["type"] == "missing":
        return f"{place} has no {entry}."
    if first["type"] == "extra_forbidden":
        return f"{place} has an unknown entry, {entry}."
    wanted = "Input should be a JSON object" if first["type"] == "model_type" else first["msg"]
    wanted = sentence_case(wanted.replace("Input", "it", 1))
    within = f" in {entry}" if path else ""
    return f"{place} has {brief(first['input'])}{within}. {wanted}."
