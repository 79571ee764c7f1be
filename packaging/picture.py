#!/usr/bin/env python3
"""Draw the README's picture from what `skillcue demo` prints on a terminal.

cargo build && packaging/picture.py target/debug/skillcue > docs/demo.svg
"""

from __future__ import annotations

import contextlib
import html
import os
import pty
import re
import subprocess
import sys
import termios

COLUMNS = 100
FONT_SIZE, CHARACTER_WIDTH, LINE_HEIGHT, MARGIN = 13, 7.9, 18, 16
FONTS = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"
# By the number in the terminal's escape sequence.
STYLES = {"0": "", "1": ' font-weight="bold"', "2": ' fill="#8b949e"', "32": ' fill="#7ee787"'}


def main() -> None:
    paragraphs = on_terminal([sys.argv[1], "demo"]).split("\n\n")
    lines = styled_lines("\n\n".join(it for it in paragraphs if "m> " in it))
    width = round(COLUMNS * CHARACTER_WIDTH) + 2 * MARGIN
    height = len(lines) * LINE_HEIGHT + 2 * MARGIN
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"')
    print(f'  viewBox="0 0 {width} {height}" font-family="{FONTS}" font-size="{FONT_SIZE}">')
    print('<rect width="100%" height="100%" rx="8" fill="#0d1117"/>')
    for row, line in enumerate(lines):
        place = f'x="{MARGIN}" y="{MARGIN + FONT_SIZE + row * LINE_HEIGHT}"'
        if line:
            print(f'<text {place} fill="#e6edf3" xml:space="preserve">{line}</text>')
    print("</svg>")


def on_terminal(command: list[str]) -> str:
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, COLUMNS))
    output = b""
    with subprocess.Popen(command, stdout=terminal, env={"TERM": "xterm"}) as process:
        os.close(terminal)
        # Linux ends a terminal's output with an error.
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 4096):
                output += chunk
    if process.returncode != 0:
        sys.exit(f"{command[0]} failed")
    return output.decode().replace("\r\n", "\n")


def styled_lines(text: str) -> list[str]:
    """Each line as SVG spans. A style may run over several lines."""
    lines = [""]
    parts = re.split(r"\x1b\[(\d+)m", text)
    for style, run in zip(["0", *parts[1::2]], parts[::2], strict=True):
        spans = (
            it and f"<tspan{STYLES[style]}>{html.escape(it)}</tspan>" for it in run.split("\n")
        )
        lines[-1] += next(spans)
        lines += spans
    return lines


if __name__ == "__main__":
    main()
