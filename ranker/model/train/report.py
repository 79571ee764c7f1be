"""The figures in docs/ranking.md, from the product's own scorer."""

from collections import defaultdict

import numpy as np

from .data import Case
from .exporter import Exporter
from .trials import Trial

MEASURES = ("top1", "top3", "found", "precision", "quiet", "near_miss", "absent")
# Of confidence. Each counts how often the first candidate is right.
BANDS = ("0-0.2", "0.2-0.4", "0.4-0.6", "0.6-0.8", "0.8-1")

Outcomes = defaultdict[str, list[bool]]


def score(trials: list[Trial], models: dict[str, int], exporter: Exporter) -> Outcomes:
    """A prompt is answered by the model that left its source out, or else by that under ""."""
    outcomes: Outcomes = defaultdict(list)
    for trial in trials:
        prompts = [(case.prompt, models.get(case.source, models[""])) for case in trial.cases]
        for case, answer in zip(
            trial.cases, exporter.run("answers", trial.skills, prompts)[0], strict=True
        ):
            ranked = [trial.skills[doc].id for doc, _, _ in answer]
            count_order(outcomes, case, ranked)
            if answer and case.kind in ("positive", "silent"):
                band = BANDS[min(int(answer[0][1] * len(BANDS)), len(BANDS) - 1)]
                outcomes[band].append(ranked[0] in case.relevant)
            count_shown(outcomes, case, [trial.skills[doc].id for doc, _, shown in answer if shown])
    return outcomes


def count_order(outcomes: Outcomes, case: Case, ranked: list[str]) -> None:
    if case.kind == "positive":
        outcomes["top1"].append(not case.relevant.isdisjoint(ranked[:1]))
        outcomes["top3"].append(not case.relevant.isdisjoint(ranked[:3]))


def count_shown(outcomes: Outcomes, case: Case, shown: list[str]) -> None:
    if case.kind == "positive":
        outcomes["found"].append(not case.relevant.isdisjoint(shown))
        outcomes["precision"] += [name in case.relevant for name in shown]
    elif case.kind == "near-miss":
        outcomes["near_miss"].append(case.not_relevant.isdisjoint(shown))
    else:
        outcomes["quiet" if case.kind == "silent" else "absent"].append(not shown)


def print_row(label: str, outcomes: Outcomes, names: tuple[str, ...] = MEASURES) -> None:
    cells = [f"{name} {np.mean(outcomes[name]):.3f}" for name in names if outcomes[name]]
    print(f"{label:<32}", *cells, sep="  ", flush=True)
