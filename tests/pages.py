"""Reports for the tests of the HTML page, and ways to read the page."""

from dataclasses import replace
from functools import cache

from yutcheck.app import presentation
from yutcheck.base.concern import warning
from yutcheck.base.location import Location
from yutcheck.base.verdict import Verdict
from yutcheck.problems.puzzle.facts import Diagnosis, Hint, Plays, PuzzleFacts, SolverAnswer, facts_of, with_facts
from yutcheck.problems.puzzle.game.faults import catalogue
from yutcheck.problems.puzzle.game.plays import best_play, first_forbidden
from yutcheck.problems.puzzle.game.referee import review
from yutcheck.problems.stdio.tokens import Comparison, size_of
from yutcheck.report.model import (
    Agreement,
    Dialogue,
    Finding,
    GrowthPoint,
    ProblemFacts,
    Results,
    Row,
    Said,
    Size,
    Timing,
)
from yutcheck_solvers.registry import SOLVERS
from yutcheck_solvers.result import Move

HOSTILE = "</script><img src=x onerror=\"document.title='broken'\">"
ROLLS = (1, 1, 1, 1, 2, 1, 3, 4, 5, 5)
PUZZLE, CUSTOM = PuzzleFacts(), ProblemFacts("custom")
PASSED = Row("right.py", Verdict.AC, 1200, PUZZLE, message="no difference in 1,200 inputs", file="right.py")
RAN = Row("alone.py", Verdict.RAN, 40, CUSTOM, message="ran on 40 inputs")
WARNING = "No problem was named, so it was judged as the dice-yut puzzle."
WARNED = (warning("puzzle-assumed", WARNING),)


@cache
def diagnosed(name="lanes-share-tail-30", rolls=ROLLS):
    """The row of a program that has the named fault."""
    fault = catalogue()[name]
    best, faulty = SOLVERS["dp"].solve(rolls, 4), best_play(fault.rules, rolls)
    plays = Plays(
        rolls,
        best.score,
        faulty.score,
        best.play,
        faulty.play,
        offence=review(rolls, 4, faulty.play, faulty.score),
        forbidden=first_forbidden(fault.rules, best.play) if faulty.score < best.score else None,
        answers=(SolverAnswer("dp", best.score, Verdict.AC),),
        predicted=True,
        faulty_play_from="diagnosis",
    )
    found = Finding(" ".join(map(str, rolls)) + "\n", repeat="yutcheck check wrong.py --rolls '1 1 1 1 2 1 3 4 5 5'")
    diagnosis = Diagnosis(name, fault.summary, fault.hint, 68495, 412, 37)
    message = f"expected {best.score}, got {faulty.score}"
    return Row(
        "wrong.py",
        Verdict.WA,
        412,
        PuzzleFacts(plays=plays, diagnosis=(diagnosis,)),
        found,
        message,
        found_after=9,
        file="wrong.py",
    )


def playing(*moves):
    """The row of a function that returned these moves."""
    plays = replace(facts_of(diagnosed()).plays, faulty_play=moves, offence=review(ROLLS, 4, moves, 136))
    return with_facts(diagnosed(), plays=replace(plays, predicted=False, faulty_play_from="subject"), diagnosis=())


def timed(name, median, rank, verdict=Verdict.AC, startup=False):
    samples = tuple(median * (0.5 + n / 20) for n in range(21))
    growth = () if startup else tuple(GrowthPoint(n, median * 2.0 ** (n - 10), 3**n) for n in range(2, 13, 2))
    ratio, work = rank and median / 0.002, (None, None) if startup else (1234, "positions")
    timing = Timing(median, samples[-2], samples[-1], 30 << 20, startup, samples, rank, ratio, *work, growth)
    return Row(name, verdict, 21, PUZZLE, timing=replace(timing, slowest_label="1111213455"))


def with_texts(input, expected, got, **changes):
    """The row of a program that is wrong on a user's problem."""
    found = Finding(
        repeat="yutcheck check fast.cpp --reference brute.py --input-text '2\\n1 1\\n'",
        input=input,
        expected_text=expected,
        got_text=got,
        expected_from="brute.py",
        input_from="gen.py with seed 12",
        difference=Comparison().first_difference(expected.encode(), got.encode()),
        size=size_of(input.encode()),
        shrunk_from=Size(47_000, 130_000),
    )
    row = Row("fast.cpp", Verdict.WA, 96, CUSTOM, found, found_after=1)
    return replace(row, **{"drawn_from": {"generator": 1, "shrinking": 95}, **changes})


