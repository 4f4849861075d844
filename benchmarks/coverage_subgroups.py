"""How often the intervals of ``by_group`` hold, with and without a true gap."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

import mlmetrics as mm

from .coverage_designs import (
    Design,
    Sample,
    clustered,
    independent,
    long_tailed,
    many,
    skewed_weights,
    thinned,
)
from .coverage_populations import judge, percent
from .coverage_rule import SAMPLES, settings

_ROWS_FOR_TRUTH = 400_000
_THIRDS = 1 / 3, 1 / 3, 1 / 3
_UNEQUAL = partial(clustered, unequal=True)

# Each has a design, the subgroups' proportions, and whether a cluster stays in one.
SETTINGS: dict[str, tuple[Design, tuple[float, ...], bool]] = {
    "10 of each class": (Design(independent, 60, ("fpr", "roc_auc")), _THIRDS, False),
    "30 of each class": (
        Design(independent, 180, ("fpr", "roc_auc", "f1")),
        _THIRDS,
        False,
    ),
    "Skewed weights": (Design(skewed_weights, 180, ("fpr", "roc_auc")), _THIRDS, False),
    "Thinned negatives": (
        Design(partial(thinned, positives=3 / 13), 390, ("average_precision",)),
        _THIRDS,
        False,
    ),
    "30 clusters, across subgroups": (
        Design(_UNEQUAL, 30, ("fpr", "accuracy")),
        _THIRDS,
        False,
    ),
    "8 clusters in each": (Design(_UNEQUAL, 24, ("accuracy",)), _THIRDS, True),
    "3 classes": (
        Design(partial(many, sizes=[1] * 3), 270, ("f1_macro",)),
        _THIRDS,
        False,
    ),
    "20 long-tailed classes, 100 rows against 1,000": (
        Design(partial(long_tailed, classes=20), 1100, ("f1_macro",)),
        (1 / 11, 10 / 11),
        False,
    ),
}


def breakdown(
    rng: np.random.Generator, s: Sample, metric: str, setting: Any, spoilt: float
) -> pd.DataFrame:
    """Deal out subgroups. In the first, some cases get another case's answer."""
    _, shares, is_nested = setting
    by = rng.choice(len(shares), len(s.y_true), p=shares)
    if is_nested:
        by = s.options["groups"] % len(shares)
    answers, mixed = s.a.copy(), (by == 0) & (rng.random(len(by)) < spoilt)
    strangers = setting[0].draw(rng, max(1000, mixed.sum())).a
    answers[mixed] = strangers[rng.choice(len(strangers), mixed.sum(), replace=False)]
    return mm.by_group(metric, s.y_true, answers, by, **settings(rng, s))


def judged(
    rng: np.random.Generator, setting: Any, metric: str, samples: int
) -> tuple[float, float, float]:
    """Give the coverage of a value and of a true gap, and the rate of type I errors."""
    design = setting[0]
    big = design.draw(
        rng, int(_ROWS_FOR_TRUTH * 100 / len(design.draw(rng, 100).y_true))
    )
    big = replace(big, options=big.options | {"n_resamples": 39})
    truth = breakdown(rng, big, metric, setting, 0.3).iloc[0]
    real, null = (
        [
            breakdown(rng, design.sample(rng), metric, setting, spoilt)
            for _ in range(samples)
        ]
        for spoilt in (0.3, 0)
    )
    rows: Any = [
        row for row in (table.iloc[0] for table in real) if not np.isnan(row.gap)
    ]
    gaps = [mm.Estimate(r.gap, r.gap_low, r.gap_high, 0.95, "") for r in rows]
    errors = np.mean([(table["p_value"] < 0.05).any() for table in null])
    return (
        judge(rows, truth["value"]).coverage,
        judge(gaps, truth["gap"]).coverage,
        errors,
    )


def subgroups(rng: np.random.Generator) -> Iterator[list[object]]:
    yield ["Design", "Value: worst", "True gap: worst", "Type I errors: worst"]
    for name, setting in SETTINGS.items():
        found = [judged(rng, setting, m, SAMPLES // 2) for m in setting[0].metrics]
        values, gaps, errors = zip(*found, strict=True)
        yield [name, *map(percent, (min(values), min(gaps), max(errors)))]
