import pytest

from piecepack_widgets.engine.wording import brief, fill, listing, sentence_case


@pytest.mark.parametrize(
    ("template", "facts", "text"),
    [
        ("{n:coin}", {"n": 1}, "1 coin"),
        ("{n:coin}", {"n": 0}, "0 coins"),
        ("{n:die|dice}", {"n": 2}, "2 dice"),
        ("{s:name} and {t:name}", {"s": 0, "t": 5}, "{n} and Seat 5"),
        ("{s:name} has {n}", {"s": 0, "n": 3}, "{n} has 3"),
        ("{a} {b}", {"a": "{b}", "b": r"\1"}, r"{b} \1"),
        ("{gone} {a.__class__} {", {"a": 1}, "{gone} {a.__class__} {"),
    ],
)
def test_fill_never_reads_a_fact_or_a_name_as_a_template(template, facts, text):
    assert fill(template, facts, names=["{n}"]) == text


def test_listing():
    assert [listing("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listing([1, 2], "or") == "1 or 2"


def test_sentence_case_keeps_later_capitals():
    assert sentence_case("the way to Rome") == "The way to Rome"


def test_brief_is_short_whatever_it_quotes():
    assert brief("x" * 1000) == "'" + "x" * 56 + "..."
    assert brief(10**5000) == "an oversized int"
