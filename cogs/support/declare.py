"""Declaring slash commands and buttons. Each is a function from a call to a reply."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeAlias, TypeVar

import discord
from discord import app_commands

from cogs.render.reply import SEPARATOR, Reply
from cogs.support.answering import answer
from cogs.support.bot import Unscathed
from cogs.support.options import OPTIONS, Option, completer
from rules.errors import Refusal

Handler: TypeAlias = Callable[..., Awaitable[Reply]]
Command: TypeAlias = app_commands.Command[Any, ..., None]
_H = TypeVar("_H", bound=Handler)

BUTTONS: dict[str, Handler] = {}


def command(
    parent: app_commands.Group | None = None,
    /,
    called: str = "",
    options: Mapping[str, Option] | None = None,
) -> Callable[[Handler], Command]:
    """The docstring is the description. Options are looked up by name, here and then in OPTIONS."""

    def declare(handler: Handler) -> Command:
        @functools.wraps(handler)
        async def callback(interaction: discord.Interaction[Unscathed], **values: object) -> None:
            await answer(interaction, lambda call: handler(call, **values))

        known = {**OPTIONS, **(options or {})}
        names = list(inspect.signature(handler).parameters)[1:]
        app_commands.describe(**{name: known[name].help for name in names})(callback)
        made: Command = app_commands.Command(
            name=called or handler.__name__,
            description=(parent.extras.get("prefix", "") if parent else "")
            + (handler.__doc__ or ""),
            callback=callback,
        )
        gm_only = bool(parent and parent.extras.get("gm_only"))
        for name in names:
            if suggest := known[name].suggest:
                made.autocomplete(name)(completer(suggest, gm_only=gm_only))
        if parent:
            parent.add_command(made)
        return made

    return declare


def button(action: str) -> Callable[[_H], _H]:
    """Handles the buttons and forms whose id starts with `action`; the rest are its arguments."""

    def declare(handler: _H) -> _H:
        BUTTONS[action] = handler
        return handler

    return declare


async def route(interaction: discord.Interaction[Unscathed]) -> None:
    custom_id = interaction.custom_id
    if custom_id:
        action, *values = custom_id.split(SEPARATOR)
        await answer(interaction, lambda call: BUTTONS.get(action, _unknown)(call, *values))


async def _unknown(*_: object) -> Reply:
    raise Refusal("I don't know that button. Run the command again.")
