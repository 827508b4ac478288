"""Running many scripts in one request. Each gives a digest of its effects, and the arcs between the lines it ran."""

from __future__ import annotations

import collections
import contextlib
import hashlib
import io
import mmap
import opcode
import pickle
import re
import signal
import sys
import zlib
from collections.abc import Iterator
from typing import Any

from . import extras, guard, surroundings, trees
from .paths import PathTracer
from .project import Project
from .scope import NoSuchClass
from .steps import IS_IN_A_HOST, RAISED, RETURNED, UNFIT, ScriptRun, is_of_a_wrong_kind
from .typed_call import CallOptions, effects, noticing, protected, scope_of

# An arc is one number: a file's key, the line that it leaves, and the line that it goes to, in so many bits each.
LINE_BITS = 20
# What stands for a line where a frame starts or returns, where it raises, and where the subject's step enters it.
EDGE, THROWN, ENTERED = 0, 2**LINE_BITS - 1, 2**LINE_BITS - 2
# The bits of a script's status. One that `NEEDS_A_TRIAL` has effects that its digest does not cover.
ANSWERED, SUBJECT_RETURNED, ALL_RETURNED, NEEDS_A_TRIAL, SLOW, WRONG_KIND = 1, 2, 4, 8, 16, 32
# It raised the quick way, and returned when it was made again.
RAISED_AT_FIRST = 64
# It uses a parameter, a method or a class that this version lacks.
LACKING = 128
_PLAIN = ANSWERED | SUBJECT_RETURNED | ALL_RETURNED
_PLAIN_KINDS = ("NoneType", "bool", "int", "float", "str", "bytes", "list", "tuple", "dict", "set")
_IS_NOT_PLAIN = re.compile(r"\('(?:record|object|enum|iterator|function|array|named)'")
_REARM_SECONDS = 0.05
# These tell their frame of a `StopIteration` that only ends a loop or an `await`.
_ITERATING = {
    code for name, code in opcode.opmap.items() if name.endswith(("FOR_ITER", "SEND", "YIELD_FROM", "END_FOR"))
}
_LONGEST_CACHED = 300
_UNCOMPARED = ("message", "seconds", "is_on_purpose")


# The effects of each side's latest round. To run a script again for them could give others.
_held: dict[Any, dict[int, Any]] = {}


class Slow(BaseException):
    """Raised in a script that has run too many lines."""


