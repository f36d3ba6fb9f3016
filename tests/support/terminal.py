"""Runs a program in a pseudo-terminal, and keeps what its screen shows."""

from __future__ import annotations

import codecs
import fcntl
import itertools
import os
import re
import select
import struct
import subprocess
import termios
import unicodedata

PAUSE = re.compile(r"  \[(.* change .*; )?Space or Enter to go on, q to quit\] $")
QUESTION = re.compile(r"  .*(Enter to skip\)|q to quit): $")
REDRAW = re.compile(r"\x1b\[(\d+)A")
ERASE = re.compile(r"\x1b\[[JK]")
COLOR = re.compile(r"\x1b\[[0-9;]*m")
TIMEOUT_SECONDS = 300


class Terminal:
    def __init__(
        self,
        command: list[str],
        environment: dict[str, str],
        rows: int = 24,
        columns: int = 80,
    ) -> None:
        self.rows, self.columns = rows, columns
        self.lines = [""]  # the scrollback, then the screen
        self.column = 0
        self.partial_escape = ""
        self.decoder = codecs.getincrementaldecoder("utf-8")()
        self.master, slave = os.openpty()
        size = struct.pack("4H", rows, columns, 0, 0)
        fcntl.ioctl(slave, termios.TIOCSWINSZ, size)
        self.modes_at_start = self.get_modes()
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={**os.environ, "TERM": "xterm", **environment},
            start_new_session=True,
        )
        os.close(slave)

    def get_modes(self) -> list[object]:
        return termios.tcgetattr(self.master)

    def get_top_index(self) -> int:
        """The index in `lines` of the screen's first row."""
        return max(0, len(self.lines) - self.rows)

    def get_text(self) -> str:
        return "\n".join(self.lines)

    def process_output(self, text: str) -> None:
        # Any other escape might clear the screen or its scrollback.
        text = COLOR.sub("", self.partial_escape + text)
        parts = re.fullmatch(r"(?s)(.*?)(\x1b\[?[0-9;]*|)", text)
        text, self.partial_escape = parts.groups()
        # A live figure moves the cursor up, and erases as it redraws.
        for piece, rows in itertools.zip_longest(*[iter(REDRAW.split(text))] * 2):
            self.write_characters(ERASE.sub("", piece))
            if rows:
                assert int(rows) < self.rows, "the cursor cannot leave the screen"
                self.lines[-1 - int(rows) :] = [""]

    def write_characters(self, text: str) -> None:
        for character in text:
            assert character != "\x1b", "an unknown escape"
            line = self.lines[-1]
            if character == "\n":
                width = sum(not unicodedata.combining(c) for c in line.rstrip())
                assert width <= self.columns, f"this would wrap: {line}"
                self.lines[-1:] = [line.rstrip(), ""]
            elif character == "\r":
                self.column = 0
            elif character == "\b":
                self.column -= 1
            else:
                at = self.column
                self.lines[-1] = line[:at] + character + line[at + 1 :]
                self.column += 1

    def wait_for_prompt(self) -> str | None:
        """Reads on to a prompt and returns it, or to the end and returns None."""
        while True:
            ready, _, _ = select.select([self.master], [], [], TIMEOUT_SECONDS)
            assert ready, "timed out after:\n" + self.get_text()
            try:
                data = os.read(self.master, 65536)
            except OSError:  # EIO on Linux: the program has exited
                data = b""
            if not data:
                self.process.wait()
                return None
            self.process_output(self.decoder.decode(data))
            prompt = self.lines[-1][: self.column]
            if PAUSE.match(prompt) or QUESTION.match(prompt):
                return prompt

    def send_keys(self, keys: str) -> None:
        os.write(self.master, keys.encode())
