"""The `endurance` ruleset, through the slash commands. The numbered cases are in docs/rules.md."""

import re

import pytest

SIXES = dict.fromkeys(("awareness", "endurance", "strength", "agility", "dexterity"), 6)


async def injure(game, name, points):
    return await game.gm.does("hit", target=name, damage=f"={points}", endurance="=0")


@pytest.mark.parametrize(
    ("endurance", "injury", "says"),
    [(8, 9, "minor injury"), (9, 9, "takes 9 Injury"), (10, 0, "Mara is unscathed")],
)
async def test_cases_1_to_3_rockfall(party, endurance, injury, says):
    party.dice.load_totals((5, 20), (5, 11), (3, endurance))
    answer = await party.ana.explains("hazard", target="Mara", force="High", evade="Evade−1")
    assert party.sheet("Mara").injury == injury
    assert says in answer
    assert "Force 20 · High (5d6) `4 4 4 4 4`" in answer
    assert "Evasion 11 · Evade−1 (5d6)" in answer


@pytest.mark.parametrize(("endurance", "state"), [(9, "dead"), (10, "hurt")])
async def test_case_4_minor_characters(game, endurance, state):
    await game.gm("character create", name="Guard", kind="minor", skills="Evade 6")
    game.dice.load_totals((5, 20), (5, 11), (3, endurance))
    await game.gm("hazard", target="Guard", force="High", evade="evade-1")
    assert f"Guard: {state}" in await game.ana("status", character="Guard")
    assert game.sheet("Guard").injury == 0


async def test_case_5_a_tie_misses_and_no_endurance_is_rolled(party):
    answer = await party.ana.explains("hazard", target="Mara", force="=11", evade="=11")
    assert "Mara is not hit" in answer
    assert "Endurance **" not in answer.message.embeds[0].description


async def test_case_6_weapon(party):
    answer = await party.ana.explains("hit", target="Mara", damage="=17", endurance="=11")
    assert party.sheet("Mara").injury == 6
    assert "Damage 17 · entered" in answer


async def test_case_7_a_tie_adds_nothing_but_kills_a_minor_character(party):
    await party.gm("character create", name="Rat", kind="minor")
    answer = await party.gm("hit", target="Mara, Rat", damage="=12", endurance="=12")
    assert "Mara takes no Injury" in answer
    assert "Rat dies" in answer
    assert party.sheet("Mara").injury == 0


async def test_case_8_fall_dice(party):
    heights = [("2", 0, 2), ("3", 0, 2), ("5.9", 0, 2), ("6", 0, 3), ("9", 0, 4), ("30", 0, 11)]
    for height, extra, dice in [*heights, ("9", 2, 6), ("20 ft", 0, 3)]:
        answer = await party.ana.explains(
            "fall", target="Mara", height=height, extra=extra, endurance="=99"
        )
        assert re.search(rf"Fall \d+ · (2 extra \()?{dice}d6", answer.text)


async def test_case_9_a_fall_is_all_or_nothing(party):
    await party.ana("fall", target="Mara", height="9", total="14", endurance="=12")
    assert party.sheet("Mara").injury == 14


async def test_case_10_the_track(game):
    fives = dict.fromkeys([*SIXES, "mind"], 5)
    await game.ana("character create", name="Mara", **fives)
    for injury, dice in [(9, 5), (10, 4), (19, 4), (20, 2), (30, 2), (31, 1)]:
        await injure(game, "Mara", injury - game.sheet("Mara").injury)
        assert f"({dice}d6)" in await game.ana("roll", dice="endurance")
    assert "dies" in await injure(game, "Mara", 1)
    assert game.sheet("Mara").attributes == (5,) * 6
    assert "dead" in await game.refuses(game.ana, "roll", dice="endurance")


async def test_case_11_the_lowest_attribute_decides_death(game):
    assert "death, at 10" in await game.ana("character create", name="Mara", mind=1, **SIXES)
    assert "💀 Mind fell to 0" in await injure(game, "Mara", 10)


async def test_crossing_a_band_stands_out_once(party):
    assert "Now serious: every attribute −1" in await injure(party, "Mara", 12)
    again = await injure(party, "Mara", 1)
    assert "Now serious" not in again
    assert "Injury 13 · death at 20" in again
    assert "Agility 2" in await party.ana("status")


async def test_skills_escape_the_penalty(party):
    await injure(party, "Mara", 10)
    assert "(6d6)" in await party.ana("roll", dice="evade")


