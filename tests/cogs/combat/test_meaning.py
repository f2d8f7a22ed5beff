"""The right characters act, and the right ones are hit."""

import pytest

from tests.support.game import menus_of


def hurt(game):
    return [sheet.name for sheet in game.sheets() if sheet.injury]


@pytest.fixture
async def goblins(party):
    await party.gm("gm spawn", name="Goblin", count=3, kind="major", hidden=False, endurance=2)
    return party


async def test_a_player_who_names_a_group_is_asked_which(goblins):
    await goblins.gm("gm kill", target="Goblin 1")
    asked = await goblins.ana("hit", target="goblin", damage="=13")
    assert asked.private
    assert asked.choices == ["Goblin 2", "Goblin 3", "All of them"]
    assert not hurt(goblins)
    menu = menus_of(asked.message)[0]["custom_id"]
    for seat, value in ((goblins.ben, "0"), (goblins.ana, "2"), (goblins.ana, "x")):
        assert (await seat.forge(menu, values=[value])).refused
    await goblins.restart()
    assert not (await goblins.ana.pick(asked, "Goblin 3")).private
    assert hurt(goblins) == ["Goblin 3"]
    assert (await goblins.ana.forge(menu, values=["0"])).refused


async def test_all_of_them_is_a_choice_and_can_be_typed(goblins):
    await goblins.ana.pick(await goblins.ana("hit", target="Goblin", damage="=13"), "All of them")
    assert len(hurt(goblins)) == 3
    assert not (await goblins.ana("hit", target="Goblin (group)", damage="1")).private


async def test_under_strict_the_gm_sees_which_was_chosen(goblins):
    await goblins.gm("gm houserule", name="strict", value="on")
    asked = await goblins.ana("hit", target="Goblin", damage="=13")
    request = await goblins.ana.pick(asked, "Goblin 2")
    assert "“goblin” means Goblin 2.\nActing as Mara." in request
    await goblins.gm.press(request, "Approve")
    assert hurt(goblins) == ["Goblin 2"]


async def test_hidden_reinforcements_copy_their_group_and_stay_out_until_named(goblins):
    await goblins.gm.does("gm spawn", name="Goblin", count=2)
    extra = goblins.sheet("Goblin 5")
    assert (extra.kind, extra.attributes[2], extra.hidden) == ("major", 2, True)
    attack = {"target": "Mara", "damage": "=1", "endurance": "=0"}
    assert not (await goblins.gm("hit", attacker="Goblin", **attack)).private
    assert goblins.sheet("Mara").injury == 3
    draft = await goblins.gm("hit", attacker="Goblin (hidden)", **attack)
    assert "Mara takes 2 Injury" in draft
    assert "Goblin 4 and Goblin 5 appear" in await goblins.gm("gm reveal", target="Goblin")


async def test_a_lone_character_does_not_shadow_a_group(party):
    await party.gm("gm spawn", name="Orc", kind="major", hidden=False)
    await party.gm("gm spawn", name="Orc", count=2, kind="major", hidden=False)
    blow = {"damage": "=1", "endurance": "=0"}
    assert "Orc (visible) or Orc (group)" in await party.refuses(
        party.gm, "hit", target="Orc", **blow
    )
    group, lone, *_ = await party.gm.suggest("hit", "target", "orc")
    assert not (await party.gm("hit", target=lone, **blow)).private
    assert hurt(party) == ["Orc"]
    await party.gm.does("hit", target=group, **blow)
    assert party.sheet("Orc").injury == party.sheet("Orc 2").injury == 1


@pytest.mark.parametrize("word", ["Party", "me", "MYSELF"])
async def test_words_that_name_targets_cannot_be_names(party, word):
    await party.refuses(party.ana, "character create", name=word)
    await party.refuses(party.ana, "character edit", character="Mara", name=word)
    await party.refuses(party.gm, "gm spawn", name=word, count=2)
    await party.refuses(party.ana, "character import", file=("a.csv", f"name\n{word}".encode()))


@pytest.mark.parametrize(("word", "meant"), [("party", 3), ("me", 1)])
async def test_one_that_an_older_export_brings_in_leaves_the_word_alone(party, word, meant):
    await party.agree(
        party.ben, "character import", file=("a.csv", f"name,hurt\n{word},no".encode())
    )
    await party.gm("gm set", target="party", injury=5)
    await party.ana.does("heal", target=word, injury="5")
    assert len(hurt(party)) == 3 - meant
    assert f"{word} (visible)" in await party.ben.suggest("character edit", "character")
    await party.gm.does("gm kill", target=(await party.gm.suggest("gm kill", "target", word))[-1])
    assert [sheet.name for sheet in party.sheets() if sheet.slain_by] == [word]


