"""Guards, checks before shipping and file claims, as each host delivers them.

Every command here can touch only the scratch folder.
"""

import other_hosts
from harness import HostTest, call
from mock_api import Json
from other_hosts import OtherHost

GUARDS = "toolbox: {guards: [destructive-commands]}\n"
CHECKS = "toolbox: {build_task: {pre_ship_hooks: {id: lint, agent: linter, required: true}}}\n"
ALLOW = "--allowedTools=Bash,Write,Edit,Skill"
STOPPED = "guard destructive-commands"


def bash(command: str) -> Json:
    return {"tool": "Bash", "input": {"command": command}}


class Claude(HostTest):
    def setUp(self) -> None:
        super().setUp()
        self.skillcue("install")

    def write_call(self, path: str) -> Json:
        return {"tool": "Write", "input": {"file_path": str(self.cwd / path), "content": "x"}}

    def test_a_guard_stops_a_command_that_would_be_allowed(self) -> None:
        self.write("app/.agents.yml", GUARDS)
        outside, inside = self.write("other/file", ""), self.write("app/build/file", "")
        script = [bash(f"rm -rf {inside.parent}"), bash(f"cd build; rm -rf {outside.parent}")]
        conversation = self.converse("tidy up", script, ALLOW)
        self.assertEqual((inside.exists(), outside.exists()), (False, True))
        self.assertIn(STOPPED, conversation.text(-1))

    def test_checks_are_named_at_a_push(self) -> None:
        self.write("app/.agents.yml", CHECKS)
        self.element("home/.claude/agents/linter.md", "name: linter")
        self.execute(["git", "init", "--bare", self.root / "remote"])
        push = bash(f"git push {self.root / 'remote'} HEAD")
        script = [call(("agent", "linter")), push, self.write_call("a.txt"), push]
        conversation = self.converse("ship it", script, ALLOW)
        line = "have not run since the last edit: agent `linter`"
        self.assertNotIn(line, conversation.text(-2))
        self.assertIn(line, conversation.text(-1))

    def test_a_skill_that_waits_for_a_file_is_named_and_then_loads(self) -> None:
        self.element("app/.claude/skills/sql-style/SKILL.md", "paths: db/*.sql")
        skill = ("skill", "sql-style")
        conversation = self.converse("go", [self.write_call("db/1.sql"), call(skill)], ALLOW)
        self.assertIn("the installed skill `sql-style` covers this file", conversation.text(1))
        self.assertEqual(conversation.accepted(), {skill})

    def test_a_blocking_rule_holds_an_edit_up_once(self) -> None:
        self.element("app/.claude/skills/sql-style/SKILL.md")
        rule = {"enforcement": "block", "fileTriggers": {"pathPatterns": ["db/**"]}}
        self.write("app/.claude/skills/skill-rules.json", {"skills": {"sql-style": rule}})
        script = [self.write_call("db/1.sql"), self.write_call("db/2.sql")]
        self.assertIn("`sql-style` covers this file", self.converse("go", script, ALLOW).text(1))
        self.assertEqual([file.name for file in (self.cwd / "db").iterdir()], ["2.sql"])


def check_guard(test: OtherHost, tool: str, key: str, *arguments: str) -> list[str]:
    """One command is stopped, and its twin inside the project runs."""
    test.write("app/.agents.yml", GUARDS)
    test.skillcue("install", "--host", test.host)
    outside, inside = test.write("other/file", ""), test.write("app/build/file", "")
    commands = [f"rm -r {file.parent}" for file in (inside, outside)]
    script = [{"tool": tool, "input": {key: it, "description": "tidy"}} for it in commands]
    turns = test.converse("tidy up", script, *arguments)
    test.assertEqual((inside.exists(), outside.exists()), (False, True))
    return turns


class Codex(other_hosts.Codex):
    UNRESTRICTED = "--sandbox=danger-full-access"

    def test_a_guard_refuses_a_command(self) -> None:
        self.assertIn(STOPPED, check_guard(self, "exec_command", "cmd", self.UNRESTRICTED)[-1])

    def test_a_skill_is_named_for_a_command(self) -> None:
        self.skill(f"{self.skills}/history", "name: history", "bashPatterns: git log")
        self.skillcue("install", "--host", self.host)
        script = [{"tool": "exec_command", "input": {"cmd": "git log"}}]
        self.assertIn("covers this command", self.converse("go", script, self.UNRESTRICTED)[-1])


class Gemini(other_hosts.Gemini):
    def test_a_guard_refuses_a_command(self) -> None:
        self.assertIn(STOPPED, check_guard(self, "run_shell_command", "command", "--yolo")[-1])


class Opencode(other_hosts.Opencode):
    def test_a_guard_refuses_a_command(self) -> None:
        self.assertIn(STOPPED, check_guard(self, "bash", "command")[-1])
