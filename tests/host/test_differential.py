"""Seeded, varied homes: what each real host loads, against what `skillcue list` calls invocable.

`HOMES=100 .ci/run host test_differential` tries more homes for each host, and `FIRST_SEED` others.
"""

from __future__ import annotations

import json
import os
import sys
from random import Random

import other_hosts
from harness import HostTest, Name, ScratchTest, call
from mock_api import Json
from other_hosts import OtherHost
from test_names import HEADERS as CLAUDE_HEADERS
from test_names import MANUAL, USER

FIRST_SEED = int(os.environ.get("FIRST_SEED", "0"))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("HOMES", "2")))
# Few enough that scopes clash and rules hit.
NAMES = ["ash", "aspen", "birch", "cedar", "elm", "fir"]
PLUGINS = ["kit", "pack", "tools", "extra"]
LOCAL_SETTINGS = "app/.claude/settings.local.json"
DATE = "2026-01-01T00:00:00.000Z"
EXPLICIT = "allow_implicit_invocation: false"

# What follows the name in a header, for the hosts that follow the Agent Skills standard.
FIELDS = [
    'description: "a --- b"',
    "description: Use when: asked",
    "description: Use when\n  this: that",
    "description: Use: when\n  this: that",
    "description: Use when\nthis that",
    "description: a\ndescription: b",
    "description: a\nfoo: a\nfoo: b",
    "description: a\nfoo: [a] [b]",
    'description: "a "b" c"',
    "description: a\n<example>",
    "description: a\nmetadata:\n\tkey: value",
    "description: a\nmetadata: text",
    "description: a\nmetadata:\n  key: a: b",
    "description: [a, b]",
    "description: 12",
    "description: >-\n  a\n  b",
    "description: a\nkey: !thing b",
    "description: a\nkey: {{a}}",
    "description: *a b",
    "description: @a b",
    "description: Use for:",
    "description:Text",
    'description: "C:\\data"',
    'description: "One\ntwo"',
    "license: MIT",
]


class Homes(ScratchTest):
    """A subclass fills a home at random, and says what each side makes of it."""

    random: Random

    def fill(self) -> None:
        raise NotImplementedError

    def compare(self) -> None:
        raise NotImplementedError

    def maybe(self, chance: float = 0.5) -> bool:
        return self.random.random() < chance

    def some(self, choices: list[str], most: int = 3) -> list[str]:
        return self.random.sample(choices, self.random.randint(0, most))

    def test_the_host_and_skillcue_agree(self) -> None:
        agreed = 0
        for seed in SEEDS:
            with self.subTest(seed=seed):
                self.setUp()
                self.random = Random(seed)
                self.fill()
                self.compare()
                agreed += 1
        print(f"{type(self).__name__}: {agreed} of {len(SEEDS)} homes agreed", file=sys.stderr)


