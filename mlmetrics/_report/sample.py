"""What the report is given: the cases, how they were sampled, and each model."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from mlmetrics._core.errors import InputError, listing, shown
from mlmetrics._core.inputs import (
    Cases,
    Design,
    Reading,
    Subgroups,
    column_names,
    count_columns,
    read_cases,
    read_column,
    read_design,
    read_labels,
    read_subgroups,
)
from mlmetrics._core.inputs.binary import name_models
from mlmetrics._core.sorting import Ranking
from mlmetrics.uncertainty.resampling import Plan, read_plan
from mlmetrics.uncertainty.tasks import on_common_ground

MOST_MODELS = 20
_MANY_ROWS = 100_000


@dataclass(frozen=True, eq=False)
class Model:
    """One model's answers, on the rows that have weight."""

    name: str
    given: Cases
    threshold: float | None = None
    not_probabilities: str = ""  # why the table that was given is not kept

    @cached_property
    def labels(self) -> Cases:
        return self.given.cut(self.threshold)

    @cached_property
    def scored(self) -> Cases | None:
        return self.given if self.given.kind == "scores" else None

    @cached_property
    def is_right(self) -> np.ndarray:
        return self.labels.actual == self.labels.answer

    @cached_property
    def hard_labels(self) -> str:
        """Such as "0s and 1s", or empty for real scores."""
        return Ranking(self.scored).hard_labels() if self.scored else ""

    @cached_property
    def forecasts(self) -> Cases | None:
        """The probabilities of the positive class, or else of the top class."""
        given = self.given
        if given.kind == "table":
            return Cases(self.is_right, given.answer.max(axis=1), given.weight)
        return self.scored if given.is_within_0_and_1 and not self.hard_labels else None


@dataclass(frozen=True, eq=False)
class Sample:
    """The cases. All the models share one list of classes."""

    models: list[Model]
    resampling: Plan
    subgroups: Subgroups | None  # their names are text

    @property
    def design(self) -> Design:
        return self.resampling.design

    @property
    def classes(self) -> list[Any]:
        return self.models[0].given.classes

    @cached_property
    def actual(self) -> np.ndarray:
        return self.models[0].given.actual.astype(int)

    @property
    def is_binary(self) -> bool:
        """Whether the classes are a negative and a positive one, in that order."""
        return self.models[0].given.is_binary

    @property
    def has_scores(self) -> bool:
        """Whether there are two classes, and a column of scores from each model."""
        return self.models[0].scored is not None

    @property
    def threshold(self) -> float:
        return 0.5 if self.models[0].threshold is None else self.models[0].threshold

    @cached_property
    def has_labels(self) -> bool:
        """Whether the answers are predictions, or can be cut to give them."""
        if not self.has_scores or self.models[0].threshold is not None:
            return True
        return all(model.given.is_within_0_and_1 for model in self.models)

    @cached_property
    def weight(self) -> np.ndarray:
        weight = self.design.relative_weight
        return np.ones(len(self.actual)) if weight is None else weight

    @cached_property
    def proportions(self) -> np.ndarray:
        """The weighted proportion of the cases in each class."""
        totals = np.bincount(self.actual, self.weight, len(self.classes))
        return totals / totals.sum()

    @property
    def is_large(self) -> bool:
        return len(self.actual) > _MANY_ROWS


def read_sample(
    y_true: Any,
    scores: Any,
    reading: Reading,
    *,
    sample_weight: Any = None,
    groups: Any = None,
    by: Any = None,
    random_state: Any = 0,
) -> Sample:
    """Read the arguments of ``report``."""
    columns = {"scores": scores} | ({} if by is None else {"by": by})
    design = read_design(sample_weight, groups, y_true, **columns)
    given = _by_model(y_true, scores, reading)
    read = [_read_model(y_true, *each, reading) for each in given.values()]
    found = on_common_ground([cases for cases, _ in read], design)
    if not np.ptp(actual := found[0].actual):
        raise InputError(
            f"y_true has only one class, {shown(found[0].classes[actual[0]])}. "
            "A report needs two or more. For a rate within one class, use bootstrap."
        )
    if any(cases.kind == "scores" for cases in found):
        found = [_as_scores(cases) for cases in found]
    models = [
        # A copy, so that plots which are drawn later cannot be changed by the caller.
        Model(name, replace(c, answer=c.answer.copy("K")), reading.threshold, why)
        for name, c, (_, why) in zip(given, found, read, strict=True)
    ]
    size = 400 if len(design.kept) > _MANY_ROWS else 2_000
    resampling = read_plan(design, n_resamples=size, random_state=random_state)
    subgroups = None if by is None else _named(read_subgroups(by, design))
    return Sample(models, resampling, subgroups)


def _by_model(y_true: Any, scores: Any, reading: Reading) -> dict[str, tuple[Any, str]]:
    """Give each model's answers, with their name in messages."""
    names = column_names(scores)
    if names is None or _is_one_table(y_true, scores, names, reading):
        return {"model": (scores, "scores")}
    if len(names) > MOST_MODELS:
        raise InputError(
            f"scores has {len(names):,} models ({listing(names, 4)}), and the limit is "
            f"{MOST_MODELS}. Pass fewer; if these are features, see feature_auc."
        )
    return name_models(scores)


def _is_one_table(y_true: Any, scores: Any, names: list[Any], reading: Reading) -> bool:
    """Tell a column for each class from a column for each model, by their names."""
    if len(names) < 2 or any(count_columns(scores[name]) > 1 for name in names):
        return False
    truth = read_labels(read_column(y_true, "y_true"))
    if reading.has_two_classes(truth):
        return set(map(str, names)) == set(map(str, truth.classes))
    # With more classes, a column of fractions cannot be a whole model.
    first = np.asarray(read_column(scores[names[0]], "scores").values)
    has_fractions = first.dtype.kind == "f" and bool((first % 1 > 0).any())
    return has_fractions or set(map(str, truth.classes)) <= set(map(str, names))


def _read_model(
    y_true: Any, given: Any, name: str, reading: Reading
) -> tuple[Cases, str]:
    """Keep a table only if it holds probabilities. If not, say why."""
    cases = read_cases(y_true, given, name, reading)
    if count_columns(given) == 1 or cases.kind == "scores":
        return cases, ""
    try:
        return read_cases(y_true, given, name, reading, reads="probabilities"), ""
    except InputError as error:  # all else about the table has been read
        return cases.cut(None), str(error)


def _as_scores(cases: Cases) -> Cases:
    """Let predicted labels stand beside other models' scores, as 0s and 1s."""
    if not cases.is_binary or (cases.kind == "labels" and (cases.answer > 1).any()):
        raise InputError(
            f"{cases.name} cannot be set beside scores for two classes. Pass scores "
            "for every model, or predicted labels for every model."
        )
    answer = cases.answer if cases.kind == "scores" else cases.answer.astype(float)
    return replace(cases, answer=answer, kind="scores")


def _named(subgroups: Subgroups) -> Subgroups:
    index = subgroups.names
    names = [str(name) for name in index]
    if isinstance(index, pd.MultiIndex):
        names = [", ".join(map("{}: {}".format, index.names, row)) for row in index]
    return Subgroups(subgroups.of_row, pd.Index(names, dtype=object))
