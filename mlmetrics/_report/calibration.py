"""Whether probabilities are wrong by more than chance, and by enough to matter."""

import numpy as np

from mlmetrics._core.inputs import Cases
from mlmetrics._report.means import mean_tests
from mlmetrics._report.sample import Sample
from mlmetrics.metrics.calibration_error import binned_error

_ALPHA = 0.01
_SHAPES = 4


def is_poor(sample: Sample, forecasts: Cases, rows: np.ndarray) -> bool:
    """Judge the calibration of the rows under a mask."""
    if not (rows.any() and _matters(sample, forecasts.take(rows))):
        return False
    # These rows are subgroup 0, and any others are subgroup 1.
    p_values = _residuals(sample, forecasts, (~rows).astype(int))[:, 0, 0]
    return bool((p_values < _ALPHA / _SHAPES).any())


def poor_subgroups(sample: Sample, forecasts: Cases, alpha: float) -> np.ndarray:
    """Mark the subgroups whose calibration is poor, and unlike that of the others."""
    subgroups = sample.subgroups
    assert subgroups
    size = len(subgroups.names)
    poor = np.array(
        [_matters(sample, forecasts.take(subgroups.of_row == k)) for k in range(size)]
    )
    if poor.any():
        p_values = _residuals(sample, forecasts, subgroups.of_row).max(axis=1)
        poor &= (p_values < alpha / _SHAPES).any(axis=0)
    return poor


def _matters(sample: Sample, forecasts: Cases) -> bool:
    rarer = sample.proportions.min() if sample.has_scores else 1
    return binned_error(forecasts) >= min(0.05, rarer / 4)


def _residuals(sample: Sample, forecasts: Cases, subgroup: np.ndarray) -> np.ndarray:
    """Test the mean of (outcome - probability) times each of a few shapes.

    For calibrated probabilities that mean is 0, whatever function of the probability
    the shape is. The flat shape finds probabilities that are all too high or too low,
    the next finds those that are too extreme or too moderate, and the rest find a
    reliability curve that bends.
    """
    p, positive = forecasts.answer.astype(np.float64), forecasts.positive
    weight = sample.weight
    angle = np.pi * (p - p.min()) / (np.ptp(p) or 1)
    waves = [np.cos(k * angle) for k in range(1, _SHAPES)]
    shapes = [np.ones(len(p)), *(w - np.average(w, weights=weight) for w in waves)]
    # One outcome may have been sampled more thinly, which makes its rows vary more.
    if_positive, if_negative = (
        np.average(weight[rows], weights=weight[rows]) if rows.any() else 1
        for rows in (positive, ~positive)
    )
    variance = p * (1 - p) * ((1 - p) * if_positive + p * if_negative)
    return np.array(
        [
            mean_tests(sample, subgroup, (positive - p) * s, variance * s**2)
            for s in shapes
        ]
    )
