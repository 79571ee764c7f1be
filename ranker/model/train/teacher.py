"""The neural model whose embeddings the lexicon imitates."""

import hashlib
import re

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from .data import ROOT

NAME = "sentence-transformers/all-MiniLM-L6-v2"
CACHE = ROOT / "target" / "model" / "teacher.npz"
TRAINING_PIECES = 96
BATCH_PIECES = 1024
# Its vocabulary lists whole words by frequency from here on.
FIRST_WORD = 1990


class Teacher:
    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(NAME)
        self.model = AutoModel.from_pretrained(NAME).eval().requires_grad_(False)
        self.known: dict[str, np.ndarray] = {}
        if CACHE.exists():
            cache = np.load(CACHE)
            self.known = dict(zip(cache["keys"].tolist(), cache["vectors"], strict=True))

    def word_ranks(self) -> dict[str, int]:
        """Everyday English words, each with its rank by frequency."""
        vocabulary = self.tokenizer.get_vocab().items()
        return {word: at - FIRST_WORD for word, at in vocabulary if re.fullmatch("[a-z]{2,}", word)}

    def embed(self, texts: list[str]) -> np.ndarray:
        """Like `encode`, through a cache on disk."""
        new = sorted({text for text in texts if key(text) not in self.known})
        if new:
            print(f"embedding {len(new)} texts", flush=True)
            self.known.update(zip(map(key, new), self.encode(new, TRAINING_PIECES), strict=True))
            CACHE.parent.mkdir(parents=True, exist_ok=True)
            np.savez(CACHE, keys=list(self.known), vectors=np.stack(list(self.known.values())))
        return np.stack([self.known[key(text)] for text in texts]).astype("f4")

    def encode(self, texts: list[str], max_pieces: int) -> np.ndarray:
        pieces = self.tokenizer(texts, truncation=True, max_length=max_pieces)["input_ids"]
        order = sorted(range(len(texts)), key=lambda at: -len(pieces[at]))
        vectors = np.zeros((len(texts), self.model.config.hidden_size), "f2")
        while order:
            size = BATCH_PIECES // len(pieces[order[0]])
            batch, order = order[:size], order[size:]
            padded = self.tokenizer.pad(
                {"input_ids": [pieces[at] for at in batch]}, return_tensors="pt"
            )
            states = self.model(**padded).last_hidden_state * padded["attention_mask"][..., None]
            vectors[batch] = torch.nn.functional.normalize(states.sum(1)).numpy()
        return vectors


def key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
