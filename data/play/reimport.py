"""Reading a file again, another way, while its preview waits."""

from typing import get_args

from msgspec.structs import astuple

from data.actions.bestiary import ImportCreatures
from data.actions.importing import Import, Source, prepared
from data.context import Context
from data.play import pending, submit
from data.play.pending import StoredRequest
from data.reports.imports import Role, Taken
from data.reports.outcomes import Outcome
from data.transfer.records import Roster
from rules.errors import Refusal
from rules.house import HouseRules
from rules.value import replace

_NOT_OFFERED = "That isn't one of the choices."


def source(ctx: Context, token: str) -> Source:
    asked = pending.find(ctx, "question", token)
    if asked.person != ctx.person:
        raise Refusal("That question is for someone else.")
    request = asked.stored.request
    if not (isinstance(request, Import) and request.source):
        raise Refusal("That file can't be read another way now. Import it again.")
    return request.source


def column(ctx: Context, token: str, place: str) -> tuple[Taken, tuple[str, ...]]:
    """With what it can be taken as."""
    return _column(source(ctx, token), place)


def with_column(ctx: Context, token: str, place: str, target: str) -> tuple[Source, HouseRules]:
    """Whichever column had that target gives it up."""
    old = source(ctx, token)
    taken, targets = _column(old, place)
    if target not in ("", *targets):
        raise Refusal(_NOT_OFFERED)
    others = {heading: had for heading, had in old.chosen.items() if not had or had != target}
    return replace(old, chosen=others | {taken.heading: target}), ctx.rules


def with_role(ctx: Context, token: str, typed: str) -> tuple[Source, HouseRules]:
    role = next((role for role in get_args(Role) if role == typed), None)
    if role is None:
        raise Refusal(_NOT_OFFERED)
    return replace(source(ctx, token), role=role), ctx.rules


def ask_again(ctx: Context, token: str, roster: Roster, read: Source) -> Outcome:
    typed = submit.withdraw(ctx, token).typed
    return submit.run(ctx, StoredRequest(request_for(ctx, roster, read), typed))


def request_for(ctx: Context, roster: Roster, read: Source) -> Import:
    made = prepared(ctx, roster, read)
    return ImportCreatures(*astuple(made)) if read.for_bestiary else made


def _column(read: Source, place: str) -> tuple[Taken, tuple[str, ...]]:
    if not (read.layout and place in map(str, range(len(read.layout.columns)))):
        raise Refusal(_NOT_OFFERED)
    return read.layout.columns[int(place)], read.layout.targets
