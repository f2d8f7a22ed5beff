"""The loops that run on their own, through bursts, reloads and shutdowns."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

HOUR = 3600


def as_the_bot(game):
    """Only the bot's own tasks sleep by the simulated clock."""
    return game.env._bot_scope()


@pytest.fixture
async def waiting(body):
    await body.gm("gm houserule", name="assess_after_hours", value="1")
    await body.gm("hit", target="Mara", damage="2", location="head")
    return body


async def test_a_burst_of_changes_leaves_one_loop_running(waiting):
    for turns_of_the_loop in (*range(6), *range(6)):
        with as_the_bot(waiting):
            waiting.env.bot.dispatch("deadlines_changed")
        for _ in range(turns_of_the_loop):
            await asyncio.sleep(0)
    await waiting.env.advance_time(HOUR + 10)
    assert not waiting.sheet("Mara").waiting


async def test_the_loops_go_on_after_a_reload(waiting):
    for extension in ("cogs.deadlines", "cogs.maintenance"):
        with as_the_bot(waiting):
            await waiting.env.bot.reload_extension(extension)
    await waiting.env.advance_time(HOUR + 10)
    assert not waiting.sheet("Mara").waiting
    waiting.env.backend.remove_guild(waiting.guild.id)
    await waiting.env.advance_time(31 * 24 * HOUR)
    assert not waiting.sheets()


async def test_a_blow_settled_during_a_shutdown_still_reaches_the_board(waiting):
    board = await waiting.gm("scene start")
    await waiting.gm("scene join", character="Mara")
    await waiting.env.advance_time(5)
    assert "to assess" in board
    with closing(sqlite3.connect(waiting.database)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        waiting.env.backend.advance_clock(HOUR + 10)
        with as_the_bot(waiting):
            waiting.env.bot.dispatch("deadlines_changed")
        await asyncio.sleep(0.2)
        stopping = asyncio.create_task(waiting.env.bot.close())
        await asyncio.sleep(0.05)
    await stopping
    assert not waiting.sheet("Mara").waiting
    assert "to assess" not in board
