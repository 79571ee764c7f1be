"""The npm packages, from a registry into an empty home with no Rust, and on to the main job.

`packaging/check` builds the packages and names their folder in `SKILLCUE_PACKAGES`.
"""

import io
import json
import shutil
import sys
import tarfile
from pathlib import Path

import registry
from harness import HostTest, call, executable
from runner import SYSTEM_PATH
from test_main_job import PROMPT, SKILLS

SKILL = ("skill", "alembic-patterns")
NEXT_VERSION = "99.0.0"
# Bytes after the end of an executable do not change what it does.
NEXT_MARK = b"the next release"


class PackageTest(HostTest):
    def setUp(self) -> None:
        super().setUp()
        for name, description in SKILLS.items():
            self.element(f"home/.claude/skills/{name}/SKILL.md", description=description)
        self.packages = Path(shutil.copytree(executable("SKILLCUE_PACKAGES"), self.root / "npm"))
        # Node's own folder could hold other tools, such as cargo.
        (self.root / "node").mkdir()
        for name in ("node", "npm", "npx"):
            (self.root / "node" / name).symlink_to(Path(shutil.which(name) or name).resolve())

    def online(self, *command: str | Path) -> str:
        """Run a command that can reach the registry."""
        path = f"{self.home / 'npm/bin'}:{self.root / 'node'}:{SYSTEM_PATH}"
        env = self.variables() | {"PATH": path, "npm_config_prefix": str(self.home / "npm")}
        return self.isolated([sys.executable, registry.__file__, self.packages, *command], env)

    def publish_next_release(self) -> None:
        for tarball in sorted(self.packages.iterdir()):
            version = registry.manifest(tarball)["version"]
            newer = tarball.with_name(tarball.name.replace(version, NEXT_VERSION))
            with tarfile.open(tarball) as old, tarfile.open(newer, "w:gz", compresslevel=0) as new:
                for member in old:
                    file = old.extractfile(member)
                    contents = file.read() if file else b""
                    if member.name.endswith(".json"):
                        contents = contents.replace(version.encode(), NEXT_VERSION.encode())
                    elif contents.startswith(b"\x7fELF"):
                        contents += NEXT_MARK
                    member.size = len(contents)
                    new.addfile(member, io.BytesIO(contents))

    def assert_main_job(self, program: Path, *, is_next: bool) -> None:
        conversation = self.converse(PROMPT, [call(SKILL)])
        self.assertEqual(conversation.text().count("skill `alembic-patterns`"), 1)
        self.assertEqual(conversation.accepted(), {SKILL})
        contents = program.read_bytes()
        self.assertEqual(contents[:4], b"\x7fELF")
        self.assertEqual(contents.endswith(NEXT_MARK), is_next)


class Command(PackageTest):
    def hooks_program(self) -> Path:
        settings = json.loads((self.config / "settings.json").read_text(encoding="utf-8"))
        return Path(settings["hooks"]["UserPromptSubmit"][0]["hooks"][0]["command"])

    def test_no_package_has_an_install_script(self) -> None:
        manifests = [registry.manifest(tarball) for tarball in self.packages.iterdir()]
        self.assertEqual([it.get("scripts") for it in manifests], [None] * 3)

    def test_the_hooks_outlast_the_cache_of_npx(self) -> None:
        self.online("npx", "--yes", "skillcue", "install")
        shutil.rmtree(self.home / ".npm")
        self.assert_main_job(self.hooks_program(), is_next=False)

    def test_an_upgrade_reaches_the_hooks_and_an_uninstall_leaves_only_the_usage_log(self) -> None:
        self.online("npm", "install", "--global", "skillcue")
        self.online("skillcue", "install")
        self.publish_next_release()
        self.online("npm", "install", "--global", f"skillcue@{NEXT_VERSION}")
        self.assert_main_job(self.hooks_program(), is_next=False)
        self.online("skillcue", "list")
        self.assert_main_job(self.hooks_program(), is_next=True)

        self.online("skillcue", "uninstall")
        self.online("npm", "uninstall", "--global", "skillcue")
        self.assertNotIn("hook additional context", self.converse(PROMPT).text())
        self.assertEqual({path.name for path in self.config.glob("skills/*")}, set(SKILLS))
        folders = [*self.config.glob("skillcue*"), self.home / "npm"]
        left = [path.name for it in folders for path in it.rglob("*") if not path.is_dir()]
        self.assertEqual(left, ["usage.jsonl"])

    def test_a_missing_executable_is_explained_and_fails_no_hook(self) -> None:
        self.online("npm", "install", "--global", "skillcue")
        shutil.rmtree(self.home / "npm/lib/node_modules/skillcue/node_modules")
        output = self.online("sh", "-c", "skillcue hook; echo $?; skillcue list 2>&1; echo $?")
        self.assertRegex(
            output, r"^0\nskillcue: the package @skillcue/\S+ is not installed.*\n1\n$"
        )


class Plugin(PackageTest):
    def setUp(self) -> None:
        super().setUp()
        self.link = self.config / "plugins/data/skillcue-skillcue/skillcue"

    def plugin(self, *arguments: str | Path) -> None:
        self.online(executable("CLAUDE_BIN"), "plugin", *arguments)

    def test_it_works_by_itself_through_an_update_and_an_uninstall(self) -> None:
        source = {"source": "npm", "package": "@skillcue/plugin"}
        plugins = [{"name": "skillcue", "source": source}]
        market = {"name": "skillcue", "owner": {"name": "Test"}, "plugins": plugins}
        self.write("market/.claude-plugin/marketplace.json", market)
        self.plugin("marketplace", "add", self.root / "market")
        self.plugin("install", "skillcue@skillcue")
        self.assert_main_job(self.link, is_next=False)

        self.publish_next_release()
        self.plugin("update", "skillcue@skillcue")
        self.assert_main_job(self.link, is_next=True)

        self.plugin("uninstall", "skillcue@skillcue")
        self.assertNotIn("hook additional context", self.converse(PROMPT).text())
        self.assertFalse(self.link.parent.exists())

    def test_unpacked_it_is_a_marketplace_and_gives_the_model_the_command(self) -> None:
        self.execute(["tar", "-xf", *self.packages.glob("skillcue-plugin-*"), "-C", self.root])
        self.plugin("marketplace", "add", self.root / "package")
        self.plugin("install", "skillcue@skillcue")
        self.assert_main_job(self.link, is_next=False)

        bash = {"tool": "Bash", "input": {"command": "skillcue --version"}}
        conversation = self.converse("hello", [bash], "--allowedTools=Bash")
        self.assertRegex(conversation.text(-1), r"skillcue \d+\.\d+")
