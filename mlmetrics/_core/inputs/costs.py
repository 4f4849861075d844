"""The costs of mistakes: one number for all cases, or a column."""

from typing import Any

import numpy as np

from mlmetrics._core.errors import InputError
from mlmetrics._core.inputs.arguments import read_number
from mlmetrics._core.inputs.columns import read_column
from mlmetrics._core.inputs.numbers import read_amounts, read_weights_for


def read_costs(
    fp_cost: Any, fn_cost: Any, y_true: Any, y_score: Any, sample_weight: Any
) -> tuple[Any, Any]:
    """Read both costs. A column loses its rows of weight 0, as the scores do."""
    given = {"fp_cost": fp_cost, "fn_cost": fn_cost}
    columns = {n: read_column(c, n) for n, c in given.items() if _is_column(c)}
    kept: Any = slice(None)
    if columns:
        rows = [read_column(y_true, "y_true"), read_column(y_score, "y_score")]
        weight = read_weights_for([*rows, *columns.values()], sample_weight)
        kept = kept if weight is None else weight > 0

    cure = "Give how much more the mistake costs than the right decision."
    fp_cost, fn_cost = (
        read_amounts(columns[name], cure)[kept]
        if name in columns
        else read_number(cost, name, least=0)
        for name, cost in given.items()
    )
    if not (np.any(fp_cost) or np.any(fn_cost)):
        raise InputError(
            "fp_cost and fn_cost are both 0, so every threshold is free. "
            "Give at least one kind of mistake a cost above 0."
        )
    return fp_cost, fn_cost


def _is_column(cost: Any) -> bool:
    has_rows = hasattr(cost, "__len__") and getattr(cost, "ndim", 1) > 0
    return has_rows and not isinstance(cost, str)
