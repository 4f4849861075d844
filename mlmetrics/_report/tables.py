"""The report's numbers as tables of text, for the page and the terminal alike."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from mlmetrics._core.rounding import percent
from mlmetrics._report.cells import (
    Cell,
    Section,
    Table,
    count_text,
    difference_cell,
    estimate_cell,
    number,
)
from mlmetrics._report.evaluation import (
    MOST_CLASSES_RANKED,
    Evaluation,
    baselines,
    plan,
)
from mlmetrics._report.sample import Sample
from mlmetrics.metrics.catalogue import METRICS
from mlmetrics.metrics.multiclass import count

INVALID = "(invalid)"


def metrics(models: list[Evaluation]) -> Section:
    sample, rows = models[0].sample, []
    for metric, (value, rule) in baselines(sample).items():
        if any(metric in model.metrics for model in models):
            direction = "lower is better" if METRICS[metric].better == "lower" else ""
            cells = [
                estimate_cell(
                    model.estimate(metric) if metric in model.metrics else None
                )
                for model in models
            ]
            baseline = Cell(number(value), rule)
            if math.isnan(value):
                baseline = Cell(f"its {rule}", "guessing")
            rows.append([Cell(METRICS[metric].title, direction), *cells, baseline])
    header = ["Metric", *(model.name for model in models), "Baseline"]
    notes = [
        _methods(sample),
        *dict.fromkeys(note for model in models for note in _gaps_explained(model)),
    ]
    return Section("Metrics", list(Table("", header, rows).split()), " ".join(notes))


def _methods(sample: Sample) -> str:
    text = "Each value has a 95% interval"
    if sample.design.is_simple and sample.has_labels:
        rates = "accuracy" + ", precision, recall and FPR" * sample.is_binary
        text += f": Wilson's for {rates}, and for the rest"
    units = "rows" if sample.design.cluster is None else "whole clusters"
    resamples = f"{sample.resampling.size:,} resamples of {units}"
    text += f" from a Bayesian bootstrap, with {resamples}."
    if sample.is_large:
        text += " That is fewer resamples than a small sample gets, to save time."
    units = "cases" if sample.design.cluster is None else "clusters"
    return f"{text} All assume independent {units} that the model has not seen."


def _gaps_explained(model: Evaluation) -> Iterator[str]:
    for estimate in map(model.estimate, model.metrics):
        if math.isnan(estimate.value):
            yield "A metric is undefined when its denominator is 0."
        elif estimate.high == math.inf:
            yield "Probabilities of exactly 0 or 1 risk an infinite log loss."
    if (
        model.model.given.kind == "table"
        and len(model.sample.classes) > MOST_CLASSES_RANKED
    ):
        yield f"AUC is left out with more than {MOST_CLASSES_RANKED} classes."


def matrices(sample: Sample) -> list[np.ndarray]:
    """Count each model's cases. A last column, if there is one, is for the invalid."""
    return [count(model.labels).to_frame().to_numpy() for model in sample.models]


def caption(sample: Sample, name: str) -> str:
    return name if len(sample.models) > 1 else ""


def confusions(sample: Sample) -> Section:
    names, tables = [*map(str, sample.classes), INVALID], []
    kinds = {(1, 1): "TP, ", (1, 0): "FN, ", (0, 1): "FP, ", (0, 0): "TN, "}
    kinds = kinds if sample.is_binary else {}
    for model, matrix in zip(sample.models, matrices(sample), strict=True):
        rows = []
        for i in np.flatnonzero(sample.proportions).tolist():
            cells = [
                Cell(
                    count_text(sample, n),
                    f"{kinds.get((i, j), '')}{percent(n / matrix[i].sum(), 1)}",
                )
                for j, n in enumerate(matrix[i])
            ]
            rows.append([Cell(names[i]), *cells])
        header = ["Actual", *(f"Predicted {name}" for name in names[: matrix.shape[1]])]
        tables.append(Table(caption(sample, model.name), header, rows))
    weighted = "Each count is a total of weights. " * (sample.design.weight is not None)
    note = f"{weighted}Percentages are of the actual class."
    return Section("Confusion matrix", tables, note)


def comparisons(models: list[Evaluation]) -> Section:
    sample, rows = models[0].sample, []
    compared = plan(sample).compared
    for first, second in combinations(models, 2):
        cells = [difference_cell(first.minus(second, metric)) for metric in compared]
        rows.append([Cell(f"{first.name} minus {second.name}"), *cells])
    tests = "a paired Bayesian bootstrap"
    if sample.design.is_simple and sample.has_labels:
        tests += ", or for accuracy the exact McNemar test"
    note = (
        f"Each difference has a 95% interval and a p-value, from {tests}. If an "
        "interval includes 0, these cases do not show which model is better."
    )
    if len(rows) > 1:
        note += f" The p-values are not adjusted for there being {len(rows)} pairs."
    table = Table("", ["Pair", *(METRICS[metric].title for metric in compared)], rows)
    return Section("Comparisons", [table], f"{note} See chapter 11.")


def subgroups(models: list[Evaluation]) -> Section:
    sample = models[0].sample
    assert sample.subgroups
    names, of_row = sample.subgroups.names, sample.subgroups.of_row
    sizes = [f"{n:,} cases" for n in np.bincount(of_row)]
    if sample.is_binary:
        positives = np.bincount(of_row, sample.actual)
        sizes = list(
            map("{:,.0f} positive of {:,}".format, positives, np.bincount(of_row))
        )
    shown, tables = plan(sample).of_subgroups, []
    for model in models:
        rows = [[Cell(name, size)] for name, size in zip(names, sizes, strict=True)]
        for metric in shown:
            for k, (_, result) in enumerate(model.by_subgroup(metric).iterrows()):
                rows[k].append(estimate_cell(result))
        header = ["Subgroup", *(METRICS[metric].title for metric in shown)]
        tables.append(Table(caption(sample, model.name), header, rows))
    note = (
        "The intervals are made as under Metrics. "
        "Small subgroups have wide intervals, and among many subgroups some will look "
        "bad by chance. The findings allow for that, and these intervals do not."
    )
    if "precision" in shown:
        note += " Precision also depends on each subgroup's prevalence."
    return Section("Subgroups", tables, note)
