import json

from tests.support import refusal, yutcheck


def test_a_filter_counts_and_harmless_faults():
    faults = {f["fault"]: f for f in json.loads(yutcheck("faults", "shared-arm-2", "--json").stdout)["faults"]}
    assert (faults["shared-arm-24"]["exposed_by"], faults["shared-arm-24"]["harmless"]) == (52, False)
    assert (faults["shared-arm-22"]["smallest"], faults["shared-arm-22"]["harmless"]) == (None, True)
    assert "harmless" in yutcheck("faults", "shared-arm-22").stdout.splitlines()[1]
    assert "127  5 5 1 1 1 1 1 4 4 3" in yutcheck("faults", "--real").stdout
    assert "no fault matches" in refusal("faults", "xyzzy")
