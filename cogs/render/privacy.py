"""What is stored, in words and as a file."""

import gzip
import json

from msgspec.structs import asdict

from cogs.render import buttons, style
from cogs.render.history import entry_text
from cogs.render.reply import Reply, Upload
from cogs.render.style import plain
from data.reports.campaigns import FILE_FORMAT, Holding, Scope
from rules import limits
from rules.errors import Refusal
from rules.systems.writing import write_system
from rules.text import counted

_STORED = {
    "me": "On this server I store your Discord id, your characters, and what you did with my "
    "commands. I never read messages, and I don't store your name.",
    "server": "For this server I store its campaigns, their settings, sheets and history, and the "
    "Discord ids of those who played. It goes 30 days after I am removed.",
}
_EXPORTED = "Here is what I store, as far as you may see it. `/character import` reads its sheets."
_ERASED = {
    "me": "On this server, your id, your characters and what you did alone go for good. What "
    "involves others stays, with you and your characters unnamed. What you made as a GM stays "
    "with the group.",
    "server": "Every campaign, character and entry on this server goes for good.",
}


def summary(scope: Scope, holdings: list[Holding]) -> Reply:
    lines = [
        f"Campaign **{plain(held.campaign.name)}**: {counted(len(held.characters), 'sheet')} · "
        f"{'over ' * (not held.complete)}{counted(len(held.reports), 'entry', 'entries')}"
        for held in holdings
        if held.characters or held.reports
    ]
    footer = "Counts leave out what only a GM may see. See also /privacy export and /privacy erase."
    return Reply(style.embed("🔏 What is stored", [_STORED[scope], *lines], footer=footer))


def export(scope: Scope, server: int, user: int, holdings: list[Holding], most: int) -> Reply:
    campaigns = [
        {
            "name": held.campaign.name,
            **(_settings(held) if scope == "server" else {}),
            "characters": held.characters,
            **({"deleted": held.deleted, "waiting": held.waiting} if scope == "me" else {}),
            "history": [entry_text(report) for report in reversed(held.reports)],
            "history_is_complete": held.complete,
        }
        for held in holdings
    ]
    whose = {"server": str(server)} | ({"user": str(user)} if scope == "me" else {})
    whole = {"format": FILE_FORMAT, **whose, "campaigns": campaigns}
    upload = Upload("unscathed-data.json", json.dumps(whole, ensure_ascii=False, indent=1).encode())
    if len(upload.content) > min(most, limits.FILE_BYTES):
        upload = Upload(f"{upload.name}.gz", gzip.compress(upload.content))
    if len(upload.content) > most:
        raise Refusal("That is too large for Discord. Ask whoever hosts the bot for a copy.")
    return Reply(text=_EXPORTED, uploads=[upload])


def erase_question(scope: Scope, user: int) -> Reply:
    title = "❓ Erase your data?" if scope == "me" else "❓ Erase this server's data?"
    after = "It can't be undone. Posted messages stay, and the host's backups age out later."
    controls = [buttons.Erase(scope, user), buttons.Dismiss()]
    return Reply(style.embed(title, [_ERASED[scope], after], style.DANGER), controls=controls)


def _settings(held: Holding) -> dict[str, object]:
    campaign, own = held.campaign, held.campaign.rules.uploaded
    return {
        "gm_role": campaign.gm_role and str(campaign.gm_role),
        "gm_channel": campaign.gm_channel and str(campaign.gm_channel),
        "rules": asdict(campaign.rules) | {"uploaded": own and write_system(own)},
        "armoury": dict(campaign.armoury),
        "handling": [*map(asdict, campaign.handling)],
        "clock": campaign.clock,
        "bestiary": held.bestiary,
        "encounters": {one.name: dict(one.members) for one in held.encounters},
    }
