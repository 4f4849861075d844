"""What users pass becomes clean arrays here, or an InputError that says why not."""

from mlmetrics._core.inputs.arguments import (
    check_result,
    read_choice,
    read_count,
    read_generator,
    read_number,
    read_share,
)
from mlmetrics._core.inputs.arrays import as_array, is_tensor, plain
from mlmetrics._core.inputs.binary import (
    Predicted,
    Scored,
    read_models,
    read_predicted,
    read_scored,
)
from mlmetrics._core.inputs.cases import Cases, Reading, read_cases
from mlmetrics._core.inputs.class_tables import ManyScored, read_many_scored
from mlmetrics._core.inputs.classes import (
    ManyPredicted,
    ordered_categories,
    read_many_predicted,
)
from mlmetrics._core.inputs.columns import (
    Column,
    check_aligned,
    read_column,
    several_labels_cure,
)
from mlmetrics._core.inputs.costs import read_costs
from mlmetrics._core.inputs.design import Design, Subgroups, read_design, read_subgroups
from mlmetrics._core.inputs.labels import (
    Labels,
    binary_classes,
    both_classes,
    check_lookalikes,
    read_groups,
    read_labels,
)
from mlmetrics._core.inputs.multilabel import Multilabel, read_multilabel
from mlmetrics._core.inputs.numbers import (
    check_probabilities,
    read_numbers,
    read_threshold,
    read_thresholds,
    read_weights,
)
from mlmetrics._core.inputs.tables import column_names, count_columns, read_table

__all__ = [
    "Cases",
    "Column",
    "Design",
    "Labels",
    "ManyPredicted",
    "ManyScored",
    "Multilabel",
    "Predicted",
    "Reading",
    "Scored",
    "Subgroups",
    "as_array",
    "binary_classes",
    "both_classes",
    "check_aligned",
    "check_lookalikes",
    "check_probabilities",
    "check_result",
    "column_names",
    "count_columns",
    "is_tensor",
    "ordered_categories",
    "plain",
    "read_cases",
    "read_choice",
    "read_column",
    "read_costs",
    "read_count",
    "read_design",
    "read_generator",
    "read_groups",
    "read_labels",
    "read_many_predicted",
    "read_many_scored",
    "read_models",
    "read_multilabel",
    "read_number",
    "read_numbers",
    "read_predicted",
    "read_scored",
    "read_share",
    "read_subgroups",
    "read_table",
    "read_threshold",
    "read_thresholds",
    "read_weights",
    "several_labels_cure",
]
