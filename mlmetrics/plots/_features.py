"""The strongest features, as bars that start from an AUC of 0.5."""

from __future__ import annotations

import numpy as np
import pandas as pd
import plotnine as p9

from mlmetrics._core.errors import InputError
from mlmetrics._core.inputs import read_count
from mlmetrics._core.palette import COLORS
from mlmetrics.plots._fonts import font_for
from mlmetrics.plots._limits import MOST_INCHES
from mlmetrics.plots._names import shortened
from mlmetrics.plots._style import BASELINE, check_table, literal, theme

# A feature takes the colour of the class in which its values are higher.
_DIRECTIONS = {
    "higher": ("higher in positives", COLORS["positive"]),
    "lower": ("lower in positives", COLORS["negative"]),
    "neither": ("neither", COLORS["baseline"]),
}


def features(features: pd.DataFrame, *, top: int = 15) -> p9.ggplot:
    """Draw each feature's strength as a bar from 0.5, coloured by its direction.

    A caption counts the features that are not drawn.

    Parameters
    ----------
    features
        The result of ``feature_auc``.
    top
        How many of the strongest to draw, up to 100.
    """
    check_table(features, "features", ["strength", "direction"], "mm.feature_auc")
    top = read_count(top, "top", most=100)
    bars = features.dropna(subset="strength").nlargest(top, "strength")
    if bars.empty:
        raise InputError("features has no AUC to draw: every strength is missing.")
    names = literal(shortened(bars.index, 28))
    bars = bars.assign(feature=list(bars.index), place=np.arange(len(bars)))
    bars = bars.reset_index(drop=True)
    directions = [name for name in _DIRECTIONS if name in set(bars["direction"])]
    labels, colors = zip(*(_DIRECTIONS[name] for name in directions), strict=True)
    height = {"ymin": "place - 0.35", "ymax": "place + 0.35"}
    plot = (
        p9.ggplot(bars, p9.aes("strength", "place"))
        + p9.geom_rect(p9.aes(xmax="strength", fill="direction", **height), xmin=0.5)
        + p9.geom_vline(xintercept=0.5, **BASELINE)
        + p9.scale_fill_manual(list(colors), limits=directions, labels=list(labels))
        + p9.scale_y_reverse(breaks=range(len(bars)), labels=names, expand=(0, 0.3))
        + p9.coord_cartesian(xlim=(0.5, 1))
        + p9.labs(x="Strength (0.5 is chance)", y="")
        + theme()
        + font_for(bars["feature"])
        + p9.theme(
            figure_size=(6, min(1.6 + 0.26 * len(bars), MOST_INCHES)),
            panel_grid_major_y=p9.element_blank(),
            legend_key_width=14,
            legend_justification_top="right",
        )
    )
    if len(bars) < len(features):
        plot += p9.labs(caption=f"The strongest {len(bars)} of {len(features):,}")
    return plot
