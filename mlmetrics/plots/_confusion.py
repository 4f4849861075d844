"""The confusion matrix as a heat map."""

from __future__ import annotations

import numpy as np
import pandas as pd
import plotnine as p9

from mlmetrics._core.inputs import check_result
from mlmetrics._core.palette import COLORS
from mlmetrics._core.rounding import percent
from mlmetrics.metrics.confusion import Confusion
from mlmetrics.metrics.multiclass import MulticlassConfusion
from mlmetrics.plots._fonts import font_for
from mlmetrics.plots._names import shortened, width, wrapped
from mlmetrics.plots._style import literal, theme

_CELL_NAMES = ["true negative", "false positive", "false negative", "true positive"]
_MOST_WRITTEN = 12  # classes whose cells have room for a number
_MOST_TICKS = 25
_LONGEST_NAME = 24


def confusion(
    confusion: Confusion | MulticlassConfusion, *, normalize: str | None = None
) -> p9.ggplot:
    """Draw a confusion matrix, with actual classes in rows.

    Each cell is shaded by its proportion of its row, or by the proportion that
    ``normalize`` asks for, so that a rare class shows as clearly as a common one. With
    more than 12 classes a colour bar replaces the numbers, and with more than 25 only
    some classes are named.

    Parameters
    ----------
    confusion
        The result of ``confusion``, ``confusion_at`` or ``multiclass_confusion``.
    normalize
        ``"true"``, ``"pred"`` or ``"all"`` shows proportions in place of counts.
    """
    source = "mm.confusion, mm.confusion_at or mm.multiclass_confusion"
    check_result(confusion, "confusion", Confusion | MulticlassConfusion, source)
    table = confusion.to_frame(normalize)
    size = len(table)
    cells = pd.DataFrame(
        {
            "actual": np.repeat(np.arange(size), size),
            "predicted": np.tile(np.arange(size), size),
            "value": table.to_numpy(dtype=np.float64).ravel(),
            "share": confusion.to_frame(normalize or "true").to_numpy().ravel(),
        }
    )
    step = -(-size // _MOST_TICKS)
    if isinstance(confusion, Confusion):
        names = wrapped(table.index, 17, lines=5)
    else:
        names = shortened(table.index, _LONGEST_NAME)[::step]
    ticks = {"breaks": range(0, size, step), "labels": literal(names), "expand": (0, 0)}
    plot = (
        p9.ggplot(cells, p9.aes("predicted", "actual"))
        + p9.scale_fill_gradient(
            low="#F1F0F7",
            high=COLORS["model"],
            limits=(0, 1),
            na_value="#EEEEEE",
            labels=lambda shares: [f"{share:.0%}" for share in shares],
        )
        + p9.scale_x_continuous(**ticks)
        + p9.scale_y_reverse(**ticks)
        + p9.labs(x="Predicted", y="Actual")
        + theme(square=True)
        + font_for(table.index[::step])
        + p9.theme(legend_position="none", panel_grid=p9.element_blank())
    )
    if isinstance(confusion, Confusion):
        return _four_cells(plot, normalize, names)
    if size <= _MOST_WRITTEN:
        return _numbers(plot, size, normalize) + _room_for(names, size)
    whole = {None: "row", "true": "row", "pred": "column", "all": "table"}[normalize]
    return (
        plot
        + p9.geom_raster(p9.aes(fill="share"))
        + p9.labs(fill=f"Proportion\nof the {whole}")
        + _room_for(names, size, extra_width=1.25)
        + p9.theme(
            legend_position="right",
            legend_title=p9.element_text(size=11),
            legend_key_width=12,
        )
    )


def _tiles(plot: p9.ggplot, texts: list[str], gap: float) -> p9.ggplot:
    ink = np.where(plot.data["share"] > 0.55, "white", "black")
    plot.data = plot.data.assign(text=texts, ink=ink)
    tiles = p9.geom_tile(p9.aes(fill="share"), color="white", size=gap)
    return plot + tiles + p9.scale_color_identity()


def _four_cells(plot: p9.ggplot, normalize: str | None, names: list[str]) -> p9.ggplot:
    texts = [_written(value, normalize is not None) for value in plot.data["value"]]
    is_one = np.array(texts) == "1"
    plot.data["name"] = np.strings.add(_CELL_NAMES, np.where(is_one, "", "s"))
    points = min(20, 170 / max(map(len, texts)))
    extra_width = 0.1 * max(0, max(map(width, names)) - 10)
    extra_height = 0.18 * max(name.count("\n") for name in names)
    return (
        _tiles(plot, texts, gap=2)
        + p9.geom_text(
            p9.aes(y="actual - 0.08", label="text", color="ink"), size=points
        )
        + p9.geom_text(p9.aes(y="actual + 0.16", label="name", color="ink"), size=11)
        + p9.theme(figure_size=(4.8 + extra_width, 3.9 + extra_height))
    )


def _numbers(plot: p9.ggplot, size: int, normalize: str | None) -> p9.ggplot:
    values = plot.data["value"]
    texts = [_written(value, normalize is not None, size > 6) for value in values]
    # The largest type in which the longest number fits its cell.
    cell_points = 72 * _panel_inches(size) / size
    points = min(14, 1.3 * cell_points / max(map(len, texts)), 0.4 * cell_points)
    numbers = p9.geom_text(p9.aes(label="text", color="ink"), size=points)
    return _tiles(plot, texts, gap=1) + numbers


def _panel_inches(size: int) -> float:
    return float(np.clip(0.45 * size, 3.4, 4.8))


def _room_for(names: list[str], size: int, extra_width: float = 0) -> p9.theme:
    """Size the figure for the class names, and turn them if they would overlap."""
    panel, points = _panel_inches(size), 11 if size <= _MOST_WRITTEN else 9
    longest = max(map(width, names)) * points / 115  # inches
    upright = longest > 0.95 * panel / len(names)
    return p9.theme(
        figure_size=(
            panel + 0.7 + longest + extra_width,
            panel + 0.6 + (longest if upright else 0.15),
        ),
        axis_text=p9.element_text(size=points),
        axis_text_x=p9.element_text(rotation=90 if upright else 0),
    )


def _written(value: float, is_proportion: bool, brief: bool = False) -> str:
    if np.isnan(value):
        return "n/a" if brief else "undefined"
    if is_proportion and brief and 0 < min(value, 1 - value) < 0.01:
        return "<1%" if value < 0.5 else ">99%"
    if is_proportion:
        return percent(value, 0 if brief else 1)
    is_whole = value.is_integer() or value >= 100
    return f"{value:,.0f}" if is_whole and value < 1e12 else f"{value:.3g}"
