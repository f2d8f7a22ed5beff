"""/attack, and what a sheet remembers for it."""

import json

import pytest


@pytest.fixture
async def armed(party):
    await party.ana("character edit", character="Mara", skills="Bow 5, Blades 6, Strike 4")
    await party.ana.does("character weapon", character="Mara", name="Bow", damage="4")
    await party.ana.does(
        "character weapon", character="Mara", name="Dirk", damage="1", skill="bla", times=2
    )
    await party.gm("gm spawn", name="Ogre", kind="major", hidden=False, agility=1, weapon="Maw 2")
    await party.gm("character edit", character="Ogre", endurance=10)
    return party


async def test_it_rolls_the_weapons_own_skill_against_the_defence(armed):
    first = await armed.working(await armed.ana("attack", target="Ogre"))
    for words in ("Mara attacks with Bow", "Bow (5d6)", "Agility (1d6)", "Bow (4d6)"):
        assert words in first
    twice = await armed.working(await armed.ana("attack", target="Ogre", weapon="dirk", bonus=-1))
    assert twice.text.count("Blades−1 (5d6)") == 2
    usual = await armed.working(await armed.ana("attack", target="Ogre", weapon="axe", bonus=2))
    assert "Strike+2 (6d6)" in usual
    assert "Did you mean Dirk" in await armed.refuses(
        armed.ana, "attack", target="Ogre", weapon="drik"
    )


async def test_the_last_weapon_stays_in_hand_until_it_is_put_away_or_lost(armed):
    async def attack():
        return await armed.working(await armed.ana("attack", target="Ogre"))

    await armed.ana("attack", target="Ogre", weapon="Dirk")
    assert "with Dirk" in await attack()
    await armed.ana("character weapon", character="Mara", name="Dirk", damage="0")
    assert "with Bow" in await attack()
    assert "In hand: Bow → Fists" in await armed.ana(
        "character edit", character="Mara", wield="fists"
    )
    assert "attacks unarmed" in await attack()
    assert "unarmed" in await armed.working(await armed.ben("attack", target="Ogre"))


async def test_the_armoury_knows_skills_and_blows_too(armed):
    await armed.gm.does("gm weapon", name="Club", damage="1", skill="Mind", times=3)
    assert "Club 1d6 (Mind, 3 blows)" in await armed.ben("rules")
    blows = await armed.working(await armed.ben("attack", target="Ogre", weapon="club"))
    assert blows.text.count("Mind (3d6)") == 3
    await armed.gm.does("undo")
    assert "Club 3d6 ·" in await armed.ben("rules")


async def test_a_sheet_can_choose_its_defence(armed):
    await armed.ana.does("character edit", character="Mara", defence="blades")
    attack = {"target": "Mara", "attacker": "Ogre"}
    assert "Blades (6d6)" in await armed.working(await armed.gm("attack", **attack))
    assert "Evade (6d6)" in await armed.working(await armed.gm("hazard", target="Mara", force="1"))
    await armed.ana.does("character edit", character="Mara", defence="default")
    assert "Evade (6d6)" in await armed.working(await armed.gm("attack", **attack))
    await armed.refuses(armed.ana, "character edit", character="Mara", defence="high")


@pytest.mark.parametrize("kind", ["json", "csv"])
async def test_all_of_it_survives_an_export(armed, kind):
    await armed.ana("character edit", character="Mara", wield="Dirk", defence="Blades")
    mara = armed.sheet("Mara")
    export = armed.file(await armed.ana("character export", format=kind))
    await armed.agree(
        armed.ana,
        "character import",
        file=("blank.csv", b"name,weapons,wield,defence\nMara,Oar 1,Oar,Mind"),
    )
    await armed.agree(armed.ana, "character import", file=(f"mara.{kind}", export))
    assert armed.sheet("Mara") == mara
    stray = json.dumps({"name": "Mara", "handling": {"Oar": {"times": 2}}}).encode()
    assert "Oar" in await armed.refuses(armed.ana, "character import", file=("a.json", stray))


async def test_several_attackers_each_use_their_own_weapon(armed):
    draft = await armed.gm("gm attack", target="Tobin", attacker="Mara, Ogre")
    details = await armed.gm.press(draft, "Details")
    assert "Mara attacks with Bow" in details
    assert "Ogre attacks with Maw" in details


async def test_with_no_target_it_offers_the_foes_and_keeps_its_options(armed):
    await armed.gm("gm spawn", name="Rat", count=3, hidden=False, body=999)
    await armed.gm("gm spawn", name="Lurker")
    await armed.gm("gm kill", target="Rat 1")
    await armed.ana("attack", target="Rat 3", bonus=-9)
    asked = await armed.ana("attack", weapon="dirk", note="Ha!")
    assert asked.private
    assert asked.choices == ["Rat 3", "Ogre", "Rat 2"]
    assert "Ha!" in await armed.ana.pick(asked, "Ogre")
    draft = await armed.gm.pick(await armed.gm("gm attack", attacker="Ogre"), "Tobin")
    assert "Post" in draft.labels


