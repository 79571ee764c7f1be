"""A fitted model: sent to the exporter to be tried, or written out to be shipped."""

import hashlib
from dataclasses import dataclass

import numpy as np

from .chatter import Chatter
from .data import MODEL_DIR
from .exporter import Exporter
from .gate import UNITS, Gate
from .reranker import Reranker


@dataclass
class Model:
    reranker: Reranker
    chatter: Chatter
    gate: Gate

    def fields(self) -> dict[str, np.ndarray | float]:
        """In the order of the Rust struct."""
        return {
            "term": self.reranker.term,
            "document": self.reranker.document,
            "chatter_bias": self.chatter.bias,
            "gate": self.gate.weights,
            "gate_bias": self.gate.bias,
            "gate_output": self.gate.output,
        }

    def register(self, exporter: Exporter) -> int:
        weights = np.concatenate([np.ravel(value) for value in self.fields().values()]).tolist()
        return int(
            exporter.ask({"model": {"weights": weights, "chatter": list(self.chatter.table)}})[0]
        )

    def ship(self, exporter: Exporter) -> None:
        names = exporter.names
        labels = {"term": names["role"], "document": names["document"], "gate": names["gate"]}
        lexicon = hashlib.sha256((MODEL_DIR / "lexicon.bin").read_bytes()).hexdigest()[:16]
        lines = [
            "//! Written by `model/train`. Do not edit.\n\nuse super::Model;\n",
            f"pub const LEXICON_HASH: u64 = 0x{lexicon};\n",
            "pub static SHIPPED: Model = Model {",
            '    chatter: include_bytes!("chatter.bin"),',
            f"    // The columns of `term`: {', '.join(names['match'])}.",
        ]
        for field, value in self.fields().items():
            if field in labels:
                rows = zip(np.asarray(value), labels[field], strict=True)
                lines += [
                    f"    {field}: [",
                    *(f"        {rust(row)}, // {name}" for row, name in rows),
                    "    ],",
                ]
            else:
                lines.append(f"    {field}: {rust(value)},")
        (MODEL_DIR / "weights.rs").write_text("\n".join([*lines, "};\n"]), encoding="utf-8")
        (MODEL_DIR / "chatter.bin").write_bytes(self.chatter.table)


def blank_gate(exporter: Exporter) -> Gate:
    return Gate(
        np.zeros((len(exporter.names["gate"]), UNITS)), np.zeros(UNITS), np.zeros(UNITS - 1)
    )


def rust(value: np.ndarray | float) -> str:
    if np.ndim(value) == 0:
        return f"{value:.4f}"
    return f"[{', '.join(map(rust, np.asarray(value)))}]"
