"""What a work tree changes since its merge base with a revision, as git tells."""

import os
from collections.abc import Iterator
from pathlib import Path

from yutcheck.app.git import advice_if_shallow, advice_on_missing, git, git_bytes
from yutcheck.base.errors import UsageError


class WorkTree:
    """The work tree around the current folder, at `top`, and the `commit` at which it left a revision."""

    def __init__(self, revision: str) -> None:
        try:
            self.top = top = Path(git(Path.cwd(), "rev-parse", "--show-toplevel")).resolve()
        except UsageError as error:
            raise UsageError("diff needs git, and the current folder in a repository", error.args[0]) from None
        try:
            tip = git(top, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        except UsageError:
            advice = advice_on_missing(top, revision)
            raise UsageError(f"the repository has no commit {revision}. {advice}") from None
        try:
            self.commit = git(top, "merge-base", tip, "HEAD", *self._merging())
        except UsageError:
            advice = advice_if_shallow(top) or "Name a revision that this branch started from"
            raise UsageError(f"{revision} and HEAD have no commit in common here. {advice}") from None
        self._tracked = self._listed("ls-files", "-z", "--cached")
        self._untracked = self._listed("ls-files", "-z", "--others", "--exclude-standard")

    @property
    def paths(self) -> list[str]:
        """All that it has and git does not ignore, with links and submodules."""
        return [each for each in dict.fromkeys((*self._tracked, *self._untracked)) if os.path.lexists(self.top / each)]

    @property
    def files(self) -> list[str]:
        """Its plain files that git does not ignore. A virtual environment counts as ignored."""
        paths = self.paths
        environments = tuple(
            each.removesuffix("pyvenv.cfg") for each in self._untracked if each.endswith("/pyvenv.cfg")
        )
        own = (each for each in paths if not each.startswith(environments))
        return [each for each in own if (self.top / each).is_file() and not (self.top / each).is_symlink()]

    def before(self, files: list[str]) -> dict[str, bytes | None]:
        """Return each changed path with its old content, or `None` if it is new. Only that of Python files is read."""
        # Unlike `diff`, this does not write to the index. It also lists a file that was only touched.
        words = "diff-index", "-z", "--raw", "--no-renames", "--no-abbrev", self.commit, "--"
        fields = self._listed(*words)
        old = {path: line.split() for line, path in zip(fields[::2], fields[1::2], strict=True)}
        blobs = {path: line[2] for path, line in old.items() if line[0].startswith(":100")}
        present = set(files)
        known = [each for each in blobs if each in present and "\n" not in each]
        hashed = git_bytes(
            self.top, "hash-object", "--stdin-paths", given=b"".join(os.fsencode(f"./{each}\n") for each in known)
        )
        same = {path for path, name in zip(known, hashed.decode().split(), strict=True) if name == blobs[path]}
        wanted = [each for each in blobs if each.endswith(".py") and each not in same]
        found: dict[str, bytes | None] = dict.fromkeys(
            each for each in (*old, *self._untracked) if each not in same and (each in old or each in present)
        )
        return found | dict(zip(wanted, self._contents([blobs[each] for each in wanted]), strict=True))

    def _contents(self, blobs: list[str]) -> Iterator[bytes]:
        printed, at = (
            git_bytes(self.top, "cat-file", "--batch", given="".join(f"{each}\n" for each in blobs).encode()),
            0,
        )
        for _ in blobs:
            start = printed.index(b"\n", at) + 1
            at = start + int(printed[at:start].split()[2]) + 1
            yield printed[start : at - 1]

    def _listed(self, *words: str) -> list[str]:
        return git(self.top, *words).split("\0")[:-1]

    def _merging(self) -> list[str]:
        """Return the commit that is being merged in, if any. The work tree has its changes already."""
        try:
            return [git(self.top, "rev-parse", "--verify", "-q", "MERGE_HEAD")]
        except UsageError:
            return []
