"""A metric and one model's answers, ready to be measured on any rows."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from mlmetrics._core.errors import InputError, shown
from mlmetrics._core.inputs import (
    Cases,
    Design,
    Reading,
    read_cases,
    read_choice,
)
from mlmetrics.metrics.catalogue import METRICS, OF_FUNCTION
from mlmetrics.metrics.record import Metric, Recipe
from mlmetrics.uncertainty.functions import FunctionTask, read_function_tasks
from mlmetrics.uncertainty.one_rule import one_rule, percentile
from mlmetrics.uncertainty.resampling import Plan
from mlmetrics.uncertainty.spread import Spread


@dataclass(frozen=True, eq=False)
class NamedTask:
    """A metric of the catalogue, on checked cases. ``rows`` are their places."""

    metric: Metric
    cases: Cases
    rows: np.ndarray

    @classmethod
    def of(cls, metric: Metric, cases: Cases) -> "NamedTask":
        return cls(metric, cases, np.arange(len(cases)))

    @property
    def recipe(self) -> Recipe:
        two, many = self.metric.two_classes, self.metric.many_classes
        # Only the recipe for many classes has a column for invalid answers.
        fits_two = self.cases.is_binary and not self.cases.allows_invalid
        recipe = (two or many) if fits_two else (many or two)
        assert recipe
        return recipe

    @cached_property
    def value(self) -> float:
        return self.recipe.compute(self.cases)

    @property
    def counted(self) -> int | None:
        """The number of rows that a proportion is out of."""
        counted = self.recipe.counted
        return int(np.count_nonzero(counted(self.cases))) if counted else None

    def part(self, members: np.ndarray, like: np.ndarray) -> "NamedTask | None":
        """Keep the rows under a mask, or give None if they cannot be measured.

        An average over classes keeps only the classes that these rows and the rows
        under ``like`` both have, so that a gap compares like with like.
        """
        cases, classes = self.cases, self.cases.classes
        if self.recipe.average:
            shared = np.intersect1d(cases.actual[members], cases.actual[like])
            members = members & np.isin(cases.actual, shared)
            classes = [classes[k] for k in shared]
        kept = np.flatnonzero(members)
        cases = cases.take(kept)
        if not len(cases) or (self.metric.ranks and not np.ptp(cases.actual)):
            return None
        return NamedTask(self.metric, cases.among(classes), self.rows[kept])

    def spread(self, plan: Plan, other: "NamedTask | None" = None) -> Spread:
        """Resample the metric, or its difference from another model's."""
        limits = self.metric.least, self.recipe.most or self.metric.most
        tasks = [self] if other is None else [self, other]
        seen, *rest = (replace(Spread.of_known(t.value), limits=limits) for t in tasks)
        seen = seen - rest[0] if rest else seen
        if not math.isfinite(seen.value):
            return Spread.of_known(seen.value)
        models = [task.cases for task in tasks]
        if plan.method == "percentile":
            return percentile(self.recipe, models, self.rows, seen, plan)
        spread = one_rule(self.recipe, self.metric.reads, models, self.rows, seen, plan)
        if not self.recipe.average:
            return spread
        slack = max(task._slack(plan) for task in tasks)
        return replace(spread, lower=spread.lower - slack, upper=spread.upper + slack)

    def _slack(self, plan: Plan) -> float:
        """Allow for the small classes in an average over classes.

        The rate of a class with n cases is biased, and its resamples vary too little,
        both by an amount of the order of its variance, rate (1 - rate) / n. Averaging
        many classes shrinks their noise, but not that. A class with no case could have
        any rate.
        """
        actual, size = self.cases.actual, len(self.cases.classes)
        if (cluster := plan.design.cluster) is not None:
            actual = np.unique(cluster[self.rows] * size + actual) % size
        n = np.bincount(actual, minlength=size)
        of_class = np.where(n > 0, self.value * (1 - self.value) / n.clip(1), 1)
        support = np.bincount(self.cases.actual, self.cases.weight, size)
        weights = support if self.recipe.average == "weighted" else None
        return float(np.average(of_class, weights=weights))


Task = NamedTask | FunctionTask


def read_tasks(
    metric: Any, y_true: Any, models: dict[str, Any], reading: Reading, design: Design
) -> list[Any]:
    """Read a metric, and each model's answers in the form that the metric needs."""
    record, reading = _read_metric(metric, reading)
    if record is None:
        return read_function_tasks(metric, y_true, models, reading, design)
    two_classes = None
    if not (record.two_classes and record.many_classes):
        two_classes = bool(record.two_classes)
    read = partial(read_cases, reads=record.reads, two_classes=two_classes)
    found = [read(y_true, answers, name, reading) for name, answers in models.items()]
    if record.reads == "labels":
        found = [cases.cut(reading.threshold) for cases in found]
    return [NamedTask.of(record, cases) for cases in on_common_ground(found, design)]


def on_common_ground(models: list[Cases], design: Design) -> list[Cases]:
    """Give some models one list of classes, and the rows and weights of the design."""
    classes = list(dict.fromkeys(c for cases in models for c in cases.classes))
    is_binary = all(cases.is_binary for cases in models)
    if design.weight is not None:
        models = [cases.take(design.kept) for cases in models]
    if not is_binary:
        models = [replace(cases.among(classes), is_binary=False) for cases in models]
    return [replace(cases, weight=design.relative_weight) for cases in models]


def _read_metric(metric: Any, reading: Reading) -> tuple[Metric | None, Reading]:
    """Find the record of a name, or of one of our functions or a partial of one."""
    if not callable(metric):
        return METRICS[read_choice(metric, "metric", METRICS)], reading
    function, keywords = metric, {}
    if isinstance(metric, partial) and not metric.args:
        function, keywords = metric.func, dict(metric.keywords)
    if keywords.pop("sample_weight", None) is not None:
        raise InputError(
            "The metric has sample_weight fixed in it, so the weights would not follow "
            "their rows. Pass sample_weight= to this call instead."
        )
    make = next((m for ours, m in OF_FUNCTION.items() if ours is function), None)
    if make is None:
        return None, reading
    for name in "pos_label", "classes":
        if (own := keywords.pop(name, None)) is not None:
            given, reading = getattr(reading, name), replace(reading, **{name: own})
            if given is not None and given != getattr(reading, name):
                raise InputError(
                    f"{name} is {shown(given)} here, but {shown(own)} in the metric. "
                    "Pass it once."
                )
    return make(**keywords), reading
