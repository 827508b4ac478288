import math
import os
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from tests.workbench import DOUBLE
from yutcheck.app.settings import Settings, flag
from yutcheck.base.errors import UsageError


@pytest.mark.parametrize(
    ("name", "given", "held"),
    [
        ("corpus", Path("a/b"), "a/b"),
        ("corpus", os.fsdecode(b"\xff"), "\udcff"),
        ("input_text", "\udcff", "\udcff"),
        ("checker", np.str_("c.py"), np.str_("c.py")),
        ("generator", Path("g.py"), ("g.py",)),
        ("paths", ["a.py", Path("b.py"), len], ("a.py", "b.py", len)),
        ("include", ("a", "b"), ("a", "b")),
        ("examples", np.int64(3), 3),
        ("seed", -(10**30), -(10**30)),
        ("seconds", 2, 2.0),
        ("seconds", math.inf, math.inf),
        ("time_limit", np.float32(0.5), 0.5),
        ("tolerance", Fraction(999, 1000), 0.999),
        ("reference_time_limit", 0, 0.0),
        ("rolls", range(1, 3), range(1, 3)),
        ("cxxflags", "", ""),
        ("cold", False, False),
        ("solvers", ["dp, graph", "z3,"], ("dp", "graph", "z3")),
        ("solvers", "", ()),
        ("solvers", None, None),
    ],
)
def test_what_is_accepted_and_how_it_is_held(name, given, held):
    value = getattr(Settings.of({name: given}), name)
    assert (value, isinstance(value, type(held)) or isinstance(held, str)) == (held, True)


@pytest.mark.parametrize(
    ("name", "given", "said"),
    [
        ("seconds", math.nan, "--seconds must be 0 or more seconds, not nan"),
        ("seconds", True, "--seconds must be 0 or more seconds, not True"),
        ("seconds", 10**400, "--seconds must be"),
        ("examples", 2.0, "--examples must be a whole number from 1 to 1,000,000, not 2.0"),
        ("examples", 10**30, "--examples must be"),
        ("time_limit", 0, "--time-limit must be above 0"),
        ("reference_time_limit", -1, "--reference-time-limit must be 0 to 3600"),
        ("memory_limit", 7, "--memory-limit must be a whole number from 8"),
        ("reference", "", "--reference must be a path or a callable, not ''"),
        ("corpus", ["a"], "--corpus must be a path, not list"),
        ("input_file", ["a", "../b"], "--input-file ../b: give a relative path"),
        ("encoding", "klingon", "--encoding: unknown encoding 'klingon'"),
        ("cold", 1, "--cold must be true or false, not 1"),
    ],
)
def test_a_refusal_names_the_option(name, given, said):
    with pytest.raises(UsageError) as error:
        Settings.of({name: given}, flag)
    assert str(error.value).startswith(said)


@pytest.mark.parametrize(
    ("tolerance", "end"), [("1e6", "did you mean 1e-6?"), ("5e4", "5e-4?"), ("1", "number"), ("inf", "number")]
)
def test_a_tolerance_of_one_or_more_is_refused(work, tolerance, end):
    words = ("check", "wrong.py", "--reference", "brute.py", "--input-text", "10", "--tolerance", tolerance)
    line = work.save(DOUBLE).refusal(*words)
    assert line.startswith("yutcheck: --tolerance must be below 1") and line.rstrip().endswith(end)
