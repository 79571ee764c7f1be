"""Libraries and usage figures, with the real host's listing, permissions and events.

The large library is the data set `scale` in `$SKILLCUE_DATA` or `../shared/data`. Without one, as
many skills are made up.
"""

import gzip
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from harness import HostTest, call
from mock_api import Json

LIBRARY_SIZE = 5_937
# Each of these characters means something in a permission rule.
LIBRARY = "my skills [1] (x)"
KILN = "Program a kiln firing schedule for a stoneware glaze"
PROMPT = "program the kiln firing schedule for this stoneware glaze"


def other_skills() -> Iterator[tuple[str, str]]:
    """The folder and the text of each."""
    default = Path(__file__).resolve().parents[3] / "shared/data"
    real = Path(os.environ.get("SKILLCUE_DATA", default)) / "scale/skills.jsonl.gz"
    if real.exists():
        with gzip.open(real, "rt", encoding="utf-8") as lines:
            for skill in map(json.loads, lines):
                yield f"{skill['source']}/{skill['id']}", skill["text"]
        return
    for number in range(LIBRARY_SIZE):
        description = f"Program the schedule of machine m{number} at site s{number % 97}"
        yield f"site-{number % 97}/machine-{number}", f"---\ndescription: {description}\n---\n"


def read(path: Path) -> Json:
    return {"tool": "Read", "input": {"file_path": str(path)}}


class Library(HostTest):
    def setUp(self) -> None:
        super().setUp()
        self.skillcue("install")

    def test_a_skill_among_thousands_is_read_and_none_is_listed(self) -> None:
        listed = self.converse("hello").listed
        for folder, text in other_skills():
            self.write(f"{LIBRARY}/{folder}/SKILL.md", text)
        self.assertEqual(len(list((self.root / LIBRARY).rglob("SKILL.md"))), LIBRARY_SIZE)
        skill = self.element(f"{LIBRARY}/craft/kiln-firing/SKILL.md", description=KILN)
        self.skillcue("library", "add", str(self.root / LIBRARY), "--allow-read")

        conversation = self.converse(PROMPT, [read(skill)])

        self.assertEqual(conversation.listed, listed)
        offered = re.findall(r'library skill at ("[^"]+")', conversation.text())
        self.assertEqual([json.loads(path) for path in offered], [str(skill)])
        self.assertIn("Instructions for", json.dumps(conversation.blocks("tool_result")))
        self.assertEqual(self.counts(), {"kiln-firing": (1, 1, 0)})

    def test_the_rule_is_what_lets_the_host_read(self) -> None:
        skill = self.element(f"{LIBRARY}/kiln-firing/SKILL.md", description=KILN)
        self.skillcue("library", "add", str(self.root / LIBRARY))
        [result] = self.converse(PROMPT, [read(skill)]).blocks("tool_result")
        self.assertTrue(result.get("is_error"), result)
        self.assertEqual(self.counts(), {"kiln-firing": (1, 0, 0)})

    def test_skills_agents_and_typed_commands_appear_in_stats(self) -> None:
        self.element("home/.claude/skills/kiln-firing/SKILL.md", "name: fire", description=KILN)
        self.element("home/.claude/commands/ship.md")
        self.element("home/.claude/agents/tester.md", "name: tester")

        self.converse(PROMPT, [call(("skill", "fire")), call(("agent", "Tester"))])
        self.converse("/ship staging")

        expected = {"kiln-firing": (1, 1, 0), "tester": (0, 0, 1), "ship": (0, 0, 1)}
        self.assertEqual(self.counts(), expected)

    def counts(self) -> dict[str, tuple[int, int, int]]:
        elements = self.skillcue_json("stats")["elements"]
        return {e["name"]: (e["suggested"], e["followed"], e["unsuggested"]) for e in elements}