class _PlainPickler(pickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        raise TypeError


def key_of(file: str) -> int:
    """Return the part of an arc that stands for its file."""
    return (zlib.crc32(file.encode(errors="replace")) & 0xFFFFF) << LINE_BITS


class Tracer:
    """Collects the `arcs` that the project's code runs, and any paths through `watched` lines. `files` are by key."""

    def __init__(self, project: Project, most_arcs: int, watched: Any = None) -> None:
        self.arcs: list[int] = []
        self.files: dict[int, str] = {}
        self.is_in_subject = False
        self.through = through = PathTracer(watched) if watched is not None else None
        arcs, keys = self.arcs, dict[str, Any]()

        def on_call(frame: Any, _event: str, _value: Any) -> Any:
            file = frame.f_code.co_filename
            if (key := keys.get(file, False)) is False:
                key = keys[file] = key_of(file) if project.has(file) else None
                self.files.update({} if key is None else {key: file})
            if key is None:
                return None
            if self.is_in_subject:
                arcs.append((key + ENTERED << LINE_BITS) + frame.f_code.co_firstlineno)
            # The end of a comprehension or a lambda is not that of the statement around it.
            last, is_inner = key, frame.f_code.co_name[0] == "<"

            def on_line(frame: Any, event: str, value: Any) -> Any:
                nonlocal last
                if event == "line":
                    line = frame.f_lineno or EDGE
                elif event == "return":
                    line = last - key if is_inner else EDGE
                elif value[0] is StopIteration and frame.f_code.co_code[frame.f_lasti] in _ITERATING:
                    return on_line
                else:
                    line = THROWN
                arcs.append((last << LINE_BITS) + line)
                last = key + line
                if len(arcs) > most_arcs:
                    raise Slow
                return on_line

            return through.around(frame, on_line) if through else on_line

        self.on_call = on_call

    def on_step(self, is_subject: bool, step: int) -> None:
        """Note whose step begins."""
        self.is_in_subject = is_subject
        if self.through:
            self.through.begin(step)

    def paths(self) -> dict[int, Any]:
        """Return the paths of the script that has run, if lines are watched."""
        return self.through.paths if self.through else {}

    def clear(self) -> None:
        """Start on another script."""
        self.arcs.clear()
        if self.through:
            self.through.paths = {}


def answer(subject: Any, process: Any, options: Any, scripts: Any, seeds: Any, terms: dict[str, Any]) -> Any:
    """Answer a request for a batch, or for the `values_of` some of its scripts.

    What is noticed of a whole batch is ascribed to a call only if the request `is_careful`.
    """
    options = CallOptions(*options)
    if "values_of" in terms:
        held = _held.get(terms["round"], {})
        values = [_fields_of(held[each][0], options.exact) if each in held else None for each in terms["values_of"]]
        values = trees.with_replaced(values, process.folders) if process.folders else values
        return {"values": values, "paths": [held.get(each, (None, {}))[1] for each in terms["values_of"]]}, None
    for gone in [each for each in _held if each[0] == terms["round"][0] and each != terms["round"]]:
        del _held[gone]
    batch = _Batch(scope_of(subject, options), process.folders, options, terms)
    if terms["is_careful"]:
        with batch.tracing():
            batch.run(scripts, seeds, None)
        return batch.reply(needs_care=False, missing=process.missing_variables), None
    module = batch.scope.module if options.exact else {}
    before, needs_care = extras.checksums_of(module), True
    with protected(options) as watch, noticing(options, 0) as noticed, batch.tracing():
        batch.run(scripts, seeds, watch)
    if not watch.attempt:
        needs_care = noticed.used_chance or any(noticed.printed.values()) or before != extras.checksums_of(module)
    return batch.reply(needs_care=needs_care or watch.wrote, missing=process.missing_variables), None


def _fields_of(held: Any, exact: bool) -> dict[str, Any]:
    """Return the effects of a script, which for a plain call were held as a pickle."""
    if isinstance(held, dict):
        return held
    value, args, kwargs = pickle.loads(held)
    given = {**{f"argument {at}": each for at, each in enumerate(args, 1)}, **kwargs}
    shared = extras.shared_parts({**given, "the result": value}) if exact else []
    after = "list", "", list(map(trees.state_of, given.values()))
    return {"end": RETURNED, "result": trees.tree_of(value), "message": "", "after": after, "shared": shared}


class _Batch:
    def __init__(self, scope: Any, folders: dict[str, str], options: CallOptions, terms: dict[str, Any]) -> None:
        self.scope, self._folders, self._options, self._terms = scope, folders, options, terms
        self._tracer = Tracer(scope.project, terms["most_arcs"], terms["watched"])
        self._rows: list[tuple[int, Any, Any]] = []
        self._was_plain, self._held = False, _held.setdefault(terms["round"], {})
        self._has_raised = False
        self._features: dict[Any, Any] = {}
        self._progress: Any = bytearray(4)
        if IS_IN_A_HOST:
            self._progress = _mapped(terms["progress_file"])

    def reply(self, *, needs_care: bool, missing: Any) -> dict[str, Any]:
        """Return a row for each script that ran: its status, its digest, and anything new about it."""
        return {"rows": self._rows, "files": self._tracer.files, "needs_care": needs_care, "missing": sorted(missing)}

    @contextlib.contextmanager
    def tracing(self) -> Iterator[None]:
        """Give the thread's own tracer back after the block, and stop the timer."""
        other = sys.gettrace()
        try:
            yield
        finally:
            sys.settrace(other)
            _arm(0)

    def run(self, scripts: Any, seeds: Any, watch: Any) -> None:
        """Run scripts until the time is over. Without a `watch` over the batch, each has its own."""
        tracer, clock, armed = self._tracer, surroundings.real_clock, -1e9
        end = clock() + self._terms["seconds"]
        for at, script in enumerate(scripts):
            if (now := clock()) > end:
                break
            if now > armed + _REARM_SECONDS:
                _arm(self._terms["most_seconds"])
                armed = now
            self._progress[:] = at.to_bytes(4, "little")
            tracer.clear()
            self._has_raised = False
            if sys.gettrace() is not tracer.on_call:  # An exception in it takes it off.
                sys.settrace(tracer.on_call)
            try:
                surroundings.state.passed = surroundings.state.reads = 0
                if watch and self._was_plain and len(script) == 1 and self._add_plain(*script[0]):
                    if watch.attempt or watch.wrote:
                        break
                    continue
                if watch:
                    run = ScriptRun(self.scope, self._options.exact, tracer).run(script)
                    fields = run.fields
                else:
                    fields, run = effects(self.scope, script, self._options, seeds[at], tracer)
            except Slow:
                self._rows.append((SLOW, None, self._news((SLOW,), [])))
                continue
            self._add(fields, run.kinds)
            if fields.get("wrote") or (watch and (watch.attempt or watch.wrote)):
                break  # The next one must not find its files.

    def _add_plain(self, _variable: str, owner: Any, member: str, positional: Any, named: Any) -> bool:
        """Make a call from plain data to plain data the quick way, where equal pickles are equal effects.

        Return `False` if it is no such call. It is then made again.
        """
        if owner or member:
            return False
        tracer, value_of, pickled = self._tracer, self.scope.value_of, io.BytesIO()
        try:
            args = (
                [trees.built(each, value_of) if type(each) is tuple else each for each in positional]
                if positional
                else ()
            )
            kwargs = {name: trees.built(each, value_of) if type(each) is tuple else each for name, each in named}
            tracer.on_step(True, 0)
            self._has_raised = True
            value = self.scope.subject(*args, **kwargs)
            self._has_raised = False
            _PlainPickler(pickled, 4).dump((value, args, kwargs))
        except (Exception, SystemExit):
            tracer.clear()
            return False
        self._hold(data := pickled.getvalue())
        digest = hashlib.blake2b(data, digest_size=8).digest()
        kind = type(value).__name__
        self._rows.append((_PLAIN, digest, self._news((_PLAIN, kind), [kind])))
        return True

    def _add(self, fields: dict[str, Any], kinds: list[str]) -> None:
        steps, end = [*fields.get("earlier", ()), fields], fields["end"]
        status = ANSWERED if fields.get("target") else 0
        status |= SUBJECT_RETURNED * (fields.get("target") == RETURNED) | ALL_RETURNED
        status |= RAISED_AT_FIRST * (self._has_raised and end == RETURNED)
        shown = []
        for step in steps:
            if step["end"] != RETURNED:
                is_unfit = step["message"].startswith(UNFIT)
                status &= ~ALL_RETURNED & ~(ANSWERED * is_unfit)
                status |= LACKING * (is_unfit or step["result"] == NoSuchClass.__name__)
                status |= WRONG_KIND * (
                    is_of_a_wrong_kind(step["end"], step["result"], step["message"]) and not step.get("is_on_purpose")
                )
            shown.append([value for name, value in step.items() if name not in _UNCOMPARED and name != "earlier"])
        try:
            text = repr(shown)
        except ValueError:  # Python prints no `int` of many thousand digits.
            text = "'opaque'"
        is_odd = text == "'opaque'" or (
            "('opaque'" in text and trees.first_opaque([[each["result"], each.get("after")] for each in steps])
        )
        if is_odd or fields.get("wrote") or end not in (RETURNED, RAISED, ""):
            status |= NEEDS_A_TRIAL
        for folder, name in self._folders.items():
            text = text.replace(folder, name)
        digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest()
        result = fields["result"]
        outcome = (
            status,
            result[:2] if type(result) is tuple else type(result).__name__,
            len(steps) > 1,
            "('opaque'" in text,
        )
        news = self._news(outcome, kinds)
        is_plain = status == _PLAIN and len(steps) == 1 and kinds[0] in _PLAIN_KINDS and not _IS_NOT_PLAIN.search(text)
        self._was_plain = is_plain
        self._hold(fields)
        self._rows.append((status, digest, news))

    def _hold(self, effects: Any) -> None:
        self._held[self._terms["numbers"][len(self._rows)]] = effects, self._tracer.paths()

    def _news(self, outcome: Any, kinds: list[str]) -> Any:
        """Return a script's unknown features with all its arcs, its length and its `kinds`, or `None` if it has none.

        A feature is an outcome, or an arc with whether it ran once, twice, or more often.
        """
        arcs, known = self._tracer.arcs, self._terms["known"]
        path = tuple(arcs) if len(arcs) < _LONGEST_CACHED else None
        if (found := self._features.get(path)) is None:
            counts = collections.Counter(arcs)
            features = {arc * 4 + (count if count < 3 else 3 * (count < 9)) for arc, count in counts.items()} - known
            found = (features, list(counts))
            self._features.update({} if path is None else {path: found})
        if outcome in known:
            return (found[0], found[1], len(arcs), kinds) if found[0] else None
        return {*found[0], outcome}, found[1], len(arcs), kinds


def _arm(seconds: float) -> None:
    """Have a host die after so much time of its CPU, since code in C cannot be interrupted."""
    if IS_IN_A_HOST:
        signal.setitimer(signal.ITIMER_PROF, seconds)


_maps: dict[str, mmap.mmap] = {}


def _mapped(file: str) -> mmap.mmap:
    """Map the file in which a batch notes how far it is. The worker reads that if the host dies."""
    if file not in _maps:
        with guard.lifted(), open(file, "r+b") as opened:  # noqa: PTH123
            _maps[file] = mmap.mmap(opened.fileno(), 4)
    return _maps[file]
