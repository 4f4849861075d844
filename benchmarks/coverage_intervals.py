"""How often the intervals for proportions and for AUC hold the true value."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from scipy import stats

import mlmetrics as mm

from .coverage_populations import (
    Performance,
    Population,
    delong,
    exponential,
    judge,
    normal,
)
from .coverage_rule import RESAMPLES

AUC_SAMPLES = 1000
AUCS = (0.7, 0.9, 0.99)
CLASS_SIZES = ((20, 20), (20, 1000), (50, 250), (200, 200))
SHAPES: dict[str, Callable[..., Population]] = {
    "Normal": normal,
    "Normal, narrow positives": partial(normal, spread=0.5),
    "Normal, wide positives": partial(normal, spread=2),
    "Exponential": exponential,
}


def proportion_coverage(n: int, method: str) -> tuple[np.ndarray, float]:
    """Give the exact coverage at each of 999 true shares, and the mean width."""
    intervals = [
        mm.bootstrap("accuracy", np.ones(n, bool), np.arange(n) < k)
        if method == "bootstrap"
        else mm.proportion_interval(k, n, method=method)
        for k in range(n + 1)
    ]
    low, high = np.array([(each.low, each.high) for each in intervals]).T
    share = np.arange(1, 1000)[:, None] / 1000
    chance = stats.binom.pmf(np.arange(n + 1), n, share)
    coverage = (chance * ((low <= share) & (share <= high))).sum(axis=1)
    return coverage, float((chance @ (high - low)).mean())


def proportions(rng: np.random.Generator) -> Iterator[list[object]]:
    yield ["Method", "Cases", "Mean coverage", "Worst coverage", "Mean width"]
    for method, n in product(["wilson", "bootstrap", "exact"], [10, 39, 1000]):
        coverage, width = proportion_coverage(n, method)
        shares = f"{coverage.mean():.1%}", f"{coverage.min():.1%}"
        yield [f"`{method}`", f"{n:,}", *shares, f"{width:.3f}"]


def auc_performance(
    rng: np.random.Generator, population: Population, m: int, n: int, samples: int
) -> list[Performance]:
    """Judge the default interval, and then DeLong's, on the same samples."""
    y_true, scores = population.draw(rng, m, n, samples)
    # This is what auc_interval does, but with fewer resamples.
    options: dict[str, Any] = {"n_resamples": RESAMPLES, "random_state": rng}
    ours = [mm.bootstrap("roc_auc", y_true, score, **options) for score in scores]
    theirs = [delong(mm.auc_interval, y_true, score) for score in scores]
    return [judge(found, population.auc()) for found in (ours, theirs)]


def auc_designs() -> Iterator[tuple[str, list[tuple[Population, int, int]]]]:
    for name, shape in SHAPES.items():
        designs = product(AUCS, [0, 1], CLASS_SIZES)
        yield name, [(shape(auc, step=step), *sizes) for auc, step, sizes in designs]
    yield (
        "5 and 50, or 300 and 300",
        [(normal(auc), *sizes) for auc, sizes in product(AUCS, [(5, 50), (300, 300)])],
    )
    for name, noise in {
        "5% of positives mislabelled": {"mislabelled": 0.05},
        "3% of positives missed": {"missed": 0.03},
        "5% of positives missed": {"missed": 0.05},
    }.items():
        noisy = product([0.9, 0.9999], [20, 40, 65, 200])
        yield name, [(normal(auc, **noise), m, 5 * m) for auc, m in noisy]


def auc(rng: np.random.Generator) -> Iterator[list[object]]:
    yield [
        "Scores",
        "Designs",
        "Ours: worst",
        "Ours: median",
        "DeLong: worst",
        "DeLong: median",
    ]
    for name, designs in auc_designs():
        found = [auc_performance(rng, *design, AUC_SAMPLES) for design in designs]
        by_method = np.array([[each.coverage for each in pair] for pair in found]).T
        cells = (f"{of(held):.1%}" for held in by_method for of in (min, np.median))
        yield [name, len(designs), *cells]
