"""The docs against the product."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from harness.cli.main import app
from tests.support import EXAMPLES, ROOT, environment, need, save

PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


SESSIONS = "".join(blocks("README.md", "console") + blocks("README.ko.md", "console"))
EXAMPLE_RUNS = dict(re.findall(r"^\$ (.*)\n((?:[^$].*\n)+)", SESSIONS, re.MULTILINE))


@pytest.mark.parametrize("command", EXAMPLE_RUNS)
def test_a_readme_example_prints_what_it_shows(tmp_path, command):
    need("g++")
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(command, shell=True, cwd=tmp_path, env=environment(path), capture_output=True, text=True)
    shown = [line for line in EXAMPLE_RUNS[command].splitlines() if line.strip() != "..."]
    assert [line for line in done.stdout.splitlines() if line in shown] == shown
    assert done.returncode == int(" WA " in shown[0])


def test_ci_calls_the_test_command_of_the_readme():
    assert blocks("README.md", "sh")[0].splitlines()[1] in (ROOT / ".ci/run").read_text().splitlines()


def test_every_option_is_in_the_reference():
    reference = (ROOT / "docs/commands.md").read_text()
    for name, command in typer.main.get_command(app).commands.items():
        assert f"## `yutcheck {name}" in reference
        assert [
            flag for option in command.params for flag in option.opts if flag[0] == "-" and f"`{flag}" not in reference
        ] == []


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", page.read_text())):
            path = page.parent / target if target else page
            assert path.exists(), (page, target)
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in path.read_text().lower(), (page, anchor)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_the_workflow_passes_actionlint(tmp_path):
    (workflow,) = blocks("docs/ci.md", "yaml")
    for text, code in ((workflow, 0), (workflow.replace("runs-on", "run-on"), 1)):
        assert subprocess.run(["actionlint", save(tmp_path / "w.yml", text)], capture_output=True).returncode == code
