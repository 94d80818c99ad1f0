"""The stepper's small controls: its place in the lesson, and other dice."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from markupsafe import escape

from ...teaching.course import Course
from ...teaching.luck import Fall
from ...teaching.progress import Bookmark
from .. import markup
from ..buttons import ButtonRow, Choice, Picker
from ..surface import Surface, box, html, reveal

_MOST_FACES = 12
_MOST_CHANCES = 6
_MOST_STEPS = 13  # buttons; a long chapter shows its ends, and the steps near this one


class ChapterBar:
    """The chapters, a button for each step of this one, and the progress."""

    def __init__(self, surface: Surface, jump: Callable[[Bookmark], None]) -> None:
        self._jump = jump
        self._chapters = Picker(surface, "Chapter", lambda at: jump((at, 0)))
        self._steps = ButtonRow(surface, "pw-line", "pw-steps")
        self._progress = html("pw-progress")
        self._greeting = ButtonRow(surface, "pw-line", "pw-tools")
        parts = [self._chapters.widget, self._steps.widget, self._progress, self._greeting.widget]
        self.widget = box(parts, "pw-line")

    def greet(self, choices: Sequence[Choice]) -> None:
        """Buttons for a learner who has been here before."""
        self._greeting.offer(choices)
        reveal(self._greeting.widget, choices)

    def show(self, course: Course) -> None:
        everywhere, tasks, here = course.bookmarks, course.tasks, course.here
        solved = course.progress.solved.intersection(tasks)
        titles = []
        for at, chapter in enumerate(course.lesson.chapters):
            done = [task in solved for task in tasks if task[0] == at]
            titles.append(f"{at + 1}. {chapter.title}{' ✓' if done and all(done) else ''}")
        self._chapters.fill(titles, here[0])
        reveal(self._chapters.widget, len(titles) > 1)
        self._steps.offer(
            [
                Choice(
                    f"{mark[1] + 1}{' ✓' if mark in solved else ' ★' if mark in tasks else ''}",
                    partial(self._jump, mark),
                    mark == here,
                )
                for mark in _near(here, [mark for mark in everywhere if mark[0] == here[0]])
            ]
        )
        self._progress.value = markup.stepper.progress(
            everywhere.index(here) + 1, len(everywhere), len(solved), len(tasks)
        )


def _near(here: Bookmark, marks: Sequence[Bookmark]) -> Sequence[Bookmark]:
    if len(marks) <= _MOST_STEPS:
        return marks
    between = _MOST_STEPS - 2
    first = min(max(here[1] - between // 2, 1), len(marks) - 1 - between)
    return [marks[0], *marks[first : first + between], marks[-1]]


class WhatIf:
    """A line for each roll or draw, with everything that it could have been."""

    def __init__(self, surface: Surface, choose: Callable[[Fall, int | str], None]) -> None:
        self._surface, self._choose = surface, choose
        self._chances: Sequence[Fall] = ()
        self._lines: list[tuple[Any, Any, ButtonRow, Picker]] = []
        self.widget = box([], "pw-what-if")

    def show(self, chances: Sequence[Fall]) -> None:
        self._chances = chances = chances[-_MOST_CHANCES:]
        while len(self._lines) < len(chances):
            label, faces = html(), ButtonRow(self._surface, "pw-line", "pw-steps")
            picker = Picker(self._surface, "", partial(self._picked, len(self._lines)))
            line = box([label, faces.widget, picker.widget], "pw-line")
            self._lines.append((line, label, faces, picker))
        self.widget.children = [line for line, *_ in self._lines]
        reveal(self.widget, chances)
        for slot, (line, label, faces, picker) in enumerate(self._lines):
            reveal(line, slot < len(chances))
            if slot >= len(chances):
                continue
            chance = chances[slot]
            as_buttons = chance.die and len(chance.options) <= _MOST_FACES
            twins = [at for at, other in enumerate(chances) if other.die == chance.die]
            label.value = escape(_question(chance, twins.index(slot) + 1 if twins[1:] else 0))
            reveal(faces.widget, as_buttons)
            reveal(picker.widget, not as_buttons)
            if as_buttons:
                faces.offer(
                    [
                        Choice(
                            str(face), partial(self._choose, chance, face), face == chance.result
                        )
                        for face in chance.options
                    ]
                )
            else:
                picker.fill([*map(str, chance.options)], chance.options.index(chance.result))

    def _picked(self, slot: int, at: int) -> None:
        if slot < len(self._chances):
            self._choose(self._chances[slot], self._chances[slot].options[at])


def _question(chance: Fall, number: int) -> str:
    """`number` tells apart dice or draws that are alike, and is otherwise 0."""
    thing = f"{chance.die.name} die".strip() if chance.die else "draw"
    return f"If {thing} {number} were" if number else f"If the {thing} were"
