"""The area under the ROC curve."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlmetrics._core.errors import InputError
from mlmetrics._core.inputs import read_scored, read_share
from mlmetrics._core.sorting import Ranking, rank
from mlmetrics.metrics.sweep import every_threshold


def auc_by_definition(positives: np.ndarray, negatives: np.ndarray) -> float:
    """Compare the score of every positive with the score of every negative."""
    wins = positives[:, None] > negatives
    ties = positives[:, None] == negatives
    return (wins.sum() + ties.sum() / 2) / (len(positives) * len(negatives))


def roc_auc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    max_fpr: float | None = None,
) -> float:
    """Compute the area under the ROC curve, exactly.

    It is the proportion of positive-negative pairs in which the positive has the higher
    score, with a tie counting one half (Hanley and McNeil, 1982). It runs from 0 to
    1, higher is better, and random scores get 0.5. It needs both classes.

    Parameters
    ----------
    y_true, y_score
        The true label and the score of each case. Only the scores' order matters.
    pos_label, sample_weight
        As in ``confusion``.
    max_fpr
        Use only the part of the curve with a false positive rate from 0 to this. Its
        area A is standardised as (1 + (A - chance) / (max_fpr - chance)) / 2, where
        chance is max_fpr² / 2, the area under the diagonal (McClish, 1989). Random
        scores still get 0.5 and perfect ones 1, but the worst get more than 0.

    Examples
    --------
    >>> mm.roc_auc([1, 0, 1, 0], [0.9, 0.8, 0.7, 0.6])
    0.75
    >>> round(mm.roc_auc([1, 0, 1, 0], [0.9, 0.8, 0.7, 0.6], max_fpr=0.5), 3)
    0.667
    """
    ranking = rank(read_scored(y_true, y_score, pos_label, sample_weight))
    if max_fpr is None:
        # The value of auc_by_definition, above, without making every pair.
        return ranking.auc()
    return partial_auc(ranking, read_max_fpr(max_fpr))


def read_max_fpr(max_fpr: Any) -> float:
    if (max_fpr := read_share(max_fpr, "max_fpr", ends=True)) == 0:
        raise InputError("max_fpr is 0, which leaves no area. Pass a rate above 0.")
    return max_fpr


def partial_auc(ranking: Ranking, max_fpr: float) -> float:
    """Give the standardised area under the ROC curve, left of ``max_fpr``."""
    _, counts = every_threshold(ranking)
    fpr, tpr = counts.fp / counts.fp[-1], counts.tp / counts.tp[-1]

    # Cut the curve where it crosses max_fpr, and stretch that part to a width of 1.
    end = int(fpr.searchsorted(max_fpr))
    before, after = end - 1, end
    along = (max_fpr - fpr[before]) / (fpr[after] - fpr[before])
    last_tpr = tpr[before] + along * (tpr[after] - tpr[before])
    mean_tpr = np.trapezoid(np.r_[tpr[:end], last_tpr], np.r_[fpr[:end] / max_fpr, 1])

    return float(standardised(mean_tpr, max_fpr))


def standardised(mean_tpr: Any, max_fpr: float) -> Any:
    chance = max_fpr / 2  # the mean height of the diagonal
    return (1 + (mean_tpr - chance) / (1 - chance)) / 2
