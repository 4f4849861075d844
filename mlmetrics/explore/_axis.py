"""The score axis: which thresholds a figure offers, and where scores lie along it."""

import math
from collections.abc import Iterator
from decimal import ROUND_FLOOR, Context, Decimal
from typing import Any

import numpy as np

from mlmetrics._core.rounding import round_step
from mlmetrics._core.sorting import Ranking, SortedScores
from mlmetrics.explore._figure import Slider
from mlmetrics.explore._shown import coordinates, written
from mlmetrics.metrics.sweep import counts_at

_MOST_STEPS = 250
_STEPS_IN_A_BAR = 5
_LARGEST_STEP = 0.05  # of a class's cases; a step that passes more is subdivided


class ScoreAxis:
    """Thresholds that can be typed as they are shown, from flagging all to none.

    They are round numbers at even steps, with more between them where the scores are
    dense. If most cases would fall in one bar, as with an outlier or a rare class, the
    axis follows the scores' ranks instead. ``start`` is the position of the threshold
    to begin at.
    """

    def __init__(self, ranking: Ranking, start: float | None = None) -> None:
        self._sides = ranking.negatives, ranking.positives
        self.lowest = min(float(side.scores[0]) for side in self._sides)
        self.highest = max(float(side.scores[-1]) for side in self._sides)
        if start is None and self.lowest <= 0.5 <= self.highest:
            start = 0.5
        ends = [self.lowest, self.highest, *([] if start is None else [start])]
        stops = _even_stops(min(ends), max(ends))
        self._by_rank = not self._spreads_out(stops)
        if self._by_rank:
            stops = _ranked_stops(self._sides)
        self._stops, self._edges = stops, np.array(stops, dtype=np.float64)

        if not self._by_rank:
            stops = sorted([*stops, *self._finer_stops()])
        if start is not None and start not in map(float, stops):
            stops = sorted([*stops, Decimal(repr(start))])
        self.thresholds = np.array(stops, dtype=np.float64)
        self.labels = ["inf" if stop.is_infinite() else written(stop) for stop in stops]
        self.counts = counts_at(ranking, self.thresholds)
        if start is None:
            self.start = int(np.argmax(self.counts.tpr - self.counts.fpr))
        else:
            self.start = int(self.thresholds.searchsorted(start))

    def _spreads_out(self, stops: list[Decimal]) -> bool:
        edges = np.array(stops, dtype=np.float64)
        if not np.isfinite(edges).all() or (edges[1:] == edges[:-1]).any():
            return False
        if any(side.position(edges[-1:])[0] < len(side) for side in self._sides):
            return False  # the steps are too fine for the scores' float type
        if self.lowest == self.highest:
            return True
        bars = np.array([_bar_counts(side, edges) for side in self._sides])
        of_each_class = (bars / bars.sum(axis=1, keepdims=True)).mean(axis=0)
        of_all_cases = bars.sum(axis=0) / bars.sum()
        return bool(of_each_class.max() < 0.75 and of_all_cases.max() < 0.85)

    def _finer_stops(self) -> Iterator[Decimal]:
        """Give thresholds inside the even steps that pass many cases at once."""
        below = np.array([side.position(self._edges) for side in self._sides])
        is_large = (np.diff(below) / below[:, -1:]).max(axis=0) > _LARGEST_STEP
        offered = set(below.sum(axis=0).tolist())
        for stop in _ranked_stops(self._sides)[:-1]:
            value = np.array([float(stop)])
            passed = sum(int(side.position(value)[0]) for side in self._sides)
            if passed in offered:  # another threshold flags the same cases
                continue
            if is_large[self._edges.searchsorted(value[0]) - 1]:
                offered.add(passed)
                yield stop

    def slider(self, label: str) -> Slider:
        return Slider("threshold", label, len(self.thresholds), self.start)

    def places(self, scores: Any) -> list[float]:
        """Say how far along the axis, from 0 to 1, each score lies."""
        places = np.linspace(0, 1, len(self._edges))
        finite = np.isfinite(self._edges)
        along = np.interp(scores, self._edges[finite], places[finite], right=1)
        return coordinates(np.clip(along, 0, 1))

    def drawing(self, label: str = "Score") -> dict[str, Any]:
        """Describe the axis: its title and its ticks."""
        steps = len(self._edges) - 1
        return {
            "label": f"{label}, spaced by rank" if self._by_rank else label,
            "ticks": [
                (round(i / steps, 3), written(self._stops[i].normalize()))
                for i in self._tick_positions()
            ],
        }

    def histogram(self, part: Ranking | None = None) -> dict[str, Any]:
        """Give the two ends of each bar, and each class's count in it.

        Scores that take only a few values, well apart, get a bar centred on each. With
        ``part``, the bars are the same, and only its cases are counted.
        """
        sides = self._sides if part is None else (part.negatives, part.positives)
        values = np.union1d(*(_distinct(side.scores) for side in self._sides))
        steps = len(self._edges) - 1
        ends = _bar_edges(steps) / steps
        left, right = ends[:-1], ends[1:]
        counts = [_bar_counts(side, self._edges) for side in sides]
        if len(values) <= len(ends):
            centres = np.array(self.places(values))
            gap = np.diff(centres).min(initial=1)
            if gap >= 0.02:
                half = min(0.4 * gap, 0.01)
                left, right = centres - half, centres + half
                counts = [
                    side.position(values, "right") - side.position(values)
                    for side in sides
                ]
        return {
            "left": coordinates(left),
            "right": coordinates(right),
            "negative": counts[0].tolist(),
            "positive": counts[1].tolist(),
        }

    def _tick_positions(self) -> Iterator[int]:
        stops = self._stops
        if self._by_rank:
            return iter(range(0, len(stops) - 1, max(1, len(stops) // 5)))
        gap = round_step((stops[-1] - stops[0]) / 7)
        return (i for i, stop in enumerate(stops) if stop % gap == 0)


def _distinct(rising: np.ndarray) -> np.ndarray:
    return rising[np.append(True, rising[1:] != rising[:-1])]


def _bar_edges(steps: int) -> np.ndarray:
    # One or two leftover steps join the last bar, rather than make a very thin one.
    return np.append(np.arange(0, max(1, steps - 2), _STEPS_IN_A_BAR), steps)


def _bar_counts(side: SortedScores, edges: np.ndarray) -> np.ndarray:
    return np.diff(side.position(edges[_bar_edges(len(edges) - 1)]))


def _even_stops(low: float, high: float) -> list[Decimal]:
    first, last = Decimal(repr(low)), Decimal(repr(high))
    step = round_step(((last - first) or abs(last) or Decimal(1)) / _MOST_STEPS)
    start = math.floor(first / step / _STEPS_IN_A_BAR) * _STEPS_IN_A_BAR
    return [i * step for i in range(start, math.floor(last / step) + 2)]


def _ranked_stops(sides: tuple[SortedScores, SortedScores]) -> list[Decimal]:
    percentiles = np.arange(101)
    picked = [side.scores[percentiles * (len(side) - 1) // 100] for side in sides]
    scores = np.unique(np.concatenate(picked))
    below = [-math.inf, *scores[:-1]]
    return [*map(short_threshold, scores, below), Decimal("inf")]


def short_threshold(score: np.floating, below: float) -> Decimal:
    """Round a score down to three digits, or to more if it would reach ``below``."""
    exact = Decimal(str(score))
    shorter = (Context(digits, ROUND_FLOOR).plus(exact) for digits in range(3, 17))
    with np.errstate(over="ignore"):
        return next((n for n in shorter if score.dtype.type(float(n)) > below), exact)
