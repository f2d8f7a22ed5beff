"""Summaries agree with the sheets."""

import re

import pytest

from cogs.render import style


async def hit(game, target, points, **options):
    return await game.gm.does("hit", target=target, damage=f"={points}", endurance="=0", **options)


async def blow(game, location, points, target="Mara", **options):
    answer = await hit(game, target, points, location=location, **options)
    if "Take it all" in answer.labels:
        await game.gm.press(answer, "Take it all")
    return answer


@pytest.fixture
async def combined(party):
    await party.gm.does("setup", ruleset="combined")
    return party


async def test_the_recap_counts_a_blow_posted_without_numbers(party):
    await party.gm("scene start")
    draft = await party.gm("gm hit", target="Mara", damage="=25", endurance="=0")
    await party.gm.press(draft, "Post outcome")
    recap = await party.gm("scene end")
    assert "Mara took 25 Injury" in recap
    assert "Deaths\nMara" in recap
    assert "harm done" not in recap


async def test_the_recap_counts_hits_between_the_gms_characters_but_not_their_numbers(party):
    await party.gm("gm spawn", name="Orc", count=2, kind="major", hidden=False)
    await party.gm("scene start")
    await hit(party, "Orc 1", 77, attacker="Orc 2")
    recap = await party.gm("scene end")
    assert "Orc 1 took 1 hit\nOrc 2 landed 1 blow\n💀 Deaths\nOrc 1" in recap
    assert "77" not in recap
    assert "harm done" not in recap


async def test_the_recap_counts_a_blow_from_before_the_scene_where_it_was_taken(body):
    waiting = await hit(body, "Mara", 7, location="head")
    await body.gm("scene start")
    await body.ana.press(waiting, "Take it all")
    recap = await body.gm("scene end")
    assert "Mara lost 35 Body" in recap
    assert "35 Body to Mara's head" in recap


async def test_the_recap_goes_by_what_was_lost(body):
    await body.gm("scene start")
    await body.ben.press(await hit(body, "Tobin", 9, location="head"), "Recommended")
    await blow(body, "left_arm", 20)
    await body.ana("character edit", character="Mara", name="Wren", body=20)
    await blow(body, "head", 2, target="Wren")
    recap = await body.gm("scene end")
    assert "Harm\nWren lost 14 Body\nThe party's worst blow\n10 Body to Wren's head" in recap
    assert "Tobin" not in recap


async def test_the_recap_has_the_deaths_that_the_board_shows_and_no_others(party):
    await party.gm("gm spawn", name="Rat", hidden=False)
    await party.gm("gm spawn", name="Lurker")
    await party.gm("scene start")
    await party.gm("scene join", character="party, Rat, Lurker")
    await party.gm.at(party.guild.create_text_channel("prep"))("gm kill", target="Rat, Lurker")
    await hit(party, "Mara", 15)
    await party.agree(party.gm, "gm houserule", name="severe_at", value="15")
    recap = await party.gm("scene end")
    assert "Deaths\nRat, Mara" in recap
    assert "Lurker" not in recap


async def test_the_recap_counts_a_silent_blow_but_not_a_corrected_ruling(party):
    await party.gm("gm spawn", name="Duke", hidden=False)
    await party.gm("scene start")
    draft = await party.gm("gm hit", target="Mara", attacker="Duke", damage="=12", endurance="=0")
    await party.gm.press(draft, "Apply silently")
    await hit(party, "Tobin", 1)
    for points in (7, 1):
        await party.gm("gm set", target="Tobin", injury=points)
    recap = await party.gm("scene end")
    assert "Tobin took 1 Injury" in recap
    assert "12 Injury to Mara" in recap
    assert "Duke" not in recap


async def test_a_quiet_scene_did_no_harm(party):
    await party.gm("scene start")
    await party.gm("hit", target="Mara", damage="=3", attack="=0")
    assert "No harm done" in await party.gm("scene end")


@pytest.mark.parametrize(
    ("injury", "body_now", "word", "colour", "death"),
    [
        (5, 5, "gravely hurt", style.DANGER, "5 Body or 15 Injury"),
        (5, 15, "badly hurt", style.GRAVE, "15 Body or 15 Injury"),
        (12, 25, "serious injury", style.GRAVE, "8 Injury or 25 Body"),
    ],
)
async def test_the_worse_track_speaks(combined, injury, body_now, word, colour, death):
    await combined.gm("gm set", target="Mara", injury=injury, body_now=body_now)
    status = await combined.ana("status")
    assert f"Mara: {word}" in status
    assert word in status.message.attachments[0].description
    assert status.message.embeds[0].colour.value == colour
    assert f"Death is {death} away" in status


async def test_every_bar_shows_what_is_left(combined):
    assert re.findall("`([█░]+)`", (await combined.ana("status")).text) == ["█" * 10] * 3
    await combined.gm("gm set", target="Mara", injury=16, body_now=6, stamina_now=2)
    assert re.findall("`([█░]+)`", (await combined.ana("status")).text) == ["██" + "░" * 8] * 3


async def test_the_wounds_and_the_card_follow_partial_healing(body):
    await blow(body, "head", 2)
    await blow(body, "chest", 6)
    await body.ana.press(await hit(body, "Mara", 3, location="head"), "Recommended")
    await body.ben("heal", target="Mara", body="12")
    status = await body.ana("status")
    assert "Body lost: chest 4\n" in status
    assert "2 to the head" not in status
    assert "6 to the chest, partly healed" in status
    assert "3 to the head, no Body lost" in status
    assert "head" not in status.message.attachments[0].description


