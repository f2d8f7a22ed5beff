from collections import Counter
from random import Random, SystemRandom

import pytest

from bot import create_bot

ROLLS = 1_200_000
# Fair dice go over these less than once in a hundred million runs.
LIMITS = {6: 46, 100: 200}


def chi_squared(faces):
    expected = ROLLS / len(faces)
    return sum((count - expected) ** 2 / expected for count in faces.values())


@pytest.mark.parametrize("sides", [6, 100])
def test_the_default_dice_are_the_systems_and_fair(database, sides):
    dice = create_bot(database).rng
    assert isinstance(dice, SystemRandom)
    faces = Counter(dice.randint(1, sides) for _ in range(ROLLS))
    assert set(faces) == set(range(1, sides + 1))
    assert chi_squared(faces) < LIMITS[sides]


def test_the_same_measure_catches_a_face_that_is_three_percent_too_likely():
    loaded = Random(0).choices(range(1, 7), [1.03, 1, 1, 1, 1, 1], k=ROLLS)
    assert chi_squared(Counter(loaded)) > LIMITS[6]
