"""The Discord client: connects, registers commands, and shuts down without dropping work."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from random import Random
from typing import Any, TypeAlias, TypeVar

import discord
from discord import app_commands

from cogs.support.rate import RateWindow
from cogs.support.registration import register
from data.db.store import Store
from data.reports.outcomes import Done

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
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        """The bot is connected and knows its servers, or `wake_in` is up."""

    def notice(self, done: Done) -> None:
        """An entry has been committed."""

    def membership(self, server: int) -> None:
        """The bot has joined or left a server."""

    def wake_in(self, seconds: float | None) -> None:
        """Replaces any earlier call. None only cancels it."""
        if self._timer:
            self._timer.cancel()
        if seconds is not None and not self.bot.closing:
            self._timer = asyncio.get_running_loop().call_later(seconds, self.start)


class Unscathed(discord.AutoShardedClient):
    def __init__(
        self,
        store: Store,
        rng: Random,
        commands: Iterable[AnyCommand],
        router: Router,
        dev_guild: int | None,
        shard_count: int | None,
        shard_ids: Sequence[int],
    ) -> None:
        # The bot never joins voice, so the libraries for it aren't missed.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=list(shard_ids) or None,  # type: ignore[arg-type]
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
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        # First, since registering in a server that hasn't invited the bot fails.
        log.info("Invite the bot: %s", invite)
        await register(self.tree, self.store, self.dev_guild)

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers", self.user, len(self.guilds))
        for keeper in self.keepers:
            keeper.start()

    def keeper(self, kind: type[_K]) -> _K:
        return next(keeper for keeper in self.keepers if isinstance(keeper, kind))

    def serves(self, server: int) -> bool:
        """Whether a server is on one of this process's shards, whether or not the bot is in it."""
        return self.shard_ids is None or (server >> 22) % self.shard_count in self.shard_ids

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if self.is_ready() and not self.closing:
            for keeper in self.keepers:
                keeper.membership(guild.id)

    on_guild_available = on_guild_remove = on_guild_join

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

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        # Commands go through the tree, and needn't each start a task that does nothing.
        if event != "interaction" or args[0].custom_id:
            super().dispatch(event, *args, **kwargs)

    async def close(self) -> None:
        self.closing = True
        for keeper in self.keepers:
            keeper.wake_in(None)
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                # Later arrivals are refused at once, so under load they mustn't hold this up.
                busy = {*self.answering.values(), *self._background}
                while busy:
                    await asyncio.wait(busy)
                    busy = set(self._background)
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
