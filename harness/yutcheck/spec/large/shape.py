"""Shapes: recipes for large inputs, as `gen --shape` takes them."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from yutcheck.base.errors import UsageError
from yutcheck.base.text import shorten
from yutcheck.spec.draw.graphs import TREES
from yutcheck.spec.expression import Total, Variable
from yutcheck.spec.groups import GRAPHS
from yutcheck.spec.large.styles import GRAPH_ORDERS, NUMBERS, WORDS
from yutcheck.spec.model import Spec

# A number for every value of the name, or a style.
Setting = int | str
DEFAULT = "random"


@dataclass(frozen=True)
class Shape:
    """A recipe for a large input, such as `n=200000 a=rising`. The seed decides whatever the settings leave open."""

    settings: tuple[tuple[str, Setting], ...]
    seed: int

    def __str__(self) -> str:
        return " ".join(f"{name}={setting}" for name, setting in self.settings)

    def of(self, spec: Spec) -> dict[Variable, Setting]:
        variables = variables_of(spec)
        return {variables[name]: setting for name, setting in self.settings}


def shape_with(spec: Spec, settings: Mapping[Variable, Setting], seed: int) -> Shape:
    """Build a shape in canonical form, so that equal settings give equal shapes."""
    given = ((name, settings.get(each, DEFAULT)) for name, each in variables_of(spec).items())
    return Shape(tuple(pair for pair in given if pair[1] != DEFAULT), seed)


def parse_shape(spec: Spec, text: str, seed: int) -> Shape:
    """Parse a shape, as `str` prints it or as a person types it."""
    variables, settings = variables_of(spec), dict[Variable, Setting]()
    for word in re.sub(r"\s*=\s*", "=", re.sub(r"(?<=\d),(?=\d{3})", "", text)).replace(",", " ").split():
        name, _, setting = word.partition("=")
        if name not in variables:
            raise UsageError(f"--shape {shorten(word, 40)}: the names of {spec.name} are {', '.join(variables)}")
        variable = variables[name]
        styles = styles_of(spec, variable)
        takes_a_number = styles == list(NUMBERS)
        if takes_a_number and re.fullmatch(r"-?[0-9]{1,1001}", setting):
            settings[variable] = int(setting)
        elif setting in styles:
            settings[variable] = setting
        else:
            options = ", ".join(["a whole number", *styles] if takes_a_number else styles)
            raise UsageError(f"--shape {shorten(word, 40)}: {name} may be {options}")
    return shape_with(spec, settings, seed)


@lru_cache(32)
def variables_of(spec: Spec) -> dict[str, Variable]:
    """Map names to variables. A repeated name is numbered: a second line's alternative is `alternative2`."""
    variables, seen = {}, Counter[str]()
    for variable in spec.variables:
        name = variable.name
        seen[name] += 1
        variables[name if seen[name] == 1 else f"{name}{seen[name]}"] = variable
    return variables


@lru_cache(32)
def graphs_of(spec: Spec) -> dict[Variable, Total]:
    """Map each variable that is an endpoint of edges to its graph."""
    graphs = [each.expr for each in spec.conditions if isinstance(each.expr, Total) and each.expr.function in GRAPHS]
    return {end: graph for graph in reversed(graphs) for end in graph.arguments if isinstance(end, Variable)}


def styles_of(spec: Spec, variable: Variable) -> list[str]:
    """Return a variable's styles. A graph's first endpoint sets its form, and the second its order."""
    if graph := graphs_of(spec).get(variable):
        return list(TREES if variable is graph.arguments[0] else GRAPH_ORDERS)
    return list(WORDS if variable.letters else NUMBERS)
