"""Find the lines of a spec that contradict each other."""

from typing import Any

import z3

from yutcheck.base.errors import UsageError
from yutcheck.base.text import printable
from yutcheck.spec.model import Condition, Spec
from yutcheck.spec.solve.encode import new_solver
from yutcheck.spec.solve.relaxation import Relaxation


def require_no_conflict(spec: Spec, *, of_each_name: bool = False) -> None:
    """Raise `UsageError` on contradictory lines. `of_each_name` also rejects a name that can have no value."""
    solver = new_solver()
    switches = {each.quoted: z3.FreshBool(ctx=solver.ctx) for each in sorted(spec.conditions, key=_position)}
    relaxation = Relaxation(solver, spec.scopes, spec.conditions, lambda condition: switches[condition.quoted])
    if lines := _conflict(solver, switches):
        raise _conflict_error(f"no input meets {_these(lines)}", lines)
    for variable in (each for each, (low, high) in spec.ranges.items() if of_each_name and low > high):
        row = next(row for row in relaxation.rows if row.scope is variable.scope)
        solver.add(row.exists, relaxation.is_present(variable, row))
        own = [each.quoted for each in spec.conditions if variable in each.expr.terms]
        lines = _conflict(solver, switches) or list(dict.fromkeys(own))
        raise _conflict_error(f"no value of {variable.name} meets {_these(lines)}", lines)


def _conflict(solver: Any, switches: dict[str, Any]) -> list[str]:
    """Return a set of contradictory lines that is minimal as far as z3 can tell, or none."""
    if solver.check(*switches.values()) != z3.unsat:
        return []
    core = {each.get_id() for each in solver.unsat_core()}
    lines = [line for line, switch in switches.items() if switch.get_id() in core]
    for line in list(lines):
        if len(lines) > 1 and solver.check(*(switches[each] for each in lines if each != line)) == z3.unsat:
            lines.remove(line)
    return lines


def _position(condition: Condition) -> tuple[bool, int]:
    return not condition.place.line, condition.place.line


def _these(lines: list[str]) -> str:
    return "this line" if len(lines) == 1 else f"these {len(lines)} lines together"


def _conflict_error(message: str, lines: list[str]) -> UsageError:
    return UsageError(f"{message}:", "\n".join(map(printable, lines)))
