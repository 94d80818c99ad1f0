"""Runs in the notebook's kernel, and says where to click to make the greedy bot's move."""

from piecepack_widgets.widgets.offer import Offer, label_of


def _ways(offer):
    """Each legal action, with the point to click first and the button to press next."""
    for action in offer.buttons:
        yield action, None, label_of(action)
    for card in offer.scene.hand:
        for action in offer.legal(card.attempts):
            yield action, None, label_of(action)
    for spot in offer.targets:
        actions = offer.legal(spot.attempts)
        points = (
            (spot.x + across * spot.width, spot.y + down * spot.height)
            for across in (0, -0.4, 0.4)
            for down in (0, -0.4, 0.4)
        )
        if point := next((p for p in points if offer.spot_at(p) is spot), None):
            for action in actions:
                yield action, point, label_of(action) if len(actions) > 1 else None


def _way_to(offer, move, clicks):
    ways = [way for way in _ways(offer) if not way[0].autoplay]
    if direct := [way for way in ways if way[0].moves and way[0].moves[0] == move]:
        return min(direct, key=lambda way: len(way[0].moves))
    for way in ways if clicks > 1 else ():
        if not way[0].moves:
            selected = Offer(offer.match, offer.view.seat, True, way[0].select)
            if _way_to(selected, move, clicks - 1):
                return way
    return None


def next_click(table):
    """The scene point to click and the button to press. Either may be None."""
    move = table._seating.move_of("greedy")
    ways = (_way_to(table._field.offer, move, clicks) for clicks in (1, 2, 3))
    _, point, label = next(filter(None, ways))
    return point, label
