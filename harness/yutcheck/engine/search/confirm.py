"""Confirming failures by rerunning them. Each gets a `Confirmation`, and none is dropped.

A failure in a new process stands, and one rerun shows whether it is stable. A warm run may be the runtime's fault, and
a limit the machine's, so those stand only once they have happened again in a new process.
"""

from collections.abc import Sequence
from typing import Generic

from yutcheck.base.clock import Deadline
from yutcheck.base.text import counted
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Confirmation, Details, Input, Ruling, Trial
from yutcheck.engine.subjects.kept_open import entry_for, opened
from yutcheck.engine.subjects.subject import Subject
from yutcheck.programs.execute.records import Start

# A program that is wrong by chance may pass many reruns. It gets the least number, and more while there is time.
LEAST_RERUNS, MOST_RERUNS, RERUN_SECONDS = 8, 300, 2.0
# A rerun that passes may well take nearly the whole limit.
_LEAST_RERUNS_OF_A_LIMIT = 2
# Chance alone makes a program fail in this many new hosts, and pass as many new processes, once in 65,000 times.
_NEW_HOSTS = 8
_LIMITS = (Verdict.TLE, Verdict.MLE)

ANOTHER_ANSWER = "gave another wrong answer"
_EXCUSED = "It failed in warm runs only, and never in a new process, so its later runs were cold."
_RIVAL_CHANGED = "Another program differed from it, and then agreed in new processes. Its own output did not change."
_TWO_RULINGS = (
    "The very same output was accepted when it was judged again, so the checker or the reference is unstable."
)


def confirmed(
    trial: Trial[Input, Details], subjects: Sequence[Subject], seen: Sequence[Ruling[Details]]
) -> tuple[Trial[Input, Details], list[Ruling[Details]]]:
    """Rerun the failures. Return the verified trial, and the rulings with each failure's `Confirmation`."""
    reruns = _Reruns(trial.verified(), subjects, seen)
    return reruns.trial, reruns.settle()


def change(first: Ruling[Details], rerun: Ruling[Details]) -> str:
    """Describe how a rerun differed from the first run, or return "" if it did not."""
    if not rerun.verdict.failed:
        return "passed"
    if rerun.verdict is not first.verdict:
        return f"got {rerun.verdict}"
    return ANOTHER_ANSWER if rerun.answer != first.answer else ""


