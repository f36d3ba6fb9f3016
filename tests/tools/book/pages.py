"""Reads a finished book, and finds broken links, figures and markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

VOID_TAGS = {"meta", "link", "img", "br", "col", "input"}
VERBATIM_TAGS = {"code", "annotation"}
ACTIVE_TAGS = {"iframe", "object", "embed", "base", "style"}
MARKUP = re.compile(r"\$\$|\\[A-Za-z]{2}|\*\*|`|\]\(|\]\{|\|[:-]-")
FETCH = re.compile(r"@import|url\(|href=|<script")


@dataclass
class Element:
    tag: str
    attributes: dict[str, str]
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    def walk_tree(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.walk_tree()

    def find_all(self, name: str) -> list["Element"]:
        """The elements within that have this tag or this class."""
        return [
            element
            for element in self.walk_tree()
            if name in [element.tag, *element.attributes.get("class", "").split()]
        ]


class Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.root = Element("", {})
        self.prose = ""  # the text outside code and formulas' sources
        self.open = [self.root]
        self.feed(html)
        self.ids = {e.attributes.get("id", ""): e for e in self.root.walk_tree()}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag, {name: value or "" for name, value in attrs})
        self.open[-1].children.append(element)
        if tag not in VOID_TAGS:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag not in VOID_TAGS and self.open.pop().tag != tag:
            raise ValueError(f"stray </{tag}> on line {self.getpos()[0]}")

    def handle_data(self, data: str) -> None:
        for element in self.open:
            element.text += data
        if not any(element.tag in VERBATIM_TAGS for element in self.open):
            self.prose += data

    def get_neighbor(self, relation: str) -> str | None:
        for link in self.root.find_all("a"):
            if link.attributes.get("rel") == relation:
                return link.attributes["href"]
        return None


def read_pages(book: Path) -> dict[str, Page]:
    return {file.name: Page(file.read_text("utf-8")) for file in book.glob("*.html")}


def find_errors(book: Path, pages: dict[str, Page]) -> Iterator[str]:
    files = {file.name for file in book.iterdir() if file.is_file()}
    used = set()
    for name, page in pages.items():
        for element in page.root.walk_tree():
            if element.tag in ACTIVE_TAGS or (element.tag == "script" and element.text):
                yield f"{name}: has <{element.tag}>"
            if element.tag == "img" and not element.attributes.get("alt"):
                yield f"{name}: a figure has no description"
            for key in {"href", "src"} & element.attributes.keys():
                file, _, anchor = element.attributes[key].partition("#")
                file = file or name
                used.add(file)
                if file not in files:
                    yield f"{name}: {file} is not in the book"
                elif anchor and anchor not in pages[file].ids:
                    yield f"{name}: no anchor {file}#{anchor}"
        # pandoc leaves TeX that it cannot convert in a span of this class.
        if page.root.find_all("display"):
            yield f"{name}: a formula is not MathML"
        if markup := MARKUP.search(page.prose):
            yield f"{name}: raw markup {markup[0]}"

    for name in sorted(files - pages.keys()):
        text = (book / name).read_text("utf-8")
        if name not in used:
            yield f"{name}: no page uses it"
        if not name.endswith(".js") and FETCH.search(text):
            yield f"{name}: refers to another file"
        if name.endswith(".svg"):
            try:
                ElementTree.fromstring(text)
            except ElementTree.ParseError:
                yield f"{name}: is not well-formed XML"
