"""Turning matplotlib's SVG file into an element that takes its colours and font from the page."""

import re
from xml.etree import ElementTree

from markupsafe import Markup

# matplotlib takes only real colours, so these stand in for the style sheet's variables.
INK, GRID, PAPER = "#000001", "#000002", "#000003"
SERIES = tuple(f"#00001{n}" for n in range(6))
_VARIABLES = {INK: "ink", GRID: "line", PAPER: "card"} | {colour: f"series-{n}" for n, colour in enumerate(SERIES)}


def inline(document: str, prefix: str, label: str) -> Markup:
    """Return the SVG as an inline element, with `prefix` on its ids to keep them apart from other plots'."""
    root = ElementTree.fromstring(document)
    for element in root.iter():
        element.tag = _local(element.tag)
        element.attrib = {_local(name): _adapt(_local(name), value, prefix) for name, value in element.items()}
    # Its style sheet would apply to the whole page, and its metadata has the date.
    for parent in list(root.iter()):
        parent[:] = [child for child in parent if child.tag not in ("style", "metadata")]
    root.attrib = {"viewBox": root.attrib["viewBox"], "role": "img", "aria-label": label}
    return Markup(ElementTree.tostring(root, encoding="unicode"))


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _adapt(name: str, value: str, prefix: str) -> str:
    if name == "id":
        return f"{prefix}-{value}"
    if name in ("href", "clip-path"):
        return value.replace("#", f"#{prefix}-")
    if name == "style":
        return re.sub("|".join(_VARIABLES), lambda colour: f"var(--{_VARIABLES[colour[0]]})", value)
    return value
