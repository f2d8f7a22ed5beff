"""The characters that a caller may take away."""

from data.context import Context
from data.transfer.records import Portable
from data.visibility import lookup
from data.visibility.permissions import require_control
from rules.errors import Refusal
from rules.scores import with_every_score
from rules.sheet import Sheet
from rules.state import cause_of_death, state


def exportable(ctx: Context, typed: str | None) -> list[Portable]:
    if typed is not None:
        sheets = lookup.several(ctx, typed, whole_groups=True)
    else:
        sheets = ctx.known.all() if ctx.is_gm else lookup.owned(ctx)
    for sheet in sheets:
        require_control(ctx, sheet, "export them")
    if not sheets:
        raise Refusal("You have no characters to export.")
    return portable(ctx, sheets)


def portable(ctx: Context, sheets: list[Sheet]) -> list[Portable]:
    return [
        Portable(
            with_every_score(sheet, ctx.rules.system),
            tuple(ctx.characters.wounds(sheet.id).values()),
            ctx.user_of(sheet.owner),
            state(sheet, ctx.rules),
            cause_of_death(sheet, ctx.rules),
        )
        for sheet in sheets
    ]
