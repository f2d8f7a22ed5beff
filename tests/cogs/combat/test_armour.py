"""Armour, piercing and body plans."""

import pytest


async def wear(game, points, **options):
    await game.ana.does("character armour", character="Mara", name="Mail", points=points, **options)


@pytest.mark.parametrize(
    ("pierce", "injury"), [({}, 3), ({"pierce": "2"}, 5), ({"pierce": "all"}, 6)]
)
async def test_it_comes_off_the_threat(party, pierce, injury):
    await wear(party, 3)
    await party.gm.does("hit", target="Mara", damage="=17", endurance="=11", **pierce)
    assert party.sheet("Mara").injury == injury


async def test_it_can_stop_a_blow_with_no_roll_but_never_a_fall(party):
    await wear(party, 4)
    blow = await party.gm("hazard", target="Mara", force="=15", evade="=11")
    assert "armour stopped it" in blow
    assert "Endurance" not in (await party.working(blow)).text.partition("Mara: ")[0]
    await party.gm("fall", target="Mara", height="3", total="4", endurance="=0")
    assert party.sheet("Mara").injury == 4


async def test_with_locations_it_counts_only_where_it_is(body):
    await wear(body, 3, covers="chest")
    await body.gm("hit", target="Mara", damage="12", location="chest", critical=True)
    assert body.sheet("Mara").body_now == 21
    await body.gm("hit", target="Mara", damage="13", location="left_arm")
    assert body.sheet("Mara").body_now == 18
    body.dice.load(2)
    assert "stopped" in await body.gm("hit", target="Mara", damage="3")


async def test_without_locations_the_torso_counts_and_layers_add(party):
    await wear(party, 3, covers="chest and both arms")
    await party.ana.does("character armour", character="Mara", name="Cloak", points=1)
    for place, through in (({}, 1), ({"location": "right arm"}, 1), ({"location": "head"}, 4)):
        blow = await party.gm("hit", target="Mara", damage="=5", endurance="=0", **place)
        assert f"takes {through} Injury" in blow
    await wear(party, 0)
    assert [piece.name for piece in party.sheet("Mara").armour] == ["Cloak"]
    typo = {"character": "Mara", "name": "Cap", "points": 1, "covers": "haed"}
    assert "head" in await party.refuses(party.ana, "character armour", **typo)


async def test_it_comes_off_before_old_injury_goes_on(party):
    await party.gm("setup", ruleset="cumulative")
    await party.gm("gm set", target="Mara", injury=9)
    await wear(party, 4)
    assert "stopped" in await party.gm("hit", target="Mara", damage="=4", endurance="=0")
    assert "takes 10 Injury" in await party.gm("hit", target="Mara", damage="=5", endurance="=0")


async def test_a_weapons_own_pierce_counts_also_after_a_defence(party):
    await wear(party, 5)
    await party.gm("gm houserule", name="players_defend", value="on")
    await party.gm.does("gm weapon", name="Pick", damage="=6", pierce="3")
    blow = await party.gm("hit", target="Mara", damage="pick", attack="=9", endurance="=0")
    await party.ana.press(blow, "Take it")
    assert party.sheet("Mara").injury == 4


async def test_players_cannot_tell_a_gm_characters_armour_from_its_endurance(party):
    await party.gm("setup", ruleset="combined")
    seen = []
    for sheet in ({"armour": "Plate 9 chest"}, {"endurance": 9}):
        await party.gm.does("gm spawn", name="Ogre", kind="major", hidden=False, **sheet)
        party.dice.load(2)
        blow = await party.ana("hit", target="Ogre", damage="=5")
        details = await party.ana.press(blow, "Details")
        seen.append((blow.text + details.text).replace(blow.ref, ""))
        await party.gm("gm remove", target="Ogre")
    assert seen[0] == seen[1]


async def test_an_animal_does_not_die_of_its_mind(game):
    for name, plan in (("Wolf", "quadruped"), ("Fool", "humanoid")):
        await game.gm.does("gm spawn", name=name, kind="major", mind=1, plan=plan)
    await game.gm("gm set", target="Wolf, Fool", injury=10)
    assert "Mind 1" in await game.gm("status", character="Wolf")
    assert "Mind fell to 0" in await game.gm("status", character="Fool")


async def test_a_plan_has_its_own_locations_everywhere(body):
    await body.ana.does("character edit", character="Mara", plan="winged")
    assert "left wing" in await body.gm.suggest("hit", "location", target="Mara")
    assert "left wing" not in await body.gm.suggest("hit", "location", target="party")
    assert "left wing" in await body.refuses(
        body.gm, "hit", target="Mara", damage="1", location="left_arm"
    )
    body.dice.load(6, 1)
    assert "Left wing" in await body.gm("hit", target="Mara", damage="15", critical=True)
    assert "Left wing 15, useless" in (await body.ana("status")).message.attachments[0].description
    draft = await body.gm("gm hit", target="Mara", damage="5")
    answers = {"1": "5", "2": "6", "location": ["right_wing"], "critical": ["no"]}
    await body.gm.fill(await body.gm.press(draft, "Adjust…"), **answers)
    await body.gm.press(draft, "Post")
    await body.ben.does("heal", target="Mara", limb="left wing", limb_points="all")
    assert [limb.location for limb in body.sheet("Mara").limbs] == ["right_wing"]
    await body.ana.does("character edit", character="Mara", plan="serpent")
    assert "wing:" not in await body.ana("status")
