import pytest


@pytest.mark.parametrize(
    ("typed", "faces", "says"),
    [
        ("3", (1, 1, 1), "Fumble"),
        ("2", (6, 6), "Fluke"),
        ("4d6kh3+2", (1, 4, 5, 6), "rolls 17\n4d6kh3+2 `(1) 4 5 6`"),
        ("=17", (), "rolls 17\nentered"),
        ("evade-9", (), "rolls 0\nEvade−9 (no dice)"),
        ("3d6 sneaking past", (), "“sneaking past”"),
        ("evade # under the cart", (), "“under the cart”"),
        ("999d100", (7,) * 999, "rolls 6993"),
    ],
)
async def test_rolls(party, typed, faces, says):
    party.dice.load(*faces)
    assert says in await party.ana("roll", dice=typed)


async def test_one_die_is_never_a_fluke(party):
    party.dice.load(6)
    assert "Fluke" not in await party.ana("roll", dice="1")


async def test_a_roll_needs_no_character(game):
    assert "Rolled 4" in await game.ana("roll", dice="=4")
    assert "character" in await game.refuses(game.ana, "roll", dice="agility")


async def test_opposed_rolls(party):
    assert "A tie fails" in await party.ana("roll", dice="=9", against="=9")
    answer = await party.ana("roll", dice="=99", against="Tobin: str")
    assert "Mara beats Tobin" in answer
    assert "Strength (3d6)" in answer


async def test_a_private_roll_is_shown_to_nobody_else(party):
    before = len(party.table.history(viewer=party.ben.member))
    answer = await party.ana("roll", dice="=4", visibility="private")
    assert answer.private
    assert "rolls 4" in answer
    assert len(party.table.history(viewer=party.ben.member)) == before


async def test_a_misspelt_trait_is_suggested(party):
    assert "Did you mean Evade" in await party.refuses(party.ana, "roll", dice="evsde")


async def test_with_two_characters_the_first_is_played_until_the_player_says_otherwise(party):
    assert "/character use" in await party.ana("character create", name="Wren", agility=7)
    assert "Mara rolls" in await party.ana("roll", dice="agility")
    await party.ana("character use", character="wren")
    assert "Agility (7d6)" in await party.ana("roll", dice="agility")
    assert "Agility (3d6)" in await party.ana("roll", dice="agility", character="Mara")


async def test_me_and_a_rival_without_a_trait(party):
    assert "Mara rolls" in await party.ana("roll", dice="1", character="me")
    assert "Tobin: Agility" in await party.refuses(party.ana, "roll", dice="1", against="Tobin")
