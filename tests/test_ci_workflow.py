"""What actionlint does not check of the workflow in the docs."""

import re

from tests.support import ROOT

(WORKFLOW,) = re.findall(r"```yaml\n(name: yutcheck\n.*?)```", (ROOT / "docs/ci.md").read_text(), re.DOTALL)
FIRST_ON_NODE_24 = {"checkout": 5, "setup-python": 6, "upload-artifact": 6}


def test_it_needs_nothing_that_a_fork_lacks():
    assert not re.search(r"\b(vars|secrets)\.", WORKFLOW)


def test_it_pins_a_commit():
    assert 'pip install "git+$YUTCHECK_URL@$YUTCHECK_COMMIT"' in WORKFLOW


def test_its_actions_run_on_node_24():
    used = dict(re.findall(r"uses: actions/(\S+)@v(\d+)", WORKFLOW))
    assert {action: int(major) >= FIRST_ON_NODE_24[action] for action, major in used.items()} == dict.fromkeys(
        FIRST_ON_NODE_24, True
    )
