"""Fits one model on everything, and one without each source."""

from . import chatter, gate, reranker
from .exporter import Exporter
from .trials import Trial
from .weights import Model, blank_gate

EVERYTHING = ""


def fit_all(trials: list[Trial], exporter: Exporter) -> dict[str, Model]:
    """By the source that was left out."""
    observations = reranker.observe(trials, exporter)
    ranking, manner = reranker.Problem(observations), chatter.Problem(observations)
    sources = [EVERYTHING, *sorted({case.source for trial in trials for case in trial.cases})]
    models = {
        source: Model(ranking.fit(source), manner.fit(source), blank_gate(exporter))
        for source in sources
    }

    gating = gate.Problem(
        trials, {source: model.register(exporter) for source, model in models.items()}, exporter
    )
    # The written groups were left out only so that the gate would learn from honest scores.
    models = {source: model for source, model in models.items() if not source.startswith("written")}
    for source, model in models.items():
        model.gate = gating.fit(source)
    return models
