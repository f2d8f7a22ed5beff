"""Erasing a person or a server. It makes no entry, since nothing of it may remain."""

from data.context import Context
from data.db import campaigns, servers
from data.db.erasure import Erasure
from data.reports.campaigns import Scope
from data.visibility.permissions import require_manager


def erase(ctx: Context, scope: Scope) -> None:
    db, server = ctx.db, ctx.caller.server
    if scope == "server":
        require_manager(ctx)
        servers.delete(db, server)
    elif ctx.person is not None:
        for campaign in campaigns.of_server(db, server):
            Erasure(db, campaign.id).erase(ctx.person)
        servers.delete_person(db, ctx.person)
