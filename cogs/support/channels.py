"""What the bot can do in a channel."""

import discord

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "pin_messages": "Pin Messages",
}


def missing_to_post(
    allowed: discord.Permissions, *, thread: bool, extra: tuple[str, ...] = ()
) -> list[str]:
    """The permissions that the bot lacks, as Discord's settings name them."""
    needed = ("view_channel", "send_messages_in_threads" if thread else "send_messages", *extra)
    return [_NAMES[name] for name in needed if not getattr(allowed, name)]