@pytest.mark.parametrize("care", ["body", "limb_points"])
async def test_healing_all_takes_in_the_limbs(body, care):
    await blow(body, "left_arm", 15, critical=True, d100=1)
    await blow(body, "right_leg", 5)
    await body.ben.does("heal", target="Mara", **{care: "all"})
    assert not body.sheet("Mara").limbs


async def test_a_miss_is_called_a_miss(party):
    await party.gm("gm spawn", name="Rat", count=2, kind="major", hidden=False)
    assert "Mara and Tobin are missed" in await hit(party, "party", 3, attack="=0")
    assert "4 targets are hit" in await hit(party, "party, Rat", 3)
    mixed = await party.gm("hit", target="Rat, Mara", damage="=18", endurance="=1", attack="=99")
    assert "3 targets are killed" in mixed


async def test_a_waiting_blow_settled_by_a_later_attack_is_not_that_attackers(combined):
    await hit(combined, "Mara", 2, location="head")
    fatal = await hit(combined, "Mara", 20, location="left_arm", attacker="Tobin")
    assert "Mara takes 20 Injury, loses 4 Body and dies" in fatal
    assert "Earlier blow: 2 to the head" in fatal


async def test_healing_says_what_it_could_not_use_and_whom_it_passed_over(combined):
    await combined.gm("gm set", target="party", injury=5)
    await combined.gm("gm set", target="Mara", body_now=-9)
    assert "🩹 Tobin heals 2 Injury" in await combined.gm("heal", target="party", injury="2")
    care = {"body": "1", "injury": "3", "etheric": True}
    assert "the rest wasn't used" in await combined.ben("heal", target="Mara", **care)


async def test_a_ruling_that_would_do_nothing_says_so(party):
    await party.gm("gm spawn", name="Rat")
    assert "doesn't use Body" in await party.gm("gm set", target="Mara", body_now=3)
    await party.agree(party.gm, "setup", ruleset="combined")
    assert "minor character" in await party.refuses(party.gm, "gm set", target="Rat", body_now=3)
    assert "at most 30" in await party.refuses(party.gm, "gm set", target="Mara", body_now=31)
    assert "at least 0" in await party.refuses(party.gm, "gm set", target="Mara", injury=-1)


async def test_the_rules_page_agrees_with_itself(party):
    for name, value in (("fall_as", "weapon"), ("serious_at", "1"), ("fall_base_dice", "1")):
        await party.gm.does("gm houserule", name=name, value=value)
    rules = await party.ana("rules")
    assert "Hazards, fists:" in rules
    assert re.search("Falls: .* take the difference", rules.text)
    assert "minor" not in rules
    assert "1 🏠 die under" in rules


async def test_the_screen_has_helms_limbs_and_conditions(body):
    await blow(body, "left_arm", 7)
    ruling = {"helm": 4, "condition": "Cursed", "limb": "left_leg", "limb_state": "maimed"}
    await body.gm("gm set", target="Mara", **ruling)
    screen = await body.gm("gm screen")
    for fact in ("Helm 4", "Left arm: 7 damage", "Left leg: maimed", "Cursed"):
        assert fact in screen


async def test_odds_name_the_waiting_blows_that_the_asker_knows_of(body):
    await hit(body, "Mara", 8, location="head")
    draft = await body.gm("gm hit", target="Mara", damage="40", location="chest")
    await body.gm.press(draft, "Apply silently")
    own = await body.ana("odds hit", target="Mara", damage="1")
    assert "already waits: 8 to the head\n" in own
    assert "Dead 0%" in own
    assert "40 to the chest" in await body.gm("odds hit", target="Mara", damage="1")


async def test_choosing_shows_each_outcome_and_asks_before_death(body):
    waiting = await hit(body, "Mara", 8, location="head")
    form = await body.ana.press(waiting, "Choose…")
    options = form.result.modal["components"][0]["component"]["options"]
    assert [option["label"] for option in options[2:4]] == [
        "2 Stamina → Body 0 · 💀 dies",
        "3 Stamina → Body 5",
    ]
    asked = await body.ana.fill(form, spend=["2:no"])
    assert "would kill Mara" in asked
    assert body.sheet("Mara").waiting
    await body.ana.press(asked, "Take it anyway")
    assert "dies" in waiting


async def test_a_knock_out_or_a_death_says_what_can_be_done(body):
    out = await hit(body, "Mara", 15, location="head")
    await body.ana.press(out, "Recommended")
    assert "`/heal stamina:1` wakes them" in out
    assert "etheric:True" in await blow(body, "chest", 40, target="Tobin")
    await body.agree(body.gm, "setup", ruleset="endurance")
    assert "/gm revive" in await hit(body, "Mara", 40)


async def test_nothing_is_said_twice_or_in_the_wrong_number(body):
    await hit(body, "Mara", 2, location="head")
    assert "1 waiting blow follows" in await body.gm("setup", ruleset="endurance")
    await body.gm("gm assess")
    await body.agree(body.gm, "setup", ruleset="endurance")
    await body.gm("gm spawn", name="Rat", count=2)
    draft = await body.gm("gm hit", target="Rat", damage="=1", endurance="=9")
    assert "· hurt" not in draft
