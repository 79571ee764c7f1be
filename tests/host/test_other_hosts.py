"""From `skillcue install --host` to the model's request, and the skills that each host offers."""

import json
import re
import shutil
from pathlib import Path

import other_hosts
from harness import Script, executable
from other_hosts import OtherHost
from test_main_job import PROMPT, SKILLS

SUGGESTED = "alembic-patterns"
INSTRUCTIONS = f"/{SUGGESTED}/SKILL.md"


def install(test: OtherHost, scope: str = "user") -> Path:
    """Install a copy of skillcue, at a path that a shell or a host could trip over."""
    for name, description in SKILLS.items():
        test.skill(f"{test.skills}/{name}", description=description)
    test.write("app/pyproject.toml", '[project]\nname = "app"\n')
    test.skill(f"{test.skills}/python-conventions")
    copy = test.root / 'Ann\'s "bin" (é) $HOME' / "skillcue"
    copy.parent.mkdir()
    shutil.copy(executable("SKILLCUE_BIN"), copy)
    test.execute([copy, "install", "--host", test.host, "--scope", scope])
    return copy


def suggestion(test: OtherHost, script: Script = ()) -> tuple[str, str]:
    """Check that the toolbox and one suggestion arrive. Gives its line, and the last request."""
    install(test)
    turns = test.converse(PROMPT, script)
    test.assertRegex(turns[0], r"skillcue.*toolbox.*python")
    lines = re.findall(r"skillcue: the installed .*", turns[0])
    test.assertEqual([re.findall(r"`(.+?)`", line) for line in lines], [[SUGGESTED]])
    return lines[0], turns[-1]


def check_loading(test: OtherHost, tool: str, key: str = "name") -> None:
    line, last = suggestion(test, [{"tool": tool, "input": {key: SUGGESTED}}])
    test.assertIn(f"with the {tool} tool", line)
    test.assertIn(f"Instructions for {test.skills}{INSTRUCTIONS}", last)
    test.assertIn(SUGGESTED, test.skillcue("stats", "--json", "--host", test.host))


class AnyHost(OtherHost):
    def test_a_missing_executable_costs_no_prompt(self) -> None:
        install(self).unlink()
        request = self.converse(PROMPT)[0]
        self.assertIn(PROMPT, request)
        self.assertNotIn("skillcue:", request)

    def test_nothing_is_added_after_uninstall(self) -> None:
        install(self)
        self.skillcue("uninstall", "--host", self.host)
        self.assertNotIn("skillcue:", self.converse(PROMPT)[0])

    def test_project_scope_works(self) -> None:
        copy = install(self, "project")
        self.path = f"{copy.parent}:{self.path}"
        self.assertIn(f"`{SUGGESTED}`", self.converse(PROMPT)[0])


class Codex(other_hosts.Codex, AnyHost):
    def test_the_model_gets_the_toolbox_and_a_skills_path(self) -> None:
        line, _ = suggestion(self)
        self.assertIn(json.dumps(f"{self.root / self.skills}{INSTRUCTIONS}"), line)

    def test_hooks_wait_for_the_users_trust(self) -> None:
        install(self)
        turns = self.record([executable("CODEX_BIN"), "exec"], {}, PROMPT, ())
        self.assertNotIn("skillcue:", json.dumps(turns[0]))

    def test_skills(self) -> None:
        user, plugins = self.skills, "home/.codex/plugins/cache/market"
        for folder in [
            *(f"{user}/{name}" for name in ["a", "a/inner", ".hidden/no", "by-name", "by-path"]),
            *(f"{user}/1/2/3/4/5/{name}" for name in ["six", "6/seven"]),
            *(f"app/{name}" for name in [".agents/skills/a", ".codex/skills/b"]),
            *(f"{name}/skills/outside" for name in [".agents", "home/.claude"]),
            *(f"{plugins}/{name}" for name in ["on/1.9.0/skills/old", "on/1.10.0/skills/new"]),
            f"{plugins}/off/1/skills/no",
            "home/.codex/skills/older",
            "app/sub/.agents/skills/near",
            f"{user}/explicit",
        ]:
            self.skill(folder)
        for plugin in ["on/1.9.0", "on/1.10.0", "off/1"]:
            manifest = {"name": plugin.partition("/")[0]}
            self.write(f"{plugins}/{plugin}/.codex-plugin/plugin.json", manifest)
        self.skill(f"{user}/unnamed", "paths: src/*")
        self.skill(f"{user}/folder", "name: re:named")
        self.skill(f"{user}/long", "name: " + "n" * 65)
        self.skill(f"{user}/undescribed", description="")
        policy = "policy:\n  allow_implicit_invocation: false\n"
        self.write(f"{user}/explicit/agents/openai.yaml", policy)
        self.configure(
            '[plugins."on@market"]\nenabled = true\n[plugins."off@market"]\nenabled = false\n'
            '[[skills.config]]\nname = "by-name"\nenabled = false\n'
            f'[[skills.config]]\npath = "{self.root / user}/by-path/SKILL.md"\nenabled = false\n'
        )
        self.cwd /= "sub"
        self.assert_same_skills("a inner six b on:new older near unnamed re:named")


