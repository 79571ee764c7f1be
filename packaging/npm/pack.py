#!/usr/bin/env python3
"""Turn release archives into npm packages, and print the packages' paths.

    skillcue            a small command that runs the package for this system
    @skillcue/OS-CPU    one for each archive: the executable and its notices
    @skillcue/plugin    the Claude Code plugin, with every archive's executable in it

None has an install script.
"""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
import tempfile
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CARGO = tomllib.loads((ROOT / "Cargo.toml").read_text(encoding="utf-8"))
VERSION = CARGO["workspace"]["package"]["version"]
NOTICES = "THIRD-PARTY-NOTICES.md"


class System(NamedTuple):
    # As Node names them.
    os: str
    cpu: str
    # Where the plugin looks for the executable. The launcher goes by what `uname` prints. Windows
    # cannot run that script, and takes the file of the same name with `.exe` in its place.
    in_plugin: str

    @property
    def package(self) -> str:
        return f"@skillcue/{self.os}-{self.cpu}"


SYSTEMS = {
    "x86_64-unknown-linux-gnu": System("linux", "x64", "native/Linux-x86_64/skillcue"),
    "aarch64-unknown-linux-gnu": System("linux", "arm64", "native/Linux-aarch64/skillcue"),
    "x86_64-apple-darwin": System("darwin", "x64", "native/Darwin-x86_64/skillcue"),
    "aarch64-apple-darwin": System("darwin", "arm64", "native/Darwin-arm64/skillcue"),
    "x86_64-pc-windows-msvc": System("win32", "x64", "launcher/skillcue.exe"),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("archives", nargs="+", type=Path, help="from packaging/release.py")
    parser.add_argument("--output", type=Path, required=True, help="the folder for the packages")
    parser.add_argument("--marketplace", type=Path, help="also leave the plugin unpacked here")
    args = parser.parse_args()
    args.output.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        releases: dict[System, Path] = {}
        for archive in args.archives:
            name = archive.name.removesuffix(".zip").removesuffix(".tar.gz")
            system = SYSTEMS.get(name.removeprefix(f"skillcue-{VERSION}-"))
            if system is None:
                parser.error(f"{archive} is not an archive of {VERSION} for a known target")
            shutil.unpack_archive(archive, scratch)
            releases[system] = scratch / name

        folders = [native_package(scratch, *release) for release in releases.items()]
        plugin = plugin_package(scratch, releases)
        for folder in [*folders, main_package(scratch, list(releases)), plugin]:
            print(pack(folder, args.output.absolute()))
        if args.marketplace:
            shutil.copytree(plugin, args.marketplace, dirs_exist_ok=True)


def native_package(scratch: Path, system: System, release: Path) -> Path:
    description = f"The skillcue executable for {system.os} on {system.cpu}"
    # The Linux executable is static, so it asks for no C library and runs on Alpine too.
    only_for = {"os": [system.os], "cpu": [system.cpu], "preferUnplugged": True}
    folder = new_package(scratch, system.package, description=description, **only_for)
    shutil.copy(executable(system, release), folder)
    shutil.copy(release / NOTICES, folder)
    return folder


def main_package(scratch: Path, systems: list[System]) -> Path:
    folder = new_package(
        scratch,
        "skillcue",
        description=CARGO["package"]["description"],
        keywords=CARGO["package"]["keywords"],
        bin={"skillcue": "skillcue.js"},
        engines={"node": ">=18"},
        optionalDependencies={system.package: VERSION for system in systems},
    )
    shutil.copy(HERE / "skillcue.js", folder)
    shutil.copy(ROOT / "README.md", folder)
    return folder


def plugin_package(scratch: Path, releases: dict[System, Path]) -> Path:
    """A marketplace cannot choose by system, so the one plugin holds every executable."""
    description = "The skillcue plugin for Claude Code, with its executables"
    folder = new_package(scratch, "@skillcue/plugin", description=description)
    shutil.copytree(ROOT / "hooks", folder, dirs_exist_ok=True)
    (folder / "bin").mkdir()
    shutil.copy(HERE / "plugin-command", folder / "bin/skillcue")
    (folder / "notices").mkdir()
    for system, release in releases.items():
        (folder / system.in_plugin).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(executable(system, release), folder / system.in_plugin)
        shutil.copy(release / NOTICES, folder / f"notices/{system.os}-{system.cpu}.md")
    # With this the unpacked package is a marketplace of its own, and needs no registry.
    market = json.loads((ROOT / ".claude-plugin/marketplace.json").read_text(encoding="utf-8"))
    market["plugins"][0]["source"] = "./"
    write_json(folder / ".claude-plugin/marketplace.json", market)
    return folder


def executable(system: System, release: Path) -> Path:
    return release / Path(system.in_plugin).name


def new_package(scratch: Path, name: str, **fields: Any) -> Path:
    folder = scratch / "packages" / name
    folder.mkdir(parents=True)
    licence = CARGO["workspace"]["package"]["license"]
    manifest = {"name": name, "version": VERSION, "license": licence, **fields}
    write_json(folder / "package.json", manifest)
    for file in ROOT.glob("LICENSE-*"):
        shutil.copy(file, folder)
    return folder


def write_json(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value, indent=2) + "\n", encoding="utf-8")


def pack(folder: Path, output: Path) -> Path:
    command: list[str | Path] = ["npm", "pack", "--loglevel=error", "--pack-destination", output]
    return output / subprocess.check_output(command, cwd=folder, text=True).strip()


if __name__ == "__main__":
    main()
