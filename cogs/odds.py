"""/odds."""

import asyncio
from functools import partial
from typing import Literal

from discord import app_commands

from cogs import combat as harm
from cogs.render import odds as odds_view
from cogs.render.reply import Reply
from cogs.support.call import Call
from cogs.support.declare import command
from data.actions.roll import RollDice
from data.actions.strike import Strike
from data.queries.odds import harm_question, roll_question
from data.reports.odds import HarmQuestion
from rules.odds.harm import harm_odds
from rules.odds.pools import Budget, roll_odds

group = app_commands.Group(
    name="odds",
    description="Exact chances; nothing is rolled or changed",
    extras={"prefix": "The odds: "},
)


def work_out(question: HarmQuestion) -> Reply:
    budget = Budget()
    answers = [
        harm_odds(target, [partial(question.plan, by) for by in attackers], question.rules, budget)
        for target, attackers in question.targets
    ]
    return odds_view.harm(question, answers)


async def _harm(call: Call, request: Strike) -> Reply:
    question = await call.read(lambda ctx: harm_question(ctx, request))
    return await asyncio.to_thread(work_out, question)


for _handler in harm.handlers(_harm):
    command(group)(_handler)


@command(group)
async def roll(
    call: Call,
    dice: str,
    against: str | None = None,
    character: str | None = None,
    note: str | None = None,
    visibility: Literal["public", "private", "gm"] = "public",
) -> Reply:
    """Roll a pool, a trait or any dice"""
    request = RollDice(dice, against, character, note, visibility)
    pools, private = await call.read(lambda ctx: roll_question(ctx, request))
    return await asyncio.to_thread(
        lambda: odds_view.roll(pools, roll_odds(pools.pool, pools.against), private=private)
    )
