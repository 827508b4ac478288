"""Reading what a compiled Java class uses, from its constant pool, to see whether runs can share a JVM."""

import re
import struct
from collections.abc import Collection

_TEXT, _CLASS, _MEMBERS, _WIDE = 1, 7, (9, 10, 11), (5, 6)
# Bytes after the tag, for each other kind of constant (The Java Virtual Machine Specification, section 4.4).
_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}
_POOL_START = 10
_HOST = b"yutcheck/warm/Host"
EXIT = "java/lang/System.exit"

# The parts of the class libraries that keep nothing from one run to the next, as `class.member`.
_HARMLESS = re.compile(
    r"""\[.*
    | java/lang/System\.(in|out|err|setIn|setOut|setErr|exit|arraycopy|currentTimeMillis|nanoTime|lineSeparator
                        |getProperty|getenv|identityHashCode|gc)
    | java/lang/Runtime\.(getRuntime|availableProcessors)
    | java/lang/Class\.(getName|getSimpleName|desiredAssertionStatus|getComponentType|getEnumConstants|is\w+|cast)
    | java/lang/(?!System|Runtime\.|Class\.|ClassLoader|Process|Module|Package|ThreadGroup|StackWalker|Security)[^/]+
    | java/lang/(invoke/(LambdaMetafactory|StringConcatFactory)|reflect/Array|runtime/\w+)\.\w+
    | java/(io|math|text|nio|nio/charset|nio/file|nio/channels|time|time/\w+|awt/geom)/[^/]+
    | java/util/((concurrent|concurrent/\w+|function|random|regex|stream)/)?(?!ServiceLoader|ResourceBundle)[^/]+
    | java/awt/(Point|Rectangle|Polygon)\..+
    | kotlin/(?!system/ProcessKt|reflect/(full|jvm)/).+""",
    re.VERBOSE,
)
# Members that do reach the whole JVM. They go by name alone, since a subclass inherits them.
_JVM_WIDE = re.compile(
    r""".*\.(setDefault|[gs]etDefaultUncaughtExceptionHandler|activeCount|enumerate|getAllStackTraces
            |getThreadGroup|getContextClassLoader|deleteOnExit|commonPool)""",
    re.VERBOSE,
)


class ClassFile:
    """A parsed class file. `members` maps the index of each field and method that it uses to `class.member`."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self._offsets: dict[int, int] = {}
        (self._count,) = self._numbers(_POOL_START - 2, 1)
        index, self._end = 1, _POOL_START
        while index < self._count:
            tag = content[self._end]
            self._offsets[index] = self._end
            self._end += 1 + (2 + self._numbers(self._end + 1, 1)[0] if tag == _TEXT else _SIZES[tag])
            index += 2 if tag in _WIDE else 1
        self.name = self._name(self._numbers(self._end + 2, 1)[0])
        self.members = {
            index: ".".join(map(self._name, self._numbers(offset + 1, 2)))
            for index, offset in self._offsets.items()
            if content[offset] in _MEMBERS
        }

    def fits_a_host(self, own_classes: Collection[str]) -> bool:
        """Whether all that the class uses is known to leave no trace in the JVM."""
        return all(
            (member.partition(".")[0] in own_classes or _HARMLESS.fullmatch(member)) and not _JVM_WIDE.fullmatch(member)
            for member in self.members.values()
        )

    def names_a_device(self) -> bool:
        """Whether the class may open a standard stream by its path."""
        return any(path in self._content[: self._end] for path in (b"/dev/", b"/proc/"))

    def with_exit_redirected(self) -> bytes:
        """Return the class with the host's `exit` in place of `System.exit`. It gains two constants; no code moves."""
        content = bytearray(self._content)
        for index, member in self.members.items():
            if member == EXIT:
                struct.pack_into(">H", content, self._offsets[index] + 1, self._count + 1)
        struct.pack_into(">H", content, _POOL_START - 2, self._count + 2)
        added = struct.pack(f">BH{len(_HOST)}sBH", _TEXT, len(_HOST), _HOST, _CLASS, self._count)
        content[self._end : self._end] = added
        return bytes(content)

    def _numbers(self, offset: int, count: int) -> tuple[int, ...]:
        return struct.unpack_from(f">{count}H", self._content, offset)

    def _name(self, index: int) -> str:
        """The name of a class, or of a name and type: both start with the index of its text."""
        offset = self._offsets[self._numbers(self._offsets[index] + 1, 1)[0]]
        (length,) = self._numbers(offset + 1, 1)
        return self._content[offset + 3 : offset + 3 + length].decode(errors="replace")
