"""Makes the tables in model/ again, and prints their figures."""

import argparse
from pathlib import Path

from . import figures, tasks

STAGES = "lexicon", "reranker", "tasks"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m ranker.model.train", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the suites")
    parser.add_argument(
        "--from", dest="first", choices=STAGES, default="lexicon", help="the first stage to run"
    )
    parser.add_argument("--baselines", action="store_true", help="also score BM25 and the teacher")
    arguments = parser.parse_args()

    if arguments.first != "tasks":
        # Only these stages need PyTorch, which takes gigabytes.
        from . import subjects

        subjects.make(arguments.data, arguments.first == "lexicon", arguments.baselines)
    tables = tasks.fit_all(arguments.data)
    tasks.ship(tables[None])
    figures.print_conversations(arguments.data, tables)
    figures.print_languages(arguments.data)


if __name__ == "__main__":
    main()
