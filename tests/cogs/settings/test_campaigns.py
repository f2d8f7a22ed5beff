from simcord import ChannelHandle


def thread_in(game, parent):
    thread = game.env.backend.create_thread(parent.id, "thread", game.ana.member.id)
    return ChannelHandle(game.env, game.guild, thread)


async def test_campaigns_share_nothing(party):
    west = party.guild.create_text_channel("west")
    gm, ana = party.gm.at(west), party.ana.at(west)
    await gm.does("campaign create", name="West")
    await party.refuses(ana, "roll", dice="agility")
    await ana.does("character create", name="Mara", agility=9)
    await gm.does("setup", ruleset="body", gm_role=party.guild.create_role("West GM"))
    assert "9d6" in await ana("roll", dice="agility")
    assert "3d6" in await party.ana("roll", dice="agility")
    assert "Tobin" not in await ana("history")
    assert "endurance" in await party.ana("rules")
    await party.refuses(gm, "gm screen")
    hit = await party.gm.does("hit", target="Mara", damage="=1", endurance="=0")
    await party.refuses(ana, "undo", entry=hit.ref)


async def test_channels_follow_their_category_and_threads_their_parent(party):
    category = party.guild.create_category("West")
    saloon, lobby = (party.guild.create_text_channel(n, category=category) for n in ("a", "b"))
    forum = party.guild.create_forum_channel("forum")
    await party.gm.does("campaign create", name="West", channel=category)
    await party.gm.does("campaign use", name="west", channel=forum)
    await party.gm.at(lobby).does("campaign use", name="Default")
    await party.ana.at(saloon).does("character create", name="Doc")
    for place in (saloon, thread_in(party, saloon), thread_in(party, forum)):
        assert "Doc rolls" in await party.ana.at(place)("roll", dice="1")
    for place in (lobby, thread_in(party, lobby), party.table):
        assert "Mara rolls" in await party.ana.at(place)("roll", dice="1")


async def test_each_thread_has_its_own_scene(party):
    await party.gm.does("scene start")
    thread = party.gm.at(thread_in(party, party.table))
    board = await thread.does("scene start", name="Aside")
    await party.ana.at(thread.channel).press(board, "Join")
    assert "Mara" in board
    assert "Mara" not in await party.gm("scene board")


async def test_deleting_asks_first_and_removes_only_that_campaign(party):
    await party.gm.does("campaign create", name="West")
    await party.ana.does("character create", name="Doc")
    assert "already" in await party.refuses(party.gm, "campaign create", name="default")
    await party.refuses(party.gm, "campaign delete", name="Default")
    asked = await party.gm("campaign delete", name="West")
    assert "West · endurance · here" in await party.ana("campaign list")
    await party.gm.press(asked, "Delete")
    assert [sheet.name for sheet in party.sheets()] == ["Mara", "Tobin"]
    assert "Mara" in await party.ana("status")
