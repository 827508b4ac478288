"""Finding and reading the files that describe a problem. Letter case counts in neither their names nor their keys."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from yutcheck.base.errors import UsageError
from yutcheck.problems.stdio.sources.listing import folded


def one_file(folder: Path, *names: str) -> Path | None:
    """Return the file that has one of these names, if any. Two such files are an error."""
    found = sorted(path for path in folder.iterdir() if folded(path.name) in names and not path.is_dir())
    if len(found) > 1:
        raise UsageError(f"{found[0]} and {found[1]} are two files for one purpose; remove one of them")
    return found[0] if found else None


def yaml_file(folder: Path, stem: str) -> Path | None:
    """Return `stem.yaml` or `stem.yml`, if either exists."""
    return one_file(folder, f"{stem}.yaml", f"{stem}.yml")


def read_yaml(file: Path, filled_in: Callable[[bytes], bytes] = bytes) -> dict[str, Any]:
    """Read a YAML mapping, with its keys in lower case. `filled_in` may edit the text first."""
    import yaml

    try:
        config = yaml.safe_load(filled_in(file.read_bytes())) or {}
    except (yaml.YAMLError, ValueError) as error:  # A date such as 2024-13-01 is a `ValueError`.
        raise UsageError(f"{file} is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(config, dict):
        raise UsageError(f"{file} must hold keys and values")
    return lower_keys(config)


def lower_keys(config: Mapping[Any, Any]) -> dict[str, Any]:
    """Return the mapping with each key in lower case."""
    return {str(key).lower(): value for key, value in config.items()}


def number(config: Mapping[str, Any], key: str, file: Path | str) -> float | None:
    """Return the value of `key`, which must be a number of 0 or more, or None if it is absent."""
    if (value := config.get(key.lower())) is None:
        return None
    try:
        if not isinstance(value, bool) and 0 <= float(value) < float("inf"):
            return float(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise UsageError(f"{file}: {key} must be a number, not {value!r}")
