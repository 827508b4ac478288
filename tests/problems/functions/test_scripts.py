"""Scripts as source: what is read, how it is written, what it may use, and what its steps do."""

import sys

import pytest

from tests.problems.functions.calling import effects_of_a_call
from tests.support import save
from yutcheck.base.errors import UsageError
from yutcheck.problems.functions.corpus import CallCorpus
from yutcheck.problems.functions.parse import on_one_line, script_in
from yutcheck.problems.functions.script import source_of_script
from yutcheck.problems.functions.trust import Trust

LIB = """import os
from os import system
class Bag:
    def __init__(self, *items): self.items = list(items)
    def __add__(self, other): return Bag(*self.items, *other.items) if isinstance(other, Bag) else NotImplemented
    def __radd__(self, other): return other + len(self.items)
    def __getitem__(self, at): return self.items[at]
    def __setitem__(self, at, item): self.items[at] = item
    def mapped(self, function): return [function(each) for each in self.items]
    def _secret(self): return 0
    size = property(lambda self: len(self.items))
"""
START = "from lib import Bag\nbag = Bag(1, 2)\n"


@pytest.fixture
def bag(tmp_path, monkeypatch):
    module = type(sys)("lib")
    module.__file__ = str(save(tmp_path / "lib.py", LIB))
    monkeypatch.setitem(sys.modules, "lib", module)
    exec(compile(LIB, module.__file__, "exec"), vars(module))
    return module.Bag


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (START + "bag.size", "2"),
        (START + "bag[0] = -1\nbag[slice(None, 1, None)]", "[-1]"),
        (START + "other = bag + bag\nother.size", "4"),
        (START + "(-1) + bag", "1"),
        (START + "bag + 1", "raises TypeError"),
        ("from lib import Bag\nn = 3\nbag = Bag(1, 2)\nbag.mapped(lambda x: x * n)", "[3, 6]"),
        ("from lib import Bag\ndef twice(x):\n    return '\\n' * x\nbag = Bag(2)\nbag.mapped(twice)", "['\\n\\n']"),
        ("from decimal import Decimal\nfrom lib import Bag\nbag = Bag(Decimal('1'))\nbag.mapped(str)", "['1']"),
        (START + "bag._secret()", "refuses to build"),
        ("from lib import system\nsystem('')", "refuses to build"),
        ("x = os.getcwd\nx()", "refuses to build"),
    ],
)
def test_a_script_is_written_as_it_was_read_and_does_what_python_does(bag, source, said):
    script = script_in(source)
    assert source_of_script(script) == source and script_in(on_one_line(source)) == script
    assert effects_of_a_call(bag, source).said.startswith(said)


@pytest.mark.parametrize("source", ["a=1,\nb=2", "x = 1", "Bag(1, 2)", "[1,\n2]"])
def test_arguments_are_not_taken_for_a_script(source):
    assert [step.owner for step in script_in(source)] == [None]


@pytest.mark.parametrize(
    ("text", "objection"),
    [
        (START + "bag.mapped(lambda x: x + 1)", ""),
        (START + "bag.mapped(lambda x: open('made', 'w'))", "code that is not in the --tests"),
        ("f=lambda x: open('made', 'w')", "code that is not in the --tests"),
        ("from lib import Bag\nclass Subclass(Bag):\n    pass\nSubclass()", ""),
        ("from lib import Bag\nclass Subclass(Bag):\n    print()\nSubclass()", "code that is not"),
        ("from os import system\nsystem('')", "it uses os.system"),
        ("import os\nos.system('')", "it uses os.system"),
        ("from builtins import eval\nfrom lib import Bag\nBag(eval)", "it uses builtins.eval"),
        ("from os import getcwd\nfrom lib import Bag\nBag(lambda: getcwd())", ""),
        ("from os import getcwd\ngetcwd()", "it uses os.getcwd"),
        ("from os import fork as getcwd\nfrom lib import Bag\nBag(lambda: getcwd())", "it uses os.fork"),
        (START + "bag.size)", "line 3 of the script"),
        (START + "for x in bag: pass", "is no call"),
        ("\ufeff" + (START + "\nbag.size\n").replace("\n", "\r\n"), ""),
    ],
)
def test_a_corpus_runs_only_code_that_the_project_has(tmp_path, text, objection):
    save(tmp_path / "test_lib.py", "from os import getcwd\nBag(1).eval(lambda x:x+1, lambda: getcwd())")
    (tmp_path / "a.call").write_bytes(text.encode())
    corpus = CallCorpus(tmp_path, Trust(["lib"], [], [str(tmp_path)]))
    if objection:
        with pytest.raises(UsageError, match=objection):
            corpus.calls()
    else:
        assert len(corpus.calls()) == 1
