from fractions import Fraction

import pytest

from cogs.render.messages.odds import percent


async def test_a_player_sees_their_own_chances_and_nothing_changes(party):
    before = party.dump()
    answer = await party.ana("odds hit", target="Mara", damage="=10", endurance="1d20")
    assert "Unscathed 55.0%\nMinor 45.0%\nDead 0%" in answer
    assert "Expected Injury: 2.2" in answer
    assert "minor 45.0%" in answer.message.attachments[0].description
    assert not answer.private
    assert party.dump() == before


async def test_odds_follow_the_sheet_and_the_house_rules(party):
    fall = {"target": "Mara", "height": "9", "total": "12", "endurance": "=5"}
    assert "Serious 100%" in await party.ana("odds fall", **fall)
    await party.gm("gm set", target="Mara", injury=10)
    assert "100% chance of death" in await party.ana("odds fall", **fall)
    await party.gm("gm houserule", name="fall_as", value="weapon")
    assert "Serious 100%" in await party.ana("odds fall", **fall)


async def test_with_locations(body):
    answer = await body.ana("odds hit", target="Mara", damage="15", critical=True)
    assert "Dead 10.0%" in answer
    assert "limb useless 19.6%" in answer
    assert "unconscious 10.0%" in await body.ana("odds hit", target="Mara", damage="15")


async def test_a_gms_odds_are_private(party):
    await party.gm("gm spawn", name="Rat", count=2)
    assert (await party.gm.does("odds hazard", target="party, Rat", force="4")).private
    assert (await party.gm.does("odds roll", dice="3")).private


async def test_rolls(game):
    assert "Win 41.7%\nTie 16.7%" in await game.ana("odds roll", dice="1", against="1")
    assert "4+ 50.0%" in await game.ana("odds roll", dice="d6")
    far = await game.ana("odds roll", dice="1d6!", against="=99")
    assert "Win <0.1%" in far
    assert "cut off" in far


@pytest.mark.parametrize("dice", ["100d100", "200d20kh100", "d10000*d10000", "1000d2!"])
async def test_a_question_that_would_cost_too_much_is_refused(party, dice):
    assert "limit" in await party.refuses(party.ana, "odds roll", dice=dice)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1", "100%"), ("1/9999", "<0.1%"), ("9998/9999", ">99.9%"), ("1/3", "33.3%")],
)
def test_the_possible_is_never_rounded_away(chance, shown):
    assert percent(Fraction(chance)) == shown
