"""/history and /undo."""

import asyncio
from dataclasses import replace

from discord.app_commands import Namespace

from cogs.render import history as history_view
from cogs.render.reply import Reply
from cogs.render.result import headline
from cogs.support.call import Call
from cogs.support.declare import button, command
from cogs.support.options import Option, anyone
from cogs.support.playing import submit
from data.actions.undo import Undo, undoable
from data.context import Context
from data.ledger import history as log
from data.visibility import audience
from data.visibility.suggestions import MOST
from rules.text import fold


def _entries(ctx: Context, typed: str, _: Namespace) -> list[tuple[str, str]]:
    reports = filter(None, (audience.report(ctx, entry) for entry in undoable(ctx, MOST)))
    labels = [
        (f"{report.ref} · {headline(report)}".replace("\\", ""), report.ref) for report in reports
    ]
    return [(label, ref) for label, ref in labels if fold(typed) in fold(label)]


_OPTIONS = {
    "character": Option("Only entries about this character", anyone),
    "file": Option("Download it as Markdown"),
    "entry": Option("From a result's footer or /history; by default your latest change", _entries),
}


@command(options=_OPTIONS)
async def history(call: Call, character: str | None = None, file: bool = False) -> Reply:
    """Read what has happened"""
    if not file:
        return history_view.page(await call.read(lambda ctx: log.first_page(ctx, character)))
    limit = call.upload_limit()
    shown = await call.read(lambda ctx: log.first_page(ctx, character, log.FILE_ENTRIES), long=True)
    upload = await asyncio.to_thread(history_view.markdown, shown, limit)
    return Reply(text="Here is the history.", uploads=[upload])


@button("history")
async def turn_page(call: Call, mark: str, ref: str, way: str) -> Reply:
    shown = await call.read(lambda ctx: log.next_page(ctx, mark, ref, older=way == "older"))
    return replace(history_view.page(shown), replaces=True)


@command(options=_OPTIONS)
async def undo(call: Call, entry: str | None = None) -> Reply:
    """Take an entry back"""
    return await submit(call, Undo(entry))
