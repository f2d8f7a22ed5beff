"""A message to send, before anyone knows what the bot may do in the channel."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from discord import Embed, ui


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes
    alt: str = ""


@dataclass
class Reply:
    embed: Embed | None = None
    text: str = ""
    # Dynamic items only. Mixed with others, a view that timed out would unregister them all.
    controls: Sequence[ui.DynamicItem[Any]] = ()
    private: bool = True
    # Takes the place of the message whose button was pressed.
    replaces: bool = False
    uploads: list[Upload] = field(default_factory=list)
    pings: tuple[int, ...] = ()
    # The campaign and ref of the entry that it shows, so that the message can be revised later.
    shows: tuple[int, str] | None = None
    # Likewise the campaign and token of a request that waits for a GM.
    asks: tuple[int, str] | None = None
