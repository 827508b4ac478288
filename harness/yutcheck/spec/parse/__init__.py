"""From the text of a spec to a `Spec`."""

from yutcheck.spec.parse.spec import parse_spec

__all__ = ["parse_spec"]
