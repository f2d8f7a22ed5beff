"""The yardstick: a discord.py bot that answers every interaction with a fixed line."""

import logging
import os

import discord


class Bare(discord.AutoShardedClient):
    async def on_ready(self):
        print("Ready as the bare bot", flush=True)

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        else:
            await interaction.response.send_message("Hit.")


if __name__ == "__main__":
    client = Bare(intents=discord.Intents(guilds=True), max_messages=None)
    client.run(os.environ["DISCORD_TOKEN"], log_level=logging.INFO)
