"""The real bot on a simulated Discord, played in a browser."""

import asyncio
import tempfile
import webbrowser
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random, SystemRandom
from typing import TypeAlias

import discord
import simcord

from cogs.support.bot import Unscathed
from cogs.support.running import stop_on_signals
from rules.house import Ruleset

BotFactory: TypeAlias = Callable[[Path, Random], Unscathed]

# A board is edited no more often than this.
_BOARD_SECONDS = 1


class OpeningDice(SystemRandom):
    """Rolls the faces of the opening story, and fair dice from then on."""

    def __init__(self) -> None:
        super().__init__()
        self.script: deque[int] = deque()

    def randint(self, a: int, b: int) -> int:
        return self.script.popleft() if self.script else super().randint(a, b)


@dataclass(frozen=True)
class Stage:
    dice: OpeningDice
    env: simcord.Env
    table: simcord.ChannelHandle
    gm: simcord.MemberActor
    ana: simcord.MemberActor
    ben: simcord.MemberActor


@asynccontextmanager
async def stage(create_bot: BotFactory) -> AsyncIterator[Stage]:
    """A throwaway server with a GM, two players and their party."""
    with tempfile.TemporaryDirectory(prefix="unscathed-demo-") as folder:
        dice = OpeningDice()
        bot = create_bot(Path(folder) / "demo.db", dice)
        try:
            async with simcord.run(bot) as env:
                env.backend.edit_bot_profile("Unscathed")
                guild = env.create_guild("Unscathed demo")
                role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
                table = guild.create_text_channel("table", topic="Type / to play. Try /help.")
                gm = guild.add_member(env.create_user("GM"), roles=[role])
                ana, ben = (guild.add_member(env.create_user(f"Player {n}")) for n in (1, 2))
                await env.settle()
                ready = Stage(dice, env, table, gm, ana, ben)
                await _gather_party(ready)
                yield ready
        finally:
            await bot.close()


async def rockfall(on: Stage) -> simcord.InteractionResult:
    force, evasion, endurance = (6, 5, 4, 3, 2), (3, 1, 4, 2, 1), (2, 5, 1)
    on.dice.script.extend(force + evasion + endurance)
    return await on.gm.slash(
        on.table, "hazard", target="Mara", force="High", evade="evade-1", note="Rockfall!"
    )


async def ambush(on: Stage, ruleset: Ruleset) -> simcord.InteractionResult:
    """Turns on hit locations, and leaves Player 1 with a blow to assess."""
    asked = (await on.gm.slash(on.table, "setup", ruleset=ruleset)).response
    if asked and asked.components:
        await on.gm.click(asked, label="Change it")
    # In `combined` Endurance takes its share first, so the ogre has to roll more.
    faces = (6, 5, 4, 2, 3, 2, 3) if ruleset == "combined" else (3, 2, 3, 1)
    on.dice.script.extend((*faces, 1))
    return await on.gm.slash(
        on.table, "hit", target="Mara", attacker="Ogre", damage="4d6", note="Out of the dust…"
    )


async def start_scene(on: Stage) -> simcord.InteractionResult:
    """Leaves the board at the foot of the channel, with Player 1 up."""
    await on.gm.slash(on.table, "scene start", name="The broken pass")
    for command, options in (("scene join", {"character": "party, Ogre"}), ("scene next", {})):
        on.env.backend.advance_clock(_BOARD_SECONDS)
        await on.gm.slash(on.table, command, **options)
    on.env.backend.advance_clock(_BOARD_SECONDS)
    return await on.gm.slash(on.table, "scene board")


async def run(create_bot: BotFactory, ruleset: Ruleset, *, open_browser: bool) -> None:
    stop = stop_on_signals()
    async with stage(create_bot) as on:
        await rockfall(on)
        if ruleset != "endurance":
            await ambush(on, ruleset)
        await start_scene(on)
        async with on.env.preview(
            on.table, viewers=[on.gm, on.ana, on.ben], layout="channel"
        ) as page:
            print(f"The demo is at {page.url}")
            print("Type / for commands, and switch viewer at the top. Ctrl-C ends it.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, page.url)
            closed = asyncio.create_task(page.wait_closed())
            while not stop.is_set() and not closed.done():
                await asyncio.wait((closed,), timeout=0.25)
                # Simulated time stands still unless moved, and the rate limit would never lift.
                on.env.backend.advance_clock(0.25)


async def _gather_party(on: Stage) -> None:
    create = "character create"
    await on.ana.slash(on.table, create, name="Mara", agility=4, skills="Evade 6, Strike 4", helm=4)
    await on.ben.slash(
        on.table, create, name="Tobin", endurance=5, strength=5, skills="Parry 5", martial=3
    )
    await on.gm.slash(on.table, create, name="Ogre", kind="major", endurance=5, strength=6)
