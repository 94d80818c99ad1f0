import pickle

import numpy as np
import pytest

import piecepack_widgets as pw
from tests.engine.toys import Race


class Kitchen(pw.Game):
    cooks: int = pw.option(2, "", 1, 4)
    heat: float = pw.option(0.5, "", low=0)
    lid: bool = pw.option(False, "")
    fuel: str = pw.option("gas", "", choices=("gas", "wood"))
    sizes: tuple = pw.option((1, 2), "", high=9)
    herbs: tuple = pw.option((), "", choices=("mint", "sage"))
    stock: dict = pw.option({"egg": 1}, "", 0, 6, choices=("egg", "ham"))
    pans: int = pw.option(None, "", 1, 20)

    def settle(self):
        if self.lid and self.fuel == "wood":
            raise ValueError("lid needs gas.")
        return {"pans": self.pans or 2 * self.cooks}


@pytest.mark.parametrize(
    ("name", "value", "allowed"),
    [
        *(("cooks", bad, "a whole number from 1 to 4") for bad in (0, 5, 2.0, "2", True, None)),
        *(("heat", bad, "a number at least 0") for bad in (-0.1, float("nan"), float("inf"))),
        ("lid", 1, "True or False"),
        ("fuel", "coal", "one of 'gas' or 'wood'"),
        ("sizes", [1, 10], "a list of whole numbers, each at most 9"),
        ("herbs", "mint", "a list of names, each one of 'mint' or 'sage'"),
        ("stock", {"egg": 7}, "a mapping of names to whole numbers, each from 0 to 6"),
        pytest.param("pans", 10**5000, "a whole number from 1 to 20", id="too long to print"),
    ],
)
def test_a_bad_value_names_the_option_and_what_is_allowed(name, value, allowed):
    with pytest.raises(ValueError, match=f"^{name} must be {allowed}, not "):
        Kitchen(**{name: value})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cook": 1}, "no option 'cook'. Did you mean 'cooks'"),
        ({"stock": {"jam": 1}}, "stock has no entry 'jam'. It has egg and ham"),
        ({"lid": True, "fuel": "wood"}, "lid needs gas"),
    ],
)
def test_unknown_names_and_clashes(options, message):
    with pytest.raises(ValueError, match=message):
        Kitchen(**options)


def test_numpy_values_become_plain_ones():
    game = Kitchen(cooks=np.int64(4), lid=np.True_, sizes=np.arange(2), stock={"ham": np.int8(3)})
    assert game == Kitchen(cooks=4, lid=True, sizes=[0, 1], stock={"ham": 3})
    assert {type(game.cooks), type(game.sizes[0]), type(game.stock["ham"])} == {int}


def test_a_game_is_a_frozen_value():
    stock = {"ham": 2}
    game = Kitchen(stock=stock)
    stock["ham"] = 5
    assert len({game, Kitchen(stock={"ham": 2}), pickle.loads(pickle.dumps(game))}) == 1
    assert game != Kitchen()
    with pytest.raises(AttributeError, match="replace"):
        game.cooks = 3
    with pytest.raises(TypeError, match="replace"):
        game.stock["ham"] = 3


def test_what_is_worked_out_follows_a_replace_and_what_was_given_does_not():
    assert Kitchen().replace(cooks=4).pans == 8
    assert Kitchen(pans=3).replace(cooks=4).pans == 3
    assert repr(Kitchen(cooks=4)) == "Kitchen(cooks=4)"


def test_a_subclass_changes_a_default_and_keeps_the_limits():
    class Sprint(Race):
        length = 5

    assert (Sprint().length, Race().length) == (5, 12)
    assert Sprint().rule("finish").text == "The first to square 5 wins."
    assert Sprint(length=12) != Race()
    with pytest.raises(ValueError, match="length must be"):
        Sprint(length=0)


def test_a_rule_is_in_force_only_with_its_option():
    assert [rule.id for rule in Race(snacks=False).rules_in_force] == ["walk", "dash", "finish"]
    assert Race().rule("rest") in Race().rules_in_force