class Claude(HostTest, Homes):
    def fill(self) -> None:
        for scope in [USER, "app/.claude", "app/api/.claude"]:
            self.add_elements(scope)
        enabled = self.add_marketplace("local", is_local=True) + self.add_marketplace("remote")
        for file in [f"{USER}/settings.json", "app/.claude/settings.json", LOCAL_SETTINGS]:
            self.write(file, self.settings(enabled))
        if self.maybe(0.3):
            self.cwd = self.root / "app/api"
            self.cwd.mkdir(exist_ok=True)

    def add_elements(self, folder: str) -> None:
        headers = list(CLAUDE_HEADERS.values())
        plain = ["---\ndescription: Text\n---\n"] * 4 + [f"---\ndescription: Text\n{MANUAL}\n---\n"]
        for place in ["skills/{}/SKILL.md", "commands/{}.md", "commands/sub/{}.md", "agents/{}.md"]:
            for name in self.some(NAMES, 2):
                header = self.random.choice(headers if self.maybe(0.3) else plain)
                if place.startswith("agents"):
                    header = header.replace("description:", f"name: {name}\ndescription:", 1)
                self.write(f"{folder}/{place.format(name)}", f"{header}Body\n")

    def add_marketplace(self, market: str, *, is_local: bool = False) -> list[str]:
        """Write a marketplace and its plugins as the host's commands would. Gives their ids."""
        folder = market if is_local else f"{USER}/plugins/marketplaces/{market}"
        remote = {"source": "github", "repo": f"team/{market}"}
        entries, records = [], {}
        names = [f"{market}-{name}" for name in self.some(PLUGINS)]
        for name in names:
            cache = f"{USER}/plugins/cache/{market}/{name}/1.0.0"
            root = f"{folder}/{name}" if is_local else cache
            self.add_plugin(root, name, names)
            entry: Json = {"name": name, "source": f"./{name}" if is_local else remote}
            if self.maybe(0.15):
                entry |= {"strict": self.maybe(), "skills": ["./more"]}
            if self.maybe(0.9):
                entries.append(entry)
            home = self.root if self.maybe(0.8) else self.root / "another"
            record = {"scope": "user", "version": "1.0.0", "installPath": str(home / cache)}
            if self.maybe(0.3):
                project = self.random.choice(["app", "other"])
                record |= {"scope": "project", "projectPath": str(self.root / project)}
            records[f"{name}@{market}"] = [record]
        if is_local or self.maybe(0.9):
            manifest = {"name": market, "owner": {"name": "Test"}, "plugins": entries}
            self.write(f"{folder}/.claude-plugin/marketplace.json", manifest)
        source = {"source": "directory", "path": str(self.root / folder)} if is_local else remote
        known = {"source": source, "installLocation": str(self.root / folder), "lastUpdated": DATE}
        self.extend(f"{USER}/plugins/known_marketplaces.json", {market: known})
        installed = self.extend(f"{USER}/plugins/installed_plugins.json", {"version": 2})
        plugins = installed.get("plugins", {}) | records
        self.extend(f"{USER}/plugins/installed_plugins.json", {"plugins": plugins})
        return list(records)

    def add_plugin(self, root: str, name: str, neighbours: list[str]) -> None:
        self.add_elements(root)
        self.element(f"{root}/skills/always/SKILL.md")
        self.element(f"{root}/more/further/SKILL.md")
        self.element(f"{root}/other/named.md")
        variants: list[Json] = [
            {"skills": ["./more"]},
            {"skills": "more"},
            {"commands": "./other"},
            {"agents": ["./other/named.md"]},
            {"agents": ["./other"]},
            {"dependencies": [self.random.choice([*neighbours, "missing"])]},
            {"name": f"{name}-renamed"},
        ]
        if self.maybe(0.8):
            variant = self.random.choice(variants) if self.maybe() else {}
            self.write(f"{root}/.claude-plugin/plugin.json", {"name": name, **variant})

    def extend(self, path: str, members: Json) -> Json:
        file = self.root / path
        merged: Json = (json.loads(file.read_text()) if file.exists() else {}) | members
        self.write(path, merged)
        return merged

    def settings(self, plugins: list[str]) -> Json:
        name = self.random.choice(NAMES)
        rules = [f"Skill({name})", f"Skill(skill:{name[0]}*)", "Skill(sub:*)", f"Agent({name})"]
        rules += [f"Skill(/{name})", "Skill(local-kit:*)", "Agent(subagent_type:remote-*)"]
        states = ["on", "off", "name-only", "user-invocable-only"]
        settings: Json = {
            "enabledPlugins": {each: self.maybe(0.85) for each in plugins if self.maybe(0.7)},
            "permissions": {"deny": self.some(rules, 1)},
            "skillOverrides": {each: self.random.choice(states) for each in self.some(NAMES, 1)},
        }
        if self.maybe(0.1):
            settings["permissions"]["allow"] = "Read"
        return settings

    def compare(self) -> None:
        """Have the model call every name that either side knows, and compare what works."""
        # The host's first start mends its own records, and skillcue follows those.
        self.converse("hello")
        tools = {"skill": "skill", "command": "skill", "agent": "agent"}
        elements = [e for e in self.skillcue_json("list") if e["kind"] in tools]
        known = {(tools[e["kind"]], e["name"]) for e in elements}
        invocable = {(tools[e["kind"]], e["name"]) for e in elements if e["invocable"]}

        def is_ours(name: Name) -> bool:
            return name[1].split(":")[-1] in [*NAMES, "always", "further", "named"]

        candidates = known | set(filter(is_ours, self.converse("hello").listed))
        # The host runs only so many agents at once.
        calls = [call(name) for name in sorted(candidates)]
        turns = [calls[at : at + 10] for at in range(0, len(calls), 10)]
        self.assertEqual(invocable, self.converse("hello", turns).accepted())


