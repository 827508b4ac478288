"""A spec as a part of a problem. It goes to the workers as its text."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.spec import limits
from yutcheck.spec.cases import Repetition, repetition_for
from yutcheck.spec.draw.drawer import drawer_of
from yutcheck.spec.large.counts import counts_of
from yutcheck.spec.large.describe import described
from yutcheck.spec.large.shape import Shape
from yutcheck.spec.model import Spec
from yutcheck.spec.parse import parse_spec
from yutcheck.spec.read import IllegalInput, read_input
from yutcheck.spec.values import Values
from yutcheck.spec.write import write_input


@dataclass(frozen=True)
class SpecPart:
    """A spec's text and name, with `where` conditions that narrow what is drawn. Other inputs need not meet those."""

    text: str
    name: str
    where: tuple[str, ...] = ()

    @classmethod
    def load(cls, path: str, where: Sequence[str] = ()) -> "SpecPart":
        """Read a spec and parse it at once, so that an error comes before any work."""
        try:
            with Path(path).open(encoding="utf-8-sig", newline="") as stream:
                part = cls(stream.read(limits.SPEC_BYTES + 1), path, tuple(where))
        except OSError as error:
            raise UsageError(f"cannot read the spec {path}: {error.strerror}") from None
        except UnicodeError:
            raise UsageError(f"the spec {path} is not UTF-8 text; save it as UTF-8") from None
        if "\0" in part.text:
            raise UsageError(f"the spec {path} is not UTF-8 text; save it as UTF-8")
        _ = part.whole, part.narrowed
        return part

    @property
    def whole(self) -> Spec:
        return parse_spec(self.text, self.name)

    @property
    def narrowed(self) -> Spec:
        return parse_spec(self.text, self.name, self.where) if self.where else self.whole

    def draw(self, seed: int, literals: Sequence[int | str] = ()) -> tuple[bytes, tuple[tuple[str, int], ...]]:
        """Return the input for a seed, and its counts."""
        values = drawer_of(self.narrowed).values(seed, literals)
        return write_input(self.narrowed, values), self.counts_in(values)

    def counts_in(self, values: Values) -> tuple[tuple[str, int], ...]:
        """Return the highest value of each count."""
        return _counts(self.narrowed, values)

    def described(self, text: bytes, shape: Shape | None) -> list[str]:
        """Describe a legal input in words. Drawing it again from its shape is quicker than reading it."""
        from yutcheck.spec.large.draw import draw_shape

        if shape and (values := draw_shape(self.narrowed, shape)):
            return described(self.narrowed, values)
        return described(self.whole, read_input(self.whole, text))

    def words(self) -> list[str]:
        """Return the command-line options that name the spec."""
        return ["--spec", self.name, *(word for each in self.where for word in ("--where", each))]

    def require_legal(self, text: bytes, label: str) -> tuple[tuple[str, int], ...]:
        """Return an input's counts, or raise an error if it is illegal. Either it or the spec may then be wrong."""
        try:
            return _counts(self.whole, read_input(self.whole, text))
        except IllegalInput as cause:
            raise UsageError(f"the input from {label} and the spec disagree, so correct one of them: {cause}") from None

    def repetition_for(self, text: bytes, output_line: int, output_lines: int) -> Repetition | None:
        """Return the part of a legal input that a line of its output is about."""
        return repetition_for(self.whole, text, output_line, output_lines)

    def that_allows(self, text: bytes) -> Spec:
        """Return the narrowed spec if the input meets it, and otherwise the whole one."""
        try:
            return self.narrowed if self.where and read_input(self.narrowed, text) else self.whole
        except IllegalInput:
            return self.whole


def _counts(spec: Spec, values: Values) -> tuple[tuple[str, int], ...]:
    counts = counts_of(spec).variables
    return tuple((each.name, max(filter(None, values.columns[each]), default=0)) for each in counts)
