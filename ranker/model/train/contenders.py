"""Gathers what the judge learns from: each prompt's contenders, with their features and labels."""

import random
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .conversations import FOLDS, PADDING, Conversations, Turn
from .data import Case, Skill, read_cases, read_skills, written_for, written_silent, written_twins
from .exporter import Exporter, as_json
from .purposes import general_names
from .trials import authors_trials, small_trial, without_body

# As in src/segment.rs.
OUT, SKILL, USER_ONLY = range(3)
PADDED = "more:"
WRITTEN_SIZES = (1, 3, 3, 8, 8, 20, 20, 60, 150)
TWIN_LIBRARIES = 3
# The largest trials are thinned to this many prompts.
MAX_CASES = 260

# By a popular skill's id, other authors' skills for the same task.
StandIns = dict[str, list[Skill]]


@dataclass
class Prompt:
    # real, own-only, padded, swapped, authors, authors-small, written or twins
    family: str
    fold: int
    # A Turn in the first four families, and otherwise a Case.
    labels: Turn | Case
    # By contender.
    names: list[str]
    is_refused: list[bool]
    features: np.ndarray


class Sources:
    def __init__(self, data: Path, conversations: Conversations) -> None:
        self.conversations = conversations
        self.scale = read_skills(data / "scale")
        # A padded skill counts as wrong, which a general one need not be.
        general = general_names()
        self.strangers = [skill for skill in self.scale if skill.id not in general]
        self.authors = read_skills(data / "authors-dev"), read_cases(data / "authors-dev")
        self.twins = written_twins()
        self.cases = self.authors[1] + written_for(self.scale) + self.twins[1]
        sources = sorted({case.source for case in self.cases})
        self.folds = {source: at % FOLDS for at, source in enumerate(sources)}

    def gather(self, fold: int, stand_ins: StandIns, exporter: Exporter) -> list[Prompt]:
        """The exporter must have tables that were fitted without this fold."""
        projects = [name for name, own in self.conversations.folds.items() if own == fold]
        real = [it for name in projects for it in self.of_project(name, stand_ins, exporter)]
        others = self.of_authors, self.of_written, self.of_twins
        return real + [prompt for gather in others for prompt in gather(fold, exporter)]

    def of_project(self, project: str, stand_ins: StandIns, exporter: Exporter) -> list[Prompt]:
        """Each turn is asked in four libraries. In the last, other authors' skills take the places
        and the labels of the popular ones, so that the judge cannot learn those by heart."""
        fold, chance = self.conversations.folds[project], random.Random(project)
        turns = [turn for turn in self.conversations.turns if turn.project == project]
        own = [skill for skill in self.conversations.own if skill.source == project]
        popular = self.conversations.popular
        strangers = chance.sample(self.strangers, PADDING)
        padding = [Skill(PADDED + it.id, it.source, it.text) for it in strangers]
        swapped, originals = swap(popular, stand_ins, {skill.id for skill in own}, chance)
        files = [file for file in self.conversations.files if file["project"] == project]
        prompts = []
        with tempfile.TemporaryDirectory() as folder:
            for file in files:
                Path(folder, file["path"]).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, file["path"]).write_text(file["text"], encoding="utf-8")
            for family, others in (
                ("real", popular),
                ("own-only", []),
                ("padded", popular + padding),
                ("swapped", swapped),
            ):
                skills = list({skill.id: skill for skill in own + others}.values())
                always = {skill.id for skill in others}
                usual = [(skill.id, eligibility(skill)) for skill in skills]
                eligibilities = {
                    names: [it if name in names or name in always else OUT for name, it in usual]
                    for names in {turn.installed for turn in turns}
                }
                setting: dict[str, object] = {
                    "project": folder,
                    "documents": [it["text"] for it in files if it["path"].endswith(".md")],
                    "prompts": [(turn.prompt, eligibilities[turn.installed]) for turn in turns],
                }
                prompts += ask(family, fold, skills, list(turns), setting, exporter)
        for prompt in prompts:
            prompt.names = [originals.get(name, name) for name in prompt.names]
        return prompts

    def of_authors(self, fold: int, exporter: Exporter) -> list[Prompt]:
        skills, cases = self.authors
        prompts = []
        for trial in authors_trials(skills, cases, seed=1)[::5]:
            kept = [case for case in trial.cases if self.folds[case.source] == fold]
            prompts += ask_cases(trial.family, fold, trial.skills, kept, exporter)
        return prompts

    def of_written(self, fold: int, exporter: Exporter) -> list[Prompt]:
        """Short requests in small libraries, half of whose skills are one line long."""
        chance = random.Random(fold)
        cases = written_for([skill for skill in self.scale if self.folds.get(skill.source) == fold])
        wanted = {name for case in cases for name in case.relevant}
        skills = [skill for skill in self.scale if skill.id in wanted]
        descriptions = {it.skill.id: it.description for it in exporter.outlines(skills)}
        skills[::2] = [without_body(skill, descriptions, chance) for skill in skills[::2]]
        prompts = []
        for size in WRITTEN_SIZES:
            trial = small_trial("written", skills, cases + written_silent(), size, chance)
            kept = chance.sample(trial.cases, min(MAX_CASES, len(trial.cases)))
            prompts += ask_cases("written", fold, trial.skills, kept, exporter)
        return prompts

    def of_twins(self, fold: int, exporter: Exporter) -> list[Prompt]:
        """Each skill stands among a few others, as in the library of an ordinary user."""
        skills = [skill for skill in self.twins[0] if self.folds[skill.source] == fold]
        prompts = []
        for library in (skills[start::TWIN_LIBRARIES] for start in range(TWIN_LIBRARIES)):
            names = {skill.id for skill in library}
            cases = [it for it in self.twins[1] if names & (it.relevant | it.not_relevant)]
            prompts += ask_cases("twins", fold, library, cases, exporter)
        return prompts


