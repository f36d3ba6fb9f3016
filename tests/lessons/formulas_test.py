"""Every word of a formula in the terminal must be in the typeset one too."""

import re
from pathlib import Path

LESSONS = Path(__file__).resolve().parents[2] / "lessons"
CALL = re.compile(r'(?s)lesson\.formula\(((?:(?!\);\n).)*?)R"\((.*?)\);\n')
STRING = re.compile(r'"((?:[^"\\]|\\.)*)"')
WORD = re.compile(r"(?<=\s)(?:[a-z]{3,}|or|of|if)(?=[\s,])")

checked = 0
for source in sorted(LESSONS.glob("*.cpp")):
    for before, tex in CALL.findall(source.read_text("utf-8")):
        text = " " + "".join(STRING.findall(before)).replace("\\n", " ") + " "
        for word in WORD.findall(text):
            assert word in tex, f'{source.name}: the book drops "{word}" from{text}'
            checked += 1
assert checked > 20, "the formulas were not found"
