"""Random columns of words, in several styles."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from random import Random


def words_of(letters: str, lengths: Sequence[int], earlier: Sequence[str], random: Random) -> list[str]:
    """Draw words of these lengths, from a few or all of the letters. Some repeat or copy parts of earlier words."""
    letters = _some_of(letters, random)
    style = random.choice((_uniform, _uniform, _uniform, _skewed, _skewed, _periodic, _in_runs, _balanced))
    words = split_text(style(letters, sum(lengths), random), lengths)
    chance = random.random()
    if chance < 0.1:
        return list(map(palindrome, words))
    if chance < 0.2:
        return [_balanced(letters, len(word), random) for word in words]
    if chance < 0.45:
        models = [*earlier, *words[:1]]
        for place, word in enumerate(words):
            if (model := random.choice(models)) and random.random() < 0.7:
                start = random.choice((0, 0, random.randrange(len(model))))
                words[place] = (model[start : start + len(word)] + word)[: len(word)]
            models.append(words[place])
    return words


def split_text(text: str, lengths: Sequence[int]) -> list[str]:
    """Cut a text into consecutive words of these lengths."""
    return [text[start:stop] for start, stop in pairwise([0, *accumulate(lengths)])]


def palindrome(word: str) -> str:
    """Mirror the first half of a word over its second half."""
    return word[: (len(word) + 1) // 2] + word[: len(word) // 2][::-1]


def _some_of(letters: str, random: Random) -> str:
    count = min(random.choice((1, 2, 2, 2, 3, 3, 4, len(letters), len(letters), len(letters))), len(letters))
    if count == 1 and len(letters) <= 4 and random.random() < 0.6:
        return letters
    return random.choice((letters[:count], letters[: count - 1] + letters[-1], "".join(random.sample(letters, count))))


def _uniform(letters: str, length: int, random: Random) -> str:
    return "".join(random.choices(letters, k=length))


def _skewed(letters: str, length: int, random: Random) -> str:
    """Draw a text that is mostly one letter, as in a grid with few walls."""
    return _uniform(letters + random.choice(letters) * len(letters) * random.choice((1, 2, 5)), length, random)


def _periodic(letters: str, length: int, random: Random) -> str:
    period = _uniform(letters, random.randint(2, 4), random)
    return (period * (length // len(period) + 1))[:length]


def _in_runs(letters: str, length: int, random: Random) -> str:
    longest = random.choice((3, 6, length // 2 + 1))
    runs = [each * random.randint(1, longest) for each in random.choices(letters, k=4 * length // longest + 4)]
    return "".join(runs)[:length].ljust(length, letters[0])


def _balanced(letters: str, length: int, random: Random) -> str:
    """Draw a balanced bracket sequence, taking the letters in pairs as opening and closing brackets."""
    pairs = [letters[at : at + 2] for at in range(0, len(letters), 2)]
    text: list[str] = []
    closers: list[str] = []
    for left in range(length, 0, -1):
        if closers and (len(closers) >= left or random.random() < 0.5):
            text.append(closers.pop())
        else:
            pair = random.choice(pairs)
            text.append(pair[0])
            closers.append(pair[-1])
    return "".join(text)
