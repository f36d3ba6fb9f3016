"""Usage: paging_test.py LESSON

Reads a lesson on a screen of 80x24. Every line must be on the screen at some
pause, and so must the whole of each figure, question and short listing.
"""

import itertools
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from terminal import QUESTION, Terminal

ROWS = 24
SHORT = ROWS - 2  # what fits above a blank line and a prompt


def read_through(lesson: str) -> tuple[list[str], list[range]]:
    """The lines, and the range of them on the screen at each pause."""
    with tempfile.TemporaryDirectory() as state:
        environment = {
            "XDG_STATE_HOME": state,
            "LANEFIT_MINIMAL_TIMING": "1",
            "LANEFIT_PYTHON": "false",  # slow, and run_lesson tries it
        }
        terminal = Terminal([lesson], environment, rows=ROWS)
        screens = []
        keys = itertools.cycle(" \r")
        while prompt := terminal.wait_for_prompt():
            screens.append(range(terminal.get_top_index(), len(terminal.lines)))
            if QUESTION.match(prompt):
                assert terminal.lines[-3], "a prompt came without its question"
            terminal.send_keys("a\r" if "Your answer" in prompt else next(keys))
        # The shell's own prompt may take a second row.
        screens.append(range(terminal.get_top_index() + 1, len(terminal.lines)))
        assert "finished" in Path(state, "lanefit/progress").read_text()
    assert terminal.process.returncode == 0, terminal.get_text()
    assert "to go on" not in terminal.get_text(), "a pause left its prompt behind"
    return terminal.lines, screens


def blocks_of(lines: list[str]) -> Iterator[range]:
    """The ranges of the runs of lines that have no blank one among them."""
    for filled, run in itertools.groupby(range(len(lines)), lambda i: lines[i] != ""):
        if filled:
            numbers = list(run)
            yield range(numbers[0], numbers[-1] + 1)


def main(lesson: str) -> None:
    lines, screens = read_through(lesson)
    assert "Recap" in lines, "the lesson did not reach its end"

    def seen(first: int, last: int) -> bool:
        return any(first in screen and last in screen for screen in screens)

    for block in blocks_of(lines):
        text = "\n".join(lines[i] for i in block)
        for i in block:
            assert seen(i, i), f"never on the screen: {lines[i]}"
        is_checks = re.match("  [✓✗–] ", text)  # each is a block of its own
        is_figure = re.search("[┤█]", text)
        if is_figure or (len(block) <= SHORT and not is_checks):
            assert seen(block[0], block[-1]), f"never whole on the screen:\n{text}"


if __name__ == "__main__":
    main(sys.argv[1])
