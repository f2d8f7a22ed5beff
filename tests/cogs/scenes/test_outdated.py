"""A message that is outdated is revised, or says so when pressed."""

import pytest


async def head(game, amount, target="Mara", **options):
    return await game.gm.does("hit", target=target, damage=str(amount), location="head", **options)


async def test_details_show_an_assessed_blow_as_it_ended(body):
    await body.gm("gm spawn", name="Ogre", hidden=False)
    blow = await head(body, 2, attacker="Ogre")
    await body.ana.press(blow, "Take it all")
    details = await body.gm.press(blow, "Details")
    assert "Body 20/30" in details
    assert "⏳" not in details
    assert not details.labels


async def test_each_of_two_waiting_blows_keeps_its_own_consequences(body):
    first, second = await head(body, 1), await head(body, 2)
    await body.ana.press(first, "Take it all")
    await body.ana.press(second, "Take it all")
    assert "Mara loses 5 Body" in first
    assert "Body 25/30" in first
    assert "Mara loses 10 Body" in second
    assert "Body 15/30" in second


async def test_two_blows_settled_at_once_do_not_claim_each_others_cost(body):
    first, second = await head(body, 3), await head(body, 4)
    await body.gm("gm assess")
    assert "Stamina stops 3" in first
    assert "Stamina 3/10" not in first
    assert "Stamina stops 4" in second


@pytest.fixture
async def asked(party):
    await party.gm("gm set", target="Tobin", injury=3)
    await party.gm("gm houserule", name="strict", value="on")
    return await party.ana("heal", target="Tobin", injury="1")


async def test_a_request_approved_from_the_screen_says_so(party, asked):
    await party.gm.press(await party.gm.press(await party.gm("gm screen"), "Request 1"), "Approve")
    assert "Approved" in asked
    assert "Waiting" not in asked
    assert not asked.labels


async def test_a_declined_request_stays_readable_and_its_asker_is_told(party, asked):
    told = await party.gm.press(asked, "Decline")
    assert "Declined\n/heal target:Tobin injury:1" in asked
    assert [user.id for user in told.message.message.mentions] == [party.ana.member.id]


async def test_a_withdrawn_request_pings_nobody(party, asked):
    assert not (await party.ana.press(asked, "Decline")).result.followups
    assert "Withdrawn" in asked


@pytest.mark.parametrize(
    ("ruling", "later"),
    [
        (("gm kill", {}), ("gm revive", {})),
        (("gm set", {"injury": 5}), ("gm set", {"injury": 2})),
        (("gm set", {"condition": "Cursed"}), ("gm set", {"clear_condition": "all"})),
    ],
)
async def test_post_refuses_what_is_no_longer_true(party, ruling, later):
    made = await party.gm(ruling[0], target="Mara", **ruling[1])
    await party.gm(later[0], target="Mara", **later[1])
    before = party.seen_by(party.ben)
    assert "no longer true" in await party.gm.press(made, "Post")
    assert party.seen_by(party.ben) == before


async def test_post_leaves_out_numbers_that_have_moved_on(party):
    made = await party.gm("gm set", target="Mara", condition="Cursed")
    await party.gm("hit", target="Mara", damage="=5", endurance="=0")
    await party.gm.press(made, "Post")
    assert "Cursed" in party.seen_by(party.ben)[-1]
    assert "Injury" not in party.seen_by(party.ben)[-1]


async def test_an_undone_reveal_takes_its_post_with_it(party):
    await party.gm("gm spawn", name="Lurker")
    await party.gm.press(await party.gm("gm reveal", target="Lurker"), "Post")
    await party.gm.does("undo")
    assert "Lurker" not in "".join(party.seen_by(party.ben))


async def test_an_undone_end_strikes_the_recap_and_pins_the_board_again(party):
    board = await party.gm("scene start", name="Cellar")
    recap = await party.gm("scene end")
    await party.gm.does("undo")
    assert "~~Cellar ends~~" in recap
    assert not recap.message.attachments
    assert "Next" in board.labels
    assert board.message.message.pinned


