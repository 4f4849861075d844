"""How often the report names a subgroup: when none differs, and when one does."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, ndtri

from mlmetrics._core.inputs import Reading
from mlmetrics._report.evaluation import Evaluation
from mlmetrics._report.sample import read_sample
from mlmetrics._report.subgroups import about_subgroups

NULL_SAMPLES, PLANTED_SAMPLES = 200, 25
PLANTED_ROWS = 500
FPR, PLANTED_FPR = 0.07, 0.30
_PREVALENCE, _SEPARATION = 0.3, 1.8


class Setting(NamedTuple):
    design: str
    rows: int
    subgroups: int
    models: int = 1


SETTINGS = [
    Setting("Independent", 3000, 4),
    Setting("Independent", 1500, 8, models=2),
    Setting("Weighted", 1200, 3),
    Setting("Clustered", 1200, 3),
]


def draw(rng: np.random.Generator, setting: Setting, planted: bool) -> dict[str, Any]:
    """Give the arguments of a report. Its first subgroup may have a higher FPR."""
    rows, others = np.arange(setting.rows), setting.subgroups - 1
    by = np.where(rows < PLANTED_ROWS, 0, 1 + rows // 5 % others)
    y, noise = (
        rng.random(len(rows)) < _PREVALENCE,
        rng.normal(size=(setting.models, len(rows))),
    )
    design = {}
    if setting.design == "Weighted":
        design["sample_weight"] = rng.choice([1, 5], len(rows))
    if setting.design == "Clustered":  # five rows share a class, and half the noise
        design["groups"] = cluster = rows // 5
        y, noise = y[cluster], (noise + rng.normal(size=len(rows))[cluster]) / 2**0.5
    shift = ndtri(PLANTED_FPR) - ndtri(FPR)
    z = noise + _SEPARATION * y + shift * (planted & (by == 0) & ~y)
    # These are nearly the true probabilities, and 0.5 gives the wanted FPR.
    scores = expit(_SEPARATION * (z + ndtri(FPR)))
    return {
        "y_true": y,
        "scores": dict(zip("abc", scores, strict=False)),
        "by": by,
    } | design


def subgroup_findings(arguments: dict[str, Any]) -> list[str]:
    """Run the report's checks of subgroups, without its slower tables."""
    sample = read_sample(**arguments, reading=Reading())
    found = (about_subgroups(Evaluation(model, sample)) for model in sample.models)
    return [text for each in found for text in each.predicates]


def type_one_errors(rng: np.random.Generator, setting: Setting, samples: int) -> float:
    found = (subgroup_findings(draw(rng, setting, False)) for _ in range(samples))
    return sum(map(bool, found)) / samples


def power(rng: np.random.Generator, setting: Setting, samples: int) -> float:
    found = (subgroup_findings(draw(rng, setting, True)) for _ in range(samples))
    named = (any("higher FPR" in t and "subgroup '0'" in t for t in f) for f in found)
    return sum(named) / samples


def report_subgroups(rng: np.random.Generator) -> Iterator[list[object]]:
    yield ["Design", "Rows", "Subgroups", "Models", "Type I errors", "Power"]
    for setting in SETTINGS:
        errors = type_one_errors(rng, setting, NULL_SAMPLES)
        shares = f"{errors:.1%}", f"{power(rng, setting, PLANTED_SAMPLES):.0%}"
        yield [setting.design, f"{setting.rows:,}", *setting[2:], *shares]
