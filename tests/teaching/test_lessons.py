"""What must hold for the lesson of every built-in game."""

import subprocess
import sys

import pytest

import piecepack_widgets as pw
from piecepack_widgets.games import NAMES, built_in

TAUGHT = [game for game in map(built_in, NAMES) if game().supplies("lesson")]


@pytest.fixture(params=TAUGHT, ids=lambda game: game.__name__)
def lesson(request):
    return request.param().lesson()


def pages_of(lesson):
    return [page for pages in lesson._pages for page in pages]


def test_every_step_replays_through_sound_positions(lesson):
    pages = pages_of(lesson)
    assert len(pages) == sum(len(chapter.steps) for chapter in lesson.chapters)
    for page in pages:
        for node in (page.start, *page.played):
            assert not list(page.game.faults(node.state)), page.step.text


def test_every_chapter_has_a_task_and_every_task_a_hint(lesson):
    for chapter in lesson.chapters:
        tasks = [step for step in chapter.steps if isinstance(step, pw.YourTurn)]
        assert tasks, chapter.title
        assert all(task.hint for task in tasks), chapter.title


def test_every_rule_and_ruling_appears(lesson):
    pages = pages_of(lesson)
    written = {rule.id for game in (lesson.game, *(p.game for p in pages)) for rule in game.rules}
    assert sorted(written - {rule.id for page in pages for rule in page.cited}) == []


def test_every_step_shows_a_rule(lesson):
    assert [page.step.text for page in pages_of(lesson) if not page.cited] == []


def test_building_a_lesson_loads_nothing_that_draws():
    code = f"""
import sys, piecepack_widgets as pw
for name in {NAMES}:
    pw.Match(getattr(pw, name)).game.lesson()
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"PIL", "jinja2"} & set(loaded)


def test_every_game_has_a_lesson():
    assert tuple(game.__name__ for game in TAUGHT) == NAMES
