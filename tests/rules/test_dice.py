import hashlib
from collections import Counter

from bgcore.rules.dice import throw


def test_the_documented_recipe_gives_the_same_dice():
    skipped = 0
    for number in range(300):
        digest = hashlib.sha256(f"abc:{number}:0".encode()).digest()
        skipped += max(digest[:2]) >= 252
        assert throw("abc", number) == tuple(byte % 6 + 1 for byte in digest if byte < 252)[:2]
    assert skipped


def test_all_36_rolls_are_about_equally_common():
    counts = Counter(throw("seed", number) for number in range(36_000))
    assert len(counts) == 36
    # Chi-squared with 35 degrees of freedom passes 66.6 once in a thousand times.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 66.6
