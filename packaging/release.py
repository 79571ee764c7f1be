#!/usr/bin/env python3
"""Build a release archive and its checksum in target/dist, and print the archive's path.

It holds the executable, shell completions, man pages, the manual, the licences and the
third-party notices.
"""

from __future__ import annotations

import argparse
import hashlib
import os
import shutil
import subprocess
import tempfile
import tomllib
from pathlib import Path

from notices import ROOT, notices

TARGET_DIR = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).absolute()
FILES = ["README.md", "LICENSE-APACHE", "LICENSE-MIT", "settings.example.json"]
FOLDERS = ["docs", "schemas"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", help="a Rust target [default: this machine's]")
    parser.add_argument("--debug", action="store_true", help="use a debug build, to try the script")
    parser.add_argument("--tag", help="refuse to build unless this is v and the crate's version")
    args = parser.parse_args()

    manifest = tomllib.loads((ROOT / "Cargo.toml").read_text(encoding="utf-8"))
    version = manifest["workspace"]["package"]["version"]
    if args.tag not in (None, f"v{version}"):
        parser.error(f"the tag is {args.tag}, but Cargo.toml has version {version}")
    native = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    target = args.target or native
    if "linux" in target and target != native:
        parser.error("the work on start-up applies only to a build for this machine's own Linux")

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / f"skillcue-{version}-{target}"
        folder.mkdir()
        shutil.copy(build(target, is_native=target == native, debug=args.debug), folder)
        cargo("run", "--example=manuals", "--", str(folder))
        for name in FILES:
            shutil.copy(ROOT / name, folder)
        for name in FOLDERS:
            shutil.copytree(ROOT / name, folder / name)
        (folder / "THIRD-PARTY-NOTICES.md").write_text(notices(target), encoding="utf-8")
        print(pack(folder, "zip" if "windows" in target else "gztar"))


def build(target: str, *, is_native: bool, debug: bool) -> Path:
    flags = [] if debug else ["--release"]
    flags += [] if is_native else ["--target", target]
    cargo("build", *flags)
    folder = TARGET_DIR / ("" if is_native else target) / ("debug" if debug else "release")
    return folder / ("skillcue.exe" if "windows" in target else "skillcue")


def cargo(command: str, *arguments: str) -> None:
    env = {**os.environ, "CARGO_TARGET_DIR": str(TARGET_DIR)}
    subprocess.run(["cargo", command, "--locked", *arguments], cwd=ROOT, env=env, check=True)


def pack(folder: Path, kind: str) -> Path:
    base = TARGET_DIR / "dist" / folder.name
    archive = Path(shutil.make_archive(str(base), kind, folder.parent, folder.name))
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    # As bytes: `sha256sum --check` trips over Windows line ends.
    Path(f"{archive}.sha256").write_bytes(f"{digest}  {archive.name}\n".encode())
    return archive


if __name__ == "__main__":
    main()
