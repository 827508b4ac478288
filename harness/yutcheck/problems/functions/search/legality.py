"""In a worker: what the annotations and `--where` say of a script's steps."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from yutcheck.base.errors import UsageError
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.host.objects import stem_of
from yutcheck.problems.functions.host.trees import Tree
from yutcheck.problems.functions.script import Script
from yutcheck.problems.functions.search.vocabulary import Slot, Vocabulary

if TYPE_CHECKING:
    from yutcheck.problems.functions.domain import Domain


class Legality:
    """The rules for a subject's scripts. Only the `annotated` members of its class or function have any."""

    def __init__(self, sources: CallSources, vocabulary: Vocabulary) -> None:
        self._known, self.domains = vocabulary, dict[str, "Domain"]()
        self._allowed: dict[object, bool] = {}
        targets = [member for _, member in vocabulary.targets if not member.startswith(".")]
        if sources.where and len(targets) != 1:
            raise UsageError("--where is a condition on arguments, so name one function or method")
        for member in dict.fromkeys([*vocabulary.annotated, *targets * bool(sources.where or sources.generators)]):
            from yutcheck.problems.functions.domain import domain_of

            is_asked_for = member in targets and bool(sources.where or sources.generators)
            own = replace(sources, member=member if vocabulary.stem else None, where=sources.where * is_asked_for)
            # The project may need libraries that only its own interpreter has.
            with suppress(*() if is_asked_for else [Exception]):
                self.domains[member] = domain_of(own)
        with self.active():
            self.is_simple = all(each.is_simple for each in self.domains.values())

    def active(self) -> AbstractContextManager[None]:
        """Return the context that `allows` needs."""
        return next(iter(self.domains.values())).new.active() if self.domains else nullcontext()

    def allows(self, script: Script, *, is_real: bool = False) -> bool:
        """Whether a script is legal. One that `is_real` only has to meet `--where`."""
        for step in script if self.domains else ():
            stem, member = self._known.key_of(step)
            domain = self.domains.get(member) if stem == self._known.stem else None
            if domain:
                if (key := (member, is_real, repr(step[3:]))) not in self._allowed:
                    self._allowed[key] = domain.allows(step.arguments, is_real=is_real)
                if not self._allowed[key]:
                    return False
        return True

    def samples(self) -> Iterator[tuple[Slot, Tree]]:
        """Yield values for the annotated parameters. One for an object of the project stands for any of its class."""
        known, drawn = self._known, dict[str, list[Tree]]()
        for member, domain in self.domains.items():
            for name, tree in domain.samples(drawn):
                is_object = isinstance(tree, tuple) and tree[0] == "named"
                stem = stem_of(tree[1]) if is_object else ""
                if not is_object or stem in known.callees or tree[1] == "Self":
                    yield (
                        ((known.stem, member), name),
                        ("var", f"{stem if stem in known.callees else known.stem}0", []) if is_object else tree,
                    )
