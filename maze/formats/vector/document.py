"""Parse the XML of an SVG file into a tree, safely.

A small file can stand for a huge tree, by entities that expand into other entities or by <use>
elements that copy other <use> elements. Such files are refused, and so is very deep nesting.
"""

import re
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml.ElementTree import DefusedXMLParser

from maze.base.errors import MazeError
from maze.base.limits import MAX_SVG_DEPTH

MOST_COPIES = 100_000  # <use> may add this many elements to a drawing, which takes seconds.
ELEMENT_SIZE = 100  # This many characters of attributes take as long to read as one element.
LONGEST_ENTITY = 200  # This many characters are enough for Illustrator's namespaces and styles.
TOO_DEEP = f"its elements nest deeper than the limit of {MAX_SVG_DEPTH}"
_SVG_NAMESPACE = "{http://www.w3.org/2000/svg}"


class SvgTree:
    """Holds the elements of an SVG file. SVG's tags lose their namespace, as does `xlink:href`."""

    def __init__(self, text: str) -> None:
        self.root = _parse(text)
        elements = reversed(list(self.root.iter()))  # Of two with the same id, the first counts.
        self._by_id = {each.get("id"): each for each in elements}
        if self.root.find(".//use") is not None:
            self._check_copies()

    def target(self, reference: str) -> Element | None:
        """Return the element that `#id` or `url(#id)` names. Other files are never opened."""
        found = re.match(r"""\s*(?:url\(\s*["']?)?#([^"')\s]+)""", reference)
        return self._by_id.get(found[1]) if found else None

    def _check_copies(self) -> None:
        """Refuse a tree that its <use> elements make endless or far larger, without copying it."""
        weights: dict[Element, int] = {}
        entered: set[Element] = set()

        def weigh(element: Element, depth: int) -> int:
            """Return the weight of an element and of all that it holds or copies."""
            if depth > MAX_SVG_DEPTH:
                raise MazeError(TOO_DEEP)
            if element in weights:
                return weights[element]
            if element in entered:
                raise MazeError("its <use> elements refer to one another in a circle")
            entered.add(element)
            used = self.target(element.get("href", "")) if element.tag == "use" else None
            parts = list(element) if used is None else [used]
            weights[element] = _weight(element) + sum(weigh(part, depth + 1) for part in parts)
            return weights[element]

        written = sum(map(_weight, self.root.iter()))
        if weigh(self.root, 1) > 2 * written + MOST_COPIES:  # One copy of everything is harmless.
            raise MazeError(f"its <use> elements pass the limit of {MOST_COPIES:,} copies")


def _weight(element: Element) -> int:
    """Estimate the work of reading one element, where a short element counts as 1."""
    return 1 + sum(map(len, element.attrib.values())) // ELEMENT_SIZE


class _Builder(TreeBuilder):
    """Builds the tree as the parser reads the tags, and checks its root and its depth."""

    depth = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        """Open an element."""
        tag = tag.removeprefix(_SVG_NAMESPACE)
        if not self.depth and tag.rpartition("}")[2] != "svg":
            raise MazeError("this XML file holds no SVG drawing")
        self.depth += 1
        if self.depth > MAX_SVG_DEPTH:
            raise MazeError(TOO_DEEP)
        if link := attrs.get("{http://www.w3.org/1999/xlink}href"):
            attrs.setdefault("href", link)
        return super().start(tag, attrs)

    def end(self, tag: str, /) -> Element:
        """Close an element."""
        self.depth -= 1
        return super().end(tag.removeprefix(_SVG_NAMESPACE))


def _check_entity(name: str, is_parameter: bool, value: str | None, *rest: object) -> None:
    """Refuse an entity that is long, or refers to another entity or to a file."""
    if is_parameter or value is None or "&" in value or len(value) > LONGEST_ENTITY:
        raise MazeError(
            "it declares an XML entity that is more than a short text; save it as plain SVG"
        )


def _parse(text: str) -> Element:
    """Return the root element, or raise an error that gives the line of the fault."""
    if re.match(r"\s*<!doctype html[^>]*>\s*<html", text, re.IGNORECASE):
        raise MazeError("this is a web page, which cannot be read as a maze; open it in a browser")
    # The text is decoded already, so the encoding that it declares would only mislead.
    text = re.sub(r"\A\s*<\?xml\s[^>]*>", lambda found: "\n" * found[0].count("\n"), text)
    parser = DefusedXMLParser(target=_Builder())
    expat = parser.parser
    expat.EntityDeclHandler = _check_entity  # The default would refuse Illustrator's files.
    try:
        parser.feed(text.encode(errors="replace"))
        root: Element = parser.close()
    except ParseError as error:
        cause = f"this is not well-formed XML: {ErrorString(error.code)}"
        raise MazeError(cause, line=error.position[0]) from None
    except MazeError as error:
        raise MazeError(error.cause, line=expat.CurrentLineNumber) from None
    return root
