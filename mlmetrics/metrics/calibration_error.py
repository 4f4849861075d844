"""Expected calibration error: a reliability table summed up in one number."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlmetrics._core.cells import Cells, sums
from mlmetrics._core.inputs import Cases, read_count
from mlmetrics._core.scaling import relative
from mlmetrics.metrics.losses import read_column_or_table
from mlmetrics.metrics.top_k import top_k_credit


def _residuals(cases: Cases, bins: int) -> tuple[np.ndarray, np.ndarray]:
    """Give each case's bin, and its outcome minus its probability."""
    if cases.kind == "scores":
        outcome, probability = cases.positive, cases.answer
    else:
        outcome, probability = top_k_credit(cases, 1), cases.answer.max(axis=1)
    edges = (np.arange(1, bins) / bins).astype(probability.dtype)
    bin_of_case = edges.searchsorted(probability, side="right")
    return bin_of_case, outcome - probability.astype(np.float64)


def _gaps(bin_of_case: np.ndarray, residual: np.ndarray, weight: Any) -> np.ndarray:
    """Give each bin's proportion of the cases, times its observed - predicted."""
    weight = np.ones(len(residual)) if weight is None else relative(weight)
    return np.bincount(bin_of_case, weight * residual) / weight.sum()


def binned_error(cases: Cases, bins: int = 10) -> float:
    return float(abs(_gaps(*_residuals(cases, bins), cases.weight)).sum())


def binned_error_cells(cases: Cases, bins: int) -> Cells:
    """Prepare for resampling, with one formula for each end of the interval.

    Noise in a bin's gap adds to the error, whichever way it goes, so no resample of a
    calibrated model comes near 0. The lower end therefore takes each bin's noise off
    the error. By the triangle inequality, noise cannot have added more than that.
    """
    bin_of_case, residual = _residuals(cases, bins)
    bin_of_case = np.unique(bin_of_case, return_inverse=True)[1]
    seen = _gaps(bin_of_case, residual, cases.weight)[:, None]

    def measure(totals: np.ndarray) -> np.ndarray:
        gaps = totals[:-1] / totals[-1]
        noise = abs(gaps - seen).sum(axis=0)
        return np.array([abs(seen).sum() - noise, abs(gaps).sum(axis=0)])

    return sums(bin_of_case, residual, len(seen), measure)


def calibration_error(
    y_true: ArrayLike,
    y_prob: Any,
    *,
    bins: int = 10,
    pos_label: Any = None,
    classes: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """Compute the expected calibration error (ECE), over bins of equal width.

    It is the sum over bins of (cases in the bin / all cases) * abs(observed -
    predicted), with the columns of ``reliability`` (Naeini, Cooper and Hauskrecht,
    2015). It runs from 0 to 1, lower is better, and it is always defined. Chance alone
    keeps it above 0, the more so with few cases or many bins. Always forecasting the
    prevalence gets 0, so read it beside ``brier_score`` or ``log_loss``.

    Parameters
    ----------
    y_true, y_prob, pos_label, classes, sample_weight
        As in ``brier_score``. For a table, each case's largest probability is compared
        with whether that class is the true one (Guo and others, 2017). Classes that
        tie for the largest share the credit, as in ``top_k_accuracy``.
    bins
        How many bins. Each holds its low edge, and the last holds 1 too.

    Examples
    --------
    >>> mm.calibration_error([0, 1, 1, 1], [0.25, 0.25, 0.75, 0.75])
    0.25
    >>> y_prob = [[0.75, 0.25, 0.0], [0.75, 0.0, 0.25]]
    >>> mm.calibration_error(["a", "c"], y_prob, classes=["a", "b", "c"])
    0.25
    """
    bins = read_count(bins, "bins")
    cases = read_column_or_table(y_true, y_prob, pos_label, classes, sample_weight)
    return binned_error(cases, bins)
