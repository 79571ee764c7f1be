"""skillcue calls invocable exactly what the real host lets the model invoke."""

import json

from harness import HostTest, Name, Script, call
from mock_api import Json

USER = "home/.claude"
MANUAL = "disable-model-invocation: true"

# Each sets a flag, so that a header read differently from the host shows as a different name.
HEADERS = {
    "bom-crlf": f"\ufeff--- \r\ndescription: Text\r\n{MANUAL}\r\n---\r\n",
    "colon": f"---\ndescription: Use when: asked\n{MANUAL}\n---\n",
    "hint": f"---\ndescription: Text\nargument-hint: [a] [b]\n{MANUAL}\n---\n",
    "tabs": f"---\ndescription: Text\nmetadata:\n\tkey: value\n{MANUAL}\n---\n",
    "block": f"---\ndescription: >-\n  Two\n  lines\n{MANUAL}\n---\n",
    "block-and-hint": f"---\ndescription: >\n  Text\nargument-hint: [a] [b]\n{MANUAL}\n---\n",
    "repeated": f"---\ndescription: Text\n{MANUAL}\ndisable-model-invocation: false\n---\n",
    "yes": "---\ndescription: Text\ndisable-model-invocation: On\n---\n",
    "underscores": "---\ndescription: Text\ndisable_model_invocation: true\n---\n",
    "cut": f"---\ndescription: One --- two\n{MANUAL}\n---\n",
    "late": f"\n---\ndescription: Text\n{MANUAL}\n---\n",
    "unclosed": f"---\ndescription: Text\n{MANUAL}\n",
    "quotes": f'---\ndescription: "a "b" c"\n{MANUAL}\n---\n',
    "example": f"---\ndescription: Text\n<example>\n{MANUAL}\n---\n",
    "wrapped": f"---\ndescription: Use when\n  this: that\n{MANUAL}\n---\n",
    "unindented-quote": f'---\ndescription: "One\ntwo"\n{MANUAL}\n---\n',
    "indented-quote": f'---\ndescription: "One \\"\n  two"\n{MANUAL}\n---\n',
    "infinity": f"---\ndescription: Text\nlimit: .inf\n{MANUAL}\n---\n",
    "number-key": f"---\ndescription: Text\n1: a\n{MANUAL}\n---\n",
    "null-key": f"---\ndescription: Text\nnull: a\n{MANUAL}\n---\n",
    "tag": f"---\ndescription: Text\nkind: !thing x\n{MANUAL}\n---\n",
    "template": f"---\ndescription: Text\nmetadata:\n  by: {{{{author}}}}\n{MANUAL}\n---\n",
    "no-space": f"---\ndescription:Text\n{MANUAL}\n---\n",
    "bad-escape": f'---\ndescription: "C:\\data"\n{MANUAL}\n---\n',
    "open-list": f"---\ndescription: Text\ntags: [\n  a,\n]\n{MANUAL}\n---\n",
    "unindented-list": f"---\ndescription: Text\ntags: [\na,\n]\n{MANUAL}\n---\n",
    "rule-line": f"---\ndescription: Text\n{MANUAL}\n------\n",
    "no-break-space": f"---\ndescription: Text\n{MANUAL.replace(' ', chr(0xA0))}\n---\n",
    "no-break-ending": f"---\ndescription: Text\n{MANUAL}\u00a0\n---\n",
    "colour": f"---\ndescription: \x1b[31mText\x1b[0m\n{MANUAL}\n---\n",
    "nul": f"---\ndescription: Text\x00\n{MANUAL}\n---\n",
    "final-colon": f"---\ndescription: Use for:\n{MANUAL}\n---\n",
    "list-and-colon": '---\ndescription: Use when: asked\npaths: ["**"]\n---\n',
    "bare": "",
}


