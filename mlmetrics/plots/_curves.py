"""ROC, precision-recall and gain curves."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from numpy.typing import ArrayLike

from mlmetrics._core.inputs import Cases, read_models
from mlmetrics._core.palette import COLORS
from mlmetrics._core.rounding import decimal
from mlmetrics._core.sorting import rank
from mlmetrics.metrics.sweep import every_threshold
from mlmetrics.plots._fonts import font_for
from mlmetrics.plots._names import baseline_name
from mlmetrics.plots._style import curve, line_theme


def roc(
    y_true: ArrayLike,
    scores: Any,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    shade: bool = False,
) -> p9.ggplot:
    """Draw ROC curves, between those of the random and the ideal model.

    Parameters
    ----------
    y_true, scores, pos_label, sample_weight
        As in ``plots.scores``.
    shade
        Whether to shade the area above each curve, which is 1 - AUC.
    """
    models = read_models(y_true, scores, pos_label, sample_weight)
    return draw_roc(models, shade=shade) + font_for(models)


def draw_roc(models: Mapping[str, Cases], *, shade: bool = False) -> p9.ggplot:
    """Draw the ROC curve of each of some named, already checked, scores."""
    curves = [roc_curve(name, scored)[0] for name, scored in models.items()]
    plot = _canvas(curves, fpr="False positive rate", tpr="True positive rate")
    if shade:
        corner = {"fpr": 0.0, "tpr": 1.0}
        rooms = pd.concat([pd.concat([c, c.tail(1).assign(**corner)]) for c in curves])
        plot += p9.geom_polygon(
            p9.aes(group="label"), rooms, fill=COLORS["shade"], alpha=0.5
        )
    random = curve("random", fpr=[0, 1], tpr=[0, 1])
    return _lines(plot, random, curve("ideal", fpr=[0, 0, 1], tpr=[0, 1, 1]))


def roc_curve(name: str, scored: Cases) -> tuple[pd.DataFrame, str]:
    """Give the points of one ROC curve, and its AUC as text."""
    ranking = rank(scored)
    _, counts = every_threshold(ranking)
    auc = f"AUC {decimal(ranking.auc())}"
    return curve(name, f"{name} ({auc})", fpr=counts.fpr, tpr=counts.tpr), auc


def precision_recall(
    y_true: ArrayLike,
    scores: Any,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> p9.ggplot:
    """Draw precision-recall curves, with the prevalence as the baseline.

    The curves are steps, and the area under each is its average precision (AP).

    Parameters
    ----------
    y_true, scores, pos_label, sample_weight
        As in ``plots.scores``.
    """
    models = read_models(y_true, scores, pos_label, sample_weight)
    return draw_precision_recall(models) + font_for(models)


def draw_precision_recall(models: Mapping[str, Cases]) -> p9.ggplot:
    """Draw the precision-recall curve of each of some named, checked, scores."""
    curves = []
    for name, scored in models.items():
        ranking = rank(scored)
        _, counts = every_threshold(ranking)
        # Each rise in recall is drawn flat, at the precision of that threshold.
        gains = np.flatnonzero(np.diff(counts.tp)) + 1
        recall = np.column_stack([counts.recall[gains - 1], counts.recall[gains]])
        precision = np.repeat(counts.precision[gains], 2)
        label = f"{name} (AP {decimal(ranking.average_precision())})"
        curves.append(curve(name, label, recall=recall.ravel(), precision=precision))
    random = curve("random", recall=[0, 1], precision=[_prevalence(models)] * 2)
    return _lines(_canvas(curves, recall="Recall", precision="Precision"), random)


def gain(
    y_true: ArrayLike,
    scores: Any,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> p9.ggplot:
    """Draw cumulative gain curves: recall against the proportion of cases flagged.

    A curve says how many of the positives are found by acting on the top 10% of the
    scores, or on any other proportion. A random model follows the diagonal. The ideal
    model has found them all when the proportion flagged equals the prevalence. Across
    tied scores the line is straight, as if ties were broken at random.

    Parameters
    ----------
    y_true, scores, pos_label, sample_weight
        As in ``plots.scores``.
    """
    models = read_models(y_true, scores, pos_label, sample_weight)
    curves = []
    for name, scored in models.items():
        _, counts = every_threshold(rank(scored))
        flagged = counts.tp + counts.fp
        curves.append(curve(name, flagged=flagged / flagged[-1], recall=counts.recall))
    random = curve(baseline_name("random", models), flagged=[0, 1], recall=[0, 1])
    corners = [0, _prevalence(models), 1]
    ideal = curve(baseline_name("ideal", models), flagged=corners, recall=[0, 1, 1])
    plot = _canvas(curves, flagged="Proportion of cases flagged", recall="Recall")
    return _lines(plot, random, ideal) + font_for(models)


def _prevalence(models: Mapping[str, Cases]) -> float:
    scored = next(iter(models.values()))
    return float(np.average(scored.positive, weights=scored.weight))


def _canvas(curves: list[pd.DataFrame], **titles: str) -> p9.ggplot:
    """Start a plot of two columns, given in the order x, y with their axes' titles."""
    (x, x_title), (y, y_title) = titles.items()
    points = pd.concat(curves, ignore_index=True)
    return p9.ggplot(points, p9.aes(x, y)) + p9.labs(x=x_title, y=y_title)


def _lines(plot: p9.ggplot, *references: pd.DataFrame) -> p9.ggplot:
    """Draw the curves over the random model's, and the ideal model's if it is given."""
    grey = pd.concat(references).assign(width=0.7)
    baselines = dict(zip(grey["label"].unique(), ["dashed", "dotted"], strict=False))
    lines = pd.concat([grey, plot.data.assign(width=1.0)], ignore_index=True)
    lines["order"] = pd.factorize(lines["label"])[0]
    style = p9.aes(color="label", linetype="label", size="width", group="order")
    return (
        plot
        + p9.geom_path(style, lines)
        + p9.scale_size_identity()
        + p9.coord_cartesian(xlim=(0, 1), ylim=(0, 1))
        + line_theme(plot.data["label"].unique().tolist(), baselines)
    )
