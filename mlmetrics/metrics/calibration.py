"""Whether predicted probabilities come true as often as they say."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlmetrics._core.errors import InputError, listing
from mlmetrics._core.inputs import Cases, plain, read_column, read_count, read_numbers
from mlmetrics._core.sorting import Ranking
from mlmetrics.metrics.losses import read_forecasts


@dataclass(frozen=True)
class BrierDecomposition:
    """Three parts: Brier score = miscalibration - discrimination + uncertainty.

    Parameters
    ----------
    miscalibration
        How far the score falls when the probabilities are recalibrated on these same
        cases. Lower is better. Chance alone keeps it a little above 0.
    discrimination
        How far the recalibrated probabilities beat always forecasting the prevalence.
        Higher is better, from 0 up to the uncertainty.
    uncertainty
        The score of always forecasting the prevalence: a fact about the data.
    """

    miscalibration: float
    discrimination: float
    uncertainty: float

    def _repr_html_(self) -> str:
        parts = pd.DataFrame([asdict(self)])
        return parts.to_html(border=0, index=False, float_format="{:.4f}".format)


class Levels:
    """Each distinct probability, rising, with its cases and its positives."""

    def __init__(self, forecasts: Cases) -> None:
        tally = Ranking(forecasts).tally()
        self.probability = tally.scores[::-1]
        self.positives = tally.positives[::-1]
        self.cases = self.positives + tally.negatives[::-1]

    def isotonic(self) -> Any:
        """Fit the proportion of positives by the closest curve that never falls."""
        from scipy.optimize import isotonic_regression

        return isotonic_regression(self.positives / self.cases, weights=self.cases)

    def decompose(self) -> BrierDecomposition:
        def brier(p: Any) -> float:
            negatives = self.cases - self.positives
            errors = self.positives * (1 - p) ** 2 + negatives * p**2
            return float(errors.sum() / self.cases.sum())

        original = brier(self.probability.astype(np.float64, copy=False))
        constant = brier(self.positives.sum() / self.cases.sum())
        # The isotonic fit is the best of the three. The minimum only undoes rounding.
        recalibrated = min(brier(self.isotonic().x), original, constant)
        return BrierDecomposition(
            miscalibration=original - recalibrated,
            discrimination=constant - recalibrated,
            uncertainty=constant,
        )

    def table(self, edges: np.ndarray | None) -> pd.DataFrame:
        """Sum up each bin between some edges, or else each step of the isotonic fit."""
        probability = self.probability.astype(np.float64, copy=False)
        if edges is None:
            starts = self.isotonic().blocks
            low, high = probability[starts[:-1]], probability[starts[1:] - 1]
        else:
            inner = edges[1:-1].astype(self.probability.dtype)
            starts = np.r_[0, self.probability.searchsorted(inner), len(probability)]
            low, high = edges[:-1], edges[1:]
        row = np.repeat(np.arange(len(low)), np.diff(starts))

        def total(values: np.ndarray) -> np.ndarray:
            return np.bincount(row, values, minlength=len(low))

        count = total(self.cases)
        with np.errstate(invalid="ignore"):
            return pd.DataFrame(
                {
                    "low": low,
                    "high": high,
                    "count": count.astype(self.cases.dtype),
                    "predicted": total(self.cases * probability) / count,
                    "observed": total(self.positives) / count,
                }
            )


def brier_decomposition(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> BrierDecomposition:
    """Split the Brier score into miscalibration - discrimination + uncertainty.

    The probabilities are recalibrated by isotonic regression, so there are no bins
    to choose and no part is negative. This is the CORP decomposition of Dimitriadis,
    Gneiting and Jordan (2021).

    Parameters
    ----------
    y_true, y_prob
        The true label of each case, and its predicted probability of being positive.
    pos_label, sample_weight
        As in ``confusion``.

    Examples
    --------
    >>> mm.brier_decomposition([0, 0, 1, 1], [0.25, 0.25, 0.75, 0.75])
    BrierDecomposition(miscalibration=0.0625, discrimination=0.25, uncertainty=0.25)
    """
    return Levels(read_forecasts(y_true, y_prob, pos_label, sample_weight)).decompose()


def reliability(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    bins: int | ArrayLike | None = None,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> pd.DataFrame:
    """Group cases by predicted probability, and see how many in each are positive.

    For calibrated probabilities, ``observed`` differs from ``predicted`` only by
    chance.

    Parameters
    ----------
    y_true, y_prob
        The true label of each case, and its predicted probability of being positive.
    bins
        By default, isotonic regression chooses the groups so that ``observed`` never
        falls (Dimitriadis, Gneiting and Jordan, 2021). Otherwise a number of bins of
        equal width, or their edges, rising from 0 to 1. A bin holds its low edge, as
        a threshold does, and the last holds 1 too.
    pos_label, sample_weight
        As in ``confusion``.

    Returns
    -------
    DataFrame
        A row for each group: its ``low`` and ``high`` ends, its ``count`` of cases,
        their mean ``predicted`` probability, and the ``observed`` proportion of
        positives. An empty bin has a count of 0, and NaN for the last two.

    Examples
    --------
    >>> mm.reliability([0, 1, 0, 1], [0.1, 0.3, 0.5, 0.9])
       low  high  count  predicted  observed
    0  0.1   0.1      1        0.1       0.0
    1  0.3   0.5      2        0.4       0.5
    2  0.9   0.9      1        0.9       1.0
    """
    edges = read_edges(bins)
    return Levels(read_forecasts(y_true, y_prob, pos_label, sample_weight)).table(edges)


def read_edges(bins: Any) -> np.ndarray | None:
    """Read a number of bins or their edges. None stands for isotonic regression."""
    if bins is None:
        return None
    if isinstance(plain(bins), Real | str):
        size = read_count(bins, "bins")
        return np.arange(size + 1) / size
    edges = read_numbers(read_column(bins, "bins")).astype(np.float64)
    if edges[0] != 0 or edges[-1] != 1 or (np.diff(edges) <= 0).any():
        raise InputError(
            f"bins has the edges {listing(edges)}. Pass edges that start at 0, rise "
            "and end at 1, so that every case falls in one bin."
        )
    return edges
