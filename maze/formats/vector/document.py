"""Parse an SVG's XML, and refuse what would blow up: entities, deep nesting, <use> of <use>."""

import re
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml.ElementTree import DefusedXMLParser

from maze.base.errors import MazeError
from maze.base.limits import MAX_SVG_DEPTH

MOST_COPIES = 100_000  # elements that <use> may add to a drawing: seconds of work
ELEMENT_SIZE = 100  # characters of attributes that take as long to read as one more element
LONGEST_ENTITY = 200  # characters: enough for Illustrator's namespaces and styles
TOO_DEEP = f"its elements nest deeper than the limit of {MAX_SVG_DEPTH}"
_SVG_NAMESPACE = "{http://www.w3.org/2000/svg}"


class Document:
    """The tree. SVG's own tags have no namespace, and `xlink:href` is `href`."""

    def __init__(self, text: str) -> None:
        self.root = _parse(text)
        elements = reversed(list(self.root.iter()))  # the first of two with one id counts
        self._by_id = {each.get("id"): each for each in elements}
        if self.root.find(".//use") is not None:
            self._check_copies()

    def target(self, reference: str) -> Element | None:
        """What `#id` or `url(#id)` names. Other files are never opened."""
        found = re.match(r"""\s*(?:url\(\s*["']?)?#([^"')\s]+)""", reference)
        return self._by_id.get(found[1]) if found else None

    def _check_copies(self) -> None:
        weights: dict[Element, int | None] = {}  # None while we are inside the element

        def weigh(element: Element, depth: int) -> int:
            if depth > MAX_SVG_DEPTH:
                raise MazeError(TOO_DEEP)
            if element not in weights:
                weights[element] = None
                used = self.target(element.get("href", "")) if element.tag == "use" else None
                parts = list(element) if used is None else [used]
                weights[element] = _weight(element) + sum(weigh(p, depth + 1) for p in parts)
            if (weight := weights[element]) is None:
                raise MazeError("its <use> elements go round in a circle")
            return weight

        written = sum(map(_weight, self.root.iter()))
        if weigh(self.root, 1) > 2 * written + MOST_COPIES:  # one copy of each is no blow-up
            raise MazeError(f"its <use> elements pass the limit of {MOST_COPIES:,} copies")


def _weight(element: Element) -> int:
    return 1 + sum(map(len, element.attrib.values())) // ELEMENT_SIZE


class _Builder(TreeBuilder):
    depth = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        tag = tag.removeprefix(_SVG_NAMESPACE)
        if not self.depth and tag.rpartition("}")[2] != "svg":
            raise MazeError("this is XML, but no SVG drawing")
        self.depth += 1
        if self.depth > MAX_SVG_DEPTH:
            raise MazeError(TOO_DEEP)
        if link := attrs.get("{http://www.w3.org/1999/xlink}href"):
            attrs.setdefault("href", link)
        return super().start(tag, attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag.removeprefix(_SVG_NAMESPACE))


def _check_entity(name: str, is_parameter: bool, value: str | None, *rest: object) -> None:
    if is_parameter or value is None or "&" in value or len(value) > LONGEST_ENTITY:
        raise MazeError(
            "it declares an XML entity that is more than a short text; save it as plain SVG"
        )


def _parse(text: str) -> Element:
    # The text is decoded already, so the encoding that it declares would only mislead.
    text = re.sub(r"\A\s*<\?xml\s[^>]*>", lambda found: "\n" * found[0].count("\n"), text)
    parser = DefusedXMLParser(target=_Builder())
    expat = parser.parser
    expat.EntityDeclHandler = _check_entity  # defusedxml alone would refuse Illustrator's files
    try:
        parser.feed(text.encode(errors="replace"))
        root: Element = parser.close()
    except ParseError as error:
        cause = f"this is not well-formed XML: {ErrorString(error.code)}"
        raise MazeError(cause, line=error.position[0]) from None
    except MazeError as error:
        raise MazeError(error.cause, line=expat.CurrentLineNumber) from None
    return root
