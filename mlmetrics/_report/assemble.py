"""The report function, and its result."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlmetrics._core.errors import shown, unrounded, without_warnings
from mlmetrics._core.inputs import Reading
from mlmetrics._core.progress import progress_bar
from mlmetrics._core.results import METHOD_NAMES
from mlmetrics._report import class_tables, tables
from mlmetrics._report.cells import count_text
from mlmetrics._report.checks import checks_run
from mlmetrics._report.evaluation import Evaluation, baselines, plan
from mlmetrics._report.figures import Figures, draw_figures
from mlmetrics._report.findings import about_a_model, about_the_cases
from mlmetrics._report.render import Content, as_html, as_text, save
from mlmetrics._report.sample import Sample, read_sample


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """The result of ``report``. It shows in full in a notebook, or when printed.

    Attributes
    ----------
    summary
        A frame indexed by ``model`` and ``metric``. Its columns are the ``value``,
        the ``low`` and ``high`` ends of a 95% interval, the ``baseline`` that a rule
        gets by ignoring the cases, and the interval's ``method``. What is undefined is
        NaN. Recall and FPR have no baseline, because guessing can reach any recall,
        with an equal FPR.
    findings
        A list of what looks wrong or was left out, in plain words. Each names the
        chapter to read.
    """

    summary: pd.DataFrame
    findings: list[str]
    _content: Content
    _models: list[Evaluation]

    def to_html(self, path: str | os.PathLike[str]) -> None:
        """Save the report as one file that needs no network and holds no row of data.

        Parameters
        ----------
        path
            Where to save it. Missing folders are made, and an earlier report there is
            replaced. Any other file that is not empty is left alone, and is an error.
        """
        file = Path(path).expanduser()
        save(as_html(self._content, self._figures, whole_page=True), file)

    @cached_property
    def _figures(self) -> Figures:
        with without_warnings():
            return draw_figures(self._models)

    def __repr__(self) -> str:
        return as_text(self._content)

    def _repr_html_(self) -> str:
        return as_html(self._content, self._figures, whole_page=False)


def report(
    y_true: ArrayLike,
    scores: Any,
    *,
    pos_label: Any = None,
    threshold: float | None = None,
    classes: ArrayLike | None = None,
    unknown: str = "refuse",
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    by: Any = None,
    random_state: int | np.random.Generator | None = 0,
) -> Report:
    """Evaluate one or more models on the same cases, and say what looks wrong.

    The report has metrics with intervals and baselines, and a paired comparison of
    each two models. With two classes it has confusion matrices, and ROC,
    precision-recall and reliability plots. With more, it has each class's results, the
    most confused pairs and the calibration of the top class.

    Its findings take the place of warnings, and it ends with a list of its checks. It
    asks about leakage from an AUC of 0.99, or from 0.97 if the other models are far
    behind. Calibration is poor when it is significantly wrong at the 1% level, and the
    expected calibration error is at least 0.05 or a quarter of the rarer of two
    classes' proportions. Each check is also made within the subgroups, which are
    compared on AUC, precision, recall and FPR (with many classes, on accuracy and
    kappa). If no subgroup differs, at most about 5% of reports name one.

    Parameters
    ----------
    y_true
        The true label of each case, which the models should not have seen.
    scores
        One model's answers, in any form that ``bootstrap`` takes; or a mapping or
        frame of up to 20 by model name. A frame whose columns are the classes is one
        model. Answers that are not probabilities lose only the parts that need them.
    pos_label
        As in ``confusion``.
    threshold
        The lowest score that is flagged, for every model. Without it, probabilities
        are cut at 0.5, and other scores get only the results that need no threshold.
    classes, unknown, sample_weight, groups
        As in ``bootstrap``. Every number, plot and check allows for the weights, and
        every interval and test allows for the clusters.
    by
        The subgroup of each case, or a frame whose columns are crossed, as in
        ``by_group``.
    random_state
        As in ``bootstrap``.

    Examples
    --------
    >>> result = mm.report([1, 0, 1, 0] * 25, [0.1, 0.9, 0.6, 0.4] * 25)
    >>> print(result.summary.loc[("model", "roc_auc"), "value"])
    0.25
    >>> result.findings[0].split(":")[0]
    'The model ranks the cases backwards'
    """
    with without_warnings() as about_the_input:
        sample = read_sample(
            y_true,
            scores,
            Reading(pos_label, threshold, classes, unknown),
            sample_weight=sample_weight,
            groups=groups,
            by=by,
            random_state=random_state,
        )
    models = [Evaluation(model, sample) for model in sample.models]
    findings = [f"{text} See chapter 7." for text in dict.fromkeys(about_the_input)]
    findings += about_the_cases(sample)
    steps = list(_steps(models, findings))
    for step in progress_bar(steps, total=len(steps), description="Report", show=True):
        step()

    sections = [tables.metrics(models)]
    if not sample.is_binary:
        sections += class_tables.sections(models)
    elif sample.has_labels:
        sections.append(tables.confusions(sample))
    if len(models) > 1:
        sections.append(tables.comparisons(models))
    if sample.subgroups:
        sections.append(tables.subgroups(models))
    content = Content(_overview(sample), findings, sections, list(checks_run(sample)))
    return Report(_summary(models), findings, content, models)


def _steps(
    models: list[Evaluation], findings: list[str]
) -> Iterator[Callable[[], Any]]:
    """Split up the slow work, so that a bar can follow it. The results are cached."""
    sample = models[0].sample
    for model in models:
        yield from (partial(model.estimate, metric) for metric in model.metrics)
        for metric in plan(sample).of_subgroups if sample.subgroups else ():
            yield partial(model.by_subgroup, metric)
    for first, second in combinations(models, 2):
        yield from (partial(first.minus, second, m) for m in plan(sample).compared)
    for model in models:
        yield partial(lambda each: findings.extend(about_a_model(each, models)), model)


def _overview(sample: Sample) -> str:
    design, rows = sample.design, len(sample.actual)
    text = f"{rows:,} cases"
    if design.cluster is not None:
        text += f" in {design.cluster.max() + 1:,} clusters"
    if not sample.is_binary:
        text += f", of {len(sample.classes):,} classes."
    else:
        positives = np.count_nonzero(sample.actual == 1)
        text += (
            f", of which {positives:,} ({100 * positives / rows:.3g}%) are "
            f"{shown(sample.classes[1])}, the positive class."
        )
    if design.weight is not None:
        text += f" Their weights add up to {count_text(sample, sample.weight.sum())}"
        if sample.is_binary:
            text += f", and {100 * sample.proportions[1]:.3g}% of that is positive"
        text += ". All the results and plots are weighted."
    if sample.has_scores and sample.has_labels:
        text += f" A score of {unrounded(sample.threshold)} or more is flagged."
    return text


def _summary(models: list[Evaluation]) -> pd.DataFrame:
    baseline = baselines(models[0].sample)
    rows = []
    for model in models:
        for metric in model.metrics:
            e = model.estimate(metric)
            numbers = e.value, e.low, e.high, baseline[metric][0]
            rows.append(
                (model.name, metric, *numbers, METHOD_NAMES.get(e.method, e.method))
            )
    columns = ["model", "metric", "value", "low", "high", "baseline", "method"]
    return pd.DataFrame(rows, columns=columns).set_index(["model", "metric"])
