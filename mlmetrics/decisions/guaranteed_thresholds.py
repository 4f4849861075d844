"""Thresholds that reach a target rate, in the sample or on new data."""

from __future__ import annotations

import math
from bisect import bisect_right
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlmetrics._core.errors import InputError
from mlmetrics._core.inputs import Cases, read_scored, read_share
from mlmetrics._core.sorting import rank
from mlmetrics.decisions.operating_point import (
    OperatingPoint,
    operate_at,
    promising_thresholds,
)
from mlmetrics.metrics.sweep import every_threshold


def threshold_for_recall(
    y_true: ArrayLike,
    y_score: ArrayLike,
    target: float,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    confidence: float | None = None,
) -> OperatingPoint:
    """Find the highest threshold whose recall is at least ``target``.

    Parameters
    ----------
    y_true, y_score
        The true label and the score of each case. Both classes must occur.
    target
        The least recall that will do, such as 0.95.
    pos_label, sample_weight
        As in ``confusion``.
    confidence
        By default the target is met in this sample, and missed on new data about as
        often as not. With 0.95, at least 95% of samples give a threshold whose true
        recall meets it, ties or not (Tong, Feng and Li, 2018). The cases must be
        independent, unseen by the model, and drawn like the new ones. Too few
        positives is an error that says how many are needed. Each row counts as one
        case, whatever its weight, so the positives' weights must all be equal.

    Examples
    --------
    >>> y_true, y_score = [0] + [1] * 100, range(101)
    >>> mm.threshold_for_recall(y_true, y_score, 0.95).threshold
    6.0
    >>> mm.threshold_for_recall(y_true, y_score, 0.95, confidence=0.95).threshold
    2.0
    """
    target = read_share(target, "target", ends=True)
    scored = read_scored(y_true, y_score, pos_label, sample_weight)
    if confidence is None:
        thresholds, counts = promising_thresholds(rank(scored))
        meets = counts.recall >= target * (1 - _slack(scored, target))
    else:
        thresholds, counts = promising_thresholds(rank(replace(scored, weight=None)))
        promise = f"a recall of at least {target}"
        meets = counts.fn <= _mistakes_allowed(
            scored, "positive", 1 - target, confidence, promise
        )
    return operate_at(scored, thresholds[meets].max())


def threshold_for_fpr(
    y_true: ArrayLike,
    y_score: ArrayLike,
    target: float,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    confidence: float | None = None,
) -> OperatingPoint:
    """Find the lowest score that, as a threshold, keeps FPR at ``target`` or less.

    If no score does, the threshold is infinity, which flags nothing.

    Parameters
    ----------
    y_true, y_score
        The true label and the score of each case. Both classes must occur.
    target
        The highest false positive rate that will do, such as 0.05.
    pos_label, sample_weight
        As in ``confusion``.
    confidence
        As in ``threshold_for_recall``, but it is negatives that are needed.

    Examples
    --------
    >>> y_true, y_score = [0] * 100 + [1], range(101)
    >>> mm.threshold_for_fpr(y_true, y_score, 0.05).confusion.fp
    5
    >>> mm.threshold_for_fpr(y_true, y_score, 0.05, confidence=0.95).confusion.fp
    1
    """
    target = read_share(target, "target", ends=True)
    scored = read_scored(y_true, y_score, pos_label, sample_weight)
    if confidence is None:
        thresholds, counts = every_threshold(rank(scored))
        meets = counts.fpr <= target * (1 + _slack(scored, target))
    else:
        thresholds, counts = every_threshold(rank(replace(scored, weight=None)))
        promise = f"an FPR of at most {target}"
        meets = counts.fp <= _mistakes_allowed(
            scored, "negative", target, confidence, promise
        )
    return operate_at(scored, thresholds[meets].min())


def threshold_for_precision(
    y_true: ArrayLike,
    y_score: ArrayLike,
    target: float,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> OperatingPoint:
    """Find the threshold with the most recall whose precision is at least ``target``.

    If several have that recall, it gives the highest. The target is met in this sample
    only, and it is an error if no threshold meets it.

    Parameters
    ----------
    y_true, y_score
        The true label and the score of each case. Both classes must occur.
    target
        The least precision that will do, such as 0.8.
    pos_label, sample_weight
        As in ``confusion``.

    Examples
    --------
    >>> mm.threshold_for_precision([1, 0, 1, 0], [0.9, 0.8, 0.7, 0.6], 0.5)
    OperatingPoint(threshold=0.7, confusion=Confusion(tp=2, fp=1, fn=0, tn=1))
    """
    target = read_share(target, "target", ends=True)
    scored = read_scored(y_true, y_score, pos_label, sample_weight)
    thresholds, counts = promising_thresholds(rank(scored))
    precision = counts.precision
    meets = precision >= target * (1 - _slack(scored, target))
    if not meets.any():
        best = np.nanargmax(precision)
        raise InputError(
            f"No threshold reaches the target precision of {target}. The best is "
            f"{precision[best]:.4g}, with {counts.tp[best]:,.10g} right out of "
            f"{counts.tp[best] + counts.fp[best]:,.10g} flagged. Pass a lower target."
        )
    most_recall = counts.tp == counts.tp[meets].max()
    return operate_at(scored, thresholds[meets & most_recall].max())


def _slack(scored: Cases, target: float) -> float:
    """Allow for rounding in sums of weights, so that their scale changes nothing."""
    return 0 if scored.weight is None or target == 1 else 1e-12


def _mistakes_allowed(
    scored: Cases, kind: str, rate: float, confidence: Any, promise: str
) -> int:
    """Give the most mistakes, k, that still show that the true rate is within ``rate``.

    A threshold whose true rate is too high gets each case wrong with a probability
    above ``rate``. We accept it only if it makes at most k mistakes, and choose k so
    that this binomial probability is at most 1 - confidence. Only the least bad of
    these thresholds matters: each worse one makes all its mistakes too, so is rejected
    whenever it is. Tied scores only raise its true rate, so the bound holds with ties.
    """
    from scipy.stats import binom

    confidence = read_share(confidence, "confidence")
    members = scored.positive if kind == "positive" else ~scored.positive
    cases = int(members.sum())
    if scored.weight is not None and np.ptp(scored.weight[members]):
        raise InputError(
            f"sample_weight differs among the {kind} cases, and the promise of "
            f"{promise} holds only if each was equally likely to be sampled. Leave "
            "confidence out; or if the weights are counts, repeat the rows instead."
        )
    if rate == 1:
        return cases
    # Even with no mistakes, we need (1 - rate) ** cases <= 1 - confidence.
    needed = math.log1p(-confidence) / math.log1p(-rate) if rate else math.inf
    if math.isinf(needed):
        raise InputError(
            f"No number of cases can promise {promise} on new data. "
            "Pass a target that leaves room for some mistakes."
        )
    if cases < needed:
        raise InputError(
            f"To promise {promise} with confidence {confidence} takes at least "
            f"{math.ceil(needed):,} {kind} cases, and y_true has {cases:,}. "
            "Collect more, or ask for an easier target or less confidence."
        )
    return bisect_right(
        range(1, cases), 1 - confidence, key=lambda k: binom.cdf(k, cases, rate)
    )
