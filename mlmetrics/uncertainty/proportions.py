"""Confidence intervals for proportions, from a formula."""

from __future__ import annotations

import math
from statistics import NormalDist

import numpy as np
import pandas as pd

from mlmetrics._core.errors import InputError, shown, warn
from mlmetrics._core.inputs import check_result, read_choice, read_count, read_share
from mlmetrics._core.results import Estimate
from mlmetrics.metrics.confusion import Confusion

_MOST_CASES = 2**53  # past this, a float cannot hold every whole number
_FOR_SAMPLING_WEIGHTS = (
    "For sampling weights, use mm.bootstrap(..., sample_weight=), which resamples the "
    "rows."
)


def normal_quantile(level: float) -> float:
    """Give the z within which a normal variable falls with probability ``level``."""
    return -NormalDist().inv_cdf((1 - level) / 2)


def proportion_interval(
    k: int, n: int, *, level: float = 0.95, method: str = "wilson"
) -> Estimate:
    """Put a confidence interval on a proportion of independent cases, k out of n.

    Wilson's (1927) interval holds every p with (k/n - p)² <= z² p (1 - p) / n. It
    stays within 0 to 1, and keeps a width when k is 0 or n. Its coverage is near
    ``level`` on average, and dips below it for some p close to 0 or 1.

    Parameters
    ----------
    k, n
        How many cases count, and out of how many: for recall, TP and TP + FN.
    level
        The proportion of test sets whose interval should hold the true value.
    method
        ``"wilson"``, or ``"exact"`` for Clopper and Pearson's (1934) interval, which
        is wider and never covers less often than ``level``.

    Examples
    --------
    >>> mm.proportion_interval(0, 20)
    0.000 (95% interval 0.000 to 0.161; Wilson)
    >>> mm.proportion_interval(0, 20, method="exact")
    0.000 (95% interval 0.000 to 0.168; Clopper-Pearson)
    """
    from scipy.stats import beta, binomtest

    k = read_count(k, "k", least=0, most=_MOST_CASES)
    n = read_count(n, "n", most=_MOST_CASES)
    if k > n:
        raise InputError(
            f"k is {k:,}, which is more than n, {n:,}. Pass the part, then the whole."
        )
    level = read_share(level, "level")
    if read_choice(method, "method", ("wilson", "exact")) == "wilson":
        low, high = binomtest(k, n, k / n).proportion_ci(level, "wilson")
    else:
        # binomtest finds these only to 1e-12, which is too coarse for a large n.
        tail = (1 - level) / 2
        low = beta.ppf(tail, k, n - k + 1) if k > 0 else 0
        high = beta.isf(tail, k + 1, n - k) if k < n else 1
    # Rounding must not carry an end past the value, or out of the range.
    low, high = np.clip([low, high], [0, k / n], [k / n, 1]).tolist()
    return Estimate(k / n, low, high, level, method)


def wilson(k: float, n: float, level: float) -> tuple[float, float]:
    """Give Wilson's interval for an effective k and n, which need not be whole."""
    z = normal_quantile(level)
    centre = (k + z**2 / 2) / (n + z**2)
    margin = z * math.sqrt(max(0, k * (n - k) / n) + z**2 / 4) / (n + z**2)
    return (centre - margin if k > 0 else 0.0), (centre + margin if k < n else 1.0)


def confusion_intervals(
    confusion: Confusion, *, level: float = 0.95, weights_are_counts: bool = False
) -> pd.DataFrame:
    """Put Wilson's interval on each rate of a confusion matrix that is a proportion.

    F1, MCC, kappa and balanced accuracy are not proportions: use ``bootstrap``.

    Parameters
    ----------
    confusion
        The result of ``confusion`` or ``confusion_at``. Its cells are taken as counts
        of independent cases, so fractional ones are refused.
    level
        As in ``proportion_interval``.
    weights_are_counts
        A matrix made with ``sample_weight`` draws a warning, unless this says that
        each weight is a number of identical cases that were really seen. For sampling
        weights these intervals are too narrow: use ``bootstrap``.

    Returns
    -------
    DataFrame
        Columns ``value low high``, and the rows ``accuracy precision recall
        specificity fpr fnr npv prevalence``. A rate with no cases is NaN.

    Examples
    --------
    >>> counts = mm.Confusion(tp=38, fp=2, fn=1, tn=73)
    >>> mm.confusion_intervals(counts).loc[["recall", "fpr"]].round(3)
            value    low   high
    rate
    recall  0.974  0.868  0.995
    fpr     0.027  0.007  0.092
    """
    source = "mm.confusion or mm.confusion_at; for many classes, of one_vs_rest"
    check_result(confusion, "confusion", Confusion, source)
    level = read_share(level, "level")
    cells = confusion.tp, confusion.fp, confusion.fn, confusion.tn
    if any(cell != int(cell) for cell in cells):
        raise InputError(
            f"confusion has fractional cells: {shown(cells)}. An interval depends on "
            f"how many cases were seen. {_FOR_SAMPLING_WEIGHTS}"
        )
    if confusion._weighted and not weights_are_counts:
        warn(
            "confusion was made with sample_weight, and the weights are read as counts "
            "of cases that were really seen. If they are counts, pass "
            "weights_are_counts=True. If not, these intervals are too narrow. "
            f"{_FOR_SAMPLING_WEIGHTS}"
        )
    tp, fp, fn, tn = map(int, cells)
    read_count(tp + fp + fn + tn, "The total of confusion", least=0, most=_MOST_CASES)
    counted_and_not = {
        "accuracy": (tp + tn, fp + fn),
        "precision": (tp, fp),
        "recall": (tp, fn),
        "specificity": (tn, fp),
        "fpr": (fp, tn),
        "fnr": (fn, tp),
        "npv": (tn, fn),
        "prevalence": (tp + fn, fp + tn),
    }
    rates = pd.Index(list(counted_and_not), name="rate")
    table = pd.DataFrame(math.nan, index=rates, columns=["value", "low", "high"])
    for rate, (k, rest) in counted_and_not.items():
        if k + rest:
            estimate = proportion_interval(k, k + rest, level=level)
            table.loc[rate] = estimate.value, estimate.low, estimate.high
    return table
