"""Parse the text of a spec into a `Spec`."""

from yutcheck.spec.parse.spec import parse_spec

__all__ = ["parse_spec"]
