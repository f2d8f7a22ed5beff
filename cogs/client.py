"""The Discord client: connects, registers commands, and shuts down without dropping work."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from random import Random
from typing import Any, TypeAlias

import discord
from discord import app_commands

from cogs.rate import RateWindow
from data.store import Store

log = logging.getLogger(__name__)

AnyCommand: TypeAlias = app_commands.Command[Any, ..., Any] | app_commands.Group
Router: TypeAlias = Callable[[discord.Interaction["Unscathed"]], Awaitable[None]]

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
_DRAIN_SECONDS = 10


class Unscathed(discord.Client):
    def __init__(
        self,
        store: Store,
        rng: Random,
        commands: Iterable[AnyCommand],
        router: Router,
        dev_guild: int | None = None,
    ) -> None:
        # The bot never joins voice, so the libraries for it aren't missed.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.store = store
        self.rng = rng
        self.rate = RateWindow()
        self.answering: dict[int, asyncio.Task[Any]] = {}
        self.closing = False
        self.dev_guild = dev_guild
        self._router = router
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in commands:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self.store.open()
        guild = discord.Object(self.dev_guild) if self.dev_guild else None
        if guild:
            self.tree.copy_global_to(guild=guild)
        await self.tree.sync(guild=guild)
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot: %s", invite)

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers", self.user, len(self.guilds))

    async def on_interaction(self, interaction: discord.Interaction["Unscathed"]) -> None:
        await self._router(interaction)

    async def close(self) -> None:
        self.closing = True
        if busy := set(self.answering.values()) - {asyncio.current_task()}:
            await asyncio.wait(busy, timeout=_DRAIN_SECONDS)
        try:
            await super().close()
        finally:
            await self.store.close()


class _Tree(app_commands.CommandTree[Unscathed]):
    async def on_error(
        self, interaction: discord.Interaction[Unscathed], error: app_commands.AppCommandError
    ) -> None:
        """Commands handle their own errors, so this one never reached a command."""
        log.warning("Couldn't start a command: %s", error)
        if interaction.type is discord.InteractionType.application_command:
            await interaction.response.send_message(
                "🚫 I couldn't read that command; it may have just changed. "
                "Reload Discord and try again.",
                ephemeral=True,
            )
