"""A teacher's own lesson: what it plays, and how a mistake in it is reported."""

import re
from pathlib import Path

import pytest

import piecepack_widgets as pw
from piecepack_widgets.teaching.attempt import Attempt
from piecepack_widgets.teaching.showing import Showing
from piecepack_widgets.teaching.tour import tour

FIGHT = {"town": "1z z.", "steps": 3}


def page(*steps, game=pw.ZombiePack):
    return pw.Lesson(game, *steps)._pages[0][-1]


def task(**changes):
    usual = {"goal": lambda state: state.beaten, "solution": ["east", "fight"], "rolls": [5]}
    return pw.YourTurn("Beat one.", **{"position": FIGHT, **usual, **changes})


def play(attempt, *moves):
    for move in moves:
        attempt.match.play(move)
    attempt.judge()
    return attempt.verdict


def test_a_step_goes_on_from_the_last_with_its_own_dice():
    last = page(
        pw.Show("Win.", ["east", "fight"], position=FIGHT, rolls=[4]),
        pw.Show("Miss.", ["west", "south", "fight"], rolls=[1]),
    )
    assert (last.start.state.beaten, last.end.state.shortfall) == (1, 2)
    assert last.events[-1].text == "Red rolls 1 and misses by 2."


def test_options_last_until_the_next_fresh_start():
    steps = [
        pw.Show("a", options={"target": 5}, position=FIGHT),
        pw.Show("b", "east"),
        pw.Show("c", deal=True),
    ]
    lesson = pw.Lesson(pw.ZombiePack(arms=1), pw.Chapter("T", *steps, options={"health": 2}))
    games = [(p.game.arms, p.game.health, p.game.target) for p in lesson._pages[0]]
    assert games == [(1, 2, 5), (1, 2, 5), (1, 2, 3)]


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        (pw.Show("x", ["east", "fight"], position=FIGHT, rolls=[6]), "fight die cannot show 6"),
        (pw.Show("x", "east", position=FIGHT, rolls=[3]), "1 roll too many"),
        (pw.Show("x", "north", position=FIGHT, draws=["ace of arms"]), "cannot be drawn"),
        (pw.Show("x", "fight", position=FIGHT), "'fight' is illegal here"),
        (pw.Show("x", position={"health": 9}), "Health is from 1 to 3"),
        (pw.Show("x", position={"helth": 1}), "has no 'helth'"),
        (pw.Show("x", position=FIGHT, deal=True), "not both"),
        (pw.Show("x", position=FIGHT, refused="east"), "it is legal"),
        (pw.Show("x", position=FIGHT, refused="eest"), "Did you mean"),
        (pw.Show("x", rules="fihgt"), "Did you mean 'fight'"),
        (pw.Show("x", rules="treehouse"), "holds only if treehouse"),
        (pw.Show("x", options={"target": 9}), "target"),
        (pw.Show("x", highlight=["dragon"]), "No spot's label"),
        (pw.Show("x", highlight=[(0, float("nan"))]), "A place is"),
        (pw.Show("x", arrows=[[(0, 0)]]), "two or more places"),
        (pw.Show(""), "begins with its text"),
        (task(rolls=[0]), "does not reach the goal"),
        (task(rolls=[5, 7]), "No die here shows 7"),
        (task(goal=lambda state: True), "met before any move"),
        (task(goal=lambda state: state.wibble), "goal raised AttributeError"),
        (task(goal="win"), "A goal is a function"),
        (task(turns=0), "takes 1 turn, not 0"),
    ],
)
def test_a_mistake_names_its_chapter_and_step(step, complaint):
    with pytest.raises(ValueError, match=f"^Chapter 'Mine', step 2: .*{complaint}"):
        pw.Lesson(pw.ZombiePack, pw.Chapter("Mine", pw.Show("Fine."), step))


def test_a_lesson_of_the_wrong_shape_is_refused():
    step = pw.Show("x", name="twin")
    with pytest.raises(ValueError, match="no steps"):
        pw.Lesson(pw.ZombiePack)
    with pytest.raises(TypeError, match="takes Show and YourTurn steps, not 'hello'"):
        pw.Lesson(pw.ZombiePack, "hello")
    with pytest.raises(TypeError, match="not some of each"):
        pw.Lesson(pw.ZombiePack, pw.Chapter("A", step), step)
    with pytest.raises(ValueError, match="Two steps are named 'twin'"):
        pw.Lesson(pw.ZombiePack, step, step)
    with pytest.raises(ValueError, match="Try 'twin'"):
        pw.Lesson(pw.ZombiePack, step)["twine"]


