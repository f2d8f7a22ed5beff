"""Erasing a person or a server. It makes no entry, since nothing of it may remain."""

from collections.abc import Set
from itertools import chain
from typing import get_args

from data.actions import Request
from data.actions.effects import AddEffect
from data.actions.importing import Import
from data.actions.moving import ImportCampaign
from data.context import Context
from data.db import servers
from data.db.erasure import Erasure
from data.db.pending import Kind
from data.ledger.revisions import shown
from data.play import pending
from data.play.pending import StoredRequest
from data.reports.campaigns import Scope
from data.reports.outcomes import FOE, Revision
from data.visibility import lookup
from data.visibility.anonymity import SOMEONE, Unnamer
from data.visibility.permissions import require_manager
from rules.sheet import Sheet
from rules.text import fold, tidy
from rules.value import replace

_NAMING = ("target", "attacker", "character", "healer", "companion_of")


def erase(ctx: Context, scope: Scope) -> list[Revision]:
    """Returns the messages whose buttons could now only refuse."""
    if scope == "server":
        require_manager(ctx)
        servers.delete(ctx.db, ctx.caller.server)
        return []
    if ctx.person is None:
        return []
    outdated = [old for there in (ctx, *ctx.elsewhere()) for old in _erase_from(there, ctx.person)]
    servers.delete_person(ctx.db, ctx.person)
    return outdated


def _erase_from(ctx: Context, person: int) -> list[Revision]:
    erasure = Erasure(ctx.db, ctx.campaign.id)
    theirs = erasure.characters_of(person)
    dealt = {
        blow.entry for sheet in ctx.characters.by_id(theirs).values() for blow in sheet.unsettled
    }
    at_stake = [*filter(None, (shown(ctx, number) for number in dealt))]
    erasure.delete_characters(theirs)
    erasure.delete_own_entries(person, theirs)
    if theirs:
        _unname(ctx, erasure, theirs)
    for entry in list(ctx.entries.concerning(person, ())):
        if not entry.by_gm:
            erasure.rewrite(entry.id, replace(entry.contents, note=""))
    now = {one.message: one for number in dealt if (one := shown(ctx, number))}
    asked = (item for item in pending.newest(ctx, "approval") if item.person == person)
    return [
        *(now.get(old.message) or replace(old, report=None) for old in at_stake),
        *(Revision(item.channel, item.message, None) for item in asked if item.message),
    ]


def _unname(ctx: Context, erasure: Erasure, theirs: dict[int, list[Sheet]]) -> None:
    others = (name for sheet in ctx.characters.all() for name in (sheet.name, sheet.group) if name)
    unnamer = Unnamer(theirs, others)
    erasure.rewrite_effects(unnamer.sheet, unnamer.scene)
    found = chain(ctx.entries.concerning(None, theirs), *map(ctx.entries.containing, unnamer.names))
    for entry in {entry.id: entry for entry in found}.values():
        erasure.rewrite(entry.id, unnamer.contents(entry.contents))
    for kind in get_args(Kind):
        for waiting in pending.newest(ctx, kind):
            stored = _unnamed(waiting.stored, unnamer, theirs.keys())
            if stored != waiting.stored:
                pending.update(ctx, waiting.token, stored)


def _unnamed(stored: StoredRequest, unnamer: Unnamer, erased: Set[int]) -> StoredRequest:
    """It goes on with any other targets that it has."""
    gone = {key: ids for key, ids in stored.meant.items() if key and erased >= set(ids)}
    gone = {key: ids for key, ids in gone.items() if key not in (FOE, *lookup.RESERVED)}
    about_them = any(erased & set(ids) for ids in stored.meant.values())
    meant = {key: ids for key, ids in stored.meant.items() if key not in gone}
    request, typed = stored.request, stored.typed
    for field in _NAMING:
        old = getattr(request, field, None) or ""
        parts = (SOMEONE if fold(part) in gone else part for part in unnamer.text(old).split(","))
        new = SOMEONE if fold(old) in gone else ",".join(parts)
        if new != old:
            others = ",".join(part for part in new.split(",") if part.strip() != SOMEONE)
            request = replace(request, **{field: others or SOMEONE})
            typed = typed.replace(f"{field}:{tidy(old)}", f"{field}:{new}")
            meant |= {} if others else {fold(SOMEONE): (min(erased),)}
    if note := getattr(request, "note", None):
        request = replace(request, note=unnamer.text(note, about_them=about_them))
        typed = typed.replace(tidy(note), unnamer.text(tidy(note), about_them=about_them))
    request = _without_them(request, unnamer)
    lost_attacker = getattr(request, "attacker", None) != getattr(stored.request, "attacker", None)
    prefixes = tuple(f"{number}:" for number in erased)
    totals = {key: roll for key, roll in stored.totals.items() if not key.startswith(prefixes)}
    return replace(
        stored,
        request=request,
        typed=unnamer.text(typed),
        lines=tuple(map(unnamer.text, stored.lines)),
        meant=meant,
        totals={} if lost_attacker else totals,
    )


def _without_them(request: Request, unnamer: Unnamer) -> Request:
    if isinstance(request, AddEffect):
        return replace(request, terms=replace(request.terms, name=unnamer.text(request.terms.name)))
    if isinstance(request, ImportCampaign):
        kept = tuple(new for new in request.characters if new.sheet.name not in unnamer.names)
        return replace(request, characters=kept, active=tuple({*request.active} - unnamer.names))
    if isinstance(request, Import):
        kept = tuple(new for new in request.characters if new.sheet.name not in unnamer.names)
        return replace(request, characters=kept, source=None)
    return request