def swap(
    popular: list[Skill], stand_ins: StandIns, own: set[str], chance: random.Random
) -> tuple[list[Skill], dict[str, str]]:
    """The library with its stand-ins, and the id that each of those stands for."""
    library, originals = [], {}
    for at, skill in enumerate(popular):
        choices = [it for it in stand_ins.get(skill.id, []) if eligibility(it) == SKILL]
        if choices and skill.id not in own:
            chosen = chance.choice(choices)
            name = f"other{at}:{chosen.id.rpartition(':')[2]}"
            originals[name], skill = skill.id, Skill(name, chosen.source, chosen.text)
        library.append(skill)
    return library, originals


def eligibility(skill: Skill) -> int:
    if re.search(r"^paths:", skill.text, re.MULTILINE):
        return OUT
    is_manual = re.search(r"^disable-model-invocation: *['\"]?true", skill.text, re.MULTILINE)
    return USER_ONLY if is_manual else SKILL


def ask_cases(
    family: str, fold: int, skills: list[Skill], cases: list[Case], exporter: Exporter
) -> list[Prompt]:
    prompts = [(case.prompt, [SKILL] * len(skills)) for case in cases]
    return ask(family, fold, skills, list(cases), {"documents": [], "prompts": prompts}, exporter)


def ask(
    family: str,
    fold: int,
    skills: list[Skill],
    labels: list[Turn | Case],
    setting: dict[str, object],
    exporter: Exporter,
) -> list[Prompt]:
    answers, floats = exporter.ask({"cues": {"skills": [as_json(it) for it in skills], **setting}})
    rows = floats.reshape(-1, len(exporter.names["cue"]))
    features = np.split(rows, np.cumsum([len(answer) for answer in answers], dtype=int))
    return [
        Prompt(family, fold, own, [skills[d].id for d, _ in answer], [r for _, r in answer], values)
        for own, answer, values in zip(labels, answers, features, strict=False)
    ]
