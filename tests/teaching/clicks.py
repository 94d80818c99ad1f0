"""Works out what a player would click. The browser tests run this file in the kernel."""

from dataclasses import replace

from piecepack_widgets.bots.roster import move_of
from piecepack_widgets.sitting.offer import Offer, label_of
from piecepack_widgets.teaching.attempt import Attempt


def _bare_point(offer, spot):
    """A point of a spot that no later spot covers."""
    shares = (0, -0.4, 0.4)
    points = ((spot.x + a * spot.width, spot.y + b * spot.height) for a in shares for b in shares)
    return next((point for point in points if offer.spot_at(point) is spot), None)


def _clickable(offer):
    """Each legal action, with the point and the button that reach it."""
    cards = [a for card in offer.scene.hand for a in offer.legal(card.attempts)]
    for spot in offer.targets:
        if point := _bare_point(offer, spot):
            actions = offer.legal(spot.attempts)
            for action in actions:
                yield action, point, label_of(action) if len(actions) > 1 else None
    for action in [*offer.buttons, *cards]:
        yield action, None, label_of(action)


def next_click(offer, moves):
    """The click that plays most of `moves`, or that selects something on the way to doing so."""
    queue, seen = [(offer, None)], {offer._view.selected}
    for here, first in queue:
        clicks = [click for click in _clickable(here) if not click[0].autoplay]
        fitting = [c for c in clicks if c[0].moves and [*c[0].moves] == moves[: len(c[0].moves)]]
        if fitting:
            return first or max(fitting, key=lambda click: len(click[0].moves))
        for click in clicks:
            if not click[0].moves and click[0].select not in seen:
                seen.add(click[0].select)
                view = replace(offer._view, selected=click[0].select)
                selecting = Offer(offer._game, offer._state, view)
                queue.append((selecting, first or click))
    raise AssertionError(f"No click plays {moves[0]}.")


def refused_point(offer):
    """A place on the board where the rules refuse a click."""
    for spot in offer.scene.spots:
        left, top, right, bottom = offer.scene.extent()
        in_view = left < spot.x < right and top < spot.y < bottom
        is_on_top = in_view and offer.spot_at((spot.x, spot.y)) is spot
        if is_on_top and not offer.legal(spot.attempts) and offer.refusal(spot.attempts):
            return spot.x, spot.y
    return None


def wrong_route(page, longest=6):
    """Legal moves that fail a task, or None if a short look finds none."""
    for choice in (-1, 0):
        attempt = Attempt(page)
        while attempt.verdict == "open" and len(attempt.played) < longest:
            clicks = _clickable(attempt.frame().offer)
            actions = [action for action, *_ in clicks if action.moves and not action.autoplay]
            if not actions:
                break
            attempt.play(actions[choice], attempt.frame().number)
        if attempt.verdict not in ("open", "solved"):
            return [node.move for node in attempt.played]
    return None


def greedy_click(table):
    """The point to click and the button to press for the greedy bot's move. Either may be None."""
    return next_click(table._field.offer, [move_of("greedy", table.match)])[1:]
