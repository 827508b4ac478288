"""Filling the templates, so that whatever a value holds, it reaches the page as text."""

import base64
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from yutcheck.base.text import counted, printable, shorten, spelt_out
from yutcheck.report.html import units


@dataclass(frozen=True)
class Assets:
    """The styles, scripts and SVG drawings that a page holds once, however many of its sections use them."""

    style: str = ""
    script: str = ""
    drawings: str = ""


class Templates:
    """The Jinja templates of one package, and the common ones. `names` are globals in all of them."""

    def __init__(self, package: str, **names: object) -> None:
        self._environment = Environment(
            loader=ChoiceLoader([PackageLoader(package), PackageLoader(__package__)]),
            autoescape=True,
            finalize=_as_text,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self._environment.globals.update(names)
        self._environment.filters.update(
            breakable=_breakable,
            counted=counted,
            duration=units.duration,
            grouped="{:,}".format,
            printable=printable,
            ratio=units.ratio,
            share=units.share,
            shorten=shorten,
            size=units.size,
            spelt_out=spelt_out,
        )

    def part(self, template: str, **values: object) -> Markup:
        """Render a piece of a page."""
        return Markup(self._environment.get_template(template).render(values))

    def page(self, template: str, assets: Iterable[Assets], **values: object) -> str:
        """Render a whole page, with the common assets and these."""
        common = Assets(
            read_assets(__package__, "report.css", "texts.css", "timing.css", "edits.css"),
            read_assets(__package__, "page.js"),
        )
        every = [common, *assets]
        style, script, drawings = (
            Markup("".join(dict.fromkeys(getattr(each, kind) for each in every)))
            for kind in ("style", "script", "drawings")
        )
        # The page's policy lets only the script with this digest run.
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        return str(self.part(template, style=style, script=script, script_digest=digest, drawings=drawings, **values))


def read_assets(package: str, *names: str) -> str:
    """Read and join style sheets or scripts that come with a package."""
    return "".join(files(package).joinpath(name).read_text(encoding="utf-8") for name in names)


def _breakable(path: str) -> Markup:
    """Allow a line break after each slash of a path, which a browser would not make by itself."""
    return Markup("/<wbr>").join(printable(path).split("/"))


def _as_text(value: object) -> object:
    """Make a string printable. Jinja calls this on every value that a template prints, so that none is forgotten."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


TEMPLATES = Templates(__package__)
