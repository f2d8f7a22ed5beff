"""Any valid system can be played. The shared audit holds every view to Discord's limits."""

import os
import re
from random import Random

import pytest

from tests.support.game import text_of, verify
from tests.support.systems import random_system

SECRETS = re.compile(r"zyxwul|quibbling|vorpal|(?<![\w-])[78],?6\d\d\b", re.IGNORECASE)
# Users' text that would format or ping, if it weren't escaped.
LIVE_MARKUP = re.compile(r"\*\*bold|@here|@everyone|\[a\]\(b\)|a_b_c|Luck_\*`", re.IGNORECASE)


async def fight(game, rng):
    await game.gm.does("scene start", characters="party, Ogre, Zyxwul")
    for _ in range(8):
        turn = game.panel
        if "Run" in turn.labels:
            await game.gm.press(await game.gm.press(turn, "Run"), "Post")
        elif turn.menus:
            await game.gm.press(turn, "More…")
            await game.gm.pick(turn, turn.choices[0])
        else:
            await game.gm.press(turn, turn.labels[0])
    for command, options in (
        ("hit", {"damage": "3", "times": 2}),
        ("hazard", {"force": "4", "ledge": "5"}),
        ("fall", {"height": "7"}),
    ):
        target = rng.choice(["Mara", "Tobin", "party, Ogre"])
        await game.gm(f"odds {command}", target=target, **options)
        await game.ana.press(await game.gm.does(command, target=target, **options), "Details")
    await game.gm("gm assess")
    await game.gm("heal", target="party", injury="2")
    await game.gm.does("scene end")


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_SYSTEMS", "60")) // 5))
async def test_it_fits_keeps_secrets_and_exports_whole(party, seed):
    game, rng = party, Random(seed)
    text, attributes = random_system(rng)
    await game.load(text)
    score = f"{attributes[-1]} 3" + "d+2" * ('"pips" = true' in text)
    await game.ana.does("character edit", character="Mara", attributes=score, plan="odd")
    await game.ana.does("character armour", character="Mara", name="Mail", points=1)
    await game.ana.does(
        "character weapon", character="Mara", name="Spike", damage="3", pierce="all"
    )
    secret = {
        "skills": "Quibbling 3",
        "body": 8699,
        "weapon": "Vorpal 3",
        "armour": "Quibblingmail 1",
    }
    await game.gm.does("gm spawn", name="Ogre", kind="major", hidden=False, plan="odd", **secret)
    await game.gm.does("gm spawn", name="Zyxwul", **secret)
    await fight(game, rng)
    for seat in (game.ana, game.gm):
        for command in ("rules", "party", "history", "help"):
            await seat.does(command)
        for name in ("Mara", "Ogre"):
            await seat.does("status", character=name, private=True)
            await seat.does("character show", character=name)
    await game.gm.does("gm screen")

    assert not SECRETS.findall("\n".join(game.seen_by(game.ana)))
    for message in game.table.history(viewer=game.gm.member):
        formatted = [
            message.content,
            *(t for e in message.embeds for t in (e.description, *(f.value for f in e.fields))),
        ]
        assert not LIVE_MARKUP.search("\n".join(filter(None, formatted))), text_of(message)
    verify(game.database)
    whole = game.file(await game.gm("character export"))
    for kind in ("json", "csv"):
        export = game.file(await game.gm("character export", format=kind))
        await game.agree(game.gm, "gm remove", target="party, Ogre, Zyxwul")
        await game.agree(game.gm, "character import", file=(f"a.{kind}", export))
        assert game.file(await game.gm("character export")) == whole