async def test_a_request_keeps_the_characters_that_it_was_made_about(party):
    await party.ana("character create", name="Wren")
    await party.gm("gm set", target="party", injury=5)
    await party.gm("gm houserule", name="strict", value="on")
    mine = await party.ana("heal", target="me", injury="5")
    other = await party.ana("heal", target="Tobin", injury="5")
    assert "“me” means Mara" in mine
    await party.ana("character use", character="Wren")
    await party.gm("character edit", character="Tobin", name="Old Tobin")
    await party.gm("character edit", character="Wren", name="Tobin")
    for request in (mine, other):
        await party.gm.press(request, "Approve")
    assert hurt(party) == ["Tobin"]


async def test_only_the_able_take_part_in_an_opposed_roll(body):
    contest = {"dice": "3", "against": "Tobin: Strength"}
    await body.gm("hit", target="Tobin", damage="2", location="head")
    assert "blow to assess" in await body.refuses(body.ana, "roll", **contest)
    await body.gm("gm assess")
    await body.gm("gm set", target="Tobin", stamina_now=0)
    assert "unconscious" in await body.refuses(body.ana, "roll", **contest)
    await body.gm("gm kill", target="Tobin")
    assert "dead" in await body.refuses(body.ana, "odds roll", **contest)
    assert "dead" in await body.refuses(body.ben, "roll", dice="9", against="Mara: Strength")
    assert "Tobin" not in await body.ben.does("roll", dice="9", against="1")


async def test_repeated_blows_stop_at_death(party):
    answer = await party.gm("hit", target="Mara", damage="=12", endurance="=0", times=5)
    assert party.sheet("Mara").injury == 24
    assert "3 blows went unstruck" in answer


async def test_a_new_character_takes_over_from_a_dead_one(party):
    await party.ana("character use", character="Mara")
    await party.gm("gm kill", target="Mara")
    assert "/character use" not in await party.ana("character create", name="Wren")
    assert "Wren rolls" in await party.ana("roll", dice="agility")
    await party.ana.does("heal", target="Tobin", injury="1")


@pytest.mark.parametrize("leaves_first", [True, False])
async def test_joining_again_gives_no_second_turn(party, leaves_first):
    await party.gm("scene start")
    await party.gm("scene join")
    for _ in range(2):
        await party.gm("scene next")
    if leaves_first:
        await party.ana.does("scene leave")
    await party.ana.does("scene join", initiative=1)
    assert "Round 2" in await party.gm("scene next")
    assert "Mara is up" in await party.gm("scene next")


async def test_stepping_back_gives_no_body_to_the_revived(body):
    await body.gm("scene start")
    await body.gm("scene join")
    await body.gm("gm kill", target="Mara")
    for _ in range(2):
        await body.gm("scene next")
    assert body.sheet("Mara").body_now == -1
    await body.gm("gm revive", target="Mara")
    assert "bled" not in await body.gm("scene back")
    assert body.sheet("Mara").body_now == 1


async def test_the_adjust_form_names_attackers_and_survives_a_typo(goblins):
    draft = await goblins.gm(
        "gm hit", target="Mara", attacker="Goblin", damage="=1", endurance="=0"
    )
    form = await goblins.gm.press(draft, "Adjust…")
    lines = form.result.modal["components"][0]["component"]["value"]
    lines = lines.replace("Goblin 2 → Mara, damage = 1", "Goblin 2 → Mara, damage = 5") + "o"
    await goblins.gm.fill(form, totals=lines, location=["head"], critical=["yes"])
    assert "can't read “0o”" in draft
    assert "Mara takes 7 Injury" in draft
    await goblins.gm.press(draft, "Reroll")
    assert "Mara takes 3 Injury" in draft
    assert "adjusted" not in draft
    assert "head" not in draft


async def test_a_groups_dead_are_not_offered_or_struck(goblins):
    asked = await goblins.ana("unarmed", target="Goblin")
    await goblins.gm("gm spawn", name="Goblin")
    await goblins.gm("gm kill", target="Goblin")
    assert "dead since" in await goblins.ana.pick(asked, "Goblin 1")
    assert "already dead" in await goblins.refuses(goblins.ana, "unarmed", target="Goblin")
    attack = {"target": "Mara", "attacker": "Goblin"}
    assert "Goblin (hidden)" in await goblins.refuses(goblins.gm, "unarmed", **attack)


async def test_stepping_back_does_not_call_the_dead(party):
    await party.gm("scene start")
    await party.gm("scene join")
    for _ in range(2):
        await party.gm("scene next")
    await party.gm("gm kill", target="Mara")
    await party.gm("scene back")
    assert "Mara is up" not in party.seen_by(party.ben)[-1]
