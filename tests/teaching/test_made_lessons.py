"""Lessons that nobody wrote: from sample games, from a house rule, and from a match."""

import random

import pytest

import piecepack_widgets as pw
from piecepack_widgets.match.recorder import Recorder
from tests.bots.games import Guess, Nim, Pig, TicTacToe
from tests.kit.examples import example
from tests.widgets.hands import buttons, markup, press, words


def steps_of(stepper):
    return [step for chapter in stepper.lesson.chapters for step in chapter.steps]


def games_in(page):
    found = vars(example(page)).values()
    return [each for each in found if isinstance(each, type) and issubclass(each, pw.Game)]


def walk_through(stepper):
    """All that is on the screen at the end of each step."""
    seen = []
    while True:
        for label in ("Show me", "Solution"):
            if label in buttons(stepper):
                press(stepper, label)
        assert not stepper._failure.value
        seen.append(words(stepper))
        if "Start playing" in buttons(stepper):
            return seen
        press(stepper, stepper._next.description)


@pytest.mark.parametrize("game", [*games_in("gallery"), Pig(goal=20), TicTacToe, Nim], ids=str)
def test_a_game_with_no_lesson_shows_each_rule_in_the_rulebooks_order(learn, game):
    stepper = learn(game)
    rules = [rule.id for rule in stepper.lesson.game.rules_in_force]
    assert [step.name for step in steps_of(stepper) if step.name in rules] == rules
    assert len(walk_through(stepper)) == len(steps_of(stepper))


def test_a_rule_that_refuses_is_shown_refusing(learn):
    stepper = learn(Pig(goal=20))
    assert [str(step.refused) for step in steps_of(stepper) if step.name == "play refused"] == [
        "hold"
    ]
    assert any("There is nothing to hold." in screen for screen in walk_through(stepper))


def test_each_example_of_a_large_game_cites_its_rule_and_is_short(learn):
    class Untaught(pw.ZombiePack):
        def lesson(self):
            return None

    stepper = learn(Untaught)
    shown = [s for s in steps_of(stepper) if isinstance(s, pw.Show) and (s.moves or s.refused)]
    assert len(shown) > 15
    for step in shown:
        page = stepper.lesson[step.name]
        cited = [each.rule.id for each in [*page.events, *filter(None, [page.refusal])]]
        outcome = page.end.state.outcome
        assert step.name.removesuffix(" refused") in [*cited, outcome and outcome.rule.id]
        assert len(page.played) <= 1


def test_the_same_game_always_gets_the_same_lesson(learn):
    first, second = ([(s.text, s.after) for s in steps_of(learn(Pig(goal=20)))] for _ in range(2))
    assert first == second


def test_a_house_rule_teaches_what_differs_and_offers_the_rest(learn):
    stepper = learn(example("house-rules").Grenades)
    (chapter,) = stepper.lesson.chapters
    assert chapter.title == "What differs from ZombiePack"
    assert 1 <= len(chapter.steps) <= 2
    assert all("renade" in screen for screen in walk_through(stepper))
    press(stepper, "ZombiePack as written")
    assert stepper.lesson.game == pw.ZombiePack()


def test_a_rule_that_no_move_cites_is_shown_by_what_it_changes(learn):
    class Runner(pw.ZombiePack):
        rules = example("house-rules").Runner.rules

        @pw.kit.changes(pw.zombiepack.pace)
        def runs(self, usual, state, zombie, roll):
            return usual(state, zombie, roll) * (2 if zombie == 0 else 1)

    (step,) = steps_of(learn(Runner))
    assert "runs twice as far as the die says." in step.text
    assert "would have left the zombies otherwise" in step.text


def test_a_cited_number_is_taught_by_a_move_to_which_it_made_a_difference(learn):
    class Sprinter(pw.ZombiePack):
        rules = (*pw.ZombiePack.rules, pw.Rule("sprint", "Zombies go 1 step further."))

        @pw.kit.changes(pw.zombiepack.pace, rules[-1])
        def runs(self, usual, state, zombie, roll):
            return usual(state, zombie, roll) + 1

    stepper = learn(Sprinter)
    press(stepper, "Show me")
    press(stepper, "Play on from here")
    node = stepper.table.match.tree.node
    assert "sprint" in [event.rule.id for event in node.events]
    rolls, draws = node.chance
    referee = Recorder(pw.ZombiePack(), ("Red",), 0, rolls=rolls, draws=draws)
    pw.ZombiePack().apply(usual := node.parent.state.copy(), node.move, referee)
    assert usual.zombies != node.state.zombies


