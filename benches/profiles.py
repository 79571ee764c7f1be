#!/usr/bin/env python3
"""Measure `profile candidates` against the skills that agents' authors chose.

    benches/profiles.py SKILLCUE FOLDER [--ignore NAME]...

FOLDER holds `skills/NAME/SKILL.md` and `agents/*.md`, whose `skills:` lines are the labels. Both
are copied to a scratch home. Every agent's draft is validated first; then the lines are removed.
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

SKILLS_LINE = re.compile(r"^skills:(.*)\n", re.MULTILINE)
# The size of the primary tier.
CUTOFF = 7


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("skillcue", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--ignore", action="append", default=[], help="a skill that is no label")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        for kind in ("skills", "agents"):
            shutil.copytree(arguments.folder / kind, home / ".claude" / kind)
        (home / "project/.git").mkdir(parents=True)
        measure(arguments.skillcue.absolute(), home, set(arguments.ignore))


def measure(skillcue: Path, home: Path, ignored: set[str]) -> None:
    def profile(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
        env = {"HOME": str(home), "CLAUDE_CONFIG_DIR": str(home / ".claude")}
        env["SKILLCUE_MANAGED_DIR"] = str(home / "managed")
        command = [skillcue, "profile", *arguments]
        cwd = home / "project"
        return subprocess.run(
            command, cwd=cwd, env=env, capture_output=True, text=True, check=False
        )

    agents = sorted((home / ".claude/agents").glob("*.md"))
    drafts = [profile("draft", agent).stdout.strip() for agent in agents]
    valid = sum(profile("validate", draft, "--check-index").returncode == 0 for draft in drafts)
    print(f"valid drafts: {valid} of {len(agents)}")

    chosen = {agent: take_skills_line(agent) - ignored for agent in agents}
    found = 0
    for agent, names in chosen.items():
        tiers = json.loads(profile("candidates", agent).stdout)["skills"].values()
        first = [candidate["name"] for tier in tiers for candidate in tier][:CUTOFF]
        found += len(names.intersection(first))
    total = sum(len(names) for names in chosen.values())
    print(f"authors' choices among the first {CUTOFF}: {found} of {total} ({found / total:.1%})")


def take_skills_line(agent: Path) -> set[str]:
    text = agent.read_text(encoding="utf-8")
    line = SKILLS_LINE.search(text)
    agent.write_text(SKILLS_LINE.sub("", text, count=1), encoding="utf-8")
    return set(re.findall(r"[\w:-]+", line[1])) if line else set()


if __name__ == "__main__":
    main()
