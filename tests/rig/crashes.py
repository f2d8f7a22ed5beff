"""Kills the bot in the middle of play, again and again. The tests and `bench` share this."""

import asyncio
import itertools
import json
import signal
import sqlite3
from contextlib import asynccontextmanager, closing

from tests.rig.process import command_line, running

# Two targets, so that half an action would show.
HIT = {"target": "A, B", "damage": "=1", "endurance": "=0"}
PLAYERS = 8
ORCS = 300
_ORCS_AND_WOUNDS = "SELECT (SELECT count(*) FROM characters), (SELECT count(*) FROM wounds)"
_UNDER_WAY = (
    "SELECT 1 FROM long_writes JOIN backlog ON long_write = long_writes.id WHERE state = '{}'"
)
# Each command comes from a new GM, so that the rate limit stays out of it.
_GMS = itertools.count(1001, 2)


def ask(database, query):
    with closing(sqlite3.connect(database)) as db:
        return db.execute(query).fetchall()


async def seat_everyone(standin, servers=None):
    for server in servers or range(len(standin.guilds)):
        for name in "AB":
            await standin.ask("character create", name=name, server=server)


@asynccontextmanager
async def under_load(standin):
    """Yields the list of every hit sent, which grows until the block ends."""
    sent = []

    async def player(server):
        for _ in range(100_000):
            sent.append(await standin.send("hit", server=server, by=next(_GMS), **HIT))
            await sent[-1].answered.wait()

    tasks = [asyncio.create_task(player(n % len(standin.guilds))) for n in range(PLAYERS)]
    try:
        yield sent
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def stored_hits(database):
    """Their interaction ids, having checked that each counted exactly once on both sheets."""
    rows = ask(
        database,
        "SELECT campaign_id, interaction_id FROM entries"
        " WHERE kind = 'change' AND again IS NOT NULL",
    )
    for campaign, injury, wounds in ask(
        database,
        "SELECT campaign_id, coalesce(json_extract(sheet, '$.injury'), 0),"
        " (SELECT count(*) FROM wounds WHERE campaign_id = c.campaign_id AND character_id = c.id)"
        " FROM characters c",
    ):
        assert injury == wounds == sum(row[0] == campaign for row in rows)
    return {str(interaction) for _, interaction in rows}


def confirmed(exchanges):
    return {exchange.payload["id"] for exchange in exchanges if "Entry " in exchange.text}


async def survive_kills(standin, database, kills, rng):
    """Returns how many hits were answered, and how many were cut off and then delivered again."""
    async with running(standin, database):
        await seat_everyone(standin)
    answered, cut_off, redelivered = set(), [], 0
    for _ in range(kills):
        async with running(standin, database) as bot:
            for exchange in cut_off:
                await (await standin.deliver(exchange.payload)).answer()
            assert {exchange.payload["id"] for exchange in cut_off} <= stored_hits(database)
            redelivered += len(cut_off)
            async with under_load(standin) as sent:
                await asyncio.sleep(rng.uniform(0.02, 0.3))
                assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL
        assert "Traceback" not in bot.log, bot.log
        # Check first, so that it meets the database just as the crash left it.
        code, said = await command_line(database, "check")
        assert code == 0, said
        answered |= confirmed(sent)
        assert answered <= stored_hits(database)
        cut_off = [exchange for exchange in sent if not exchange.messages]
    return len(answered), redelivered


async def survive_long_writes(standin, database, states, rng):
    """Kills an import, its undoing or an erasure in each state. Returns how many were caught so."""
    orc = {"kind": "major", "wounds": [{"amount": 1}] * 30}
    file = standin.upload(
        "a.json", json.dumps([orc | {"name": f"Orc {n}"} for n in range(ORCS)]).encode()
    )
    caught, expected = 0, {0}
    for state in [*states, None]:
        async with running(standin, database) as bot:
            listed = (await standin.ask("character list")).text
            ((orcs, wounds),) = ask(database, _ORCS_AND_WOUNDS)
            assert orcs in expected
            assert (wounds, "Orc 0" in listed) == (30 * orcs, orcs > 0)
            if state is None:
                break
            acts = [("undo", {}, "Undo it"), ("privacy erase", {"scope": "server"}, "Erase")]
            command, options, label = (
                rng.choice(acts) if orcs else ("character import", {"file": file}, "Import")
            )
            pressing = asyncio.create_task(
                standin.press(await standin.ask(command, **options), label)
            )
            while not (pressing.done() or ask(database, _UNDER_WAY.format(state))):  # noqa: ASYNC110
                await asyncio.sleep(0.002)
            await bot.stop(signal.SIGKILL)
            pressing.cancel()
        assert "Traceback" not in bot.log, bot.log
        left = {found for (found,) in ask(database, "SELECT state FROM long_writes")}
        caught += bool(left)
        # With none left, it was either just done or just about to begin.
        expected = {ORCS - orcs} if "sealed" in left else {0, ORCS}
        code, said = await command_line(database, "check")
        assert code == 0, said
    return caught