@pytest.mark.parametrize(
    ("surprise", "stealth", "notice", "defence"),
    [
        ("sniper", "Stealth (2d6)", "Awareness (4d6)", "Evade (6d6)"),
        ("ambush", "Agility (1d6)", "Reaction (3d6)", "Evade−1 (5d6)"),
        ("sudden", "Agility (1d6)", "Reaction (3d6)", "Evade (6d6)"),
    ],
)
async def test_surprise(armed, surprise, stealth, notice, defence):
    await armed.gm("character skill", character="Ogre", name="Stealth", dice=2)
    await armed.gm("character weapon", character="Ogre", name="Maw", damage="=1")
    await armed.ana("character edit", character="Mara", awareness=4)
    sneaking, noticing = int(stealth[-4]), int(notice[-4])
    for total, guard in ((noticing + 1, defence), (noticing, "Defence 0 · surprised")):
        armed.dice.load_totals((sneaking, noticing), (noticing, total))
        blow = await armed.gm("attack", target="Mara", attacker="Ogre", surprise=surprise)
        details = await armed.working(blow)
        assert all(
            words in details for words in (stealth.replace("Stealth (2d6)", "· 2d6"), notice, guard)
        )


async def test_the_odds_of_an_attack_count_surprise(game):
    await game.gm("gm spawn", name="A", hidden=False, strength=1, agility=1, weapon="Pin 1")
    await game.gm("gm spawn", name="B", kind="major", hidden=False, awareness=1, agility=1)
    attack = {"target": "B", "attacker": "A"}
    # One die ties or beats another 21 times in 36. Noticing takes one of the other 15.
    assert "Missed 58.3%" in await game.gm("odds attack", **attack)
    assert "Missed 24.3%" in await game.gm("odds attack", surprise="sudden", **attack)


async def test_a_range_names_part_of_a_group(armed):
    await armed.gm("gm spawn", name="Rat", count=12, kind="major", hidden=False)
    await armed.gm("gm remove", target="Rat 10")
    await armed.gm.does("hit", target="rat 1-2, Rat 9–11", damage="=1", endurance="=0")
    assert [s.name for s in armed.sheets() if s.injury] == ["Rat 1", "Rat 2", "Rat 9", "Rat 11"]
    assert not (await armed.ana("attack", target="Rat 3-4")).private
    assert "Nobody" in await armed.refuses(armed.gm, "gm kill", target="Rat 20-30")


async def test_the_board_and_autocomplete_say_who_is_down(armed):
    await armed.gm("gm spawn", name="Goblin", count=6, hidden=False)
    board = await armed.gm("scene start")
    await armed.gm("scene join", character="Goblin")
    await armed.gm("gm kill", target="Goblin 1, Goblin 3-4")
    assert "Goblin 2, 5 and 6 standing; 3 dead" in board
    offered = await armed.ana.member.autocomplete(armed.table, "hit", "target", "gob")
    assert [" ".join(choice["name"].split()) for choice in offered[::2]] == [
        "Goblin (group) · 3 of 6 standing",
        "Goblin 5 · unhurt",
        "Goblin 1 · dead",
        "Goblin 4 · dead",
    ]


async def test_again_repeats_once_for_whoever_made_it(armed):
    first = await armed.ana("attack", target="Ogre", bonus=-9, note="Ha!")
    assert (await armed.ben.press(first, "Again")).refused
    await armed.gm("character edit", character="Ogre", name="Troll")
    await armed.restart()
    tap = armed.ana.stale_press(first, "Again")
    answers = tap(), tap()
    await armed.env.settle()
    (second,) = (answer for answer in answers if not answer.refused)
    assert "Troll is not hit" in second
    assert ("Again" in first.offers, "Again" in second.offers) == (False, True)
    await armed.gm("gm kill", target="Troll")
    assert "dead" in await armed.ana.press(second, "Again")


async def test_again_on_a_gms_post_is_a_new_draft_and_a_secret_roll_stays_secret(armed):
    await armed.gm.press(await armed.gm("gm attack", attacker="Ogre", target="Mara"), "Post")
    draft = await armed.gm.press(armed.live(armed.table.last_message), "Again")
    assert draft.private
    assert "Post" in draft.labels
    assert (await armed.gm.press(await armed.gm("gm roll", dice="3"), "Again")).private


@pytest.mark.parametrize("ruleset", ["endurance", "body", "combined"])
async def test_a_blow_on_one_target_is_eight_lines_at_most(armed, ruleset):
    await armed.gm("setup", ruleset=ruleset)
    for number, place in enumerate(("head", "chest", "left_arm") * 4):
        options = {"location": place, "note": "From the dark", "surprise": "ambush"}
        blow = await armed.gm(
            "attack", attacker="Ogre", target="Tobin", weapon="axe", bonus=number, **options
        )
        for _ in range(2):
            assert len(blow.text.splitlines()) - bool(blow.pinged) <= 8, blow
            if "Take it all" in blow.labels:
                await armed.ben.press(blow, "Take it all")
        await armed.gm("gm revive", target="Tobin")
        await armed.gm("gm set", target="Tobin", injury=number, body_now=30)
