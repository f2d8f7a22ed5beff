"""A month of play, and then a move to another server."""

import json

import pytest

from tests.support.game import Server, verify


async def fight(game, encounter, poisoned=None):
    await game.gm.does("encounter start", name=encounter)
    if poisoned:
        await game.gm.does("effect add", target=poisoned, name="Poisoned", rounds=2)
    turn = await game.tap_to_the_end(200)
    await game.gm("gm assess")
    await game.gm.press(await game.gm.press(turn, "End scene"), "Clear the dead")


async def views(game, server):
    """All that a GM and a player can read of it, without the ids."""
    asked = [("rules", {}), ("party", {}), ("gm screen", {}), ("bestiary list", {})]
    asked += [("encounter list", {}), ("encounter odds", {"name": "Den"}), ("gm houserule", {})]
    asked += [("character show", {"character": name}) for name in ("Mara", "Hound", "Spy")]
    texts = [(await server.gm.does(command, **options)).text for command, options in asked]
    texts += [(await seat.does("status")).text for seat in (server.ana, server.ben)]
    return texts, game.file(await server.gm("campaign export"))


def another_server(game):
    there = Server(game.env)
    there.ana, there.ben = (there.seat(seat.member.user) for seat in (game.ana, game.ben))
    return there


async def test_three_fights_over_a_month_and_a_move(party):
    game, gm = party, party.gm
    await game.load('extends = "combined"\nname = "ours"\n[effects]\nCursed = { dice = -1 }')
    for name, value in (("limb_penalties", "on"), ("serious_at", "12"), ("riposte", "on")):
        await gm.does("gm houserule", name=name, value=value)
    await gm.does("gm weapon", name="Halberd", damage="6", times=2, pierce="all")
    for name in ("Mara", "Tobin"):
        await gm.does("character edit", character=name, strength=6, endurance=5, wield="Sword")
    await game.ana.does("character create", name="Hound", companion_of="Mara", plan="quadruped")
    await gm.does("gm spawn", name="Spy", like="Cut-throat", mind=6)
    await gm.does("bestiary save", character="Spy", name="Agent")
    for name, members in (("Road", "2 Goblin"), ("Pit", "2 Adder"), ("Den", "Wolf, Giant rat")):
        await gm.does("encounter save", name=name, members=members)

    await fight(game, "Road")
    await gm.does("gm advance", days=9)
    await fight(game, "Pit", poisoned="Mara")
    assert "from Poisoned" in "".join(game.seen_by(game.ben))
    await gm.does("gm advance", minutes=5)
    await game.ben.does("aid", target="Mara")
    await game.restart()
    assert "Fit: Hound, Mara and Tobin" in await gm.does("gm rest", target="party", days=14)
    assert "dies" in await gm.does("fall", target="Tobin", height="90", critical=True)
    await game.ben.does("character create", name="Wren", strength=6)
    await game.ben.does("character create", name="Ash", strength=6)
    await game.ben.does("character use", character="Ash")
    await fight(game, "Den")
    await gm.does("gm rest", target="party", days=7)
    await gm.does("hit", target="Mara", damage="=9", endurance="=0", location="left leg")
    await game.ana.does("aid", target="Mara", bonus=-2)
    await gm.does("effect add", target="Mara, Spy", name="Cursed", minutes=90)
    assert "day 31" in await gm.does("gm advance", minutes=30)

    here, there = await views(game, game), another_server(game)
    await game.env.settle()
    await there.gm.press(await there.gm.does("campaign import", file=("c.json", here[1])), "Import")
    assert await views(game, there) == here
    verify(game.database)
    await game.agree(there.gm, "undo")
    assert "Nobody yet" in await there.gm("gm screen")
    assert "Rules in force: endurance" in await there.ana("rules")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "newer Unscathed"),
        ({"ruleset": "mine"}, "In “system”"),
        ({"system": "name = 3"}, "In “system”"),
        ({"house_rules": {"pvp": "maybe"}}, "pvp can be"),
        ({"house_rules": {"severe_at": 2}}, "must rise"),
        ({"armoury": {"Axe": {"damage": "lots"}}}, "In “armoury”"),
        ({"clock": -1}, "The clock"),
        ({"clock": "noon"}, "clock"),
        ({"encounters": {"A": {"Nobody": 1}}}, "isn't in the bestiary"),
        ({"bestiary": [{"name": "party"}]}, "already means something"),
        ({"characters": [{"name": "A", "effects": [{"name": "B", "dise": 1}]}]}, "dise"),
        ({"notes": []}, "notes"),
    ],
)
async def test_a_bad_file_is_refused_whole(party, change, cause):
    file = json.loads(party.file(await party.gm("campaign export"))) | change
    sent = ("c.json", json.dumps(file).encode())
    assert cause in await party.refuses(party.gm, "campaign import", file=sent)


async def test_either_kind_of_export_says_where_it_belongs(party):
    sheets, whole = [
        party.file(await party.gm(f"{what} export")) for what in ("character", "campaign")
    ]
    assert "/character import" in await party.refuses(
        party.gm, "campaign import", file=("a", sheets)
    )
    assert "Updates: Mara and Tobin" in await party.gm("character import", file=("a", whole))
