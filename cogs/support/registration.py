"""Registering the commands with Discord, only when they have changed."""

import logging
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from data.db import facts
from data.db.store import Store
from data.db.table import encode

log = logging.getLogger(__name__)


async def register(
    tree: app_commands.CommandTree[Any], store: Store, dev_guild: int | None
) -> None:
    guild = discord.Object(dev_guild) if dev_guild else None
    if guild:
        tree.copy_global_to(guild=guild)
    commands = tree.get_commands(guild=guild)
    digest = sha256(encode([command.to_dict(tree) for command in commands]).encode()).hexdigest()
    name = f"commands of {tree.client.application_id} in {dev_guild or 'every server'}"
    if digest == await store.read(lambda db: facts.recall(db, name)):
        # The database may have been restored or moved, so Discord is asked as well.
        registered = {command.name for command in await tree.fetch_commands(guild=guild)}
        if registered == {command.name for command in commands}:
            return
    await tree.sync(guild=guild)
    await store.write(lambda db: facts.remember(db, name, digest))
    log.info("Registered %d commands", len(commands))