async def test_a_board_follows_its_channel_from_campaign_to_campaign(party):
    board = await party.gm("scene start", name="Cellar")
    await party.gm("campaign create", name="West")
    assert "paused" in board
    assert not board.labels
    west = await party.gm("scene start")
    await party.agree(party.gm, "campaign delete", name="West")
    await party.env.advance_time(2)
    assert "has ended" in west
    assert "Next" in board.labels
    await party.agree(party.gm, "privacy erase", scope="server")
    assert "has ended" in board
    assert not board.message.message.pinned


async def test_a_board_never_says_that_the_dead_are_up(party):
    board = await party.gm("scene start")
    await party.gm("scene join")
    await party.gm("scene next")
    assert "Mara is up" in board
    await party.gm("gm kill", target="Mara")
    assert "is up" not in board


async def test_a_waiting_blows_buttons_outlive_an_export_and_import(body):
    blow = await head(body, 2)
    export = body.file(await body.gm("character export"))
    await body.agree(body.gm, "character import", file=("all.json", export))
    assert "loses 10 Body" in await body.ana.press(blow, "Take it all")


async def test_buttons_from_another_campaign_say_whose_they_are(body):
    blow = await head(body, 2)
    draft = await body.gm("gm hit", target="Tobin", damage="3")
    await body.gm("campaign create", name="West")
    assert "campaign Default" in await body.ana.press(blow, "Take it all")
    assert "campaign Default" in await body.gm.press(draft, "Post")


async def test_post_is_not_offered_where_there_is_nothing_to_tell(party):
    await party.gm("scene start")
    assert not (await party.gm("gm spawn", name="Lurker", agility=9)).labels
    await party.gm("scene join", character="party, Lurker")
    turn = await party.gm("scene next")
    assert "Lurker" in turn
    assert turn.labels == ["Run"]
    draft = await party.gm("gm hit", target="Lurker", damage="=1", endurance="=5")
    assert draft.labels == ["Apply silently", "Adjust…", "Discard"]


async def test_the_dead_are_not_asked_to_assess(party):
    await party.gm("setup", ruleset="combined")
    party.dice.load(2, 1, 1, 6, 6, 6, 6, 6, 1, 1, 2)
    options = {"force": "=20", "evade": "=7", "endurance": "=5", "ledge": "12"}
    answer = await party.ana("hazard", target="Mara", **options)
    assert "dies" in answer
    assert not answer.labels


@pytest.mark.parametrize(
    ("blow", "labels"),
    [
        ({"damage": "4", "location": "chest"}, ["Take it all", "Choose…"]),
        ({"damage": "1", "location": "head"}, ["Recommended", "Take it all"]),
    ],
)
async def test_no_two_buttons_do_the_same(body, blow, labels):
    assert (await body.gm("hit", target="Mara", **blow)).labels == labels


async def test_a_deleted_characters_buttons_go_and_come_back_with_them(body):
    blow = await head(body, 2)
    await body.agree(body.gm, "gm remove", target="Mara")
    assert not blow.labels
    await body.gm.does("undo")
    assert "loses 10 Body" in await body.ana.press(blow, "Take it all")


async def test_post_in_the_gm_channel_goes_to_the_table(party):
    gm = await party.open_gm_channel()
    await gm.press(await gm("gm hit", target="Mara", damage="=7", endurance="=0"), "Post")
    assert "takes 7 Injury" in party.seen_by(party.ben)[-1]
    assert f"<#{party.table.id}>" in await gm.press(await gm("gm kill", target="Mara"), "Post")
    assert "Mara dies" in party.seen_by(party.ben)[-1]


async def test_where_the_bot_cannot_post_the_scene_is_played_through_replies(party):
    gm = party.gm.at(party.channel_without("view_channel"))
    started = await gm("scene start")
    assert "I lack View Channel" in started
    board = started.result.response
    await party.ana.at(gm.channel).press(board, "Join")
    assert "Mara is up" in await gm.press(board, "Next")
    assert "Round 1 · **Mara** is up" in board.embeds[0].description
