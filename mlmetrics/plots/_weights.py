"""Sample weights, for the plots that take scores."""

from dataclasses import replace
from typing import Any

from mlmetrics._core.inputs import Scored, read_design, read_models


def read_weighted_models(
    y_true: Any,
    scores: Any,
    pos_label: Any,
    sample_weight: Any,
    *,
    probabilities: bool = False,
) -> dict[str, Scored]:
    """Read the scores of one model or several, and give each the same weights."""
    models = read_models(y_true, scores, pos_label, probabilities=probabilities)
    if sample_weight is None:
        return models
    design = read_design(sample_weight, None, y_true=y_true, scores=scores)
    return {
        name: replace(scored.take(design.kept), weight=design.weight)
        for name, scored in models.items()
    }
