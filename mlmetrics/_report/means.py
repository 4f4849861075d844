"""Tests on the mean of a number that each row has, under the sample's design."""

import numpy as np

from mlmetrics._report.sample import Sample


def mean_tests(
    sample: Sample,
    subgroup: np.ndarray,
    values: np.ndarray,
    known: np.ndarray | float = 0,
) -> tuple[np.ndarray, np.ndarray]:
    """Give each subgroup's p-values: for a mean of 0, and for the others' mean.

    They are t-tests on the totals of units. A small subgroup may hold none of the rare
    rows that matter. So its variance is at least that of a like number of rows from
    the whole sample, and at least what each row's ``known`` variance gives.
    """
    from scipy.special import stdtr

    plan, weight, size = sample.resampling, sample.weight, subgroup.max() + 1
    places = subgroup * plan.units + plan.unit
    own = np.array(
        [np.bincount(places, weight * v, size * plan.units) for v in (values, 1)]
    ).reshape(2, size, -1)
    whole = own.sum(axis=1, keepdims=True)

    def mean_and_noise(totals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        amount, count = totals.sum(axis=2, keepdims=True)
        return (amount / count)[:, 0], (totals[0] - totals[1] * amount / count) / count

    total = own[1].sum(axis=1)
    with np.errstate(invalid="ignore", divide="ignore"):
        (mean, noise), (rest, its_noise), (_, overall) = map(
            mean_and_noise, (own, whole - own, whole)
        )
        least = np.fmax(
            (overall**2).sum() * total.sum() / total,
            np.bincount(subgroup, weight * known, size) / total**2,
        )
        units = total**2 / (own[1] ** 2).sum(axis=1)  # by Kish's formula
        p_zero, p_same = (
            2 * stdtr(units - 1, -abs(gap) / np.sqrt(variance * units / (units - 1)))
            for gap, terms in ((mean, noise), (mean - rest, noise - its_noise))
            for variance in [np.fmax((terms**2).sum(axis=1), least)]
        )
    return p_zero, p_same
