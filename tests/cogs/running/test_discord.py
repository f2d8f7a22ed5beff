"""Discord as it really behaves."""

import pytest

DAY = 86400


async def test_a_server_that_plays_without_the_bot_as_a_member_is_never_purged(party):
    party.env.backend.emit("GUILD_DELETE", {"id": str(party.guild.id)})
    for _ in range(3):
        await party.env.advance_time(20 * DAY)
        assert "Mara" in await party.ana("party")
    assert "an invitation" in await party.gm("scene start")
    await party.env.advance_time(31 * DAY)
    assert not party.sheets()


@pytest.mark.parametrize(
    ("command", "options", "secret"),
    [
        ("hit", {"target": "Mara", "attacker": "Ogre", "damage": "1"}, True),
        ("hit", {"target": "Ogre", "damage": "1", "endurance": "7"}, True),
        ("hazard", {"target": "Ogre", "force": "1", "evade": "7"}, True),
        ("heal", {"target": "Ogre", "injury": "7"}, True),
        ("roll", {"dice": "stomp", "character": "Ogre"}, True),
        ("roll", {"dice": "1", "against": "Ogre: stomp"}, True),
        ("scene join", {"character": "Ogre", "initiative": 7}, True),
        ("hit", {"target": "Ogre", "attacker": "Mara", "damage": "1"}, False),
        ("unarmed", {"target": "Mara", "attacker": "Ogre"}, False),
    ],
)
async def test_options_that_hold_a_secret_are_never_above_a_public_reply(
    party, command, options, secret
):
    await party.gm("gm spawn", name="Ogre", kind="major", hidden=False, skills="Stomp 7")
    await party.gm("scene start")
    answer = await party.gm.does(command, **options)
    assert answer.result.response.ephemeral == secret
    assert party.seen_by(party.ben)[-1] == answer.text
    assert "Ogre" in answer


async def test_history_says_who_did_it_without_a_mention(party):
    await party.gm("roll", dice="1")
    log = party.file(await party.ana("history", file=True)).decode()
    for told in (log, (await party.ana("history")).text):
        assert "Tobin's player" in told
        assert "the GM" in told
        assert "<@" not in told


async def test_a_link_in_a_note_still_works(party):
    link = "https://example.org/map_1/~a#b_c?d=e*f"
    answer = await party.ana("roll", dice="1", note=f"See _{link}.")
    assert f"“See \\_<{link}>.”" in answer.message.embeds[0].description
    assert f"<{link}>" in (await party.ana("history")).message.embeds[0].description


async def test_setup_warns_even_when_it_asks(party):
    await party.gm("gm set", target="Mara", injury=5)
    asked = await party.gm("setup", ruleset="body", gm_channel=party.table)
    assert "Change it" in asked.labels
    assert "Everyone can read the GM channel" in asked


async def test_deleting_a_campaign_names_the_one_that_the_category_plays(party):
    category = party.guild.create_category("West")
    gm = party.gm.at(party.guild.create_text_channel("saloon", category=category))
    await gm("campaign create", name="West", channel=category)
    await gm("campaign create", name="Aside")
    assert "This channel plays West" in await party.agree(gm, "campaign delete", name="Aside")
