import pytest
from hypothesis import given
from hypothesis import strategies as st

import piecepack_widgets as pw
from piecepack_widgets.games import NAMES
from tests.engine.fuzzing import any_text, fuzz, mistyped
from tests.engine.toys import HaveSnack, Race


@pytest.mark.parametrize("typed", ["have snack", " Have\tSNACK\n", "havesnack", "have\xa0snack"])
def test_case_and_spaces_do_not_count(typed):
    match = pw.Match(Race)
    match.play(typed)
    assert match.history == (HaveSnack(),)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("dsah", "'dsah' is not a move here. Did you mean 'dash'?"),
        ("snack", "Did you mean 'have snack'?"),
        ("", "You can play 'walk 1', 'walk 2', 'dash' or 'have snack'."),
        ("{help}", "'{help}' is not a move here."),
        ("Walk 3", "cannot walk so far."),
        pytest.param("z" * 10**6, "zzz... is not a move here.", id="a million letters"),
    ],
)
def test_what_is_not_legal_is_answered(typed, answer):
    assert answer in pw.Match(Race).why_not(typed).text


def test_an_illegal_move_is_never_suggested():
    assert "'have snack'" not in pw.Match(Race(snacks=False)).why_not("have snak").text


class Jump(pw.Move):
    x: int
    y: int


class Jumping(Race):
    def candidates(self, state):
        return [Jump(1, 12), Jump(11, 2)]


def test_spaces_count_where_they_tell_moves_apart():
    match = pw.Match(Jumping)
    assert match.why_not("jump 112")
    match.play("JUMP  11   2")
    assert match.history == (Jump(11, 2),)


def test_only_a_move_or_text_is_taken():
    with pytest.raises(TypeError, match="Expected a move or its notation"):
        pw.Match(Race).play(3)


@pytest.mark.parametrize("name", NAMES)
@fuzz(50)
@given(data=st.data())
def test_any_text_is_played_or_refused(name, data):
    match = pw.Match(getattr(pw, name), seed=1)
    for _ in range(data.draw(st.integers(0, 3))):
        match.play(data.draw(st.sampled_from(match.moves())))
    legal, before = match.moves(), match.history
    typed = data.draw(any_text | st.sampled_from(legal).map(str).flatmap(mistyped))
    if refusal := match.why_not(typed):
        assert refusal.text.encode()
        with pytest.raises(pw.IllegalMove):
            match.play(typed)
        assert match.history == before
    else:
        match.play(typed)
        assert match.history[-1] in legal
