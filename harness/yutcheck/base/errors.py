"""The errors that end work early. They cross from a worker to its parent unchanged."""


class UsageError(Exception):
    """The call is wrong: a bad option or input, a missing file, compiler or extra, or a broken part. Exit 2.

    A second argument is what the broken part printed.
    """

    def __str__(self) -> str:
        return "\n".join(str(part) for part in self.args if part)


class SubjectError(UsageError):
    """A subject cannot be judged, as when its output crashes the checker. The other subjects go on."""


class Unfinished(Exception):
    """The work could not be finished, for a reason that is not the subject's fault. Exit 3."""


class CompileError(Exception):
    """A source does not build, which is the verdict `CE`. The line is that of the first error in its own file."""

    def __init__(self, sentence: str, output: str = "", line: int | None = None) -> None:
        super().__init__(sentence, output, line)