@pytest.mark.parametrize(("grip", "injury"), [((2, 10), 9), ((2, 9), 19)])
async def test_ledge(party, grip, injury):
    party.dice.load_totals(grip, (3, 10), (3, 3))
    options = {"force": "=20", "evade": "=11", "endurance": "=8", "ledge": "6"}
    answer = await party.ana("hazard", target="Mara", **options)
    assert party.sheet("Mara").injury == injury
    assert ("falls" in answer) == (injury == 19)


async def test_a_ledge_uses_the_new_penalty_and_spares_the_missed_and_the_dead(party):
    options = {"target": "Mara", "evade": "=0", "endurance": "=0", "ledge": "1"}
    assert "Footing" not in await party.ana.explains("hazard", force="=0", **options)
    party.dice.load(6, 1, 1, 6, 6)
    assert "Agility−1 (1d6)" in await party.ana.explains("hazard", force="=10", **options)
    assert "Footing" not in await party.ana.explains("hazard", force="=50", **options)


async def test_default_evasion(party):
    await party.gm("character skill", character="Mara", name="Parry", dice=7)
    assert "Evade (6d6)" in await party.gm.explains("hazard", target="Mara", force="1")
    assert "Parry (7d6)" in await party.gm.explains("hit", target="Mara", damage="1", attack="1")
    assert "Agility−1 (2d6)" in await party.gm.explains(
        "hazard", target="Tobin", force="1", evade="-1"
    )
    assert "Agility−1" in await party.gm.explains(
        "hazard", target="Tobin", force="1", evade="evade-1"
    )
    await injure(party, "Mara", 50)
    assert "Evasion 0 · dead" in await party.gm.explains("hazard", target="Mara", force="1")


async def test_unarmed_blows(party):
    await party.gm("character create", name="Monk", kind="major", martial=4, skills="Strike 5")
    fists = await party.gm.explains(
        "unarmed", target="Mara", attacker="Tobin", defence="=0", endurance="=0"
    )
    assert "Strength (3d6)" in fists
    assert "so all" in fists
    blow = {"target": "Tobin", "attacker": "Monk", "defence": "=0", "endurance": "=99"}
    trained = await party.gm.press(await party.gm("unarmed", **blow), "Details")
    assert "Strike (5d6)" in trained
    assert "trained (4d6)" in trained
    hard = await party.gm.press(await party.gm("unarmed", devastating=True, **blow), "Details")
    assert "Strike−1 (4d6)" in hard
    assert "devastating (5d6)" in hard
    untrained = {"target": "Mara", "attacker": "Tobin", "devastating": True}
    assert "trained" in await party.refuses(party.gm, "unarmed", **untrained)


async def test_weapons_come_from_the_sheet_and_then_the_armoury(party):
    await party.ana("character weapon", character="Mara", name="Sword", damage="2d8+1")
    hit = {"target": "Tobin", "endurance": "=99"}
    assert "Sword (2d8+1)" in await party.gm.explains("hit", attacker="Mara", damage="sword", **hit)
    assert "Sword (4d6)" in await party.gm.explains("hit", damage="sword", **hit)
    assert "Axe+1 (6d6)" in await party.gm.explains("hit", damage="axe+1", **hit)


async def test_repeats_see_the_penalty_of_earlier_blows(party):
    party.dice.load(1, 1, 1, 1, 1)
    answer = await party.ana.explains("hit", target="Mara", damage="=13", times=2)
    assert party.sheet("Mara").injury == 10 + 11
    assert "Endurance 2 · 2d6" in answer


async def test_location_only_labels_the_wound(party):
    hit = {"damage": "=5", "endurance": "=0", "location": "head"}
    assert "only label the wound" in await party.ana("hit", target="Mara", **hit)
    assert "5 to the head" in await party.ana("status")


async def test_healing(party):
    await injure(party, "Mara", 15)
    assert "No longer serious" in await party.ben("heal", target="Mara", injury="6")
    party.dice.load(2, 3)
    await party.ben("heal", target="Mara", injury="2d6")
    assert party.sheet("Mara").injury == 4
    assert "heals 4 Injury" in await party.ben("heal", target="Mara", injury="99")
    assert "Wounds" not in await party.ana("status")
    await injure(party, "Mara", 20)
    assert "dead" in await party.refuses(party.gm, "heal", target="Mara", injury="all")
    await injure(party, "Tobin", 3)
    assert "Mara is dead" in await party.gm("heal", target="party", injury="all")
    assert party.sheet("Tobin").injury == 0


async def test_any_healing_clears_a_minor_characters_hurt(game):
    await game.gm("character create", name="Rat", kind="minor")
    await game.gm("hit", target="Rat", damage="=1", endurance="=5")
    await game.gm("heal", target="Rat", injury="1")
    assert "Rat: unhurt" in await game.gm("status", character="Rat")