class Names(HostTest):
    def setUp(self) -> None:
        super().setUp()
        self.built_in = self.converse("hello").listed

    def assert_agreement(self, *expected: Name) -> None:
        """Have the model call every name that either side knows, and compare what works."""
        tools = {"skill": "skill", "command": "skill", "agent": "agent"}
        elements = [e for e in self.skillcue_json("list") if e["kind"] in tools]
        known = {(tools[e["kind"]], e["name"]) for e in elements}
        invocable = {(tools[e["kind"]], e["name"]) for e in elements if e["invocable"]}

        candidates = known | (self.converse("hello").listed - self.built_in)
        accepted = self.converse("hello", [[call(name) for name in sorted(candidates)]]).accepted()
        self.assertEqual(invocable, accepted)
        self.assertLessEqual(set(expected), accepted)

    def skill(self, folder: str, *fields: str) -> None:
        self.element(f"{folder}/SKILL.md", *fields)

    def marketplace(self, name: str, entries: list[Json]) -> None:
        manifest = {"name": name, "owner": {"name": "Test"}, "plugins": entries}
        self.write(f"{name}/.claude-plugin/marketplace.json", manifest)
        self.claude("plugin", "marketplace", "add", str(self.root / name))
        for entry in entries:
            self.claude("plugin", "install", f"{entry['name']}@{name}")

    def test_utf16_files(self) -> None:
        text = f"---\nname: wide\ndescription: Text\n{MANUAL}\n---\nBody\n"
        for path in ("skills/wide/SKILL.md", "commands/broad.md", "agents/wide.md"):
            self.write(f"{USER}/{path}", "").write_bytes(text.encode("utf-16"))
        self.assert_agreement(("skill", "wide"), ("skill", "broad"))

    def test_user_project_nested_and_plugin_elements(self) -> None:
        for folder in ["plain", ".dotted", "group/too-deep", "with space", "shared"]:
            self.skill(f"{USER}/skills/{folder}")
        self.skill(f"{USER}/skills/folder", "name: alias")
        self.element(f"{USER}/skills/lower/skill.md")
        self.skill("elsewhere/target")
        for link, target in [("link-a", "target"), ("link-b", "target"), ("dangling", "gone")]:
            (self.config / "skills" / link).symlink_to(self.root / "elsewhere" / target)
        for path in ["git/sub/c", "kit/SKILL", "kit/sibling", "kit/deep/d"]:
            self.element(f"{USER}/commands/{path}.md", "name: ignored")
        self.element(f"{USER}/commands/contested.md", MANUAL)
        self.element(f"{USER}/agents/sub/file.md", "name: reviewer")
        self.element(f"{USER}/agents/nameless.md")
        self.element(f"{USER}/agents/colon.md", "name: a:b")

        self.skill("app/.claude/skills/shared", MANUAL)
        self.skill("app/.claude/skills/contested")
        self.skill("app/api/.claude/skills/near")
        self.skill("app/api/web/.claude/skills/nested")
        self.skill("app/.agents/skills/foreign")
        self.skill(".claude/skills/above-the-repository")
        self.element("app/.claude/agents/tester.md", "name: tester")

        for plugin in ["kit", "off"]:
            self.skill(f"market/{plugin}/skills/deploy", "name: ship", "paths: src/**")
            self.write(f"market/{plugin}/commands/sub/undescribed.md", "Text\n")
            self.element(f"market/{plugin}/agents/sub/file.md", "name: helper")
        self.marketplace("market", [{"name": n, "source": f"./{n}"} for n in ["kit", "off"]])
        self.claude("plugin", "disable", "off@market")

        self.cwd = self.root / "app/api"
        self.assert_agreement(
            ("skill", "near"),
            ("skill", "git:sub:c"),
            ("skill", "kit:deploy"),
            ("agent", "kit:sub:helper"),
        )

    def test_plugin_layouts(self) -> None:
        manifests: dict[str, Json] = {
            "renamed": {"name": "other"},
            "paths": {
                "skills": ["./one", "./many"],
                "commands": ["./c/file.md", "./more"],
                "agents": ["./a/sub/file.md"],
            },
            "mapped": {"commands": {"about": {"source": "./README.md", "description": "About"}}},
        }
        for plugin, manifest in manifests.items():
            self.write(f"market/{plugin}/.claude-plugin/plugin.json", {"name": plugin, **manifest})
        for plugin in [*manifests, "loose"]:
            self.skill(f"market/{plugin}/skills/v1.2")
            self.skill(f"market/{plugin}", "name: root")
            for path in ["commands/c", "commands/k/SKILL", "commands/k/deep/d", "agents/a"]:
                self.element(f"market/{plugin}/{path}.md")
        for folder in ["lone", "paths/many/x", "loose/extra/x", "skills/picked", "skills/left"]:
            self.skill(f"market/{folder}")
        self.skill("market/paths/one", "name: first")
        self.skill("market/skills/renamed", "name: declared")
        for path in ["paths/c/file", "paths/more/sub/c", "paths/a/sub/file", "mapped/README"]:
            self.element(f"market/{path}.md")
        self.skill("remote/skills/fetched")
        self.repository("remote")

        picks = ["./skills/picked", "./skills/renamed"]
        entries: list[Json] = [{"name": n, "source": f"./{n}"} for n in [*manifests, "lone"]]
        entries += [
            {"name": "loose", "source": "./loose", "strict": False, "skills": ["./extra/x"]},
            {"name": "picker", "source": "./", "strict": False, "skills": picks},
            {"name": "git", "source": {"source": "url", "url": (self.root / "remote").as_uri()}},
        ]
        self.marketplace("market", entries)
        self.skill("market/renamed/skills/added-after-install")
        self.skill("remote/skills/never-fetched")

        for place, name in [(USER, "mine"), ("app/.claude", "untrusted")]:
            self.write(f"{place}/skills/{name}/.claude-plugin/plugin.json", {"name": name})
            self.skill(f"{place}/skills/{name}")
            self.skill(f"{place}/skills/{name}/skills/inner")
        self.assert_agreement(("skill", "git:fetched"), ("skill", "mine:inner"))

    def test_settings_that_withhold(self) -> None:
        overrides = {"off": "off", "manual": "user-invocable-only", "terse": "name-only"}
        for name in [*overrides, "denied", "prefix-x", "star-x", "slashed", "revived"]:
            self.skill(f"{USER}/skills/{name}")
        self.skill(f"{USER}/skills/aliased", "name: alias")
        self.skill(f"{USER}/skills/gated", "paths: src/**")
        self.skill(f"{USER}/skills/hidden", "user-invocable: false")
        self.element(f"{USER}/commands/ungated.md", "paths: src/**")
        for name in ["denied", "star-x"]:
            self.element(f"{USER}/agents/{name}.md", f"name: {name}")
        deny = [f"Skill({name})" for name in ["denied", "prefix:*", "star*", "/slashed", "alias"]]
        permissions = {"deny": [*deny, "Agent(denied)", "Agent(star*)"]}
        overrides["revived"] = "off"
        self.write(
            f"{USER}/settings.json", {"skillOverrides": overrides, "permissions": permissions}
        )
        self.write("app/.claude/settings.json", {"skillOverrides": {"revived": "on"}})
        self.assert_agreement(("skill", "terse"), ("skill", "revived"))

    def test_which_settings_file_wins(self) -> None:
        for name in ["both-local", "root-local", "root-shared"]:
            self.skill(f"{USER}/skills/{name}")
        for path, overrides in {
            ".claude/settings.json": {"root-shared": "off"},
            ".claude/settings.local.json": {"root-local": "off", "both-local": "on"},
            "api/.claude/settings.local.json": {"both-local": "off"},
        }.items():
            self.write(f"app/{path}", {"skillOverrides": overrides})
        self.cwd = self.root / "app/api"
        self.assert_agreement(("skill", "root-shared"))

    def test_frontmatter(self) -> None:
        for name, header in HEADERS.items():
            self.write(f"{USER}/skills/{name}/SKILL.md", f"{header}Body\n")
            named = header.replace("description:", f"name: {name}\ndescription:", 1)
            self.write(f"{USER}/agents/{name}.md", f"{named}Body\n")
        for size in [1_000_000, 1_000_001]:
            self.write(
                f"{USER}/skills/size-{size}/SKILL.md", "---\ndescription: a\n---\n".ljust(size)
            )
        self.assert_agreement(("skill", "quotes"), ("agent", "colon"))

    def test_skills_that_wait_for_a_file_are_named_after_it_is_read(self) -> None:
        self.skillcue("install")
        self.skill(f"{USER}/skills/taken")
        self.write("app/.gitignore", "vendor\n")
        subjects = {
            ".claude/skills/gated": "Repair an Alembic migration with multiple revision heads",
            "db/sql/.claude/skills/taken": "Tune a slow Postgres query with its explain plan",
            "vendor/.claude/skills/ignored": "Convert knitting patterns between yarn weights",
        }
        for folder, text in subjects.items():
            paths = ["paths: db/**"] if "gated" in folder else []
            self.element(f"app/{folder}/SKILL.md", *paths, description=text)
        files = [self.write(f"app/{path}", "text") for path in ["db/sql/a.sql", "vendor/b"]]
        reads: list[Json] = [{"tool": "Read", "input": {"file_path": str(file)}} for file in files]
        names = [("skill", name) for name in ["gated", "db/sql:taken", "ignored"]]
        script: Script = [reads, *[{"text": "ok"}] * 4, [call(name) for name in names]]
        conversation = self.converse_in_steps(["hello", *subjects.values(), "go on"], script)
        self.assertEqual(conversation.accepted(), set(names[:2]))
        for _, name in names:
            self.assertEqual(f"`{name}`" in conversation.text(-1), name != "ignored", name)

    def test_an_agent_without_the_skill_tool_hears_of_no_skill(self) -> None:
        prompt = "Repair an Alembic migration with multiple revision heads"
        self.element(f"{USER}/skills/alembic/SKILL.md", description=prompt)
        toolbox = {"build_task": {"coding_styles": ["alembic"]}}
        self.write("app/.agents.yml", {"tech_stack": "gardening", "toolbox": toolbox})
        self.skillcue("install")
        for tools, is_named in [("Read", False), ("Read, Skill", True)]:
            self.element(f"{USER}/agents/main.md", "name: main", f"tools: {tools}")
            text = self.converse(prompt, (), "--agent", "main").text()
            self.assertEqual("`alembic` covers" in text, is_named)
            self.assertEqual("Coding styles: skill `alembic`" in text, is_named)

    def test_a_worktree_borrows_what_it_lacks(self) -> None:
        self.execute(["git", "worktree", "add", self.root / "tree"])
        self.skill("app/.claude/skills/borrowed")
        self.element("app/.claude/commands/lent.md")
        self.element("app/.claude/agents/main.md", "name: main-only")
        self.element("tree/.claude/agents/own.md", "name: own")
        self.cwd = self.root / "tree"
        self.assert_agreement(("skill", "borrowed"), ("agent", "own"))

    def test_outside_git_the_search_stops_short_of_home(self) -> None:
        self.config = self.root / "config"
        for folder in [".claude", USER, "home/work/.claude", "config"]:
            self.skill(f"{folder}/skills/{folder.replace('/', '-')}")
        self.cwd = self.home / "work/notes"
        self.cwd.mkdir()
        self.assert_agreement(("skill", "config"), ("skill", "home-work-.claude"))

    def test_a_plugin_installed_for_another_project(self) -> None:
        self.skill("remote/skills/fetched")
        self.repository("remote")
        source = {"source": "url", "url": (self.root / "remote").as_uri()}
        self.marketplace("market", [{"name": "git", "source": source}])
        path = f"{USER}/plugins/installed_plugins.json"
        records = json.loads((self.root / path).read_text())
        elsewhere = {"scope": "project", "projectPath": str(self.root / "remote")}
        records["plugins"]["git@market"][0].update(elsewhere)
        self.write(path, records)
        self.assertNotIn("git:fetched", self.skillcue("list"))
        # For a plugin that the user has turned on, the host adds a record for its next start.
        self.assertNotIn(("skill", "git:fetched"), self.converse("hello").listed)
        self.assert_agreement(("skill", "git:fetched"))

    def test_a_worktree_reads_its_main_checkouts_local_settings(self) -> None:
        self.execute(["git", "worktree", "add", self.root / "tree"])
        for folder in ["app", "tree", "tree/api"]:
            name = f"off-in-{folder.replace('/', '-')}"
            self.skill(f"{USER}/skills/{name}")
            self.write(f"{folder}/.claude/settings.local.json", {"skillOverrides": {name: "off"}})
        self.cwd = self.root / "tree/api"
        self.assert_agreement()

    def test_settings_that_are_not_json_count_for_nothing(self) -> None:
        for name in ["comment", "comma", "bom"]:
            self.skill(f"{USER}/skills/{name}")
        self.write(f"{USER}/settings.json", '// note\n{"skillOverrides": {"comment": "off"}}')
        self.write("app/.claude/settings.json", '{"skillOverrides": {"comma": "off"},}')
        self.write("app/.claude/settings.local.json", '\ufeff{"skillOverrides": {"bom": "off"}}')
        self.assert_agreement(("skill", "comma"))
