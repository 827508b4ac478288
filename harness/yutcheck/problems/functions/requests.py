"""Asking a function's host to have one of our modules answer."""

import pickle
from types import ModuleType

from yutcheck.engine.subjects.subject import Case
from yutcheck.problems.functions.host.typed_call import CallOptions
from yutcheck.programs.hosts.function_host import PICKLE_PROTOCOL
from yutcheck.programs.run.calls import TypedRequest


def request(module: ModuleType, options: CallOptions, *arguments: object, text: bytes = b"") -> Case:
    """Return the case that has the module's `answer` called with these arguments."""
    pickled = pickle.dumps((module.__name__, module.__file__, (tuple(options), *arguments)), PICKLE_PROTOCOL)
    return Case(text, (TypedRequest(pickled),))
