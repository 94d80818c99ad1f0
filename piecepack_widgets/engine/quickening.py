"""Keeping attributes quick to read in an object that has cached properties."""


def quicken_reads(owner: object) -> None:
    """Refill its `__dict__`. Python 3.11 is slow to read from one as it first makes it."""
    attributes = vars(owner)
    kept = attributes.copy()
    attributes.clear()
    attributes.update(kept.items())
