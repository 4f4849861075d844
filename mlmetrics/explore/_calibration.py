"""Distorted probabilities: the ranking is unchanged, but the calibration is not."""

from __future__ import annotations

from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mlmetrics._core.rounding import decimal
from mlmetrics._core.sorting import rank
from mlmetrics.explore._figure import Figure, Panel, Readout, Slider, metric_readout
from mlmetrics.explore._shown import coordinates, decimals, outline, ticks_up_to
from mlmetrics.metrics.losses import read_forecasts
from mlmetrics.metrics.sweep import every_threshold

_SHIFTS = (0.2, 0.25, 0.33, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3, 4, 5)
_STRETCHES = (0.25, 0.4, 0.6, 0.8, 1, 1.25, 1.5, 2, 2.5)
_GROUPS = 10
_AXIS_ENDS = np.append(np.outer([0.001, 0.01, 0.1], [1, 2, 3, 5]), 1)
_POOL_WIDTH = 0.001  # in log odds, near those of the prevalence


class _Pools(NamedTuple):
    """One class's cases, with nearly equal probabilities pooled."""

    offset: np.ndarray  # mean log odds, minus those of the prevalence
    size: np.ndarray
    group: np.ndarray  # on the reliability curve


def calibration(
    y_true: ArrayLike, y_prob: ArrayLike, *, pos_label: Any = None
) -> Figure:
    """Distort probabilities: reliability and Brier score move, and AUC does not.

    One slider multiplies the odds of every case. The other stretches the log odds
    away from those of the prevalence, which makes the model more confident, or below
    1 less so. Neither changes the order of the cases. The reliability curve has up to
    ten groups of about equal size.

    Parameters
    ----------
    y_true, y_prob
        The true label of each case, and its predicted probability of being positive.
        Both classes must occur.
    pos_label
        As in ``confusion``.

    Examples
    --------
    >>> mm.explore.calibration([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1])
    Distort the probabilities (interactive figure)
      Multiply the odds by: 1
      Stretch the confidence by: 1
      AUC: 0.750
      Brier score: 0.1850
      Log loss: 0.5108
      Mean probability: 0.500
      Prevalence: 0.500
    """
    from scipy.special import expit, log_expit, logit

    forecasts = read_forecasts(y_true, y_prob, pos_label)
    ranking = rank(forecasts)
    positives, negatives = ranking.positives, ranking.negatives
    cases = len(positives) + len(negatives)
    centre = logit(len(positives) / cases)

    # Distortion keeps the order, so the groups and the AUC are the same in each frame.
    cuts = np.quantile(forecasts.answer, np.arange(_GROUPS) / _GROUPS, method="higher")
    bounds = [
        np.append(s.position(np.unique(cuts)), len(s)) for s in (positives, negatives)
    ]
    sizes = np.diff(bounds[0]) + np.diff(bounds[1])
    observed = np.diff(bounds[0]) / sizes

    up, down = (
        _pooled(logit(side.scores.astype(np.float64)) - centre, side_bounds)
        for side, side_bounds in zip((positives, negatives), bounds, strict=True)
    )

    frames = list(product(_SHIFTS, _STRETCHES))
    brier, log_loss, predicted = [], [], []
    for shift, stretch in frames:
        z_up, z_down = (centre + np.log(shift) + stretch * s.offset for s in (up, down))
        p_up, p_down = expit(z_up), expit(z_down)
        errors = np.sum(up.size * (1 - p_up) ** 2) + np.sum(down.size * p_down**2)
        logs = np.sum(up.size * log_expit(z_up))
        logs += np.sum(down.size * log_expit(-z_down))
        brier.append(errors / cases)
        log_loss.append(abs(logs) / cases)
        totals = (
            np.bincount(side.group, side.size * p, minlength=len(sizes))
            for side, p in ((up, p_up), (down, p_down))
        )
        predicted.append(sum(totals) / sizes)

    as_given = predicted[frames.index((1, 1))]
    room = min(1, 1.75 * max(np.max(as_given), observed.max()))
    end = _AXIS_ENDS[_AXIS_ENDS.searchsorted(room)]
    legend = [("model", "distorted"), ("ghost", "as given")]
    return Figure(
        name="calibration",
        title="Distort the probabilities",
        sliders=[
            Slider.over("shift", "Multiply the odds by", _SHIFTS, 1),
            Slider.over("stretch", "Stretch the confidence by", _STRETCHES, 1),
        ],
        panels=[
            Panel("reliability", "Reliability curve", legend),
            Panel("roc", "ROC curve"),
        ],
        readouts=[
            metric_readout("roc_auc", key="auc"),
            metric_readout("brier_score", key="brier"),
            metric_readout("log_loss"),
            Readout("mean", "Mean probability"),
            metric_readout("prevalence"),
        ],
        texts={
            "shift": [str(shift) for shift, _ in frames],
            "stretch": [str(stretch) for _, stretch in frames],
            "auc": decimal(ranking.auc()),
            "brier": decimals(brier, 4),
            "log_loss": decimals(log_loss, 4),
            "mean": decimals(np.average(predicted, axis=1, weights=sizes)),
            "prevalence": decimal(len(positives) / cases),
        },
        drawing={
            "ticks": ticks_up_to(end),
            "observed": coordinates(observed / end),
            "predicted": coordinates(np.array(predicted) / end),
            "asGiven": coordinates(as_given / end),
            "curve": outline(every_threshold(ranking)[1]),
        },
    )


def _pooled(offsets: np.ndarray, bounds: np.ndarray) -> _Pools:
    """Pool rising log odds, so that a frame takes as long for any number of cases.

    A pool stands at its mean, which changes no number before the fifth decimal. Pools
    widen towards the extremes, where the losses are nearly straight lines, and none
    crosses the ``bounds`` of a group.
    """
    cells = np.floor(np.arcsinh(offsets) / _POOL_WIDTH)
    starts = np.union1d(np.flatnonzero(cells[1:] != cells[:-1]) + 1, bounds)[:-1]
    sizes = np.diff(starts, append=len(offsets))
    groups = bounds.searchsorted(starts, "right") - 1
    return _Pools(np.add.reduceat(offsets, starts) / sizes, sizes, groups)