class _Reruns(Generic[Input, Details]):
    """The reruns of one trial. All failing subjects rerun together, since one's ruling may rest on another's output."""

    def __init__(
        self, trial: Trial[Input, Details], subjects: Sequence[Subject], seen: Sequence[Ruling[Details]]
    ) -> None:
        self.trial, self._subjects, self._seen = trial, subjects, seen
        self._outputs = [ruling.output for ruling in seen]
        self._final = list(seen)

    def settle(self) -> list[Ruling[Details]]:
        failing = [place for place, ruling in enumerate(self._seen) if ruling.verdict.failed]
        rejudged = self.trial.judge(self._subjects, self._outputs)
        for place in [place for place in failing if not rejudged[place].verdict.failed]:
            self._final[place] = self._seen[place]._replace(confirmation=Confirmation.DOUBTED, reruns=_TWO_RULINGS)
            failing.remove(place)
        passes, deadline = 0, Deadline(RERUN_SECONDS)
        while failing:
            again = self._rerun(failing, Start.NEW_PROCESS)
            failing = [place for place in failing if not self._stands(place, again[place], passes)]
            passes += 1
            least = max((self._least_reruns(place) for place in failing), default=0)
            if failing and (passes >= MOST_RERUNS or (passes >= least and deadline.has_passed)):
                self._excuse_or_doubt(failing, again, passes)
                break
        return self._final

    def _rerun(self, places: Sequence[int], start: Start) -> Sequence[Ruling[Details]]:
        for place in places:
            self._outputs[place] = self.trial.run(opened(self._subjects[place]), start)
        return self.trial.judge(self._subjects, self._outputs)

    def _stands(self, place: int, rerun: Ruling[Details], passes: int) -> bool:
        """Settle the failure if it has now happened in a new process."""
        seen = self._seen[place]
        if not self._was_warm(place) and seen.verdict not in _LIMITS:
            ruling, difference = seen, change(seen, rerun)
        elif rerun.verdict.failed:
            ruling, difference = rerun, "passed" if passes else ""
        else:
            return False
        self._final[place] = (
            ruling._replace(confirmation=Confirmation.UNSTABLE, reruns=difference) if difference else ruling
        )
        return True

    def _excuse_or_doubt(self, places: list[int], cold: Sequence[Ruling[Details]], passes: int) -> None:
        """Mark each failure that no new process repeated as excused or doubted.

        The runtime is the cause only if the failure comes in every new host, as it came in no new process.
        """
        steady = self._steady(places, cold)
        for place in steady:
            self._final[place] = cold[place]._replace(confirmation=Confirmation.EXCUSED, reruns=_RIVAL_CHANGED)
        places = [place for place in places if place not in steady]
        warm = [place for place in places if self._was_warm(place)]
        # A warm run's time and memory are not exact.
        near = [place for place in warm if self._seen[place].verdict in _LIMITS and cold[place].output.near_limit]
        suspects = [place for place in warm if place not in near]
        for _ in range(_NEW_HOSTS):
            again = self._rerun(suspects, Start.NEW_HOST) if suspects else ()
            suspects = [place for place in suspects if again[place].verdict.failed and self._is_warm(place, again)]
        for place in places:
            if place in warm:
                entry_for(self._subjects[place]).start = Start.NEW_PROCESS
            if place in (*near, *suspects):
                self._final[place] = cold[place]._replace(confirmation=Confirmation.EXCUSED, reruns=_EXCUSED)
            else:
                self._final[place] = self._seen[place]._replace(
                    confirmation=Confirmation.DOUBTED, reruns=self._doubt(place, passes)
                )

    def _steady(self, places: Sequence[int], cold: Sequence[Ruling[Details]]) -> list[int]:
        """Return the `DIFF` subjects whose output did not change. They have passed since, so a rival's did."""
        differed = [place for place in places if self._seen[place].verdict is Verdict.DIFF]
        steady = [place for place in differed if cold[place].answer == self._seen[place].answer]
        return steady if steady != differed else []

    def _doubt(self, place: int, passes: int) -> str:
        output, reruns = self._seen[place].output, f"then passed {counted(passes, 'rerun')}, each in a new process"
        if output.warm and output.stdout is None:
            return (
                f"It failed in a process that had made earlier calls, and {reruns}. So it keeps state between calls, "
                "as in a global or a default argument, or else it depends on chance. Reset that state at the start of "
                "each call, or give every call a new process with --cold."
            )
        if self._seen[place].verdict in _LIMITS:
            return f"It passed the limit once, and {reruns}. It is too close to the limit, or it depends on chance."
        return (
            f"It failed in a warm run, and {reruns}. It may depend on chance, on memory that is never set, or on the "
            "order of a set. With --cold, every run gets a new process."
        )

    def _least_reruns(self, place: int) -> int:
        return _LEAST_RERUNS_OF_A_LIMIT if self._seen[place].verdict in _LIMITS else LEAST_RERUNS

    def _was_warm(self, place: int) -> bool:
        return self._is_warm(place, self._seen)

    @staticmethod
    def _is_warm(place: int, rulings: Sequence[Ruling[Details]]) -> bool:
        """Whether a ruling rests on a warm run. A `DIFF` rests on the outputs of all subjects that differ."""
        if rulings[place].verdict is Verdict.DIFF:
            return any(ruling.output.warm for ruling in rulings if ruling.verdict is Verdict.DIFF)
        return rulings[place].output.warm
