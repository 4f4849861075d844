"""The true proportion of positives, from many predictions and a few true labels."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlmetrics._core.errors import InputError, warn
from mlmetrics._core.inputs import (
    Reading,
    are_labels,
    binary_classes,
    check_probabilities,
    read_column,
    read_design,
    read_labels,
    read_numbers,
    read_share,
)
from mlmetrics._core.results import Estimate
from mlmetrics.uncertainty.proportions import normal_quantile, wilson

_METHOD = "prediction-powered"


def corrected_rate(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    y_pred_unlabelled: ArrayLike,
    *,
    pos_label: Any = None,
    groups: ArrayLike | None = None,
    level: float = 0.95,
) -> Estimate:
    """Estimate the true proportion of positives from a model's labels and a few true.

    The mean of a model's predictions is biased, however many there are. The labelled
    cases show by how much. This is prediction-powered inference with power tuning
    (Angelopoulos, Duchi and Zrnic, 2023). The estimate is

        mean(y_true) + λ (mean(y_pred_unlabelled) - mean(y_pred)),

    where λ, from 0 to 1, makes its variance least. A useless model gets λ near 0, which
    leaves the proportion among the labelled cases.

    The interval is Wilson's, with the number of cases that would give this variance.
    The variance allows for one more mistake of each kind than was seen, because a small
    sample of a good model may hold none.

    Parameters
    ----------
    y_true, y_pred
        The true label and the prediction for cases drawn **at random** from the same
        source as the unlabelled ones.
    y_pred_unlabelled
        The predictions for the other cases. Both columns of predictions hold labels,
        or both hold probabilities of the positive class.
    pos_label
        As in ``confusion``.
    groups
        The cluster of each labelled case, if whole clusters were drawn for labelling.
        The unlabelled cases are taken to be clustered to the same degree.
    level
        As in ``proportion_interval``.

    Examples
    --------
    >>> y_true, y_pred = [1] * 40 + [0] * 60, [1] * 50 + [0] * 50
    >>> round(mm.corrected_rate(y_true, y_pred, [1] * 5500 + [0] * 4500).value, 2)
    0.44
    """
    level = read_share(level, "level")
    cluster = read_design(None, groups, y_true, y_pred=y_pred).cluster
    y, labelled, unlabelled = _read(y_true, y_pred, y_pred_unlabelled, pos_label)
    n, n_unlabelled = len(y), len(unlabelled)
    if n < 2 or (cluster is not None and not cluster.any()):
        raise InputError(
            f"There is only one labelled {'case' if n < 2 else 'group'}. An interval "
            "needs at least two, to see how they vary. Label more."
        )

    spread = np.append(labelled, unlabelled).var(ddof=1)
    covariance = np.mean((y - y.mean()) * (labelled - labelled.mean()))
    tuning = 0.0
    if spread > 1e-20:
        tuning = float(np.clip(covariance / (spread * (1 + n / n_unlabelled)), 0, 1))
    shift = unlabelled.mean() - labelled.mean()
    value = float(np.clip(y.mean() + tuning * shift, 0, 1))

    errors = y - tuning * labelled
    with_two_mistakes = np.append(errors, [1, -tuning])
    # A good model's predictions can be clustered while its errors are not.
    variance = _design_effect(errors, cluster, level) * with_two_mistakes.var() / n
    of_predictions = _design_effect(labelled, cluster, level) * unlabelled.var()
    variance += tuning**2 * of_predictions / n_unlabelled
    inside = float(np.clip(value, 1 / (n + 2), 1 - 1 / (n + 2)))
    size = inside * (1 - inside) / variance

    by_chance = spread * (1 / n + 1 / n_unlabelled)
    by_chance *= _design_effect(labelled, cluster, 0.999)
    if abs(shift) > normal_quantile(0.999) * math.sqrt(by_chance) + 1e-12:
        warn(
            f"The predictions average {labelled.mean():.3g} on the labelled cases and "
            f"{unlabelled.mean():.3g} on the others, which chance can hardly explain. "
            "The estimate holds only if the labelled cases were drawn at random."
        )
    return Estimate(value, *wilson(value * size, size, level), level, _METHOD)


def _read(y_true: Any, y_pred: Any, others: Any, pos_label: Any) -> list[np.ndarray]:
    """Read the truth and both columns of predictions, as numbers from 0 to 1."""
    truth = read_labels(read_column(y_true, "y_true"))
    columns = [read_column(y_pred, "y_pred"), read_column(others, "y_pred_unlabelled")]
    reading = Reading(pos_label)
    if all(are_labels(truth, column, reading) for column in columns):
        sources = [truth, *map(read_labels, columns)]
        positive = binary_classes(sources, pos_label)[1]
        return [source.equal_to(positive).astype(float) for source in sources]
    numbers = [read_numbers(column).astype(float) for column in columns]
    for probabilities, column in zip(numbers, columns, strict=True):
        check_probabilities(probabilities, column)
    positive = binary_classes([truth], pos_label)[1]
    return [truth.equal_to(positive).astype(float), *numbers]


def _design_effect(
    values: np.ndarray, cluster: np.ndarray | None, level: float
) -> float:
    """Give the factor by which clusters raise the variance of a mean.

    It includes the step from the normal distribution to Student's t.
    """
    from scipy.special import stdtrit

    if cluster is None:
        return 1.0
    deviations = values - values.mean()
    sums = np.bincount(cluster, deviations)
    effect = len(sums) * sums.var(ddof=1) / max((deviations**2).sum(), 1e-20)
    t = stdtrit(len(sums) - 1, (1 - level) / 2)
    return float(max(1, effect) * (t / normal_quantile(level)) ** 2)
