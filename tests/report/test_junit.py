import xml.etree.ElementTree as ET

from tests.support import save, yutcheck

# What junit-10.xsd, the schema of Jenkins's xUnit plugin, allows on the root.
ROOT_ATTRIBUTES = {"name", "time", "tests", "failures", "errors"}


def test_the_root_has_the_counts_that_the_schema_allows(tmp_path):
    yutcheck("check", save(tmp_path / "a.py", "(?"), "--junit", tmp_path / "report.xml")
    root = ET.parse(tmp_path / "report.xml").getroot()
    assert (root.tag, set(root.attrib) - ROOT_ATTRIBUTES) == ("testsuites", set())
    assert [root.get(count) for count in ("tests", "failures", "errors")] == ["1", "1", "0"]