def test_a_reworded_rule_is_not_blamed_for_a_new_kind_of_swag(learn):
    steps = {step.name: step for step in steps_of(learn(example("house-rules").LoudCon))}
    assert "In SwagCon" not in steps["ties"].text


def test_one_change_that_shows_in_many_moves_is_taught_once(learn):
    class Brisk(pw.SwagCon):
        @pw.kit.changes(pw.swagcon.allowance)
        def one_more_for_a_crowd(self, usual, state, piece, roll):
            return usual(state, piece, roll) + (piece == "crowd")

    (step,) = steps_of(learn(Brisk))
    assert "Here “roll” plays differently." in step.text


def test_a_game_with_secrets_gets_no_task_that_would_be_a_guess(learn):
    assert not [step for step in steps_of(learn(Guess)) if isinstance(step, pw.YourTurn)]


def test_a_long_chapter_has_buttons_for_its_ends_and_the_steps_nearby(learn):
    stepper = learn(pw.Lesson(TicTacToe, *(pw.Show(f"Look {n}.") for n in range(60))))
    press(stepper, "12")
    numbers = [int(label) for label in buttons(stepper) if label.isdigit()]
    assert numbers == [1, *range(7, 18), 60]


def test_a_change_that_no_rule_describes_is_found_in_play(learn):
    class Greedy(Pig):
        def apply(self, state, move, ref):
            state.pot *= 1 + (str(move) == "hold")
            super().apply(state, move, ref)

    (step,) = steps_of(learn(Greedy(goal=30)))
    assert "Here “hold” plays differently." in step.text


def test_a_subclass_that_changes_nothing_gets_its_parents_lesson(learn):
    class Same(pw.PieceHack):
        pass

    assert "Step 1 of 15" in markup(learn(Same))


def played(game, moves, seed=1):
    match, rng = pw.Match(game, seed), random.Random(seed)
    while match.moves() and len(match.history) < moves:
        match.play(rng.choice(match.moves()))
    return match


def pasted(code, **names):
    names["pw"] = pw
    exec(code.removesuffix("pw.learn(lesson)"), names)
    return [page for pages in names["lesson"]._pages for page in pages]


@pytest.mark.parametrize(
    "game", [pw.PieceHack, pw.ZombiePack(players=2), pw.ShambleCon, pw.SwagCon]
)
def test_a_matchs_code_is_a_lesson_that_goes_through_the_same_positions(game):
    match = played(game, 24)
    assert pasted(pw.lesson_code(match))[-1].end.state == match.state
    pages = pasted(pw.lesson_code(match, 5, 9))
    match.goto(9)
    assert pages[-1].end.state == match.state
    match.goto(4)
    assert pages[0].start.state == match.state


def test_the_code_keeps_a_set_up_position_and_a_users_own_game():
    match = pw.Match(pw.ZombiePack, 1, position={"town": "1z z.", "steps": 3})
    match.play("east")
    match.play("fight", rolls=[5])
    assert pasted(pw.lesson_code(match))[-1].end.state.beaten == 1
    match = played(Pig(goal=20), 6)
    assert pasted(pw.lesson_code(match), Pig=Pig)[-1].end.state == match.state


def test_the_code_of_moves_that_were_not_played_is_refused():
    with pytest.raises(ValueError, match="last must be from 0 to 3, not 9"):
        pw.lesson_code(played(pw.PieceHack, 3), last=9)
    with pytest.raises(TypeError, match="Expected a match"):
        pw.lesson_code(pw.PieceHack)


def test_a_table_turns_its_moves_into_code(play):
    table = play(played(pw.PieceHack, 3))
    press(table, "Save or open")
    press(table, "Turn into a lesson")
    assert "lesson = pw.Lesson( pw.PieceHack()" in words(table)


def test_a_table_asks_before_its_code_gives_away_a_sealed_bid(play):
    table = play(played(example("gallery").Goofspiel, 1), "human")
    press(table, "Save or open")
    assert "Show it anyway" not in buttons(table)
    press(table, "Turn into a lesson")
    assert "gives away the secrets" in words(table)
    assert "pw.Lesson" not in words(table)
    press(table, "Show it anyway")
    assert "pw.Lesson" in words(table)


def test_no_task_is_set_in_which_every_move_wins():
    class Walkover(Nim):
        def apply(self, state, move, ref):
            state.outcome = pw.Outcome("win", (state.seat,), self.rules[0])

    def tasks(game):
        return [step for step in steps_of(pw.learn(game)) if isinstance(step, pw.YourTurn)]

    assert Walkover().moves(pw.Match(Walkover).state)[1:]
    assert (len(tasks(Nim)), tasks(Walkover)) == (1, [])
