"""The docs against the product."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from tests.support import EXAMPLES, ROOT, ample_time, environment, need, save, search_only
from yutcheck.cli.main import app
from yutcheck.spec.draw.drawer import drawer_of
from yutcheck.spec.parse import parse_spec
from yutcheck.spec.read import read_input

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def commands(text):
    """Each command of a session, with the lines that it is shown to print."""
    return re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE)


SESSIONS = list(dict.fromkeys(block for page in PAGES for block in blocks(page, "console")))
LISTED = list(
    dict.fromkeys(
        line.strip().removeprefix(".venv/bin/")
        for page in PAGES
        for block in (*blocks(page, "sh"), *blocks(page, "text"))
        for line in block.splitlines()
        if re.match(r"\s*(\.venv/bin/)?yutcheck ", line)
    )
)
# Options that cut a long command short. The last of two values counts.
SHORTER = {
    "check": "--seconds 0 --no-sanitize",
    "crosscheck": "--examples 4 --diagnose-seconds 0 --shrink-seconds 0",
    "compare": "--examples 2 --growth-seconds 0 --diagnose-seconds 0 --shrink-seconds 0",
    "sweep": "--range 0:20",
}


@pytest.fixture
def shell(tmp_path):
    """Runs a command in a folder with the files that the docs speak of."""
    need("g++")
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    for name in ("main.cpp", "solutions/17825.cpp"):
        save(tmp_path / name, (EXAMPLES / "right.cpp").read_text())
    path = environment({"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"})
    return lambda command: subprocess.run(command, shell=True, cwd=tmp_path, env=path, capture_output=True, text=True)


@pytest.mark.parametrize("session", SESSIONS, ids=lambda session: commands(session)[-1][0])
def test_a_session_prints_what_it_shows(shell, session):
    folder = "true"
    for command, output in commands(session):
        if command.startswith("cd "):
            folder = command
            continue
        options = *ample_time(*command.split()[1:]), *search_only(*command.split()[1:])
        hints = " --diagnose-seconds 250" * bool(re.search("it passed|Group 1", output))
        done = shell(f"{folder} && {command} {' '.join(options)}{hints}")
        shown = [line for line in output.splitlines() if line.strip() != "..."]
        printed = iter(done.stdout.splitlines())
        assert [line for line in shown if line not in printed] == [], done.stdout
        has_failed = any(" WA " in line and "known to be wrong" not in line for line in shown)
        assert done.returncode == int(has_failed and "--keep" not in command)


@pytest.mark.parametrize("command", LISTED)
def test_a_listed_command_runs(shell, command):
    name, *words = shlex.split(command, comments=True)[1:]
    if name in ("prove", "mutants") or {"--scheduler", "--problem"} & {*words}:  # Their own tests run these.
        typer.main.get_command(app).commands[name].make_context(name, words)
        return
    done = shell(f"{command.replace('NAME', 'graph')} {SHORTER[name]}")
    assert done.returncode in ((0, 1) if "stuck_on_40" in command else (0,)), done.stderr


def test_the_tests_of_the_api_page_pass(shell, tmp_path):
    save(tmp_path / "test_mine.py", blocks("docs/api.md", "python")[0])
    (command,) = blocks("docs/api.md", "text")
    assert "114 passed" in shell(f"{command.strip()} --yutcheck-seconds 0").stdout


def test_the_generator_and_the_config_that_are_shown_work(shell, tmp_path):
    assert blocks("docs/check.md", "python") == [(EXAMPLES / "lis/gen.py").read_text()]
    shutil.copytree(EXAMPLES / "lis", tmp_path / "lis")
    save(tmp_path / "yutcheck.toml", blocks("docs/config.md", "toml")[0])
    lines = shell("yutcheck check --examples 20 --seed 1 --shrink-seconds 0 --diagnose-seconds 0").stdout.splitlines()
    assert [line.split()[:2] for line in lines if line.startswith("lis/")][:3] == [
        ["lis/fast.cpp", "WA"],
        ["lis/quadratic.cpp", "AC"],
        ["lis/right.py", "AC"],
    ]


def test_the_ten_specs_draw_legal_inputs():
    specs = [parse_spec(text, "spec") for text in blocks("docs/spec.md", "spec")]
    assert len({drawer_of(spec).text(seed) for spec in specs for seed in range(3)}) == 30
    assert all(read_input(spec, drawer_of(spec).text(4)) for spec in specs)


def test_ci_calls_the_test_command_of_the_readme():
    assert blocks("README.md", "sh")[0].splitlines()[1] in (ROOT / ".ci/run").read_text().splitlines()


def test_every_option_is_in_the_reference():
    reference = (ROOT / "docs/commands.md").read_text()
    for name, command in typer.main.get_command(app).commands.items():
        assert f"## `yutcheck {name}" in reference
        assert [
            flag for option in command.params for flag in option.opts if flag[0] == "-" and f"`{flag}" not in reference
        ] == []


def test_the_manual_lists_every_concern_and_no_other():
    source = "".join(path.read_text() for path in (ROOT / "harness").rglob("*.py") if "slips" not in path.parts)
    raised = {"cannot-judge", "stored-caveat", *re.findall(r'\b(?:bound|void|broken|warning)\(\s*"([a-z-]+)"', source)}
    section = (ROOT / "docs/verdicts.md").read_text().partition("## Concerns")[2]
    assert set(re.findall(r"`([a-z]+(?:-[a-z]+)+)`", section)) == raised


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target, _, anchor in (
            link.partition("#") for link in re.findall(r"\]\((?!https:)([^)]+)\)", page.read_text())
        ):
            path = page.parent / target if target else page
            assert path.exists(), (page, target)
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in path.read_text().lower(), (page, anchor)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_the_workflow_passes_actionlint(tmp_path):
    for_python, _hook, workflow = blocks("docs/ci.md", "yaml")
    for text, code in ((for_python, 0), (workflow, 0), (workflow.replace("runs-on", "run-on"), 1)):
        assert subprocess.run(["actionlint", save(tmp_path / "w.yml", text)], capture_output=True).returncode == code
