"""Makes the tables that know subjects: the lexicon, the reranker and the gate."""

from pathlib import Path

from . import baselines, lexicon, report
from .collection import training_outlines
from .data import read_cases, read_skills, written_short
from .exporter import Exporter
from .fitting import EVERYTHING, fit_all
from .teacher import Teacher
from .trials import Trial, authors_trials, written_trials


def make(data: Path, with_lexicon: bool, with_baselines: bool) -> None:
    exporter, teacher = Exporter(), Teacher()
    outlines = training_outlines(data, exporter)
    if with_lexicon:
        lexicon.make(outlines, exporter, teacher)
        exporter = Exporter()

    def suite(name: str) -> Trial:
        return Trial(name, read_skills(data / name), read_cases(data / name))

    authors = suite("authors-dev")
    models = fit_all(
        written_trials(outlines, teacher) + authors_trials(authors.skills, authors.cases, seed=1),
        exporter,
    )
    models[EVERYTHING].ship(exporter)

    numbers = {source: model.register(exporter) for source, model in models.items()}
    for trial in (authors, suite("swe-skills-bench"), suite("toole")):
        report.print_row(trial.family, report.score([trial], numbers, exporter))
        if with_baselines:
            for method, outcomes in baselines.score(trial, exporter, teacher).items():
                report.print_row(f"  {method}", outcomes)
    outcomes = report.score([authors], numbers, exporter)
    report.print_row("right, by confidence", outcomes, report.BANDS)
    small = authors_trials(authors.skills, authors.cases, seed=2)[1:]
    for size in sorted({len(trial.skills) for trial in small}):
        drawn = [trial for trial in small if len(trial.skills) == size]
        report.print_row(f"{size} skills of authors-dev", report.score(drawn, numbers, exporter))
    short = Trial("short", authors.skills, written_short())
    report.print_row("short prompts", report.score([short], numbers, exporter))
