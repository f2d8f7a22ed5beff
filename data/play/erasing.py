"""Erasing a person or a server. It makes no entry, since nothing of it may remain."""

from collections.abc import Collection
from typing import get_args

from data.actions.importing import Import
from data.context import Context
from data.db import servers
from data.db.erasure import Erasure
from data.db.pending import Kind
from data.play import pending
from data.play.pending import StoredRequest
from data.reports.campaigns import Scope
from data.visibility.anonymity import SOMEONE, Unnamer
from data.visibility.permissions import require_manager
from rules.value import replace

_NAMING = ("target", "attacker", "character", "note")


def erase(ctx: Context, scope: Scope) -> None:
    if scope == "server":
        require_manager(ctx)
        servers.delete(ctx.db, ctx.caller.server)
    elif ctx.person is not None:
        for there in (ctx, *ctx.elsewhere()):
            _erase_from(there, ctx.person)
        servers.delete_person(ctx.db, ctx.person)


def _erase_from(ctx: Context, person: int) -> None:
    erasure = Erasure(ctx.db, ctx.campaign.id)
    theirs = erasure.characters_of(person)
    erasure.delete_characters(theirs)
    erasure.delete_own_entries(person, theirs)
    unnamer = Unnamer(
        theirs, (name for s in ctx.characters.all() for name in (s.name, s.group) if name)
    )
    for entry in list(ctx.entries.concerning(person, theirs)):
        contents = unnamer.contents(entry.contents)
        if entry.actor == person and not entry.by_gm:
            contents = replace(contents, note="")
        if contents != entry.contents:
            erasure.rewrite(entry.id, contents)
    for kind in get_args(Kind):
        for waiting in pending.newest(ctx, kind):
            stored = _unnamed(waiting.stored, unnamer, theirs)
            if stored != waiting.stored:
                pending.update(ctx, waiting.token, stored)


def _unnamed(stored: StoredRequest, unnamer: Unnamer, erased: Collection[int]) -> StoredRequest:
    """It goes on with any other targets that it has."""
    request = stored.request
    for field in _NAMING:
        if (typed := getattr(request, field, None)) and (text := unnamer.text(typed)) != typed:
            others = ",".join(part for part in text.split(",") if part.strip() != SOMEONE)
            request = replace(request, **{field: others or text})
    if isinstance(request, Import):
        kept = (new for new in request.characters if unnamer.text(new.sheet.name) != SOMEONE)
        request = replace(request, characters=tuple(kept))
    lost_attacker = getattr(request, "attacker", None) != getattr(stored.request, "attacker", None)
    prefixes = tuple(f"{number}:" for number in erased)
    totals = {key: roll for key, roll in stored.totals.items() if not key.startswith(prefixes)}
    return replace(
        stored,
        request=request,
        typed=unnamer.text(stored.typed),
        lines=tuple(map(unnamer.text, stored.lines)),
        meant={key: ids for key, ids in stored.meant.items() if unnamer.text(key) == key},
        totals={} if lost_attacker else totals,
    )
