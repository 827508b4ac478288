"""Making a call in this process, for tests that need no host."""

from yutcheck.problems.functions.calls import Effects
from yutcheck.problems.functions.host import typed_call
from yutcheck.problems.functions.host.scope import VersionScope
from yutcheck.problems.functions.parse import script_in
from yutcheck.problems.functions.script import for_a_host


def effects_of_a_call(function, source, classes=None, **options):
    scope = VersionScope(function, (), classes)
    return Effects(**typed_call.effects(scope, for_a_host(script_in(source)), typed_call.CallOptions(**options))[0])
