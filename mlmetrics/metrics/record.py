"""What the package knows about a metric. ``catalogue`` holds one record for each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from mlmetrics._core.cells import Resampler
from mlmetrics._core.inputs import Cases


@dataclass(frozen=True)
class Recipe:
    """How to compute a metric from checked cases: once, and for many resamples."""

    compute: Callable[[Cases], float]
    cells: Callable[[Cases], Resampler]
    most: float | None = None  # where the range differs from the metric's usual one
    # For a proportion, marks the rows that it is out of.
    counted: Callable[[Cases], np.ndarray] | None = None
    # For an average over the classes, "macro" or "weighted".
    average: str | None = None


@dataclass(frozen=True)
class Baseline:
    """The best that a rule which ignores the case can do, given the prevalence."""

    rule: str
    value: Callable[[float], float]


@dataclass(frozen=True)
class Metric:
    """One metric's facts."""

    name: str
    title: str
    reads: Literal["labels", "scores", "probabilities"] = "labels"
    better: Literal["higher", "lower"] | None = "higher"
    least: float = 0
    most: float = 1
    # A count of cases out of a count of cases, so that Wilson's interval applies.
    is_proportion: bool = False
    # Its value does not depend on how common each of the two classes is.
    within_class: bool = False
    # It sets the cases of one class against another's, so it needs two classes.
    ranks: bool = False
    baseline: Baseline | None = None
    two_classes: Recipe | None = None
    many_classes: Recipe | None = None
