"""A git repository with a commit on `main`, and a work tree that changes it."""

import json
import subprocess
import textwrap

from tests.workbench import Workbench

QUICK = "--examples", 300, "--seed", 1


class Repository(Workbench):
    """A user's repository."""

    def __init__(self, folder, files):
        super().__init__(folder)
        self.git("init", "-q", "-b", "main")
        self.change(files).commit()

    def git(self, *words):
        author = "-c", "user.name=example", "-c", "user.email=example@localhost", "-c", "commit.gpgsign=false"
        return subprocess.run(
            ["git", *author, *map(str, words)], cwd=self.folder, check=True, capture_output=True
        ).stdout

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "A change", "--allow-empty")
        return self

    def change(self, files):
        """Save these files, and delete those that are `None`."""
        for name, text in files.items():
            (self.folder / name).unlink() if text is None else self.save({name: textwrap.dedent(text)})
        return self

    def report(self, *words, code, **options):
        return json.loads(self.run("diff", "main", *QUICK, *words, "--json", code=code, **options).stdout)

    def diff(self, *words, code, **options):
        """The rows of `diff`, by their names."""
        return {row["name"]: row for row in self.report(*words, code=code, **options)["subjects"]}


def verdicts(rows):
    return {name: row["verdict"] for name, row in rows.items()}
