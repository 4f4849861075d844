"""The formulas for many classes, from each class's four counts against the rest."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mlmetrics._core.cells import Cells
from mlmetrics._core.inputs import Cases
from mlmetrics.metrics.rates import RATES, Counts

CELLS = ("tp", "fp", "fn", "tn")


@dataclass(frozen=True)
class ClassCounts:
    """Each class's four counts against the rest, and the formulas that combine them.

    The classes lie along the first axis. A second axis, if any, is for resamples.
    """

    each: Counts
    n_classes: int  # an entry after these stands for the invalid predictions

    @property
    def accuracy(self) -> np.ndarray:
        right, wrong = self.each.tp.sum(axis=0), self.each.fn.sum(axis=0)
        return right / (right + wrong)

    @property
    def balanced_accuracy(self) -> np.ndarray:
        has_cases = self.each.tp + self.each.fn > 0
        return np.nansum(self.each.recall, axis=0) / has_cases.sum(axis=0)

    @property
    def kappa(self) -> np.ndarray:
        tp, fp, fn, tn = self.each._as_floats()
        # Both parts of the formula, times the squared number of cases.
        above_chance = (tp * tn - fp * fn).sum(axis=0)
        not_chance = ((tp + fn) * (tn + fn)).sum(axis=0)
        with np.errstate(invalid="ignore"):
            return above_chance / not_chance

    @property
    def mcc(self) -> np.ndarray:
        tp, fp, fn, tn = self.each._as_floats()
        covariance = (tp * tn - fp * fn).sum(axis=0)
        actual = ((tp + fn) * (tn + fp)).sum(axis=0)
        predicted = ((tp + fp) * (tn + fn)).sum(axis=0)
        with np.errstate(invalid="ignore", divide="ignore"):
            # Arranged so that a perfect model gets exactly 1.
            return np.clip(covariance / actual * np.sqrt(actual / predicted), -1, 1)

    @property
    def averaged(self) -> np.ndarray:
        """Mark the classes that occur, in the truth or in the prediction."""
        occurs = self.each.tp + self.each.fp + self.each.fn > 0
        occurs[self.n_classes :] = False
        return occurs

    def pooled(self) -> list[np.ndarray]:
        """Add up TP, FP, FN and TN over the classes."""
        return [(getattr(self.each, c) * self.averaged).sum(axis=0) for c in CELLS]

    def average(self, rate: str, how: str) -> np.ndarray:
        if how == "micro":
            return getattr(Counts(*self.pooled()), rate)
        rates = getattr(self.each, rate)
        rates = np.where(np.isnan(rates), if_undefined(rate), rates)
        support = self.each.tp + self.each.fn
        weights = support if how == "weighted" else self.averaged
        return (rates * weights).sum(axis=0) / weights.sum(axis=0)


def if_undefined(rate: str) -> int:
    """Count an undefined rate as a bad one, so that ignoring a class never pays."""
    return 1 if RATES[rate].better == "lower" else 0


def class_cells(cases: Cases, formula: Callable[[ClassCounts], np.ndarray]) -> Cells:
    """Prepare for resampling, with a cell for the TP, FN and FP of each class."""
    size = len(cases.classes) + 1
    is_wrong = cases.actual != cases.answer
    wrong = np.flatnonzero(is_wrong)
    # A mistake counts twice: as a miss of one class, and a false alarm of another.
    rows = np.append(np.arange(len(is_wrong)), wrong)
    cell = np.append(
        cases.actual + np.int64(size) * is_wrong,
        cases.answer[wrong].astype(int) + 2 * size,
    )

    def measure(totals: np.ndarray) -> np.ndarray:
        tp, fn, fp = np.split(totals, 3)
        tn = np.maximum((tp + fn).sum(axis=0) - (tp + fn) - fp, 0)
        return formula(ClassCounts(Counts(tp, fp, fn, tn), len(cases.classes)))

    return Cells(3 * size, rows, cell, np.ones(len(rows)), measure)
