"""The Discord client: connects, registers commands, and shuts down without dropping work."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from random import Random
from typing import Any, TypeAlias, TypeVar

import discord
from discord import app_commands

from cogs.rate import RateWindow
from data.outcomes import Done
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
    pin_messages=True,
)
_DRAIN_SECONDS = 10


_K = TypeVar("_K", bound="Keeper")


class Keeper:
    """Work that goes on between commands."""

    def __init__(self, bot: "Unscathed") -> None:
        self.bot = bot

    def start(self) -> None:
        """The bot is connected and knows its servers. This may happen more than once."""

    def stop(self) -> None:
        """The bot is closing."""

    def notice(self, done: Done) -> None:
        """An entry has been committed."""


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
        self.keepers: list[Keeper] = []
        self._background: set[asyncio.Task[None]] = set()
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
        for keeper in self.keepers:
            keeper.start()

    def keeper(self, kind: type[_K]) -> _K:
        return next(keeper for keeper in self.keepers if isinstance(keeper, kind))

    def serves(self, server: int) -> bool:
        return self.get_guild(server) is not None

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs work that nobody waits for, except a shutdown."""
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._background.discard(task)
        if not task.cancelled() and task.exception():
            log.error("Background work failed", exc_info=task.exception())

    async def on_interaction(self, interaction: discord.Interaction["Unscathed"]) -> None:
        await self._router(interaction)

    async def close(self) -> None:
        self.closing = True
        for keeper in self.keepers:
            keeper.stop()
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                while busy := {*self.answering.values(), *self._background}:
                    await asyncio.wait(busy)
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
