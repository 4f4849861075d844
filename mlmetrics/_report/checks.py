"""The list of what the report looked for, so that a reader knows what it did not."""

from collections.abc import Iterator

from mlmetrics._core.errors import listing
from mlmetrics._report.evaluation import plan
from mlmetrics._report.sample import Sample
from mlmetrics._report.subgroups import FEW_CASES, in_words, joined


def checks_run(sample: Sample) -> Iterator[str]:
    design, skill = sample.design, in_words(plan(sample).skill)
    yield (
        f"Sample size: at least {FEW_CASES} cases of each class"
        f"{', after allowing for unequal weights' * design.has_unequal_weights}"
        f"{', and enough clusters' * (design.cluster is not None)}."
    )
    if sample.has_scores:
        yield "Scores: whether they are probabilities, and not hard labels."
    else:
        yield "Answers: whether any is invalid, or a class is never predicted."
    yield f"Guessing: whether {skill} is clearly better than that of random answers."
    yield (
        f"Leakage: whether {skill} is too good to believe. Only a leak that makes a "
        "model nearly perfect can be seen in this way."
    )
    priced = ", or else net benefit at this threshold" * (
        sample.has_scores and sample.threshold != 0.5 and 0 < sample.threshold < 1
    )
    if sample.has_labels:
        yield f"Majority rule: whether the model beats it on accuracy{priced}."
    else:
        yield "Majority rule: not checked, because there is no threshold."
    without = [model.name for model in sample.models if not model.forecasts]
    if len(without) == len(sample.models):
        yield "Calibration: not checked, because there are no probabilities."
    else:
        but = f" Not checked for {listing(without)}, for lack of probabilities."
        yield (
            "Calibration: whether the probabilities are clearly wrong, by enough to "
            f"matter, and whether any gives the true class 0.{but * bool(without)}"
        )
    if not sample.subgroups:
        yield "Subgroups: not checked. Pass by= to name each case's subgroup."
    elif len(sample.subgroups.names) < 2:
        yield "Subgroups: not checked, because by has only one value."
    else:
        metrics = joined([*map(in_words, plan(sample).of_subgroups)], "or")
        yield (
            f"Subgroups: whether any of the {len(sample.subgroups.names)} differs from "
            f"the other cases in {metrics}, and the checks of the "
            "model again within each. Calibration and the majority rule need "
            f"{FEW_CASES} rows. These tests are adjusted together: if no subgroup "
            "differs, at most about 5% of reports name one."
        )
