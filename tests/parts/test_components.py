import pytest

from piecepack_widgets.parts import piecepack
from piecepack_widgets.parts.position import for_each_seat, with_defaults
from piecepack_widgets.parts.squares import DIRECTIONS, as_square, bearing, beside


def test_a_piecepack_has_24_tiles_that_go_by_their_names():
    assert len({str(tile) for tile in piecepack.TILES}) == 24
    assert all(piecepack.Tile.named(str(tile).upper()) == tile for tile in piecepack.TILES)
    assert piecepack.Tile.named("ace of arms") == ("arms", 1)
    with pytest.raises(ValueError, match="'6 of arms' is no tile"):
        piecepack.Tile.named("6 of arms")


def test_a_piecepack_die_reads_0_to_5():
    assert list(piecepack.die("suns").faces) == [0, 1, 2, 3, 4, 5]


def test_bearings():
    assert beside((0, 0)) == DIRECTIONS
    assert [bearing(*step) for step in DIRECTIONS] == ["north", "east", "south", "west"]
    assert [bearing(1, -2), bearing(-2, 0), bearing(0, 0)] == ["2 north 1 east", "2 west", "here"]


@pytest.mark.parametrize("value", [[1], [1, 2, 3], [1.5, 2], "12", None, [10**6, 0]])
def test_what_is_not_a_square_is_refused(value):
    with pytest.raises(ValueError, match=r"written \[x, y\]"):
        as_square(value)


def test_a_position_is_read_over_its_defaults():
    assert with_defaults({"arms": "any"}, arms=None, health=3) == {"arms": "any", "health": 3}
    with pytest.raises(ValueError, match=r"no 'helth'. It has health"):
        with_defaults({"helth": 1}, health=3)
    with pytest.raises(ValueError, match="health must be like 3, not True"):
        with_defaults({"health": True}, health=3)


def test_one_number_serves_every_seat():
    assert for_each_seat("ammo", 2, 3) == for_each_seat("ammo", [2, 2, 2], 3) == [2, 2, 2]
    with pytest.raises(ValueError, match="ammo must be a whole number, or a list of 3"):
        for_each_seat("ammo", [2, 2], 3)
