"""Whatever the file holds, it loads as a playable match or raises SaveError."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import piecepack_widgets as pw
from piecepack_widgets.games import NAMES
from piecepack_widgets.match.match import public_scene
from tests.engine.fuzzing import any_text, fuzz, mistyped
from tests.saves.helpers import dumps, essence, loads, play_on, short_match

SAMPLES = Path(__file__).parent / "samples"
DATA = dumps(short_match()).encode()

values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 8) | st.integers() | st.floats() | any_text,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=6,
)


def load_or_refuse(data):
    try:
        match = loads(data)
    except pw.SaveError as error:
        message = str(error)
    else:
        assert match.describe()
        public_scene(match)
        assert essence(loads(dumps(match).encode())) == essence(match)
        play_on(match, 2)
        return
    assert 0 < len(message) < 3000


def places(entry):
    if isinstance(entry, dict | list):
        for key in list(entry) if isinstance(entry, dict) else range(len(entry)):
            yield entry, key
            yield from places(entry[key])


@fuzz(200)
@given(st.binary() | mistyped(DATA, st.binary(max_size=3)) | mistyped(DATA.decode()))
def test_damaged_bytes(data):
    load_or_refuse(data)


@pytest.mark.parametrize("name", NAMES)
@fuzz(60)
@given(data=st.data())
def test_changed_entries(name, data):
    file = json.loads((SAMPLES / f"{name}-format-{data.draw(st.integers(1, 2))}.json").read_bytes())
    everywhere = list(places(file))
    somewhere = st.sampled_from(everywhere) | st.sampled_from(list(places(file["options"])))
    entry, key = data.draw(somewhere)
    borrowed = st.sampled_from(everywhere).map(lambda at: json.loads(json.dumps(at[0][at[1]])))
    if data.draw(st.integers(0, 4)):
        entry[key] = data.draw(values | borrowed)
    else:
        del entry[key]
    load_or_refuse(json.dumps(file))
