from collections import Counter
from random import SystemRandom

import pytest

from bot import create_bot


@pytest.mark.parametrize("sides", [6, 100])
def test_the_default_dice_are_the_systems_and_fair(database, sides):
    dice = create_bot(database).rng
    assert isinstance(dice, SystemRandom)
    faces = Counter(dice.randint(1, sides) for _ in range(2000 * sides))
    assert set(faces) == set(range(1, sides + 1))
    # Over seven standard deviations.
    assert all(abs(count - 2000) < 330 for count in faces.values())
