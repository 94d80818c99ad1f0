"""The ways back in a design: undo and redo, and the offer of work that was kept."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

from ..editing.keeping import Design
from ..editing.painting import size_of
from ..editing.workshop import Workshop
from ..engine.form_words import title_in_form_words
from ..sitting.summary import Summary
from .buttons import Picker
from .surface import Surface, box, reveal, styled


class UndoRedo:
    def __init__(self, surface: Surface, workshop: Workshop, on_change: Callable[[], None]) -> None:
        def press(step: Callable[[], None]) -> None:
            step()
            on_change()

        self._workshop = workshop
        self._undo = surface._button("Undo", partial(press, workshop.undo), "pw-key-u", tip="U")
        self._redo = surface._button("Redo", partial(press, workshop.redo), "pw-key-r", tip="R")
        self.buttons = (self._undo, self._redo)

    def show(self) -> None:
        self._undo.disabled = not self._workshop.can_undo
        self._redo.disabled = not self._workshop.can_redo


class EarlierDesigns:
    """It stays through the first stroke, or the board would jump under the pointer."""

    def __init__(
        self,
        surface: Surface,
        designs: Sequence[tuple[Design, datetime]],
        on_resume: Callable[[Design], None],
    ) -> None:
        def resume() -> None:
            reveal(self.widget, len(designs) > 1)
            on_resume(designs[picker.widget.index][0])

        picker = Picker(surface, "", lambda _: None)
        picker.fill([_in_a_line(*each) for each in designs])
        buttons = (
            surface._button("Resume your design", resume, "mod-primary"),
            surface._button("Hide", lambda: reveal(self.widget, False), tip="It stays kept"),
        )
        parts = [buttons[0], styled(picker.widget, "pw-grow"), buttons[1]]
        self.widget = box(parts, "pw-game", "pw-last-game")
        reveal(self.widget, designs)


def _in_a_line(design: Design, time: datetime) -> str:
    made = ["a plan of {} \u00d7 {}".format(*size_of(design.plan))] if design.plan else []
    made += ["a position"] * (design.position is not None)
    return str(Summary(title_in_form_words(design.game), " and ".join(made), (), time=time))
