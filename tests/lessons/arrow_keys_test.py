"""Usage: arrow_keys_test.py LESSON_06

Moves lesson 06's weight with the arrow keys. The screen must become the one
that the lesson shows when it is started at that weight.
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from terminal import Terminal

LEFT, RIGHT, UP, DOWN = "\x1b[D", "\x1b[C", "\x1bOA", "\x1bOB"
PAGE_UP, CTRL_Z = "\x1b[5~", "\x1a"


def main(lesson: str, state: str) -> None:
    def at_the_figure(*options: str, columns: int = 80) -> Terminal:
        terminal = Terminal(
            [lesson, *options], {"XDG_STATE_HOME": state}, columns=columns
        )
        while "change" not in terminal.wait_for_prompt():
            terminal.send_keys("\r")
        return terminal

    def after(keys: list[str], *options: str, columns: int = 80) -> str:
        terminal = at_the_figure(*options, columns=columns)
        for key in keys:
            terminal.send_keys(key)
            assert terminal.wait_for_prompt()
        text = terminal.get_text()
        terminal.send_keys("q")
        assert terminal.wait_for_prompt() is None
        assert terminal.process.returncode == 0
        assert terminal.get_modes() == terminal.modes_at_start
        return text

    start = after([])
    assert "The guess w₁ = 0.2 costs 9,690" in start
    assert after([LEFT, DOWN]) == after([], "--weight", "0.19") != start
    assert after([LEFT, LEFT, UP, PAGE_UP + RIGHT]) == start
    assert after([RIGHT] * 9) == after([], "--weight", "0.21"), "it has an end"
    assert after([LEFT], "--weight", "1000") == after([], "--weight", "0.21")
    assert after([LEFT], "--plain") == after([], "--plain", "--weight", "0.195")
    assert after([LEFT, RIGHT], columns=62) == after([], columns=62)
    # Stacked, the figures are taller than the screen, and are drawn anew below.
    assert after([LEFT], columns=60).count("The guess w₁") == 2

    # With no shell to stop for, the system resumes the lesson at once.
    assert after([CTRL_Z]).count("The guess w₁ = 0.2 costs") == 2
    assert after([CTRL_Z, LEFT]).count("The guess w₁") == 2

    dumb = Terminal([lesson], {"XDG_STATE_HOME": state, "TERM": "dumb"})
    while prompt := dumb.wait_for_prompt():
        assert "change" not in prompt, "this terminal cannot redraw"
        dumb.send_keys("\r")
    assert "The guess w₁ = 0.2 costs 9,690" in dumb.get_text()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], folder)
