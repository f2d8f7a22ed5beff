"""Blows that wait for their owner."""

import pytest

CHOICES = ["Recommended", "Take it all", "Choose…"]


async def head(game, amount, target="Mara", **options):
    return await game.gm.does("hit", target=target, damage=str(amount), location="head", **options)


async def test_a_blow_waits_pings_its_owner_and_shows_what_each_choice_leaves(body):
    blow = await head(body, 15)
    assert blow.labels == CHOICES
    assert "Body 5, Stamina 0 · 💤 knocked out" in blow
    assert "Body −45, Stamina 10 · 💀 dies" in blow
    assert [user.id for user in blow.message.message.mentions] == [body.ana.member.id]
    assert body.sheet("Mara").body_now == 30


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("roll", {"dice": "agility"}),
        ("hit", {"target": "Ogre", "damage": "3"}),
        ("heal", {"target": "Tobin", "body": "3"}),
        ("heal", {"target": "Mara", "body": "3"}),
        ("character edit", {"character": "Mara", "helm": 9}),
    ],
)
async def test_until_then_the_character_cannot_act_and_is_offered_the_buttons(
    body, command, options
):
    await body.gm("character create", name="Ogre", kind="major")
    blow = await head(body, 6)
    refusal = await body.refuses(body.ana, command, **options)
    assert refusal.labels == CHOICES
    await body.ana.press(refusal, "Recommended")
    assert "Stamina stops 6" in blow
    assert not blow.labels
    await body.ana.does(command, **options)


async def test_others_cannot_heal_it_and_plain_dice_still_roll(body):
    await head(body, 6)
    assert not (await body.refuses(body.ben, "heal", target="Mara", body="1")).labels
    await body.ana.does("roll", dice="2d6")
    assert "1 blow to assess" in await body.ben("party")


async def test_buttons_and_forms_work_after_a_restart_and_days_later(body):
    await body.ana("character edit", character="Mara", helm=4)
    blow = await head(body, 8)
    await body.env.advance_time(5 * 86400)
    await body.restart()
    form = await body.ana.press(blow, "Choose…")
    await body.restart()
    await body.ana.fill(form, spend=["3:yes"])
    sheet = body.sheet("Mara")
    assert (sheet.stamina_now, sheet.helm, sheet.body_now) == (7, 0, 25)
    assert "Mara loses 5 Body" in blow
    assert "Damage 8" in blow


@pytest.mark.parametrize(("typed", "says"), [("61", "0 to 60"), ("-1", "whole"), ("lots", "whole")])
async def test_an_illegal_choice_is_refused_and_the_blow_still_waits(body, typed, says):
    await body.ana("character edit", character="Mara", stamina=99)
    blow = await head(body, 60)
    assert says in await body.ana.fill(await body.ana.press(blow, "Choose…"), stamina=typed)
    assert blow.labels == CHOICES


async def test_only_the_owner_or_a_gm_may_press(body):
    blow = await head(body, 2)
    for label in CHOICES:
        assert (await body.ben.press(blow, label)).refused
    await body.gm.press(blow, "Take it all")
    assert body.sheet("Mara").body_now == 20


async def test_two_presses_at_once_apply_once_and_spare_the_next_blow(body):
    first = await head(body, 2)
    await head(body, 1)
    presses = [seat.stale_press(first, "Take it all") for seat in (body.ana, body.gm)]
    answers = [press() for press in presses]
    await body.env.settle()
    assert sorted("no longer waiting" in answer for answer in answers) == [False, True]
    sheet = body.sheet("Mara")
    assert (sheet.body_now, len(sheet.waiting)) == (20, 1)


async def test_blows_queue_in_order(body):
    first = await head(body, 2)
    limb = await body.gm("hit", target="Mara", damage="10", location="left_arm")
    third = await head(body, 3)
    assert limb.labels == third.labels == ["Assess"]
    assert body.sheet("Mara").limbs == ()
    await body.ana.press(first, "Take it all")
    assert "the left arm has taken 10" in await body.working(limb)
    assert third.labels == CHOICES
    assert "Body 3," in third


async def test_repeated_blows_are_offered_one_after_another(body):
    blows = await head(body, 1, times=2)
    for _ in range(2):
        await body.ana.press(blows, "Take it all")
    assert "Mara loses 10 Body" in blows
    assert not blows.labels


async def test_several_targets_each_assess_in_private(body):
    blast = await head(body, 2, target="party")
    assert blast.labels == ["Assess"]
    assert len(blast.message.message.mentions) == 2
    for seat, name in ((body.ben, "Tobin"), (body.ana, "Mara")):
        choice = await seat.press(blast, "Assess")
        assert choice.private
        assert name in choice
        await seat.press(choice, "Take it all")
        assert f"{name} loses 10 Body" in blast
    assert not blast.labels


async def test_status_offers_the_buttons_again(body):
    await head(body, 2)
    status = await body.ana("status")
    await body.ana.press(status, "Take it all")
    assert "Mara loses 10 Body" in status
    assert not status.message.attachments


async def test_monsters_and_auto_assess_cost_no_clicks(body):
    await body.gm("character create", name="Ogre", kind="major")
    await body.ana("character edit", character="Mara", auto_assess=True)
    assert "Assess" not in (await head(body, 6, target="Ogre, Mara")).labels
    assert body.sheet("Ogre").stamina_now == body.sheet("Mara").stamina_now == 4


async def test_the_gm_settles_everything(body):
    blows = await head(body, 3, target="party", times=2)
    await body.gm.does("gm assess")
    assert [(sheet.stamina_now, sheet.waiting) for sheet in body.sheets()] == [(4, ())] * 2
    assert not [label for label in blows.labels if label == "Assess"]
    await body.refuses(body.gm, "gm assess")


async def test_death_settles_the_queue(body):
    await head(body, 1)
    await body.gm("gm kill", target="Mara")
    sheet = body.sheet("Mara")
    assert (sheet.waiting, sheet.stamina_now, sheet.body_now) == ((), 10, -5)


async def test_a_ledge_is_rolled_at_once_even_though_the_blow_waits(body):
    body.dice.load(1, 1, 2, 2, 2)
    options = {"force": "=9", "evade": "=0", "ledge": "3", "location": "chest"}
    assert "Over the ledge" in await body.ana("hazard", target="Mara", **options)
    assert [blow.amount for blow in body.sheet("Mara").waiting] == [9, 4]


async def test_a_press_never_means_something_other_than_what_was_shown(body):
    blow = await head(body, 5)
    status = await body.ana("status")
    await body.gm("gm set", target="Mara", body_now=20)
    assert "Body −5, Stamina 10 · 💀 dies" in blow
    again = await body.ana.press(status, "Take it all")
    assert again.refused
    assert again.labels == CHOICES
    assert body.sheet("Mara").body_now == 20


async def test_a_silent_blow_waits_its_turn_unannounced(body):
    blow = await head(body, 8)
    draft = await body.gm("gm hit", target="Mara", damage="3", location="head")
    await body.gm.press(draft, "Apply silently")
    assert "1 blow to assess" in await body.ben("party")
    await body.ana.press(blow, "Recommended")
    sheet = body.sheet("Mara")
    assert (sheet.stamina_now, sheet.body_now, sheet.waiting) == (1, 20, ())
    assert "3 to the head" not in body.file(await body.ana("history", file=True)).decode()
