"""One interaction's way to the database."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from cogs.support.bot import Unscathed
from data.context import Caller, Context, open_context
from rules.errors import Refusal

_T = TypeVar("_T")
_MANAGES = discord.Permissions(manage_guild=True, administrator=True).value


class Call:
    def __init__(self, interaction: discord.Interaction[Unscathed]) -> None:
        member, server = interaction.user, interaction.guild_id
        if server is None or not isinstance(member, discord.Member):
            raise Refusal("Unscathed only works in a server that it has been invited to.")
        self.interaction = interaction
        self.bot = interaction.client
        # Whether a transaction has committed, so that an apology can tell the truth.
        self.stored = False
        # Work that must never delay the reply.
        self.afterwards: list[Callable[[], Awaitable[None]]] = []
        # Messages that the reply itself brings up to date.
        self.revised: set[int] = set()
        # The reply's message, once it is sent.
        self.message: int | None = None
        now = discord.utils.utcnow().timestamp()
        is_command = interaction.type is discord.InteractionType.application_command
        self.caller = Caller(
            server=server,
            channel=interaction.channel_id or 0,
            places=_places(interaction),
            user=member.id,
            now=int(now),
            interaction=interaction.id,
            # As sent with the interaction. `member.roles` would drop any that aren't cached yet.
            roles=frozenset(member._roles),
            manages_server=bool(interaction.permissions.value & _MANAGES),
            command=interaction.command.qualified_name if interaction.command else "",
            options=tuple(interaction.namespace) if is_command else (),
            recent_commands=self.bot.rate.count(server, member.id, now) if is_command else 0,
        )

    @property
    def answers(self) -> dict[str, str]:
        """What was entered in a form, by input."""
        data: Any = self.interaction.data
        inputs = [label["component"] for label in data.get("components", [])]
        return {i["custom_id"]: i.get("value") or "".join(i.get("values", [])) for i in inputs}

    def upload_limit(self) -> int:
        """In bytes. Refuses where the bot can't send a file at all."""
        if not self.interaction.app_permissions.attach_files:
            raise Refusal("I can't send a file in this channel without Attach Files.")
        return self.interaction.filesize_limit

    async def read(self, job: Callable[[Context], _T], *, long: bool = False) -> _T:
        """`long` is for reading a whole campaign, which mustn't hold up autocomplete."""
        return await self.bot.store.read(
            lambda db: job(open_context(db, self.caller, self.bot.rng, writing=False)), long=long
        )

    async def write(self, job: Callable[[Context], _T]) -> _T:
        result = await self.bot.store.write(
            lambda db: job(open_context(db, self.caller, self.bot.rng, writing=True))
        )
        self.stored = True
        return result


def _places(interaction: discord.Interaction[Unscathed]) -> tuple[int | None, int | None]:
    channel = interaction.channel
    if isinstance(channel, discord.Thread):
        return channel.parent_id, channel.parent.category_id if channel.parent else None
    return interaction.channel_id, getattr(channel, "category_id", None)