class Gemini(other_hosts.Gemini, AnyHost):
    def test_the_model_gets_the_toolbox_and_a_name_that_works(self) -> None:
        check_loading(self, "activate_skill")

    def test_skills(self) -> None:
        user, extensions = self.skills, "home/.gemini/extensions"
        for folder in [
            *(f"{user}/{name}" for name in ["a", "a/inner", ".hidden", "off", "off-here"]),
            *(f"app/{name}" for name in [".gemini/skills/a", ".agents/skills/b"]),
            *(f"{name}/skills/outside" for name in [".agents", "home/.claude"]),
            *(f"{extensions}/{name}/skills/from-{name}" for name in ["on", "off"]),
            "home/.agents/skills/shared",
        ]:
            self.skill(folder)
        for name in ["on", "off"]:
            self.write(f"{extensions}/{name}/gemini-extension.json", {"name": name, "version": "1"})
        rules = {"on": [f"!{self.root}/*", f"{self.cwd}/"], "off": [f"!{self.root}/*"]}
        enablement = {name: {"overrides": rules[name]} for name in rules}
        self.write(f"{extensions}/extension-enablement.json", enablement)
        self.skill(f"{user}/unnamed", "license: MIT")
        self.skill(f"{user}/folder", "name: re:named")
        self.configure('"skills": {"disabled": ["OFF"]}')
        self.write("app/.gemini/settings.json", {"skills": {"disabled": ["off-here"]}})
        self.assert_same_skills("a b from-on shared re-named")


class Opencode(other_hosts.Opencode, AnyHost):
    def test_the_model_gets_the_toolbox_and_a_name_that_works(self) -> None:
        check_loading(self, "skill")

    def test_a_subagent_is_told_nothing(self) -> None:
        install(self)
        task = {
            "description": "check",
            "prompt": f"Delegated: {PROMPT}",
            "subagent_type": "general",
        }
        turns = self.converse("hello", [{"tool": "task", "input": task}])
        self.assertIn("toolbox", turns[0])
        self.assertIn("Delegated", turns[1])
        self.assertNotIn("skillcue:", turns[1])

    def test_a_commands_text_is_not_taken_for_a_request(self) -> None:
        install(self)
        self.write("app/.opencode/commands/migrate.md", PROMPT)
        request = self.converse("", (), "--command=migrate")[0]
        self.assertIn(PROMPT, request)
        self.assertIn("toolbox. Stack", request)
        self.assertNotIn("skillcue: the installed", request)

    def test_skills(self) -> None:
        user = self.skills
        for folder in [
            *(f"{user}/{name}" for name in ["a", "a/b/inner", ".x/no", "ops-off", "ops-on"]),
            *(f"home/{name}/skills/home{name}" for name in [".claude", ".agents", ".opencode"]),
            *(f"app/{name}/skills/app{name}" for name in [".claude", ".agents", ".opencode"]),
            "app/sub/.opencode/skill/near",
            "home/extra/configured",
            ".agents/skills/outside",
        ]:
            self.skill(folder)
        self.skill(f"{user}/unnamed", "license: MIT")
        self.skill(f"{user}/folder", "name: re:named")
        rules = '"permission": {"skill": {"ops-*": "deny", "ops-o?": "ask",}}'
        self.write(
            "app/opencode.jsonc", f'{{{rules}, // mine\n"skills": {{"paths": ["~/extra"]}}}}'
        )
        self.cwd /= "sub"
        self.assert_same_skills(
            "a inner ops-on home.claude home.agents home.opencode app.claude app.agents "
            "app.opencode near configured re:named"
        )


