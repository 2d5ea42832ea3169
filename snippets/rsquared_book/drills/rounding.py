"""The numbers that a reader can reach by rounding sensibly.

Sensible means three significant figures or four decimal places along the way, and three
significant figures or two decimal places at the end.
"""

import math
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

# A calculation that passes each value a reader might write down through the function it is given.
Jot = Callable[[float], float]
Route = Callable[[Jot], float]

# Lets a value that lies exactly halfway round in either direction.
TIE = 1e-9


class Interval(NamedTuple):
    low: float
    high: float

    def overlaps(self, other: "Interval") -> bool:
        return self.low <= other.high and other.low <= self.high


def ratio(top: float, bottom: float) -> Route:
    """Write down two values, and divide one by the other."""
    return lambda jot: jot(top) / jot(bottom)


def exactly(route: Route | float) -> float:
    """Where `route` ends when nothing is rounded."""
    return route(lambda value: value) if callable(route) else route


def reach(*routes: Route | float) -> Interval:
    """The least and greatest answer that sensible rounding gives, by any of `routes`."""
    ends = [end for route in routes for end in _extremes(route)]
    return _written(min(ends), max(ends), _places(ends[0], at_most=2))


def nearly(accepted: Interval) -> Interval:
    """Answers that suggest the right method with too few digits."""
    low, high = accepted
    width = high - low
    return _written(low - width, high + width, _places(low, at_most=2) - 1)


def _extremes(route: Route | float) -> list[float]:
    """Routes are monotone in each jotted value, so the worst errors lie at the corners."""
    if not callable(route):
        return [route]
    jotted: list[float] = []

    def note(value: float) -> float:
        jotted.append(value)
        return value

    route(note)
    errors = [0.5 * 10.0 ** -_places(value, at_most=4) for value in jotted]
    return [_with_errors(route, corner) for corner in product(*((-e, e) for e in errors))]


def _with_errors(route: Route, errors: tuple[float, ...]) -> float:
    remaining = iter(errors)
    return route(lambda value: value + next(remaining))


def _places(value: float, at_most: int) -> int:
    """The decimal places that show three significant figures."""
    return min(at_most, 2 - math.floor(math.log10(abs(value)))) if value else at_most


def _written(low: float, high: float, places: int) -> Interval:
    """Widen to hold each value rounded to `places`, and rounded or cut off at any later place."""
    next_digit = 10.0 ** -(places + 1)
    return Interval(
        round(min(low - next_digit, round(low - TIE, places)), places + 3),
        round(max(high + next_digit, round(high + TIE, places)), places + 3),
    )
