"""How often ``corrected_rate`` holds the true proportion."""

from collections.abc import Iterator

import numpy as np

import mlmetrics as mm

from .coverage_designs import clustered
from .coverage_populations import judge
from .coverage_rule import SAMPLES, settings


def corrected(
    rng: np.random.Generator, n: int, prevalence: float, errors: tuple[float, float]
) -> tuple[mm.Estimate, mm.Estimate]:
    """Estimate a prevalence with a judge's 2,000 other labels, and without them."""
    y = rng.random(n + 2000) < prevalence
    judged = y ^ (rng.random(len(y)) < np.where(y, *errors))
    alone = mm.proportion_interval(y[:n].sum(), n)
    return mm.corrected_rate(y[:n], judged[:n], judged[n:]), alone


def corrected_in_clusters(rng: np.random.Generator) -> tuple[mm.Estimate, mm.Estimate]:
    labelled, others = (
        clustered(rng, 30, unequal=True),
        clustered(rng, 200, unequal=True),
    )
    y, judged = labelled.y_true, labelled.a >= 0.5
    alone = mm.bootstrap("prevalence", y, judged, **settings(rng, labelled))
    return mm.corrected_rate(y, judged, others.a >= 0.5, **labelled.options), alone


def corrected_rates(rng: np.random.Generator) -> Iterator[list[object]]:
    yield ["Labelled", "Prevalence", "Judge's FNR, FPR", "Corrected", "Labels alone"]
    for n, prevalence in (60, 0.5), (300, 0.5), (300, 0.1):
        for errors in (0.5, 0.5), (0.1, 0.2), (0.0, 0.04), (0.01, 0.01):
            found = [corrected(rng, n, prevalence, errors) for _ in range(SAMPLES)]
            cells = [judge(column, prevalence) for column in zip(*found, strict=True)]
            yield [n, f"{prevalence:.0%}", "{:.0%}, {:.0%}".format(*errors), *cells]
    found = [corrected_in_clusters(rng) for _ in range(SAMPLES)]
    cells = [judge(column, 0.5) for column in zip(*found, strict=True)]
    yield ["30 unequal clusters", "50%", "18%, 18%", *cells]
