"""Chooses the lexicon's terms, measures their traits, and writes model/lexicon.bin."""

import math
import random
import re
import struct
from collections import Counter, defaultdict

import numpy as np

from . import vectors
from .data import MODEL_DIR, everyday_texts, written_for, written_silent
from .exporter import CODE, DESCRIPTION, DISCLAIMER, HEADING, NAME, Exporter, Outline
from .packing import DIMENSIONS, pack
from .teacher import Teacher

# A word in fewer skills than this is one project's own.
MIN_SKILLS = 4
SENTENCES_PER_SKILL = 13
HEADINGS_PER_SKILL = 2
# Prompts are few beside skills' sentences, and are what the vectors must understand.
PROMPT_WEIGHT = 5.0
# These match ranker/src/model/lexicon.rs.
DIRECTORY_BITS = 13
TRAIT_STEPS = 24
JARGON = 10.5
MAX_BYTES = 8_000_000

MARKUP = re.compile(r"[*`#|>\[\]]|\(\S*[/.]\S*\)|https?://\S+|^\s*(?:[-+]|\d+\.)\s")
WORD = re.compile("[a-z][a-z0-9]{1,23}")


def make(outlines: list[Outline], exporter: Exporter, teacher: Teacher) -> None:
    cases = written_for([outline.skill for outline in outlines])
    # The prompts that train the reranker stay out, or it would trust the vectors too much.
    prompts = everyday_texts() + [
        c.prompt for c in cases + written_silent() if c.kind != "positive"
    ]
    spellings = spellings_by_term(outlines, prompts, exporter, teacher)
    terms = sorted(spellings)
    places = {term: at for at, term in enumerate(terms)}
    traits = Traits(outlines, {t: spellings[t] for t in terms}, teacher)

    sentences = sorted({s for outline in outlines for s in sample_sentences(outline)})
    texts = sentences + prompts
    lessons = vectors.Lessons(
        bags=[vectors.bag(text_terms, places) for text_terms in exporter.terms(texts)],
        targets=teacher.embed(texts),
        weights=np.array([1.0] * len(sentences) + [PROMPT_WEIGHT] * len(prompts), "f4"),
    )
    words = [word for term in terms for word in spellings[term]]
    alone = dict(zip(words, teacher.embed(words), strict=True))
    isolated = np.stack([np.mean([alone[word] for word in spellings[term]], 0) for term in terms])
    measured = np.array([traits.of(term) for term in terms], "f4")

    table, lessons = vectors.distil(isolated, measured, lessons)
    labelled = {skill for case in cases for skill in case.relevant}
    unlabelled = [outline for outline in outlines if outline.skill.id not in labelled]
    table = vectors.contrast(table, lessons, unlabelled, places, measured[:, 0])

    # Numbers and the pairs of unspaced scripts have traits but no meaning.
    rows = dict.fromkeys(traits.widespread(), np.zeros(DIMENSIONS, "f4"))
    rows.update(zip(terms, table, strict=True))
    write(rows, traits)


class Traits:
    def __init__(
        self, outlines: list[Outline], spellings: dict[str, list[str]], teacher: Teacher
    ) -> None:
        self.skills = len(outlines)
        self.holders: Counter[str] = Counter()
        self.describers: Counter[str] = Counter()
        self.sources: defaultdict[str, set[str]] = defaultdict(set)
        for outline in outlines:
            self.holders.update(outline.weights.keys())
            self.describers.update(
                {t for line in outline.lines if line.field == DESCRIPTION for t in line.terms}
            )
            for term in outline.weights:
                self.sources[term].add(outline.skill.source)
        ranks = teacher.word_ranks()
        self.ranks = {
            term: min(ranks.get(word, math.inf) for word in words)
            for term, words in spellings.items()
        }

    def of(self, term: str) -> tuple[float, float, float]:
        """Rarity, incidentality and word_rank, smoothed for terms that few skills hold."""
        return (
            math.log(self.skills / (self.holders[term] + 1.5)),
            math.log((self.holders[term] + 6) / (self.describers[term] + 0.3)),
            min(math.log(self.ranks.get(term, math.inf) + 10), JARGON),
        )

    def widespread(self) -> list[str]:
        common = (term for term, count in self.holders.items() if count >= MIN_SKILLS)
        return sorted(term for term in common if len(self.sources[term]) > 1)


def spellings_by_term(
    outlines: list[Outline], prompts: list[str], exporter: Exporter, teacher: Teacher
) -> dict[str, list[str]]:
    """Each term that gets a vector, with the words that stem to it."""
    holders: Counter[str] = Counter()
    for outline in outlines:
        holders.update(set(WORD.findall(" ".join(line.text for line in outline.lines).lower())))
    common = {word for word, count in holders.items() if count >= MIN_SKILLS}
    words = sorted(
        common | set(WORD.findall(" ".join(prompts).lower())) | set(teacher.word_ranks())
    )
    spellings = defaultdict(list)
    for word, terms in zip(words, exporter.terms(words), strict=True):
        whole = [term for term in terms if not term.startswith("~")]
        if len(whole) == 1:
            spellings[whole[0]].append(word)
    return spellings


def sample_sentences(outline: Outline) -> list[str]:
    headings, prose = set(), set()
    for line in outline.lines:
        if line.field in (NAME, DESCRIPTION, DISCLAIMER, CODE):
            continue
        for sentence in re.split(r"(?<=[.!?;])\s+", " ".join(MARKUP.sub(" ", line.text).split())):
            words = len(sentence.split())
            if line.field == HEADING:
                headings.update([sentence] if 2 <= words <= 10 else [])
            elif 4 <= words <= 22 and sum(map(str.isalpha, sentence)) > 0.75 * len(sentence):
                prose.add(sentence)
    chance = random.Random(outline.skill.id)
    return [
        outline.description,
        *chance.sample(sorted(headings), min(HEADINGS_PER_SKILL, len(headings))),
        *chance.sample(sorted(prose), min(SENTENCES_PER_SKILL, len(prose))),
    ]


def write(rows: dict[str, np.ndarray], traits: Traits) -> None:
    by_hash = sorted({term_hash(term): term for term in rows}.items())
    buckets = [hashed >> (32 - DIRECTORY_BITS) for hashed, _ in by_hash]
    table = bytearray(
        np.searchsorted(buckets, np.arange(2**DIRECTORY_BITS + 1)).astype("<u2").tobytes()
    )
    for hashed, term in by_hash:
        magnitude = 3 * float(np.linalg.norm(rows[term]))
        steps = [min(255, round(value * TRAIT_STEPS)) for value in (*traits.of(term), magnitude)]
        table += struct.pack("<I4B", hashed, *steps) + pack(rows[term])
    assert len(table) <= MAX_BYTES
    (MODEL_DIR / "lexicon.bin").write_bytes(table)
    print(f"lexicon: {len(by_hash)} terms, {len(table)} bytes", flush=True)


def term_hash(term: str) -> int:
    """FNV-1a."""
    hashed = 0x811C9DC5
    for byte in term.encode():
        hashed = (hashed ^ byte) * 0x01000193 & 0xFFFFFFFF
    return hashed
