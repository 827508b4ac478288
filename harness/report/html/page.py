"""Filling the templates, so that whatever a value holds, it reaches the page as text."""

import base64
import hashlib
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from harness.base.text import counted, printable, shorten
from harness.report.html import board, units
from harness.yut.game.rolls import spell


def render(template: str, **values: object) -> str:
    """A whole page."""
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        extensions=["jinja2.ext.do"],
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        counted=counted,
        duration=units.duration,
        grouped="{:,}".format,
        ratio=units.ratio,
        share=units.share,
        shorten=shorten,
        size=units.size,
        spell=spell,
    )
    script = _asset("stepper.js")
    # The page's policy lets only the script with this digest run.
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    environment.globals.update(board=board, style=_asset("report.css"), script=script, script_digest=digest)
    return environment


def _as_text(value: object) -> object:
    """Applied to every value that a template prints, so that none can be forgotten."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _asset(name: str) -> Markup:
    return Markup(files(__package__).joinpath(name).read_text(encoding="utf-8"))
