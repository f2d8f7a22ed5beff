"""Turning a reply into Discord's calls, within what the bot may do in the channel."""

from io import BytesIO
from typing import Any

import aiohttp
import discord

from cogs.render.reply import Button, Form, Input, Reply
from cogs.render.style import clip
from cogs.support.bot import Unscathed
from data.db.entries import Entries

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_CONTENT = 2000
_ALT_TEXT = 1024


def message_fields(reply: Reply, allowed: discord.Permissions, *, editing: bool) -> dict[str, Any]:
    text, embed = reply.text, reply.embed
    fields: dict[str, Any] = {}
    if reply.pings:
        text = " ".join([*(f"<@{user}>" for user in reply.pings), text]).strip()
        users = [discord.Object(user) for user in reply.pings]
        fields["allowed_mentions"] = discord.AllowedMentions(users=users)
    uploads = reply.uploads if allowed.attach_files else []
    if embed is not None and not allowed.embed_links:
        text, embed = clip(f"{text}\n{as_text(embed)}".strip(), _CONTENT), None
    for upload in uploads:
        if embed is not None and upload.name.endswith(".png"):
            embed.set_image(url=f"attachment://{upload.name}")
    if uploads or editing:
        fields["attachments" if editing else "files"] = [
            discord.File(BytesIO(u.content), u.name, description=clip(u.alt, _ALT_TEXT) or None)
            for u in uploads
        ]
    if reply.buttons or editing:
        fields["view"] = _Buttons(reply.buttons) if reply.buttons else None
    return fields | {"content": text or None, "embeds": [] if embed is None else [embed]}


async def deliver(interaction: discord.Interaction[Unscathed], reply: Reply) -> int | None:
    """Returns the id of the message that shows the reply."""
    if reply.form and not interaction.response.is_done():
        await interaction.response.send_modal(_modal(reply.form))
        return None
    if reply.form:
        reply = Reply(text="I was too slow to open the form. Press the button again.")
    message = await _respond(interaction, reply)
    if message and interaction.channel_id:
        note_message(interaction.client, reply, interaction.channel_id, message)
    if reply.then:
        await deliver(interaction, reply.then)
    return message


def note_message(bot: Unscathed, reply: Reply, channel: int, message: int) -> None:
    if (shows := reply.shows) is not None:
        bot.store.later(lambda db: Entries(db, shows[0]).note_message(shows[1], channel, message))


async def defer(interaction: discord.Interaction[Unscathed]) -> None:
    """Always in private: nobody yet knows whether the answer is a secret or an error."""
    await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)


def as_text(embed: discord.Embed) -> str:
    fields = [f"**{field.name}**\n{field.value}" for field in embed.fields]
    footer = embed.footer.text and f"-# {embed.footer.text}"
    return "\n".join(filter(None, [f"**{embed.title}**", embed.description, *fields, footer]))


async def _respond(interaction: discord.Interaction[Unscathed], reply: Reply) -> int | None:
    response, pressed = interaction.response, interaction.message
    editing = reply.replaces and pressed is not None
    fields = message_fields(reply, interaction.app_permissions, editing=editing)
    if pressed and editing:
        edit = interaction.edit_original_response if response.is_done() else response.edit_message
        await edit(**fields)
        return pressed.id
    if not response.is_done():
        return (await response.send_message(**fields, ephemeral=reply.private)).message_id
    deferred = response.type is discord.InteractionResponseType.deferred_channel_message
    if deferred and not reply.private and not interaction.extras.get("followed_up"):
        # The first follow-up inherits the deferral's privacy, so end the wait first.
        await interaction.edit_original_response(content="Done.")
    interaction.extras["followed_up"] = True
    sent: discord.Message = await interaction.followup.send(
        **fields, ephemeral=reply.private, wait=True
    )
    return sent.id


class _Buttons(discord.ui.View):
    """Only ever sent, never kept: presses are routed by their id. So it needs no items."""

    def __init__(self, buttons: list[Button]) -> None:
        super().__init__(timeout=None)
        self._buttons = buttons
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        rows: dict[int, list[dict[str, Any]]] = {}
        for button in self._buttons:
            look = {"label": button.label, "style": button.style.value, "disabled": button.disabled}
            rows.setdefault(button.row, []).append(
                {"type": 2, "custom_id": button.custom_id, **look}
            )
        return [{"type": 1, "components": row} for _, row in sorted(rows.items())]


def _modal(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=clip(form.title, 45), custom_id=form.custom_id)
    for field in form.inputs:
        hint = clip(field.hint, 100) or None
        modal.add_item(
            discord.ui.Label(
                text=clip(field.label, 45), description=hint, component=_control(field)
            )
        )
    modal.stop()
    return modal


def _control(field: Input) -> discord.ui.Item[Any]:
    if field.choices:
        options = [
            discord.SelectOption(label=label, value=value, default=value == field.value)
            for value, label in field.choices.items()
        ]
        return discord.ui.Select(custom_id=field.key, options=options)
    look = discord.TextStyle.paragraph if "\n" in field.value else discord.TextStyle.short
    return discord.ui.TextInput(custom_id=field.key, default=field.value, style=look)
