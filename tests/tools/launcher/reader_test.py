"""Usage: reader_test.py LAUNCHER LESSON_01 LESSON_02

Takes the course on a terminal, with a copy of the launcher that is laid out as
if installed, and a state directory of its own.
"""

import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "support"))
from terminal import Terminal

LAUNCHER, *LESSONS = sys.argv[1:]


class Reader(unittest.TestCase):
    def setUp(self) -> None:
        self.home = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.home)
        self.launcher = shutil.copy(LAUNCHER, self.home)
        (self.home / "lessons").mkdir()
        for lesson in LESSONS:
            (self.home / "lessons" / Path(lesson).name).symlink_to(lesson)
        self.file = self.home / ".local/state/lanefit/progress"
        self.environment = {
            "HOME": str(self.home),
            "XDG_STATE_HOME": "",
            "LANEFIT_MINIMAL_TIMING": "1",
        }

    def start_launcher(self, *arguments: str) -> Terminal:
        terminal = Terminal([self.launcher, *arguments], self.environment)
        self.addCleanup(terminal.process.wait)
        self.addCleanup(terminal.process.kill)
        return terminal

    def read_until(self, terminal: Terminal, text: str) -> str:
        """Answers a to each question, and quits at the prompt after `text`."""
        while prompt := terminal.wait_for_prompt():
            if text in terminal.get_text():
                terminal.send_keys("q" if "[Space" in prompt else "q\r")
            else:
                terminal.send_keys("a\r" if "Your answer" in prompt else " ")
        self.assertEqual(terminal.process.returncode, 0, terminal.get_text())
        self.assertIn(text, terminal.get_text())
        return terminal.get_text()

    def run_piped(self, *arguments: str) -> str:
        return subprocess.run(
            [self.launcher, *arguments],
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=False,
        ).stdout

    def write_progress(self, content: bytes) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_bytes(content)

    def test_a_finished_lesson_is_ticked_and_the_next_offered(self) -> None:
        first = self.read_until(self.start_launcher(), "Next:")
        self.assertIn("./learn --from 2", first)
        right = first.count("  Right:")
        asked = first.count("Your answer")
        listing = self.run_piped("list")
        self.assertRegex(listing, f"✓  1  notation .* {right} of {asked} answers")
        self.assertEqual(listing.count("✓"), 1)
        self.assertTrue(self.run_piped("list", "--plain").isascii())

        second = self.read_until(self.start_launcher(), "Lesson 02")
        self.assertIn("Go on with lesson 02", second)
        self.assertNotIn("Lesson 01", second)
        self.assertIn("./learn --from 2", second)

        self.run_piped("reset")
        self.assertNotIn("✓", self.run_piped("list"))
        self.assertNotIn("Go on", self.read_until(self.start_launcher(), "Lesson 01"))

    def test_the_offer_takes_another_lesson(self) -> None:
        self.read_until(self.start_launcher("2"), "Lesson 02")
        terminal = self.start_launcher()
        terminal.wait_for_prompt()
        self.assertIn("Go on with lesson 02", terminal.get_text())
        terminal.send_keys("99\r7\x7f1\r")
        while terminal.wait_for_prompt() and "Lesson 01" not in terminal.get_text():
            pass  # the prompt is bare again after each mistake
        terminal.send_keys("q")
        self.assertIsNone(terminal.wait_for_prompt())
        self.assertIn("quit: 1\n", terminal.get_text())

    def test_a_run_with_no_reader_starts_at_01_and_saves_nothing(self) -> None:
        self.run_piped("1")
        self.assertIsNone(self.start_launcher("1", "--no-pause").wait_for_prompt())
        self.assertFalse(self.file.parent.exists())
        saved = b"lanefit-progress 1\nlesson/notation finished\n"
        self.write_progress(saved)
        self.assertIn("Lesson 01", self.run_piped())
        self.assertEqual(self.file.read_bytes(), saved)

    def test_the_first_format_is_read_and_unknown_keys_are_kept(self) -> None:
        entries = b"exercise/cost passed\nlesson/yet_to_come finished\n"
        self.write_progress(b"lanefit-progress 1\n" + entries)
        self.read_until(self.start_launcher(), "Lesson 01")
        self.assertIn("Exercises passed\n✓ cost\n", self.run_piped("list"))
        self.assertIn(b"lesson/yet_to_come finished\n", self.file.read_bytes())

    def test_a_corrupt_file_means_no_progress(self) -> None:
        later = b"lanefit-progress 2\nlesson/notation finished\n"
        for content in (b"", b"\xff\0\x1b", b"lanefit-progress 1\nlesson/nota", later):
            self.write_progress(content)
            self.assertNotIn("✓", self.run_piped("list"))
            text = self.read_until(self.start_launcher(), "Lesson 01")
            self.assertNotIn("Go on", text)
        self.assertEqual(self.file.with_suffix(".old").read_bytes(), later)

    def test_a_state_directory_that_cannot_be_made_stops_nothing(self) -> None:
        (self.home / ".local").touch()
        self.read_until(self.start_launcher(), "Next:")

    def test_ctrl_c_ends_the_course_and_restores_the_terminal(self) -> None:
        terminal = self.start_launcher()
        terminal.wait_for_prompt()
        self.assertNotEqual(terminal.get_modes(), terminal.modes_at_start)
        terminal.send_keys("\x03")
        self.assertIsNone(terminal.wait_for_prompt())
        self.assertEqual(terminal.process.returncode, -signal.SIGINT)
        self.assertEqual(terminal.get_modes(), terminal.modes_at_start)

    def test_a_signal_at_a_pause_restores_the_terminal(self) -> None:
        for arguments, number in [
            (["1"], signal.SIGTERM),
            (["1"], signal.SIGHUP),
            (["--from", "1"], signal.SIGTERM),  # the lesson is a child
        ]:
            terminal = self.start_launcher(*arguments)
            terminal.wait_for_prompt()
            self.assertNotEqual(terminal.get_modes(), terminal.modes_at_start)
            terminal.process.send_signal(number)
            self.assertIsNone(terminal.wait_for_prompt())
            self.assertIn(terminal.process.returncode, [-number, 128 + number])
            self.assertEqual(terminal.get_modes(), terminal.modes_at_start)

    def test_the_end_of_the_input_ends_the_pauses(self) -> None:
        terminal = self.start_launcher("1")
        terminal.wait_for_prompt()
        terminal.send_keys("\x04")
        self.assertIsNone(terminal.wait_for_prompt())
        self.assertIn("Next:", terminal.get_text())


if __name__ == "__main__":
    # A shell makes a background job ignore Ctrl-C, and its children too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    unittest.main(argv=sys.argv[:1])
