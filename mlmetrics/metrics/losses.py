"""Losses that judge predicted probabilities, case by case."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlmetrics._core.blocks import row_blocks
from mlmetrics._core.errors import InputError, shown
from mlmetrics._core.inputs import (
    Cases,
    count_columns,
    read_many_scored,
    read_scored,
)
from mlmetrics._core.scaling import relative


def squared_errors(cases: Cases) -> np.ndarray:
    if cases.kind == "scores":
        return (cases.answer.astype(np.float64, copy=False) - cases.positive) ** 2
    # Add up the squared errors of all the classes. Two classes count as one.
    errors = np.zeros(len(cases))
    for k, column in enumerate(cases.answer.T):
        errors += squared_errors(Cases(cases.actual == k, column))
    return errors / 2 if len(cases.classes) == 2 else errors


def log_losses(cases: Cases) -> np.ndarray:
    with np.errstate(divide="ignore"):
        if cases.kind == "table":
            return -np.log(cases.of_true_class())
        probability = cases.answer.astype(np.float64, copy=False)
        return -np.where(cases.positive, np.log(probability), np.log1p(-probability))


def mean_loss(loss: Callable[[Any], np.ndarray], cases: Cases) -> float:
    """Average a loss over the cases, by their weights if they have any."""
    total = weight = 0.0
    if cases.weight is not None:
        cases = replace(cases, weight=relative(cases.weight))
    for rows in row_blocks(len(cases)):
        block = cases.take(rows)
        if block.weight is None:
            total, weight = total + loss(block).sum(), weight + len(block)
        else:
            total += (loss(block) * block.weight).sum()
            weight += block.weight.sum()
    return float(total / weight)


def read_forecasts(
    y_true: Any, y_prob: Any, pos_label: Any, sample_weight: Any = None
) -> Cases:
    return read_scored(
        y_true, y_prob, pos_label, sample_weight, name="y_prob", probabilities=True
    )


def read_column_or_table(
    y_true: Any, y_prob: Any, pos_label: Any, classes: Any, sample_weight: Any
) -> Cases:
    """Read the positive class's probabilities, or a table of every class's."""
    if classes is None and count_columns(y_prob) < 3:
        return read_forecasts(y_true, y_prob, pos_label, sample_weight)
    cases = read_many_scored(y_true, y_prob, classes, sample_weight)
    if pos_label is not None:
        raise InputError(
            f"pos_label is {shown(pos_label)}, but y_prob has a column for each class. "
            "Leave pos_label out. To judge that one class, pass y_true == pos_label "
            "and its column."
        )
    return cases


def brier_score(
    y_true: ArrayLike,
    y_prob: Any,
    *,
    pos_label: Any = None,
    classes: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """Compute the mean of (p - y)², where y is 1 for a positive and 0 otherwise.

    It runs from 0 to 1, lower is better, and it is always defined (Brier, 1950).
    Always forecasting the prevalence gets prevalence * (1 - prevalence). With three or
    more classes, each case's squared errors are added up over the classes, so the
    score runs from 0 to 2, as in scikit-learn.

    Parameters
    ----------
    y_true
        The true label of each case.
    y_prob
        Each case's predicted probability of being positive. With three or more
        classes, a table with a column for each, adding up to 1 in each row. A frame's
        columns are matched to the classes by name.
    pos_label, sample_weight
        As in ``confusion``. A table takes no ``pos_label``.
    classes
        The class of each column of an array: ``model.classes_``.

    Examples
    --------
    >>> mm.brier_score([1, 0], [0.5, 0.0])
    0.125
    >>> mm.brier_score(["a"], [[0.5, 0.25, 0.25]], classes=["a", "b", "c"])
    0.375
    """
    cases = read_column_or_table(y_true, y_prob, pos_label, classes, sample_weight)
    return mean_loss(squared_errors, cases)


def log_loss(
    y_true: ArrayLike,
    y_prob: Any,
    *,
    pos_label: Any = None,
    classes: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """Compute the mean of -ln(the probability that was given to the true class).

    It runs from 0 upwards, and lower is better. Giving each of K classes the same
    probability gets ln K. Nothing is clipped, so one forecast that is certain and
    wrong makes it infinite.

    Parameters
    ----------
    y_true, y_prob, pos_label, classes, sample_weight
        As in ``brier_score``.

    Examples
    --------
    >>> round(mm.log_loss([1, 0], [0.5, 0.5]), 4)
    0.6931
    >>> mm.log_loss([1, 0], [0.0, 0.1])
    inf
    >>> round(mm.log_loss(["a"], [[0.5, 0.25, 0.25]], classes=["a", "b", "c"]), 4)
    0.6931
    """
    cases = read_column_or_table(y_true, y_prob, pos_label, classes, sample_weight)
    return mean_loss(log_losses, cases)