def test_a_changed_rule_breaks_a_lesson():
    with pytest.raises(ValueError, match="Chapter 'Fighting', step 2: 'east' is illegal"):
        pw.Lesson(pw.ZombiePack(target=5), *pw.ZombiePack().lesson().chapters)


def test_any_route_to_the_goal_passes():
    assert play(Attempt(page(task())), "south", "fight") == "solved"


def test_a_task_ends_with_its_turn_and_a_click_is_taken_back_whole():
    attempt = Attempt(
        page(
            task(
                position={"town": "1..z ....", "steps": 3},
                rolls=[5, 0],
                solution=["east", "east", "east", "fight"],
            )
        )
    )
    assert play(attempt, "south") == "open"  # the zombie dice may yet bring a fight
    assert play(attempt, "north", "stop") == "out of turns"
    attempt.take_back()
    assert (attempt.verdict, [str(node.move) for node in attempt.played]) == ("open", ["south"])


def test_a_move_that_puts_the_goal_out_of_reach_is_judged_at_once():
    walk = task(
        position={"town": "1... ....", "steps": 3},
        rolls=[],
        goal=lambda state: state.pawns == [(2, 1)],
        solution=["east", "east", "south"],
    )
    assert play(Attempt(page(walk)), "south") == "open"
    assert play(Attempt(page(walk)), "east", "west") == "out of reach"


def test_a_scripted_draw_that_does_not_fit_the_learners_route_gives_way():
    explore = task(
        position={"town": "1. ..", "steps": 4},
        draws=["null of moons", "ace of arms"],  # the exit is not in the first stack
        rolls=[],
        goal=lambda state: state.pawns == [(0, -1)],
        solution="north",
    )
    attempt = Attempt(page(explore))
    play(attempt, "west", "north")
    assert len(attempt.match.state.tiles) == 3
    assert attempt.match.state.exit is None


def test_another_roll_plays_the_same_moves_as_far_as_they_go():
    moves = ["east", "fight", "south"]
    showing = Showing(page(pw.Show("x", moves, position=FIGHT, rolls=[4])))
    (chance,) = showing.chances()
    assert (chance.result, chance.options) == (4, [0, 1, 2, 3, 4, 5])
    assert showing.what_if(chance, 3).state.pawns == [(1, 1)]
    missed = showing.what_if(chance, 2)
    assert (missed.state.shortfall, missed.refusal.rule.id) == (1, "miss")
    assert missed.what_if(missed.chances()[0], 5).state.pawns == [(1, 1)]


def test_marks_follow_from_what_the_move_changes():
    explore = pw.Show("x", "east", position={"town": ".1 ..", "steps": 2}, draws=["2 of moons"])
    showing = Showing(page(explore))
    assert [(frame.x, frame.y) for frame in showing.marks().frames] == [(2, 0)]
    showing.finish()
    arrows, frames = showing.marks()
    assert sorted((frame.x, frame.y) for frame in frames) == [(2, 1), (3, 0)]
    ((left, _, right, _),) = [
        arrow.art.box for arrow in arrows
    ]  # one, for the pawn and not its badge
    assert 0.9 < left < right < 2


def test_a_step_shows_as_a_picture_with_its_text_escaped():
    step = pw.Show("<b>Hit</b>", ["east", "fight"], position=FIGHT, rolls=[4], name="hit")
    shown = pw.Lesson(pw.ZombiePack, step)["hit"]
    html = shown._repr_html_()
    assert "&lt;b&gt;Hit" in html
    assert html.startswith('<div class="tex2jax_ignore mathjax_ignore"')
    assert "data:image/png;base64,iVBOR" in html
    for form in (html, repr(shown)):
        assert "Red rolls 4 and beats the zombie." in form
        assert "3 or more beats the zombie" in form


def test_a_step_with_no_scene_shows_its_position_in_words():
    class Unseen(pw.ZombiePack):
        def scene(self, state, view):
            return pw.Scene()

        def describe(self, state, view):
            return "a < b\n  c"

    html = pw.Lesson(Unseen, pw.Show("Look.", name="look"))["look"]._repr_html_()
    assert "<img" not in html
    assert "a &lt; b\n  c</pre>" in html


def test_the_tour_takes_any_ace_coin_and_no_other():
    coins = tour()._pages[0][3]
    assert play(Attempt(coins), "turn coin ace of moons") == "solved"
    assert play(Attempt(coins), "turn coin 2 of moons") == "out of turns"


def test_the_manuals_examples_run():
    manual = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(example, names)
    assert names["lesson"]["first fight"].end.state.beaten == 1
