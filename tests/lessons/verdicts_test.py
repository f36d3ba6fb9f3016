"""Runs a timed lesson on injected timings, and compares its sentences.

It knows none of their wording. A verdict is any sentence that depends on
which job was faster.

usage: verdicts_test.py FIRST_HEADING LESSON [OPTION...]
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def collect_sentences(injected: str) -> set[str]:
    """The lesson's prose, with each number as #."""
    environment = os.environ | {
        "LANEFIT_MINIMAL_TIMING": injected,
        "LANEFIT_PYTHON": "false",
    }
    with tempfile.TemporaryDirectory() as directory:
        command = [*sys.argv[2:], "--markdown", directory]
        subprocess.run(command, env=environment, check=True)
        (page,) = Path(directory).glob("*.md")
        text = page.read_text()
    text = text[text.index(sys.argv[1]) :]
    text = re.sub(r"^(`{3,}).*?^\1", "", text, flags=re.DOTALL | re.MULTILINE)
    prose = [line for line in text.splitlines() if not line.startswith(("|", "!["))]
    number = r"\d([\d,.]*\d)?(e\\?[-+]\d+)?( (ns|µs|ms|s|kB|MB|GB)\b)?"
    text = re.sub(number, "#", "\n".join(prose))
    return set(re.split(r"(?<=[.?]) |\n", text.replace("\\", "")))


def main() -> None:
    rising, falling, equal = map(collect_sentences, ["rising", "falling", "equal"])
    verdicts = (rising | falling | equal) - (rising & falling & equal)
    assert verdicts, "no sentence depends on the timings"

    for injected in ["busy rising", "busy falling", "noisy"]:
        sentences = collect_sentences(injected)
        drawn = sentences & verdicts
        assert not drawn, f"verdicts from {injected} timings: {drawn}"
        assert sentences - rising, f"nothing tells the reader of {injected} timings"


main()
