"""Turning a reply into Discord's calls, within what the bot may do in the channel."""

from typing import Any

import discord

from cogs.client import Unscathed
from cogs.views.reply import Button, Reply
from cogs.views.style import clip

_CONTENT = 2000


def message_fields(reply: Reply, allowed: discord.Permissions, *, editing: bool) -> dict[str, Any]:
    text, embed = reply.text, reply.embed
    if embed and not allowed.embed_links:
        text, embed = clip(f"{text}\n{_as_text(embed)}".strip(), _CONTENT), None
    fields: dict[str, Any] = {"content": text or None, "embeds": [embed] if embed else []}
    if reply.buttons or editing:
        fields["view"] = _view(reply.buttons)
    return fields


async def deliver(interaction: discord.Interaction[Unscathed], reply: Reply) -> None:
    editing = reply.replaces and interaction.message is not None
    fields = message_fields(reply, interaction.app_permissions, editing=editing)
    response = interaction.response
    if not response.is_done():
        if editing:
            await response.edit_message(**fields)
        else:
            await response.send_message(**fields, ephemeral=reply.private)
    elif editing:
        await interaction.edit_original_response(**fields)
    else:
        if response.type is discord.InteractionResponseType.deferred_channel_message:
            await _leave_private_wait(interaction, reply)
        await interaction.followup.send(**fields, ephemeral=reply.private)
    if reply.then:
        await deliver(interaction, reply.then)


async def defer(interaction: discord.Interaction[Unscathed]) -> None:
    """Always in private: nobody yet knows whether the answer is a secret or an error."""
    await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)


async def _leave_private_wait(interaction: discord.Interaction[Unscathed], reply: Reply) -> None:
    """The first follow-up inherits the wait's privacy, so a public one needs the wait ended."""
    if not reply.private:
        await interaction.edit_original_response(content="Done.")


def _view(buttons: list[Button]) -> discord.ui.View | None:
    if not buttons:
        return None
    view = discord.ui.View(timeout=None)
    for button in buttons:
        view.add_item(
            discord.ui.Button(
                label=button.label,
                custom_id=button.custom_id,
                style=button.style,
                disabled=button.disabled,
            )
        )
    # A stopped view is sent but never kept. Presses are routed by their id instead.
    view.stop()
    return view


def _as_text(embed: discord.Embed) -> str:
    fields = [f"**{field.name}**\n{field.value}" for field in embed.fields]
    footer = embed.footer.text and f"-# {embed.footer.text}"
    return "\n".join(filter(None, [f"**{embed.title}**", embed.description, *fields, footer]))
