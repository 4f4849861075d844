"""Reliability diagrams."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from numpy.typing import ArrayLike

from mlmetrics._core.inputs import Cases, read_models
from mlmetrics.metrics.calibration import Levels, read_edges
from mlmetrics.plots._fonts import font_for
from mlmetrics.plots._names import baseline_name
from mlmetrics.plots._style import curve, line_theme


def reliability(
    y_true: ArrayLike,
    scores: Any,
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    bins: int | ArrayLike | None = None,
) -> p9.ggplot:
    """Draw the observed proportion of positives against the predicted probability.

    Calibrated probabilities follow the diagonal. Each group of cases has a dot whose
    area grows with their number, so a small dot far from the diagonal says little.
    The axes end below 1 if every point is well below it.

    Parameters
    ----------
    y_true, scores, pos_label, sample_weight
        As in ``plots.scores``, but the scores must be probabilities.
    bins
        As in ``reliability``.
    """
    edges = read_edges(bins)
    models = read_models(y_true, scores, pos_label, sample_weight, probabilities=True)
    return draw_reliability(models, edges) + font_for(models)


def draw_reliability(
    models: Mapping[str, Cases],
    edges: np.ndarray | None = None,
    *,
    legend: list[str] | None = None,
) -> p9.ggplot:
    """Draw the reliability curve of each of some named, checked, probabilities.

    ``legend`` may name more models, so that each keeps its colour from other plots.
    """
    legend = legend or list(models)
    dots, lines = [], []
    for name, forecasts in models.items():
        groups = Levels(forecasts).table(edges).dropna()
        share = groups["count"] / groups["count"].sum()
        dots.append(groups.assign(model=name, share=share))
        # An isotonic group is a flat step from its lowest probability to its highest.
        across = groups[["low", "high"] if edges is None else ["predicted"] * 2]
        x, y = across.to_numpy().ravel(), groups["observed"].to_numpy().repeat(2)
        lines.append(curve(name, predicted=x, observed=y))
    curves = pd.concat(lines, ignore_index=True)
    top = curves[["predicted", "observed"]].to_numpy().max()
    top = 1.0 if top > 0.7 or top < 1e-9 else top * 1.05
    ideal = baseline_name("calibrated", legend)
    diagonal = curve(ideal, predicted=[0, top], observed=[0, top])
    paths = pd.concat([diagonal, curves], ignore_index=True)
    points, size = pd.concat(dots, ignore_index=True), "0.8 + 8 * share ** 0.5"
    return (
        p9.ggplot(points, p9.aes("predicted", "observed", color="model"))
        + p9.geom_path(p9.aes(linetype="model"), paths, size=0.8)
        + p9.geom_point(p9.aes(size=size), alpha=0.7, stroke=0, show_legend=False)
        + p9.scale_size_identity()
        + p9.coord_cartesian(xlim=(0, top), ylim=(0, top))
        + p9.labs(x="Predicted probability", y="Observed proportion of positives")
        + line_theme(legend, {ideal: "dashed"})
    )
