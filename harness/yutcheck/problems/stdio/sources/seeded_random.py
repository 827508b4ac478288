"""Runs before a Python generator, in its interpreter: it seeds `random` and numpy, and replays its draws.

It needs only the standard library of Python 3.7. Standard input has the `seed`, and perhaps a plan for `draw_replay`
with `seeds`: what the generator gave to `seed` in an earlier run, so that one that asks the clock is repeated too. Or
it has only `each`: seeds with their arguments, to run the script with in turn, each output ended by `SEPARATOR`.

The record, a file, has the `seeds`, and under a plan the `draws`. Both are in `marshal`'s format, since each module
that is imported here makes every fork of the generator dearer.
"""

from __future__ import annotations

import atexit
import marshal
import os
import random
import sys

from yutcheck.problems.stdio.sources.draw_replay import start_replay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RECORD = "draws.marshal"
# The version of that format which every Python reads.
FORMAT = 2
SEPARATOR = b"\0yutcheck: end of input\0"
# Once the inputs of one run are this long, a fork for each is cheap beside them.
_TOGETHER_BYTES = 1 << 18

_Random: Any = random.Random


def start() -> None:
    """Seed `random` and numpy, which most generators never do themselves, and start replaying if there is a plan."""
    plan = marshal.loads(b"".join(iter(lambda: os.read(0, 1 << 16), b"")))
    if "each" in plan:
        _run_for_each(plan["each"])
    seed, has_plan = plan["seed"], "most" in plan
    record: dict[str, Any] = {}
    path = os.path.abspath(RECORD)  # noqa: PTH100

    def save() -> None:
        if record:
            with open(path, "wb") as file:  # noqa: PTH123
                file.write(marshal.dumps(record, FORMAT))

    atexit.register(save)
    random.seed(seed)
    _NumpySeeder(seed).install()
    _hook_seeds(seed, list(plan.get("seeds", ())), record)
    if has_plan:
        start_replay(plan, record, save)
    # The functions of the module are methods that were bound when it was imported.
    for name in random.__all__ if has_plan else ["seed"]:
        owner = getattr(getattr(random, name), "__self__", None)
        if owner:
            setattr(random, name, getattr(owner, name))


class _NumpySeeder:
    """An import hook that seeds `numpy.random`. Importing it in advance would take longer than many inputs."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def install(self) -> None:
        if "numpy.random" in sys.modules:
            self._prepare(sys.modules["numpy.random"])
        else:
            sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name != "numpy.random":
            return None
        from importlib.machinery import PathFinder

        spec: Any = PathFinder.find_spec(name, path)
        execute = spec.loader.exec_module

        def execute_and_seed(module: Any) -> None:
            execute(module)
            self._prepare(module)

        spec.loader.exec_module = execute_and_seed
        return spec

    def _prepare(self, module: Any) -> None:
        seeding, making, unseeded = module.seed, module.default_rng, iter(range(sys.maxsize))
        seeding(self._seed)
        module.seed = lambda seed=None: seeding([self._seed, next(unseeded)] if seed is None else seed)
        module.default_rng = lambda seed=None: making([self._seed, next(unseeded)] if seed is None else seed)


def _run_for_each(runs: list[tuple[int, list[str]]]) -> None:
    """Run the script here, for each seed as `start` would prepare it, and end the process."""
    script, original = sys.argv[0], _Random.seed
    with open(script, "rb") as file:  # noqa: PTH123
        code = compile(file.read(), script, "exec", dont_inherit=True)
    fresh, output, written = dict(vars(sys.modules["__main__"])), os.dup(1), 0
    collected = os.open(RECORD + ".out", os.O_RDWR | os.O_CREAT | os.O_TRUNC)
    os.dup2(collected, 1)
    for seed, arguments in runs:
        sys.argv[:], _Random.seed = [script, *arguments], original
        instance: Any = getattr(random.random, "__self__", None)
        instance.seed(seed)
        _hook_seeds(seed, [], {})
        random.seed = instance.seed
        exec(code, dict(fresh))
        sys.stdout.flush()
        os.write(1, SEPARATOR)
        written = os.lseek(1, 0, os.SEEK_CUR)
        if written > _TOGETHER_BYTES:
            break
    with open(output, "wb") as file:  # noqa: PTH123
        file.write(os.pread(collected, written, 0))
    os._exit(0)


def _hook_seeds(seed: int, earlier: list[Any], record: dict[str, Any]) -> None:
    original, unseeded = _Random.seed, iter(range(sys.maxsize))

    def seeding(self: Any, a: Any = None, version: int = 2) -> None:
        if a is None:
            a = f"{seed}/{next(unseeded)}"
        elif type(a) in (int, float, str, bytes) and a not in (seed, str(seed)):
            a = earlier.pop(0) if earlier else a
            record.setdefault("seeds", []).append(a)
        original(self, a, version)

    _Random.seed = seeding