def differing(outputs, input="2\n1 1\n"):
    """The rows of programs that differ. `outputs` has the names of each group, with spaces between them."""
    first, second, *_ = (output.encode() for output in outputs.values())
    agreements = tuple(
        Agreement(tuple(names.split()), output, Comparison().first_difference(first if n else second, output.encode()))
        for n, (names, output) in enumerate(outputs.items())
    )
    names = sorted(" ".join(outputs).split())
    repeat = f"yutcheck crosscheck {' '.join(names)} --input-text '2\\n1 1\\n'"
    found = Finding(input, repeat=repeat, size=size_of(input.encode()), agreements=agreements)
    return [Row(name, Verdict.DIFF, 12, CUSTOM, found, "differs from another") for name in names]


def unanswered(verdict=Verdict.TLE, got_text=""):
    """The row of a program that gave no score for the puzzle."""
    plays = replace(facts_of(diagnosed()).plays, got=None, faulty_play=(), offence=None)
    found = replace(diagnosed().finding, got_text=got_text)
    return Row("slow.py", verdict, 3, PuzzleFacts(plays=plays), found, "gave no score")


def unconfirmed():
    """The row of a program that failed once, and not again."""
    row = with_texts("2\n1 1\n", "1\n", "", verdict=Verdict.UNKNOWN, message="failed once, and not again")
    return replace(row, finding=replace(row.finding, repeat=""))


@cache
def long_texts():
    """The outputs differ far along a line that lies far down."""
    line = " ".join(map(str, range(2000)))
    above = "1 2 3\n" * 500
    return with_texts("7\n" * 50, f"{above}{line}\n{above}", f"{above}{line.replace(' 1500 ', ' -1 ')}\n{above}")


def page_of(*subjects, command="check", notes=()):
    return presentation.page_of(Results(command, 7, subjects, notes))


@cache
def comparison():
    wrong = timed("wrong.py", 0.001, None, Verdict.WA, startup=True)
    return page_of(wrong, timed("_풀이 $x^$ <b>", 0.05, 2), timed("dp", 0.002, 1), command="compare")


@cache
def hostile_page():
    row = playing(Move(1, 1, "start", HOSTILE, 2), Move(99, 1, HOSTILE, "x" * 300, 2))
    row = replace(
        row,
        name=HOSTILE + "\udcff\u202e",
        message=HOSTILE,
        output=f"{HOSTILE}\n\x1b[31m{'x' * 300}",
        notes=(HOSTILE,),
        location=Location(HOSTILE, 1, HOSTILE),
        drawn_from={HOSTILE: 1},
        facts=PuzzleFacts(
            plays=replace(facts_of(row).plays, answers=(SolverAnswer(HOSTILE, None, Verdict.RE),)),
            diagnosis=(Diagnosis(HOSTILE, HOSTILE, HOSTILE, 1, 1, 1),),
            hints=(Hint(HOSTILE, HOSTILE, (), 1, 1),),
        ),
        finding=replace(row.finding, repeat=HOSTILE),
        timing=replace(timed("", 0.1, None).timing, work_unit="<img src=x>"),
    )
    text = f"'{HOSTILE}\n\x1b[31m\u202e"
    other = with_texts(text, text, HOSTILE + "!", name=HOSTILE)
    game = Dialogue("folder/" * 20, HOSTILE, 1, (Said("subject", HOSTILE + "x" * 300, 1),), (), HOSTILE)
    return page_of(row, other, replace(other, finding=replace(other.finding, dialogue=game)), notes=(HOSTILE,))


def standing(page, side):
    """The cell that each piece is drawn nearest to, going by the picture and not by the page's own labels."""
    script = """side => [...document.querySelectorAll(`.${side} .piece`)].map(piece => {
        const box = piece.getBoundingClientRect();
        const at = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2)
            .matrixTransform(piece.ownerSVGElement.getScreenCTM().inverse());
        const gap = cell => {
            const [x, y, w, h] = ['x', 'y', 'width', 'height'].map(key => +cell.firstChild.getAttribute(key));
            return Math.hypot(Math.max(x - at.x, 0, at.x - x - w), Math.max(y - at.y, 0, at.y - y - h));
        };
        return [...document.querySelectorAll('#cells .cell')].sort((a, b) => gap(a) - gap(b))[0].dataset.name;
    })"""
    return tuple(page.evaluate(script, side))


def turns(page):
    return page.evaluate("() => [...document.querySelectorAll('.replay')].map(replay => +replay.dataset.turn)")
