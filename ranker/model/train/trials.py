"""Libraries of many sizes, each with the prompts to try on it."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from .data import (
    Case,
    Skill,
    one_line_skill,
    written,
    written_for,
    written_shop_talk,
    written_silent,
)
from .exporter import Outline

if TYPE_CHECKING:
    from .teacher import Teacher

GROUPS = 4
LARGE = 1000
# A skill this like a labelled one would be a right answer with no label. Siblings from the same
# source may be closer, since their author meant them to differ.
MAX_COSINE, MAX_SIBLING_COSINE = 0.62, 0.85
SMALL_SIZES = (4, 8, 20, 20, 40, 60, 100, 100, 200, 300, 300)
BODILESS_SIZES = (1, 2, 3, 3, 3, 6, 6, 10, 15, 40, 100, 300)
AUTHORS_SIZES = (20,) * 40 + (100,) * 16 + (300,) * 10
# Another skill on the subject would serve these, so the lack of theirs is no reason for silence.
GENERAL_STYLES = ("short", "plain", "own-project")
# How often a task is wrapped in pleasantries, which must not be read as small talk.
FRAMED_SHARE = 0.3


@dataclass
class Trial:
    # written, written-small, bodiless, mixed, authors or authors-small
    family: str
    skills: list[Skill]
    cases: list[Case]


def written_trials(outlines: list[Outline], teacher: "Teacher") -> list[Trial]:
    """Each case's source becomes its group's name, by which it is left out in turn."""
    chance = random.Random(0)
    descriptions = {outline.skill.id: outline.description for outline in outlines}
    skills = [outline.skill for outline in outlines]
    embeddings = teacher.embed([descriptions[skill.id] for skill in skills])
    sources = sorted({skill.source for skill in skills})
    chance.shuffle(sources)
    frames = [row["frame"] for row in written("frames")]
    silent = written_silent() + written_shop_talk()
    trials = []
    for group in range(GROUPS):
        cases = written_for([skill for skill in skills if skill.source in sources[group::GROUPS]])
        cases = [framed(case, frames, chance) for case in cases] + silent[group::GROUPS]
        library = large_library(skills, embeddings, cases, chance)
        mixed = [
            without_body(s, descriptions, chance) if chance.random() < 0.5 else s for s in library
        ]
        bodiless = [without_body(skill, descriptions, chance) for skill in library]
        brief = [case for case in cases if case.style != "detail"]
        found = [
            Trial("written", library, cases),
            Trial("mixed", mixed, [case for case in brief if case.kind == "positive"][::2]),
            *(small_trial("written-small", library, cases, size, chance) for size in SMALL_SIZES),
            *(small_trial("bodiless", bodiless, brief, size, chance) for size in BODILESS_SIZES),
        ]
        for trial in found:
            trial.cases = [replace(case, source=f"written-{group}") for case in trial.cases]
        trials += found
    return trials


def authors_trials(skills: list[Skill], cases: list[Case], seed: int) -> list[Trial]:
    chance = random.Random(seed)
    small = (small_trial("authors-small", skills, cases, size, chance) for size in AUTHORS_SIZES)
    return [Trial("authors", skills, cases), *small]


def large_library(
    skills: list[Skill], embeddings: np.ndarray, cases: list[Case], chance: random.Random
) -> list[Skill]:
    wanted = {name for case in cases for name in case.relevant}
    is_wanted = np.array([skill.id in wanted for skill in skills])
    nearest = (embeddings @ embeddings[is_wanted].T).max(1)
    sources = {case.source for case in cases}
    others = [
        skill
        for skill, cosine in zip(skills, nearest, strict=True)
        if cosine < (MAX_SIBLING_COSINE if skill.source in sources else MAX_COSINE)
    ]
    # Large sources are thinned, so that no one style fills the library.
    sizes = Counter(skill.source for skill in others)
    others.sort(key=lambda skill: chance.random() * sizes[skill.source] ** 0.7)
    return ([skill for skill in skills if skill.id in wanted] + others)[:LARGE]


def small_trial(
    family: str, skills: list[Skill], cases: list[Case], size: int, chance: random.Random
) -> Trial:
    """Half of the labelled sources are not installed at all, and their prompts want silence."""
    sources = sorted({case.source for case in cases if case.kind == "positive"})
    missing = set(chance.sample(sources, len(sources) // 2))
    left = [skill for skill in skills if skill.source not in missing]
    library = chance.sample(left, min(size, len(left)))
    installed = {skill.id for skill in library}
    present = [case for case in cases if installed & (case.relevant | case.not_relevant)]
    specific = [case for case in cases if case.style not in GENERAL_STYLES]
    absent = [
        replace(case, kind="absent")
        for case in specific
        if case.kind == "positive" and case.source in missing and not installed & case.relevant
    ]
    silent = [case for case in cases if case.kind == "silent"]
    return Trial(family, library, present + chance.sample(absent, 80) + chance.sample(silent, 40))


def without_body(skill: Skill, descriptions: dict[str, str], chance: random.Random) -> Skill:
    """Like a command, or a skill written in a minute."""
    words = descriptions[skill.id].split()[: chance.choice([8, 14, 25, 90])]
    return one_line_skill(skill.id, skill.source, " ".join(words))


def framed(case: Case, frames: list[str], chance: random.Random) -> Case:
    if case.style == "long" or chance.random() > FRAMED_SHARE:
        return case
    return replace(case, prompt=chance.choice(frames).replace("{}", case.prompt))
