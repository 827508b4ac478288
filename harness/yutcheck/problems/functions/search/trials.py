"""In a worker: whole trials for the scripts of a round that their digests cannot settle."""

from dataclasses import replace

from yutcheck.base.clock import NEVER, Deadline
from yutcheck.base.verdict import Verdict
from yutcheck.engine.search.batch import Outcome, TrialResult, run_batch
from yutcheck.engine.search.failing import unconfirmed
from yutcheck.problems.functions.calls import Call
from yutcheck.problems.functions.host.screening import (
    ALL_RETURNED,
)
from yutcheck.problems.functions.oracle import CallResults
from yutcheck.problems.functions.search.batches import Candidate
from yutcheck.problems.functions.search.round_records import Round, RoundResult, ScreenedPair

_SECONDS, _SECONDS_FOR_GIVEN_CALLS, _MOST_SUSPECTS = 0.4, 5.0, 3
# The concerns with which a trial passes a difference that it has seen.
_EXPLAINED = "unsteady-parts", "other-results-differ"


class RoundTrials:
    """Gives scripts whole trials, as time allows. Those that are `differing` did so as they were screened."""

    def __init__(self, task: Round, result: RoundResult, differing: set[str]) -> None:
        self._task, self._result, self._differing = task, result, differing
        self._deadline = NEVER if task.is_repeatable else Deadline(_SECONDS_FOR_GIVEN_CALLS if task.given else _SECONDS)
        self.verdicts: dict[str, Verdict] = {}

    def run(self, candidates: list[Candidate], least: int, pairs: list[ScreenedPair]) -> None:
        """Try the `least` number of scripts, and more until the round's time is over."""
        result = self._result
        for at, (_, call) in enumerate(candidates):
            is_enough = len(result.suspects) >= _MOST_SUSPECTS or Verdict.TLE in self.verdicts.values()
            if is_enough or (at >= least and self._deadline.has_passed):
                break
            trial = self._trial(call)
            # A difference that is gone may be one of first calls alone, as where a cache is filled.
            if call.source in self._differing and not any(each.code in _EXPLAINED for each in _outcome(trial).concerns):
                trial = (
                    self._trial(call := replace(call, is_cold=True)) if _outcome(trial).verdict is Verdict.AC else trial
                )
            self.verdicts[call.source] = verdict = _outcome(trial).verdict
            if verdict.passed:
                result.trials.append(trial)
            else:
                result.has_a_difference |= verdict is Verdict.WA
                rows = (each.old for each in pairs if each.candidate.call.source == call.source)
                result.suspects.append((all(row.status & ALL_RETURNED for row in rows), call))

    def _trial(self, call: Call) -> TrialResult[Call, CallResults]:
        batch = run_batch(self._task.oracle, [self._task.sources.subject], [call], unconfirmed(NEVER))
        if batch.error:
            raise batch.error
        return batch.results[0]


def _outcome(trial: TrialResult[Call, CallResults]) -> Outcome:
    assert trial.outcomes[0]
    return trial.outcomes[0]
