"""Which of the files that a source names are given to it. Nothing is built, so one suffix serves all languages."""

import pytest

from tests.support import save
from yutcheck.programs.discover.find import one_source
from yutcheck.programs.discover.options import ProgramOptions


def files_of(folder, text, name, **options):
    save(folder / name, "2")
    source = one_source(str(save(folder / "main.py", text)), ProgramOptions(**options))
    return [name for name, _ in source.data], [name for name, _ in source.withheld]


@pytest.mark.parametrize(
    "name", ["input.txt", "myInput2", "in2.txt", "1.IN", "a.in.txt", "d.out", "sample.txt", "tests/1", "예제1.txt"]
)
def test_a_file_named_as_an_input_or_an_output_is_withheld(tmp_path, name):
    assert files_of(tmp_path, f"open('{name}')", name) == ([], [name])


@pytest.mark.parametrize("name", ["table.txt", "primes_in_range.txt", "points.bin", "answers.txt", "data/latest"])
def test_any_other_is_given(tmp_path, name):
    assert files_of(tmp_path, f"open('{name}')", name) == ([name], [])


@pytest.mark.parametrize(
    "text",
    [
        'open("t.txt", "w")',
        'MEMO = "t.txt"\nopen(MEMO, mode="ab")',
        'p = Path(__file__).with_name("t.txt")\np.write_text("")',
        'fopen("t.txt", "r+");',
        'ofstream memo("t.txt");',
        'new PrintWriter(new File("t.txt"));',
        'fs.writeFileSync(__dirname + "/t.txt", k);',
        'sys.stdin = open(r"t.txt")',
        '#define NAME "t.txt"\nfreopen(NAME, "r", stdin);',
        'ifstream f("t.txt"); cin.rdbuf(f.rdbuf());',
        'System.setIn(new FileInputStream("t.txt"));',
        'if os.path.exists("t.txt"): pass',
        'if (new File("t.txt").exists()) {}',
        'p = Path("t.txt")\nif p.is_file(): pass',
    ],
)
def test_a_file_that_may_be_left_over_is_withheld(tmp_path, text):
    assert files_of(tmp_path, text, "t.txt") == ([], ["t.txt"])


@pytest.mark.parametrize(
    "text",
    [
        'k = int(open("t.txt", "rb").read())\nprint(k, "w")\nopen("log", "w").write(k)',
        '# open("t.txt", "w")\nopen("t.txt")',
        'if not os.path.exists("t.txt"): exit(1)',
        'k = number(fopen("t.txt", "r")); fgets(line, k, stdin);',
        'const n = fs.readFileSync("/dev/stdin"), k = fs.readFileSync("t.txt"); fs.writeFileSync(1, k);',
    ],
)
def test_a_table_that_is_only_read_is_given(tmp_path, text):
    assert files_of(tmp_path, text, "t.txt") == (["t.txt"], [])


def test_a_helper_names_files_from_its_own_folder_too(tmp_path):
    save(tmp_path / "lib/helper.py", "Path(__file__).with_name('t.txt')")
    assert files_of(tmp_path, "import lib.helper", "lib/t.txt") == (["lib/t.txt"], [])


def test_an_input_file_is_neither(tmp_path):
    assert files_of(tmp_path, "open('input.txt')", "input.txt", input_files=("input.txt",)) == ([], [])
