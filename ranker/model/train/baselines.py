"""Plain BM25 and the teacher, each on names and descriptions, for comparison."""

from collections import Counter, defaultdict

import numpy as np

from .exporter import Exporter
from .report import Outcomes, count_order
from .teacher import Teacher
from .trials import Trial

K1, B = 1.2, 0.75
TEACHER_PIECES = 256


def score(trial: Trial, exporter: Exporter, teacher: Teacher) -> dict[str, Outcomes]:
    documents = [
        f"{o.skill.id.replace('-', ' ')}: {o.description}" for o in exporter.outlines(trial.skills)
    ]
    cases = [case for case in trial.cases if case.kind == "positive"]
    prompts = [case.prompt for case in cases]
    asked, found = (
        teacher.encode(texts, TEACHER_PIECES).astype("f4") for texts in (prompts, documents)
    )
    methods = {
        "BM25": bm25(exporter.terms(prompts), exporter.terms(documents)),
        "teacher": asked @ found.T,
    }
    results: dict[str, Outcomes] = {method: defaultdict(list) for method in methods}
    for method, scores in methods.items():
        for case, row in zip(cases, scores, strict=True):
            count_order(
                results[method], case, [trial.skills[doc].id for doc in np.argsort(-row)[:3]]
            )
    return results


def bm25(prompts: list[list[str]], documents: list[list[str]]) -> np.ndarray:
    usual = np.mean([len(terms) for terms in documents])
    postings: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for doc, terms in enumerate(documents):
        for term, count in Counter(term.lstrip("~") for term in terms).items():
            postings[term][doc] = count / (count + K1 * (1 - B + B * len(terms) / float(usual)))
    scores = np.zeros((len(prompts), len(documents)))
    for row, terms in zip(scores, prompts, strict=True):
        for weights in (postings[term] for term in sorted({term.lstrip("~") for term in terms})):
            rarity = np.log(1 + (len(documents) - len(weights) + 0.5) / (len(weights) + 0.5))
            row[list(weights)] += rarity * np.array(list(weights.values()))
    return scores
