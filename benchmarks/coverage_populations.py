"""Scores whose true AUC and rates are known, and how a simulation is summed up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import stats

import mlmetrics as mm

_FAR_BELOW = -100.0


@dataclass(frozen=True)
class Population:
    """The distribution of each class's scores."""

    positives: Any
    negatives: Any
    step: float = 0  # scores are rounded to multiples of this, which makes ties
    mislabelled: float = 0  # the proportion of positives that score as negatives do
    missed: float = 0  # the proportion of positives that score below every negative

    def draw(
        self, rng: np.random.Generator, m: int, n: int, samples: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """Give labels for m positives and n negatives, and scores for each sample."""
        positives = self.positives.rvs((samples, m), rng)
        negatives = self.negatives.rvs((samples, m + n), rng)
        kind = rng.random((samples, m))
        positives = np.where(kind < self.mislabelled, negatives[:, n:], positives)
        positives = np.where(1 - kind < self.missed, _FAR_BELOW, positives)
        scores = np.hstack([positives, negatives[:, :n]])
        return np.arange(m + n) < m, self.rounded(scores)

    def rounded(self, scores: np.ndarray) -> np.ndarray:
        return np.round(scores / self.step) * self.step if self.step else scores

    def fpr(self, thresholds: np.ndarray) -> np.ndarray:
        """Give the true FPR at thresholds that are possible scores."""
        return self.negatives.sf(thresholds - self.step / 2)

    def recall(self, thresholds: np.ndarray) -> np.ndarray:
        """Give the true recall at thresholds that are possible scores."""
        usual = self.positives.sf(thresholds - self.step / 2)
        return (
            (1 - self.mislabelled - self.missed) * usual
            + self.mislabelled * self.fpr(thresholds)
            + self.missed * (thresholds <= _FAR_BELOW)
        )

    def auc(self) -> float:
        """Give the true AUC: the area under the true ROC curve."""
        thresholds = np.arange(-40, 40, self.step or 0.001)
        return float(-np.trapezoid(self.recall(thresholds), self.fpr(thresholds)))


def normal(auc: float, spread: float = 1, **options: float) -> Population:
    """Make normal scores, with the positives ``spread`` times as spread out.

    ``auc`` is the AUC before any rounding or noise.
    """
    shift = stats.norm.ppf(auc) * np.hypot(1, spread)
    return Population(stats.norm(shift, spread), stats.norm(), **options)


def exponential(auc: float, **options: float) -> Population:
    """Make exponential scores: skewed, with many positives among the negatives."""
    return Population(stats.expon(scale=auc / (1 - auc)), stats.expon(), **options)


@dataclass(frozen=True)
class Performance:
    """How often some intervals held the truth, and their mean width."""

    coverage: float
    width: float

    def __str__(self) -> str:
        return f"{self.coverage:.1%} ({self.width:.3f})"


def judge(
    intervals: Sequence[mm.Estimate | mm.Comparison], truth: float
) -> Performance:
    """Sum up some intervals. One that is undefined counts as a miss."""
    low, high = np.array([(each.low, each.high) for each in intervals]).T
    return Performance(
        np.mean((low <= truth) & (truth <= high)), np.nanmean(high - low)
    )


def percent(marks: Any) -> str:
    return f"{np.mean(marks):.1%}"


def delong(call: Callable[..., Any], *columns: np.ndarray) -> Any:
    """Use DeLong's method. Where it is refused, the formula's interval is a point."""
    try:
        return call(*columns, method="delong")
    except mm.InputError:
        value = mm.roc_auc(*columns[:2]) - sum(
            mm.roc_auc(columns[0], c) for c in columns[2:]
        )
        return mm.Comparison(value, value, value, 1, 0.95, "delong")