class StandardHomes(OtherHost, Homes):
    """For the hosts that offer the model a list of skills and nothing else."""

    # Where this host looks for skills, and one place where it does not.
    folders: tuple[str, ...]

    def add_skills(self, folder: str) -> None:
        for name in self.some(NAMES):
            below = self.random.choice(["", "", "", "group/", ".hidden/"])
            declared = self.random.choice([name] * 5 + [f"{name}-named", "123"])
            fields = self.random.choice(FIELDS) if self.maybe(0.6) else "description: Text"
            text = f"---\nname: {declared}\n{fields}\n---\nBody\n"
            if self.maybe(0.2):
                text = self.random.choice(
                    ["\ufeff" + text, "\n" + text, text.replace("\n", "\r\n")]
                )
            self.write(f"{folder}/{below}{name}/SKILL.md", text)

    def fill(self) -> None:
        for folder in self.folders:
            self.add_skills(folder)

    def compare(self) -> None:
        offered = set(self.listing.findall(self.converse("hello")[0]))
        elements = self.skillcue_json("list", "--host", self.host)
        invocable = {element["name"] for element in elements if element["invocable"]}
        self.assertEqual(invocable - self.built_in, offered - self.built_in)


class Codex(other_hosts.Codex, StandardHomes):
    folders = ("home/.agents/skills", "home/.codex/skills", "app/.agents/skills", f"{USER}/skills")

    def fill(self) -> None:
        super().fill()
        manifests = [f".{maker}-plugin/plugin.json" for maker in ["codex", "claude", "cursor"]]
        switches = {"user": "", "project": ""}
        for name in self.some(PLUGINS):
            root = f"home/.codex/plugins/cache/market/{name}/1.0.0"
            self.add_skills(f"{root}/skills")
            self.add_skills(f"{root}/more")
            variants: list[Json] = [{}, {"skills": "./more"}, {"skills": ["./more"]}]
            listed = self.random.choice(variants)
            file = self.random.choice([*manifests, "plugin.json"])
            self.write(f"{root}/{file}", {"name": name, **listed})
            for layer in self.some(list(switches), 2):
                is_on = json.dumps(self.maybe(0.8))
                switches[layer] += f'[plugins."{name}@market"]\nenabled = {is_on}\n'
        if self.maybe(0.3):
            self.write(f"{self.skills}/group/{self.random.choice(manifests)}", {"name": "group"})
        for name in self.some(NAMES, 2):
            policy = self.random.choice(["products: [chatgpt]", "products: [codex]", EXPLICIT])
            self.write(f"app/.codex/skills/{name}-own/agents/openai.yaml", f"policy:\n  {policy}\n")
            self.skill(f"app/.codex/skills/{name}-own")
        for name in self.some(NAMES, 1):
            switches["user"] += f'[[skills.config]]\nname = "{name}"\nenabled = false\n'
        self.write("app/.codex/config.toml", switches["project"])
        self.configure(switches["user"])


class Gemini(other_hosts.Gemini, StandardHomes):
    folders = ("home/.gemini/skills", "home/.agents/skills", "app/.gemini/skills", f"{USER}/skills")

    def fill(self) -> None:
        super().fill()
        extensions, enablement = "home/.gemini/extensions", {}
        for name in self.some(PLUGINS, 2):
            self.write(f"{extensions}/{name}/gemini-extension.json", {"name": name, "version": "1"})
            self.add_skills(f"{extensions}/{name}/skills")
            enablement[name] = {"overrides": self.some([f"!{self.root}/*", f"{self.cwd}/"], 2)}
        self.write(f"{extensions}/extension-enablement.json", enablement)
        self.configure(f'"skills": {json.dumps({"disabled": self.some(NAMES, 1)})}')
        self.write("app/.gemini/settings.json", {"skills": {"disabled": self.some(NAMES, 1)}})


class Opencode(other_hosts.Opencode, StandardHomes):
    folders = (other_hosts.Opencode.skills, f"{USER}/skills", "app/.opencode/skill", "app/skills")

    def fill(self) -> None:
        super().fill()
        patterns = self.some(["a*", "as?", "*-named", "elm", "birch"])
        rules = {each: self.random.choice(["deny", "deny", "allow"]) for each in patterns}
        self.write("app/opencode.json", {"permission": {"skill": rules}})


class Copilot(other_hosts.Copilot, StandardHomes):
    folders = ("home/.copilot/skills", "home/.agents/skills", "app/.github/skills", "app/skills")


# Their test runs through the hosts above.
del Homes, StandardHomes
