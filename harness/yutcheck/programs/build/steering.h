// Goes before a C++ generator, and has yutcheck give each draw its value. It needs only C++11.
//
// Standard input names a folder with two pipes. To `asks` goes a line for each draw: its site, its lowest and highest
// value, the value that chance gave, and the state of the source of chance or else 0. From `answers` comes how far
// above the lowest the value is to be. Any other line ends the run.
#include <cstdio>
#include <unwind.h>

namespace yutcheck {
typedef unsigned long long Word;

// While the library makes a value, its own draws are not steered.
static bool inside;
// A state that comes twice shows a generator that counts on the same draws again.
static Word state;

struct Inside {
    bool before;
    Inside() : before(inside) { inside = true; }
    ~Inside() { inside = before; }
};

template <class T> T with_state(T value, const Word &source) { return state = source, value; }

template <class T> T with_raw(T raw, Word &last_two) { return state = last_two = last_two << 32 ^ Word(raw), raw; }

struct Site {
    Word hash;
    int frames;
};

// Five frames or so are ours and the library's. Those of shared libraries lie elsewhere in each run.
static _Unwind_Reason_Code add_frame(_Unwind_Context *context, void *data) {
    Site *site = static_cast<Site *>(data);
    Word offset = Word(_Unwind_GetIP(context)) - Word(&add_frame);
    if (offset + (1 << 26) < (1 << 27)) site->hash = site->hash * 1000003 + offset;
    return ++site->frames < 9 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static std::FILE *opened(const char *folder, const char *name, const char *mode) {
    char path[8192];
    std::snprintf(path, sizeof path, "%s/%s", folder, name);
    return std::fopen(path, mode);
}

static Word above_lowest(bool is_signed, Word low, Word high, Word by_chance) {
    static char folder[4096];
    static bool is_named = std::fgets(folder, sizeof folder, stdin);
    static std::FILE *asks = opened(folder, "asks", "w"), *answers = opened(folder, "answers", "r");
    if (!(is_named && asks && answers)) __builtin_abort();
    Site site = {0, 0};
    _Unwind_Backtrace(add_frame, &site);
    const char *form = is_signed ? "%llx %lld %lld %lld %llx\n" : "%llx %llu %llu %llu %llx\n";
    std::fprintf(asks, form, site.hash, low, high, by_chance, state);
    std::fflush(asks);
    state = 0;
    Word above;
    if (std::fscanf(answers, "%llu", &above) != 1) __builtin_abort();
    return above;
}

template <class T> T ask(T low, T high, T by_chance) {
    return T(Word(low) + above_lowest(T(-1) < T(0), Word(low), Word(high), Word(by_chance)));
}

template <class F> auto unsteered(F chance) -> decltype(chance()) {
    Inside guard;
    return chance();
}

template <class T, class F> T whole(T low, T high, F chance) {
    T value = unsteered(chance);
    return inside || high < low ? value : ask(low, high, value);
}

// As Python's `random()` is: a whole number below 2 to the 53.
template <class T, class F> T real(T low, T high, F chance) {
    const Word steps = Word(1) << 53;
    T value = unsteered(chance);
    if (inside || !(low <= value && value < high)) return value;
    Word by_chance = Word((static_cast<long double>(value) - low) / (static_cast<long double>(high) - low) * steps);
    Word step = ask<Word>(0, steps - 1, by_chance < steps ? by_chance : steps - 1);
    T steered = T(low + (static_cast<long double>(high) - low) * step / steps);
    return step == by_chance || !(steered < high) ? value : steered;
}

// A raw draw with a `%` after it, whose right side gives the range.
template <class T> struct BeforeModulo {
    T raw, low, high;
    operator T() const { return inside ? raw : ask(low, high, raw); }
    template <class M> auto operator%(M modulus) const -> decltype(raw % modulus) {
        typedef decltype(raw % modulus) Rest;
        if (inside || !(Rest(modulus) > 0 && Rest(modulus) <= Rest(high))) return T(*this) % modulus;
        return Rest(ask<T>(0, T(modulus - 1), T(raw % modulus)));
    }
};
}  // namespace yutcheck

#ifdef YUTCHECK_RANDOM
#include <algorithm>
#include <random>
#include <vector>

namespace yutcheck {
template <class Base> struct Engine : Base {
    using Base::Base;
    typedef typename Base::result_type result_type;
    Word last_two = 0;
    BeforeModulo<result_type> before_modulo() {
        return {with_raw(Base::operator()(), last_two), Base::min(), Base::max()};
    }
    result_type operator()() { return before_modulo(); }
};

// The library's own order is taken apart into swaps. Each draw says how far back an item goes, so 0 leaves it.
template <class Iterator, class Base> void shuffle_with(Iterator first, Iterator last, Engine<Base> &engine) {
    std::size_t size = last - first;
    std::vector<std::size_t> order(size), place(size), back(size);
    for (std::size_t i = 0; i < size; i++) order[i] = i;
    auto raw = [&engine]() -> Base & { return engine; };
    std::shuffle(order.begin(), order.end(), raw());
    for (std::size_t i = 0; i < size; i++) place[order[i]] = i;
    for (std::size_t i = size; i-- > 1;) {
        back[i] = i - place[i];
        place[order[place[i]] = order[i]] = i - back[i];
    }
    Base ahead = raw();
    if (size > 1) state = Word(ahead()) << 32 ^ Word(ahead()) ^ 1;
    for (std::size_t i = 1; i < size; i++) std::iter_swap(first + i, first + (i - ask<std::size_t>(0, i, back[i])));
}
}  // namespace yutcheck

namespace std {
typedef yutcheck::Engine<mt19937> yutcheck_mt19937;
typedef yutcheck::Engine<mt19937_64> yutcheck_mt19937_64;
typedef yutcheck::Engine<default_random_engine> yutcheck_default_random_engine;
typedef yutcheck::Engine<minstd_rand> yutcheck_minstd_rand;

template <class Iterator, class Base> void shuffle(Iterator first, Iterator last, yutcheck::Engine<Base> &engine) {
    yutcheck::shuffle_with(first, last, engine);
}
template <class Iterator, class Base> void shuffle(Iterator first, Iterator last, yutcheck::Engine<Base> &&engine) {
    yutcheck::shuffle_with(first, last, engine);
}

#define YUTCHECK_DISTRIBUTION(NAME, USUAL, DRAW)                                                     \
    template <class T = USUAL> struct yutcheck_##NAME : NAME<T> {                                    \
        using NAME<T>::NAME;                                                                         \
        template <class E> T operator()(E &engine) {                                                 \
            return yutcheck::DRAW<T>(this->a(), this->b(), [&] { return NAME<T>::operator()(engine); }); \
        }                                                                                            \
        template <class E> T operator()(E &engine, const typename NAME<T>::param_type &range) {      \
            return yutcheck::DRAW<T>(range.a(), range.b(), [&] { return NAME<T>::operator()(engine, range); }); \
        }                                                                                            \
    };
YUTCHECK_DISTRIBUTION(uniform_int_distribution, int, whole)
YUTCHECK_DISTRIBUTION(uniform_real_distribution, double, real)
#ifdef __cpp_deduction_guides
template <class T> yutcheck_uniform_int_distribution(T, T) -> yutcheck_uniform_int_distribution<T>;
template <class T> yutcheck_uniform_real_distribution(T, T) -> yutcheck_uniform_real_distribution<T>;
#endif

struct yutcheck_bernoulli_distribution : bernoulli_distribution {
    using bernoulli_distribution::bernoulli_distribution;
    using bernoulli_distribution::operator();
    template <class E> bool operator()(E &engine) {
        return yutcheck::whole<int>(p() >= 1, p() > 0, [&] { return bernoulli_distribution::operator()(engine); });
    }
};
}  // namespace std

// Any other distribution is steered by the raw draws of its engine.
#define mt19937 yutcheck_mt19937
#define mt19937_64 yutcheck_mt19937_64
#define default_random_engine yutcheck_default_random_engine
#define minstd_rand yutcheck_minstd_rand
#define uniform_int_distribution yutcheck_uniform_int_distribution
#define uniform_real_distribution yutcheck_uniform_real_distribution
#define bernoulli_distribution yutcheck_bernoulli_distribution
#endif

#ifdef YUTCHECK_RAND
#include <cstdlib>
#include <stdlib.h>

inline yutcheck::BeforeModulo<int> yutcheck_rand_before_modulo() {
    static yutcheck::Word last_two;
    return {yutcheck::with_raw(rand(), last_two), 0, RAND_MAX};
}
inline int yutcheck_rand() { return yutcheck_rand_before_modulo(); }
namespace std {
using ::yutcheck_rand;
using ::yutcheck_rand_before_modulo;
}
#define rand yutcheck_rand
#endif
