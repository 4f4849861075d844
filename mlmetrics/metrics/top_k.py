"""Top-k accuracy: how often the true class is among a model's first few choices."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlmetrics._core.errors import InputError
from mlmetrics._core.inputs import Cases, read_count, read_many_scored
from mlmetrics._core.scaling import weighted_mean


def top_k_credit(cases: Cases, k: int) -> np.ndarray:
    """Give each case 1 if its class is in the top k, 0 if not, and a part for a tie."""
    if k > len(cases.classes):
        raise InputError(
            f"k is {k:,}, but y_score has only {len(cases.classes):,} classes. Pass a "
            "smaller k."
        )
    own = cases.of_true_class()
    above = sum(column > own for column in cases.answer.T)
    tied = sum(column == own for column in cases.answer.T)  # the true class included
    return np.clip((k - above) / tied, 0, 1)


def top_k_accuracy(
    y_true: ArrayLike,
    y_score: Any,
    k: int,
    *,
    classes: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """Compute the proportion of cases whose class is among the k highest scores.

    It runs from 0 to 1, higher is better, and it is always defined. With K classes,
    random scores get k / K. Classes that tie for the last places share them: if three
    tie for one place, a case of any of the three counts as 1/3. So the order of the
    columns never matters, as it does in scikit-learn.

    Parameters
    ----------
    y_true
        The true label of each case.
    y_score
        A column for each class, of probabilities, logits or any other scores. A
        frame's columns are matched to the classes by name.
    k
        How many classes the model may name, from 1 to the number of classes.
    classes
        The class of each column of an array: ``model.classes_``.
    sample_weight
        How many times each row counts.

    Examples
    --------
    >>> logits = [[2.0, 1.0, -1.0], [0.5, 0.1, 3.0]]
    >>> mm.top_k_accuracy(["b", "b"], logits, 2, classes=["a", "b", "c"])
    0.5
    """
    k = read_count(k, "k")
    cases = read_many_scored(
        y_true, y_score, classes, sample_weight, name="y_score", probabilities=False
    )
    return weighted_mean(top_k_credit(cases, k), cases.weight)
