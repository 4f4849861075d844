"""Everything that the report measures on one model."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from mlmetrics._core.errors import without_warnings
from mlmetrics._core.inputs import Cases
from mlmetrics._core.results import Comparison, Estimate
from mlmetrics._report.sample import Model, Sample
from mlmetrics.decisions.net_benefit import benefits
from mlmetrics.metrics.catalogue import METRICS
from mlmetrics.uncertainty.estimates import breakdown, by_formula, difference, estimate
from mlmetrics.uncertainty.mcnemar import mcnemar
from mlmetrics.uncertainty.tasks import NamedTask

LEVEL = 0.95
MOST_CLASSES_RANKED = 20  # past this, resampling the AUC of each takes too long
_RATES = ["precision", "recall", "fpr"]

Result = TypeVar("Result")


class Plan(NamedTuple):
    """The metrics for one kind of task, by where they are used."""

    reported: list[str]
    compared: list[str]
    of_subgroups: list[str]
    skill: str  # the one that shows guessing, reversal and leakage


def plan(sample: Sample) -> Plan:
    losses = ["brier_score", "log_loss"]
    if not sample.has_labels:
        ranking = ["roc_auc", "average_precision"]
        return Plan(ranking + losses, ranking, ranking[:1], "roc_auc")
    if sample.has_scores:
        reported = ["roc_auc", "average_precision", "accuracy", *_RATES, "f1", "mcc"]
        compared = ["roc_auc", "accuracy"]
        return Plan(reported + losses, compared, ["roc_auc", *_RATES], "roc_auc")
    if sample.is_binary:
        reported = ["accuracy", *_RATES, "f1", "kappa", "mcc"]
        return Plan(reported, ["accuracy", "f1"], ["kappa", *_RATES], "kappa")
    reported = ["accuracy", "balanced_accuracy", "f1_macro", "kappa", "mcc"]
    if len(sample.classes) <= MOST_CLASSES_RANKED:
        reported.append("roc_auc_ovr")
    of_subgroups = ["accuracy", "kappa"]
    return Plan(reported + losses, ["accuracy", "f1_macro"], of_subgroups, "kappa")


def baselines(sample: Sample) -> dict[str, tuple[float, str]]:
    """Give each metric's value for a rule that ignores the case, and name the rule.

    Guessing can reach any recall, at an equal FPR, so neither has a baseline alone.
    """
    p = sample.proportions[sample.proportions > 0]
    found = {"recall": (math.nan, "FPR"), "fpr": (math.nan, "recall")}
    if not sample.is_binary:
        found = {
            "accuracy": (p.max(), "majority rule"),
            "balanced_accuracy": (1 / len(p), "guessing"),
            "f1_macro": (1 / len(p), "guessing"),
            "brier_score": (
                (1 - p @ p) / (1 + (len(sample.classes) == 2)),
                "class proportions",
            ),
            "log_loss": (-p @ np.log(p), "class proportions"),
        }
    prevalence = sample.proportions[1]
    for name in plan(sample).reported:
        if name not in found and (baseline := METRICS[name].baseline):
            found[name] = baseline.value(prevalence), baseline.rule
    return {name: found[name] for name in plan(sample).reported}


def _remembered(method: Callable[..., Result]) -> Callable[..., Result]:
    """Keep a method's results on its instance, so that they are freed with it."""

    def remembering(self: "Evaluation", *arguments: Any) -> Result:
        key = method.__name__, *arguments
        if key not in self.results:
            with without_warnings():  # the tables and the findings show the same things
                self.results[key] = method(self, *arguments)
        return self.results[key]

    return remembering


@dataclass(eq=False)
class Evaluation:
    """One model's results. Each is worked out when it is first asked for."""

    model: Model
    sample: Sample

    def __post_init__(self) -> None:
        self.name = self.model.name
        self.results: dict[tuple[Any, ...], Any] = {}

    @property
    def metrics(self) -> list[str]:
        """The reported metrics that this model's answers allow."""
        reported = plan(self.sample).reported
        if self.model.forecasts:
            return reported
        return [name for name in reported if METRICS[name].reads != "probabilities"]

    @cached_property
    def direction(self) -> int:
        """1 if it is clearly better than guessing, -1 if clearly worse, or else 0."""
        metric = plan(self.sample).skill
        skill, guessing = self.estimate(metric), baselines(self.sample)[metric][0]
        return (skill.low > guessing) - (skill.high < guessing)

    @property
    def threshold_implies_costs(self) -> bool:
        """Whether the threshold implies unequal costs, which accuracy ignores."""
        threshold = self.sample.threshold
        is_probability = bool(self.model.scored and self.model.forecasts)
        return is_probability and 0 < threshold < 1 and threshold != 0.5

    @cached_property
    def beats_fixed_answer(self) -> bool:
        """Whether it is more accurate than the majority rule, or saves more cost."""
        sample, labels = self.sample, self.model.labels
        if not np.ptp(labels.answer):
            return False
        if self.model.scored and self.threshold_implies_costs and self.direction > 0:
            row = benefits(self.model.scored, np.array([sample.threshold])).iloc[0]
            if row["model"] > max(row["treat_all"], row["treat_none"]):
                return True
        majority = np.full_like(labels.answer, sample.proportions.argmax())
        rule = Model("majority rule", replace(labels, answer=majority))
        return self.minus(Evaluation(rule, sample), "accuracy").low > 0

    @_remembered
    def estimate(self, metric: str) -> Estimate:
        return self._estimate(self._task(metric))

    @_remembered
    def of_class(self, metric: str, k: int) -> Estimate:
        """Measure one class against all the others."""
        labels = self.model.labels
        cases = Cases(
            labels.actual == k, labels.answer == k, labels.weight, kind="labels"
        )
        return self._estimate(NamedTask.of(METRICS[metric], cases))

    @_remembered
    def by_subgroup(self, metric: str) -> pd.DataFrame:
        assert self.sample.subgroups
        return breakdown(
            self._task(metric), self.sample.subgroups, self.sample.resampling
        )

    @_remembered
    def minus(self, other: "Evaluation", metric: str) -> Comparison:
        if metric == "accuracy" and self.sample.design.is_simple:
            return mcnemar(self.model.is_right, other.model.is_right, LEVEL)
        a, b = self._task(metric), other._task(metric)
        if math.isnan(a.value - b.value):
            return Comparison(math.nan, math.nan, math.nan, math.nan, LEVEL, "")
        return difference(a, b, self.sample.resampling)

    def _estimate(self, task: NamedTask) -> Estimate:
        resampling = self.sample.resampling
        return by_formula(task, resampling) or estimate(task, resampling)

    def _task(self, metric: str) -> NamedTask:
        record, model = METRICS[metric], self.model
        return NamedTask.of(
            record, model.labels if record.reads == "labels" else model.given
        )
