"""/scene, and the board's buttons."""

import asyncio
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.render import buttons, history
from cogs.render import scene as render
from cogs.support import options
from cogs.support.answering import answers
from cogs.support.bot import Interaction, Unscathed
from cogs.support.delivery import respond
from cogs.support.playing import commit, play, read, read_long, show
from cogs.support.posting import missing_in
from data.actions.scene import BackTurn, EndScene, JoinScene, LeaveScene, NextTurn, StartScene
from data.play.submit import submit
from data.queries.recap import recap
from data.visibility import candidates, lookup
from data.visibility.board import board_of
from rules.errors import Refusal

Joiners = app_commands.Transform[str, options.several(candidates.controlled, whole_groups=True)]
Leavers = app_commands.Transform[str, options.several(candidates.in_scene, whole_groups=True)]
_WHO = "A name, a group or party; by default your own character"


class Scenes(commands.GroupCog, group_name="scene"):
    """Turns and a live board for this channel"""

    @app_commands.command()
    @app_commands.describe(name="What to call it")
    @answers
    async def start(self, interaction: Interaction, name: str | None = None) -> None:
        """GM: start a scene and post its board"""
        async with commit(interaction, submit, StartScene(name)):
            await _post_board(interaction, new_scene=True)
            if missing := missing_in(interaction, interaction.channel_id or 0):
                await respond(interaction, render.frozen(missing))

    @app_commands.command()
    @answers
    async def end(self, interaction: Interaction) -> None:
        """GM: end the scene with a recap"""
        summary = await read_long(interaction, recap)
        async with commit(interaction, submit, EndScene()) as done:
            most = interaction.filesize_limit
            log = await asyncio.to_thread(history.markdown, summary.log, most, "scene.md")
            await respond(
                interaction, replace(render.recap(summary), uploads=[log], shows=show(done).shows)
            )

    @app_commands.command()
    @app_commands.describe(
        character=_WHO,
        initiative="Your own number, instead of the average of Awareness and Agility",
    )
    @answers
    async def join(
        self,
        interaction: Interaction,
        character: Joiners | None = None,
        initiative: float | None = None,
    ) -> None:
        """Join the scene"""
        await play(interaction, JoinScene(character, initiative))

    @app_commands.command()
    @app_commands.describe(character=_WHO)
    @answers
    async def leave(self, interaction: Interaction, character: Leavers | None = None) -> None:
        """Leave the scene"""
        await play(interaction, LeaveScene(character))

    @app_commands.command(name="next")
    @answers
    async def next_(self, interaction: Interaction) -> None:
        """Pass the turn on"""
        await play(interaction, NextTurn())

    @app_commands.command()
    @answers
    async def back(self, interaction: Interaction) -> None:
        """GM: step back one turn"""
        await play(interaction, BackTurn())

    @app_commands.command()
    @answers
    async def board(self, interaction: Interaction) -> None:
        """Post the board again"""
        await _post_board(interaction)


class Join(buttons.Join):
    @answers
    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        async with commit(interaction, submit, JoinScene()) as outcome:
            await _redraw_if_frozen(interaction)
            # The board tells the table, so the channel is spared a message for each.
            await respond(interaction, replace(show(outcome), private=True, shows=None))


class Next(buttons.Next):
    @answers
    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        try:
            async with commit(interaction, submit, NextTurn(self.seen)) as outcome:
                await _redraw_if_frozen(interaction)
                await respond(interaction, show(outcome))
        except Refusal:
            await _redraw_if_frozen(interaction)
            raise


async def _redraw_if_frozen(interaction: Interaction) -> None:
    """Where the bot can't edit the board as itself, it still can in answer to a press."""
    if missing_in(interaction, interaction.channel_id or 0):
        board = await read(interaction, lambda c: board_of(c, lookup.scene(c)))
        await respond(interaction, replace(render.board(board), replaces=True))


async def _post_board(interaction: Interaction, *, new_scene: bool = False) -> None:
    campaign, board = await read(
        interaction, lambda c: (c.campaign.id, board_of(c, lookup.scene(c)))
    )
    if message := await respond(interaction, render.board(board)):
        place = campaign, interaction.channel_id
        interaction.client.dispatch("board_posted", *place, message, board, new_scene=new_scene)


async def setup(bot: Unscathed) -> None:
    bot.add_dynamic_items(Join, Next)
    await bot.add_cog(Scenes())
