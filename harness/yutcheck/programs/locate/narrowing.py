"""Having GCC report `sum += x` where `sum` is an `int`, and `x` a `long long`.

That addition is done in 64 bits, and the result is then cut, which is no undefined behaviour. Clang has a sanitizer
for such cuts. For GCC, each `+=` of a C++ source becomes `+= tag =`, which needs no parsing since both group to the
right. The tag lets a long operand through a checked addition, and any other as it is.
"""

import re

# `Site` gives each `+=` an instance of its own, since a sanitizer reports only once for each.
_PRELUDE = b"""
#line 1 "yutcheck_narrowing"
template <class T, int Site> struct yutcheck_long { T value; };
template <int Site> struct yutcheck_tag {
    template <class T> constexpr T&& operator=(T&& other) const { return static_cast<T&&>(other); }
    constexpr yutcheck_long<long, Site> operator=(long value) const { return {value}; }
    constexpr yutcheck_long<long long, Site> operator=(long long value) const { return {value}; }
};
template <class S, class T, int Site> constexpr auto operator+=(S&& sum, yutcheck_long<T, Site> x)
    -> decltype(static_cast<S&&>(sum) += x.value) { return static_cast<S&&>(sum) += x.value; }
template <class T, int Site> constexpr int& operator+=(int& sum, yutcheck_long<T, Site> x) {
    int highest = __INT_MAX__, is_cut = __builtin_add_overflow(sum, x.value, &sum);
    highest += is_cut;
    return sum;
}
#line %d "%s"
"""
# What holds no operator comes first, and is kept as it is.
_TOKEN = re.compile(rb"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|operator\s*\+=|(\+=)""", re.DOTALL)
_LONG = re.compile(rb"long|int64|[0-9]l", re.IGNORECASE)
# The precompiled header has to stay the first thing in the file.
_WHOLE_LIBRARY = re.compile(rb"^[ \t]*#[ \t]*include[ \t]*<bits/stdc\+\+\.h>[^\n\\]*$", re.MULTILINE)


def with_checked_sums(source: bytes, name: str) -> bytes:
    """Rewrite each `+=` to check for narrowing, keeping line numbers. The result may not build, as with a bit field."""
    tagged = _TOKEN.sub(lambda token: b"+= yutcheck_tag<__COUNTER__>() =" if token[1] else token[0], source)
    if tagged == source or not _LONG.search(source):
        return source
    at = header.end() + 1 if (header := _WHOLE_LIBRARY.search(tagged)) else 0
    return tagged[:at] + _PRELUDE % (tagged.count(b"\n", 0, at) + 1, name.encode()) + tagged[at:]
