"""The quicker ways to find a route must agree with the plain one."""

import time
from concurrent.futures import ThreadPoolExecutor
from math import inf
from random import Random

import pytest

from piecepack_widgets import kit


def maze(seed, side=7):
    rng = Random(seed)
    squares = [(x, y) for x in range(side) for y in range(side)]
    steps = {here: [there for there in kit.beside(here) if there in squares] for here in squares}
    rng.shuffle(squares)
    tolls = {square: rng.randrange(5) for square in rng.sample(squares, 20)}
    return steps, squares[:3], squares[3:5], set(squares[5:20]), tolls


def plain_steps(steps):
    return steps


def network(steps):
    return kit.Network([(0, 0)], steps)


@pytest.mark.parametrize("prepared", [plain_steps, network])
@pytest.mark.parametrize("side", [7, 25])
@pytest.mark.parametrize("seed", range(10))
def test_distances_asked_for_in_any_order(seed, side, prepared):
    steps, starts, _, walls, _ = maze(seed, side)
    plain = kit.reach(starts, steps, avoid=walls)
    lazy = kit.Distances(starts, prepared(steps), avoid=walls)
    for place in Random(seed).sample(list(steps), len(steps)):
        assert lazy[place] == plain.get(place, inf)
        assert lazy.nearer(place) == [to for to in steps[place] if plain.get(to) == lazy[place] - 1]


def test_a_network_copes_with_one_way_steps_and_places_that_it_never_met():
    steps = {"a": "b", "b": "c", "c": "", "island": "b"}
    prepared = kit.Network(["a"], steps)
    places = ["a", "b", "c", "island", "nowhere"]
    for start, expected in {"b": [inf, 0, 1, inf, inf], "island": [inf, 1, 2, 0, inf]}.items():
        distances = kit.Distances([start], prepared, avoid=["elsewhere"])
        assert [distances[place] for place in places] == expected
    assert (
        kit.Distances([], prepared)["a"] == kit.Distances(["a"], prepared, avoid=["a"])["b"] == inf
    )


def test_a_network_of_a_board_without_end():
    assert kit.Distances([(0, 0)], kit.Network([(0, 0)], kit.beside))[30, -4] == 34


@pytest.mark.parametrize("has_tolls", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_the_nearest_start_and_grouped_steps(seed, has_tolls):
    steps, starts, goals, walls, tolls = maze(seed)
    tolls = tolls if has_tolls else {}

    def groups(here):
        return [(steps[here], 1 + tolls.get(here, 0))]

    def pairs(here):
        return [(there, cost) for places, cost in groups(here) for there in places]

    plain = kit.reach(goals, pairs, avoid=walls, weighted=True)
    costs = {start: plain[start] + tolls.get(start, 0) for start in starts if start in plain}
    best = min(costs, key=costs.get, default=None)
    found = kit.nearest(starts, steps, goals, avoid=walls, tolls=tolls)
    assert found == (best, costs.get(best, inf))
    grouped = kit.reach(goals, groups, avoid=walls, grouped=True, within=9)
    assert grouped == {place: cost for place, cost in plain.items() if cost <= 9}
    for place, cost in grouped.items():
        assert sum(1 + tolls.get(each, 0) for each in grouped.route(place)[:-1]) == cost


def costs_of(seed, watch=None):
    steps, _, goals, walls, tolls = maze(seed)

    def groups(here):
        if watch:
            watch()
        return [(steps[here], 1 + tolls.get(here, 0))]

    return kit.reach(goals, groups, avoid=walls, grouped=True, lazy=bool(watch)), walls


@pytest.mark.parametrize("seed", range(10))
def test_a_lazy_search_goes_no_further_than_it_is_asked(seed):
    (whole, walls), (lazy, _) = costs_of(seed), costs_of(seed, watch=list)
    for place in whole:
        assert lazy.route(place) == whole.route(place)
        assert max(lazy.values()) == lazy[place] == whole[place]
    with pytest.raises(KeyError, match="No route leads to"):
        lazy[min(walls)]


@pytest.mark.parametrize("at", range(1, 12))
def test_a_lazy_search_outlives_an_interrupt(at):
    calls = iter(range(1, 9999))

    def watch():
        if next(calls) == at:
            raise KeyboardInterrupt

    (whole, _), (lazy, _) = costs_of(0), costs_of(0, watch=watch)
    with pytest.raises(KeyboardInterrupt):
        lazy[[*whole][-1]]
    assert all(lazy.route(place) == whole.route(place) for place in whole)
    assert lazy == whole


def test_threads_may_share_a_search():
    def steps(here):
        time.sleep(0)  # lets another thread in
        return [here - 1, here + 1]

    shared = kit.Distances([0], steps)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shared.__getitem__, range(0, 800, 50))) == list(range(0, 800, 50))
