"""Setting CrossHair on a subject, also on a method or on code whose types only its real calls show."""

from dataclasses import replace
from typing import Any, NamedTuple

from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import Guesswork
from yutcheck.problems.functions.host.trees import Tree
from yutcheck.problems.functions.parse import arguments_in
from yutcheck.problems.functions.script import Script, source_of_script, tidied
from yutcheck.problems.functions.search.exploration import Exploration

_MODELLED = (bool, int, float, str, bytes)


class SymbolicAim(NamedTuple):
    """What CrossHair explores. Its calls stand for the last step of `script`, if any. An `obstacle` bars a proof."""

    sources: CallSources
    script: Script = ()
    obstacle: str = ""
    guess: Guesswork = Guesswork.NONE

    def whole_source(self, arguments: str) -> str:
        """Return the source of the call that CrossHair's arguments stand for."""
        if not self.script:
            return arguments
        return source_of_script((*self.script[:-1], self.script[-1].with_arguments(arguments_in(arguments))))


def aim_at(exploration: Exploration) -> SymbolicAim | str:
    """Return what CrossHair can explore of a subject, or why there is nothing."""
    start, known, sources = exploration.start, exploration.vocabulary, exploration.sources
    if start.is_drawn:
        return SymbolicAim(sources)
    why = "z3 is given one object, and not all" if known.stem else start.why_not_drawn or "it has no annotations"
    if not known.stem and known.formals_of(("", "")) == []:
        return SymbolicAim(sources)
    for kept in sorted(exploration.kept, key=lambda each: (-each.weight, len(each.script))):
        for at, step in reversed(list(enumerate(kept.script))):
            key, slots = known.key_of(step), known.slots_of(step)
            hints = {str(slot[1]): _hint_of(tree) for (slot, _), tree in zip(slots, step.arguments.trees, strict=True)}
            if key in known.targets and hints and all(hints.values()) and (known.stem or not at):
                script = tidied(kept.script[: at + 1]) if known.stem else ()
                aimed = replace(sources, inferred=tuple(hints.items()))
                if script:
                    aimed = replace(aimed, member=key[1], history=source_of_script(script))
                return SymbolicAim(aimed, script, why, kept.guess)
    return why


def _hint_of(tree: Tree) -> Any:
    """Return the annotation that a value suggests, if CrossHair can model it."""
    if not isinstance(tree, tuple):
        return type(tree) if type(tree) in _MODELLED else None
    if tree[:2] == ("dict", "") and tree[2]:
        key, item = map(_hint_of, tree[2][0])
        return dict[key, item] if key and item else None  # type: ignore[valid-type]
    hints = list(map(_hint_of, tree[2])) if tree[:2] in (("list", ""), ("tuple", "")) else []
    if not hints or not all(hints):
        return None
    return tuple[*hints] if tree[0] == "tuple" else list[hints[0]] if len({*hints}) == 1 else None  # type: ignore[valid-type]
