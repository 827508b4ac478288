"""The search for the public class, on sources that are put together around a known one."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.building import java_printing
from yutcheck.programs.languages.java import public_class

DECOY = "public class No {"
names = st.sampled_from(["Main", "B17825", "윷놀이", "$a_b", "Résumé€", "publicclass", "𝒜"])  # noqa: RUF001
gaps = st.lists(
    st.sampled_from([" ", "\r\n", "\r", f"/* {DECOY} */", f"// {DECOY} '\"\n", "//\\u000a", f"// \\\\u000a {DECOY}\n"]),
    min_size=1,
    max_size=3,
).map("".join)
members = st.sampled_from(
    [
        f'String s = "{DECOY} \\" }}";',
        "char a = '{', b = '\"', c = '\\'', d = '\\\\';",
        f'String t = """\n }} {DECOY} " \\""" """;',
        "public class Inner { public enum E {} }",
        'String u = "// /*";',
    ]
)
bodies = st.lists(members, max_size=3, unique=True).map(lambda parts: "{" + " ".join(parts) + "}")
modifiers = st.sampled_from(["final", "strictfp", "non-sealed", '@SuppressWarnings({"a", "b"})', "@A(No.class)"])


@st.composite
def sources(draw):
    name, public = draw(names), draw(st.booleans())
    before = draw(st.permutations([*draw(st.lists(modifiers, unique=True, max_size=2)), *["public"] * public]))
    kind = draw(st.sampled_from(["class", "enum", "interface", "@interface", "record"]))
    escaped = "".join(f"\\uu{unit}" for unit in name.encode("utf-16-be").hex(" ", 2).split())
    words = ["package a.record;", "class First", draw(bodies), *before, kind, draw(st.sampled_from([name, escaped]))]
    text = "".join(word + draw(gaps) for word in [*words, draw(bodies), "class Last", draw(bodies)])
    return text, name if public else "Main"


@settings(max_examples=200)
@given(sources())
@example(("// \\u000a public class Seen {}", "Seen"))
def test_the_public_class_is_found_among_decoys(source):
    text, name = source
    assert public_class(text.encode()) == name


def test_javac_agrees(desk):
    text = java_printing(7).replace(
        "public class Main", f"// \\\\u000a {DECOY}\n// \\u000a public @Deprecated class \\u0042"
    )
    assert desk.output("a.java", text) == "7"
