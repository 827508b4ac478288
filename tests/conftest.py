import os

import pytest
from hypothesis import settings
from hypothesis.configuration import set_hypothesis_home_dir

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _own_surroundings(tmp_path_factory):
    """The findings of these tests are no annotations, Hypothesis keeps out of the checkout, and builds are shared."""
    set_hypothesis_home_dir(tmp_path_factory.mktemp("hypothesis"))
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("GITHUB_ACTIONS", raising=False)
        # Each xdist worker's folder lies in that of the run.
        base = tmp_path_factory.getbasetemp()
        patch.setenv("XDG_CACHE_HOME", str((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"))
        for name in ("CXX", "CC", "CXXFLAGS", "CFLAGS"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def desk(tmp_path):
    from tests.building import Desk

    return Desk(tmp_path)


@pytest.fixture
def work(tmp_path):
    from tests.workbench import Workbench

    (tmp_path / "work").mkdir()
    return Workbench(tmp_path / "work")
