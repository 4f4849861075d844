"""AUC for more than two classes: an average of two-class AUCs."""

from __future__ import annotations

from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlmetrics._core import cells
from mlmetrics._core.errors import InputError, listing, shown, warn
from mlmetrics._core.inputs import Cases, read_choice, read_many_scored
from mlmetrics._core.scaling import relative
from mlmetrics._core.sorting import Ranking, SortedScores
from mlmetrics.metrics.multiclass import AVERAGES

_MOST_CLASSES_IN_PAIRS = 20


def multiclass_auc(
    y_true: ArrayLike,
    y_prob: Any,
    *,
    classes: ArrayLike | None = None,
    method: str = "ovr",
    average: str = "macro",
    sample_weight: ArrayLike | None = None,
) -> float:
    """Average the AUCs of each class against the rest, or of each pair of classes.

    It runs from 0 to 1, higher is better, and random probabilities get 0.5. A class
    that has a column but no case has no AUC, and is left out with a warning.

    Parameters
    ----------
    y_true
        The true label of each case. At least two classes must occur.
    y_prob
        A column of probabilities for each class, adding up to 1 in each row. A
        frame's columns are matched to the classes by name.
    classes
        The class of each column of an array: ``model.classes_``.
    method
        ``"ovr"`` ranks each class against the rest by its own column. ``"ovo"`` takes
        the cases of two classes at a time, and averages the AUCs of their two columns;
        its macro average is the measure of Hand and Till (2001), which does not
        depend on the classes' sizes.
    average
        ``"macro"`` counts each class or pair equally, and ``"weighted"`` by its number
        of cases. ``"micro"``, for ``"ovr"`` only, ranks all the columns as one,
        even that of a class with no case.
    sample_weight
        How many times each row counts.

    Examples
    --------
    >>> y_prob = [[0.6, 0.3, 0.1], [0.3, 0.4, 0.3], [0.4, 0.5, 0.1], [0.1, 0.2, 0.7]]
    >>> round(mm.multiclass_auc(list("aabc"), y_prob, classes=list("abc")), 3)
    0.917
    """
    check_average(method, average)
    cases = read_many_scored(y_true, y_prob, classes, sample_weight)
    return average_auc(cases, method, average)


def check_average(method: str, average: str) -> None:
    read_choice(method, "method", ("ovr", "ovo"))
    read_choice(average, "average", AVERAGES)
    if (method, average) == ("ovo", "micro"):
        raise InputError(
            "average is 'micro', which needs method='ovr'. For pairs of classes, pass "
            "'macro' or 'weighted'."
        )


def average_auc(cases: Cases, method: str, average: str) -> float:
    _check_two_classes(cases)
    _doubt_hard_labels(cases)
    if cases.weight is not None:
        cases = replace(cases, weight=relative(cases.weight))
    if average == "micro":
        return Ranking(_pooled(cases)).auc()

    sizes = class_sizes(cases)
    present = np.flatnonzero(sizes)
    if method == "ovr":
        aucs = np.array([Ranking(against_rest(cases, int(k))).auc() for k in present])
        weights = sizes[present]
    else:
        pairs = ~np.eye(len(present), dtype=bool)
        aucs = _against_each(cases, present, sizes[present])[pairs]
        weights = np.add.outer(sizes[present], sizes[present])[pairs]
    return float(np.average(aucs, weights=weights if average == "weighted" else None))


def _pooled(cases: Cases) -> Cases:
    """Put the columns end to end, with each case positive in its own class's."""
    size = len(cases.classes)
    positive = np.concatenate([cases.actual == k for k in range(size)])
    weight = None if cases.weight is None else np.tile(cases.weight, size)
    return Cases(positive, cases.answer.T.ravel(), weight)


def average_auc_cells(cases: Cases, method: str, average: str) -> cells.Resampler:
    """Prepare for resampling. Each AUC in the average is made in turn, for memory."""
    if average == "micro":
        pooled = cells.auc(_pooled(cases))
        return replace(pooled, row=pooled.row % len(cases))
    present = np.unique(cases.actual)
    if method == "ovo" and len(present) > _MOST_CLASSES_IN_PAIRS:
        raise InputError(
            f"y_true has {len(present):,} classes, and the limit for resampling every "
            f"pair of them is {_MOST_CLASSES_IN_PAIRS}. Use roc_auc_ovr."
        )

    def resample(run: cells.Run) -> np.ndarray:
        total = weights = np.zeros(1)
        for own in permutations(present, 1 if method == "ovr" else 2):
            members = np.isin(cases.actual, own)
            rows = np.flatnonzero(members | (method == "ovr"))
            scored = Cases(cases.actual[rows] == own[0], cases.answer[rows, own[0]])
            part = cells.auc(scored)
            auc = run(replace(part, row=rows[part.row]))
            weight = run(cells.mean(members)) if average == "weighted" else 1
            total = total + np.nan_to_num(auc) * weight
            weights = weights + ~np.isnan(auc) * weight
        return total / weights

    return resample


def _check_two_classes(cases: Cases) -> None:
    if np.ptp(cases.actual) == 0:
        raise InputError(
            f"y_true has only one class, {shown(cases.classes[cases.actual[0]])}. "
            "Ranking compares one class with another, so pass cases of two or more."
        )


def class_sizes(cases: Cases) -> np.ndarray:
    """Count each class's cases, and warn of a class that has none."""
    _check_two_classes(cases)
    sizes = np.bincount(cases.actual, cases.weight, len(cases.classes))
    if absent := [cases.classes[k] for k in np.flatnonzero(sizes == 0)]:
        warn(
            f"y_true has no case of {listing(absent)}. A class with no case has no "
            "AUC, and is left out."
        )
    return sizes


def against_rest(cases: Cases, k: int) -> Cases:
    """Make class k positive and all others negative, scored by column k."""
    label = cases.classes[k]
    return Cases(
        cases.actual == k,
        cases.answer[:, k],
        cases.weight,
        classes=(f"not {label}", label),
        name=f"The column of y_prob for {listing([label])}",
    )


def _against_each(cases: Cases, present: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Give, in row i and column j, the AUC of class i against class j by column i."""
    by_class = np.argsort(cases.actual.astype(np.int16), kind="stable")
    starts = cases.actual[by_class].searchsorted(present)
    aucs = []
    for k in present:
        scored = against_rest(cases, k)
        own = SortedScores(scored, scored.positive)
        # All the rivals are looked up in one search, which is quickest on sorted runs.
        rivals = scored.answer[by_class]
        if cases.weight is None:
            for run in np.split(rivals, starts[1:]):
                run.sort()
        weight = 1 if cases.weight is None else cases.weight[by_class]
        twice_lost = np.add.reduceat(own.twice_below(rivals) * weight, starts)
        aucs.append(1 - twice_lost / (2 * own.total * sizes))
    return np.array(aucs)


def _doubt_hard_labels(cases: Cases) -> None:
    columns = cases.answer.T
    if all(((c == 0) | (c == 1)).all() for c in columns) and any(
        (c != (cases.actual == k)).any() for k, c in enumerate(columns)
    ):
        warn(
            "y_prob holds only 0s and 1s, which look like predictions. They hide how "
            "the model ranks cases. Pass the result of predict_proba."
        )
