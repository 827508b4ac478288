"""The public API of yutcheck. Its subpackages are private, and may change.

Each name loads on first use, so that the pytest plugin costs nothing in a run that does not ask for it.
"""

TYPE_CHECKING = False  # Not from `typing`: until `__main__` has run, a file of the user's can stand in for any module.
if TYPE_CHECKING:
    from yutcheck import strategies
    from yutcheck._api import (
        Counterexample,
        Diagnosis,
        Hint,
        Move,
        Report,
        Solution,
        SubjectReport,
        Unfinished,
        UsageError,
        Verdict,
        assert_equivalent,
        assert_passes,
        best_score,
        check,
        compare,
        crosscheck,
        solve,
        suite,
    )

__all__ = [
    "Counterexample",
    "Diagnosis",
    "Hint",
    "Move",
    "Report",
    "Solution",
    "SubjectReport",
    "Unfinished",
    "UsageError",
    "Verdict",
    "assert_equivalent",
    "assert_passes",
    "best_score",
    "check",
    "compare",
    "crosscheck",
    "solve",
    "strategies",
    "suite",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in __all__:
            raise AttributeError(f"module 'yutcheck' has no attribute {name!r}")
        if name == "strategies":
            return import_module("yutcheck.strategies")
        value = globals()[name] = getattr(import_module("yutcheck._api"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