class Copilot(other_hosts.Copilot, AnyHost):
    def test_the_model_gets_the_toolbox_and_a_name_that_works(self) -> None:
        check_loading(self, "skill", "skill")
        self.assertEqual(self.skillcue_json("stats", "--host", self.host)["total"]["followed"], 1)

    def test_claude_codes_hooks_in_the_project_do_not_get_in_the_way(self) -> None:
        copy = install(self)
        self.execute([copy, "install", "--scope", "project"])
        self.path = f"{copy.parent}:{self.path}"
        self.assertEqual(self.converse(PROMPT)[0].count(f"`{SUGGESTED}`"), 1)

    def test_skills(self) -> None:
        user, cache = self.skills, "home/.copilot/installed-plugins/remote"
        for folder in [
            *(f"{user}/{name}" for name in ["a", "a/inner", "x/y/deep", ".hidden", "off", "OFF"]),
            *(f"app/{name}/skills/app{name}" for name in [".github", ".agents", ".claude"]),
            *(f"home/{name}/from-{name}" for name in ["first", "second", "extra"]),
            *(f"{name}/skills/outside" for name in [".agents", "home/.claude"]),
            *(f"{cache}/{name}/skills/plugin-{name}" for name in ["on", "off"]),
            *(f"market/kit/{name}/kit-{name}" for name in ["skills", "more"]),
            "home/.agents/skills/shared",
            "app/sub/.github/skills/near",
        ]:
            self.skill(folder)
        for number, name in enumerate(["two words", "re:named", "c++", "_a", "é", "n" * 65]):
            self.skill(f"{user}/folder{number}", f"name: {name}")
        self.skill(f"{user}/unnamed", "license: MIT")
        self.skill(f"{user}/colon", description="Use for: anything")
        self.skill(f"{user}/hint", "name: hint", "argument-hint: [a] [b]")
        self.skill(f"{user}/quoted", description='"Use for: anything"')
        self.skill(f"{user}/wordy", description="word " * 206)
        self.skill(f"{user}/manual", "name: manual", "disable-model-invocation: true")

        self.write("market/kit/.claude-plugin/plugin.json", {"name": "kit", "skills": ["./more"]})
        plugins = [{"name": "kit", "source": "./kit"}]
        market = {"name": "local", "owner": {"name": "Test"}, "plugins": plugins}
        self.write("market/.github/plugin/marketplace.json", market)
        records = []
        for name in ["on", "off"]:
            root = self.write(f"{cache}/{name}/plugin.json", {"name": name}).parent
            record = {"name": name, "marketplace": "remote", "cache_path": str(root)}
            records.append(record | {"enabled": name == "on", "installed_at": "2026-01-01T00:00Z"})
        self.write("home/.copilot/config.json", {"installedPlugins": records})
        source = {"source": "directory", "path": str(self.root / "market")}
        settings = {
            "disabledSkills": ["off"],
            "skillDirectories": [str(self.home / "extra")],
            "extraKnownMarketplaces": {"local": {"source": source}},
            "enabledPlugins": {"kit@local": True, "on@remote": True, "off@remote": False},
        }
        self.write("home/.copilot/settings.json", settings)
        self.cwd /= "sub"
        self.assert_same_skills(
            "a deep OFF app.github app.agents app.claude from-first from-second from-extra "
            "plugin-on kit-more shared near two-words re:named unnamed quoted"
        )


# Its tests run through the hosts above.
del AnyHost
