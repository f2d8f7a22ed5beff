"""/scene, and the board's buttons."""

import asyncio
from dataclasses import replace

from discord import app_commands

from cogs.boards import Boards
from cogs.render import history as history_view
from cogs.render import scene as scene_view
from cogs.render.reply import Reply
from cogs.support.call import Call
from cogs.support.declare import button, command
from cogs.support.options import Option
from cogs.support.playing import perform, submit
from data.actions.scene import BackTurn, EndScene, JoinScene, LeaveScene, NextTurn, StartScene
from data.context import Context
from data.queries.recap import recap
from data.reports.scenes import Board
from data.visibility import board as scenes
from data.visibility import lookup, suggestions

group = app_commands.Group(name="scene", description="Turns and a live board for this channel")

_OPTIONS = {
    "name": Option("What to call it"),
    "character": Option(
        "A name, a group or party; by default your own character",
        lambda ctx, typed, _: suggestions.lists(ctx, typed, own=not ctx.is_gm),
    ),
    "initiative": Option("Your own number, instead of the average of Awareness and Agility"),
}


@command(group, options=_OPTIONS)
async def start(call: Call, name: str | None = None) -> Reply:
    """GM: start a scene and post its board"""
    await perform(call, StartScene(name))
    return await _post_board(call, new_scene=True)


@command(group)
async def end(call: Call) -> Reply:
    """GM: end the scene with a recap"""
    summary = await call.read(recap, long=True)
    await perform(call, EndScene())
    reply, most_bytes = scene_view.recap(summary), call.interaction.filesize_limit
    log = await asyncio.to_thread(history_view.markdown, summary.log, most_bytes, "scene.md")
    return replace(reply, uploads=[log])


@command(group, options=_OPTIONS)
async def join(call: Call, character: str | None = None, initiative: float | None = None) -> Reply:
    """Join the scene"""
    return await submit(call, JoinScene(character, initiative))


@command(group, options=_OPTIONS)
async def leave(call: Call, character: str | None = None) -> Reply:
    """Leave the scene"""
    return await submit(call, LeaveScene(character))


@command(group, called="next")
async def next_(call: Call) -> Reply:
    """Pass the turn on"""
    return await submit(call, NextTurn())


@command(group)
async def back(call: Call) -> Reply:
    """GM: step back one turn"""
    return await submit(call, BackTurn())


@command(group)
async def board(call: Call) -> Reply:
    """Post the board again"""
    return await _post_board(call)


@button("join")
async def join_pressed(call: Call) -> Reply:
    # The board tells the table, so the channel is spared a message for each.
    return replace(await submit(call, JoinScene()), private=True, shows=None)


@button("next")
async def next_pressed(call: Call, seen: str) -> Reply:
    return await submit(call, NextTurn(seen))


async def _post_board(call: Call, *, new_scene: bool = False) -> Reply:
    campaign, shown = await call.read(_board)

    async def adopt() -> None:
        if call.message:
            await call.bot.keeper(Boards).adopt(
                campaign, call.caller.channel, call.message, shown, new_scene=new_scene
            )

    # First, so that nothing redraws the previous board as this scene's.
    call.afterwards.insert(0, adopt)
    return scene_view.board(shown)


def _board(ctx: Context) -> tuple[int, Board]:
    return ctx.campaign.id, scenes.board_of(ctx, lookup.scene(ctx))
