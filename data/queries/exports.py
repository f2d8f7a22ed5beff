"""The characters that a caller may take away."""

from data.context import Context
from data.transfer.campaign_file import Moving
from data.transfer.records import Portable
from data.visibility import lookup
from data.visibility.permissions import require_control, require_gm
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
            companion_of=leader.name if (leader := ctx.known.get(sheet.companion_of or 0)) else "",
        )
        for sheet in sheets
    ]


def whole_campaign(ctx: Context) -> Moving:
    require_gm(ctx, "export a campaign, since it holds the GM's secrets")
    campaign, sheets = ctx.campaign, sorted(ctx.characters.all(), key=lambda sheet: sheet.id)
    return Moving(
        *(campaign.rules, campaign.armoury, campaign.handling, campaign.clock),
        tuple(with_every_score(sheet, ctx.rules.system) for sheet in ctx.bestiary.all()),
        tuple(ctx.encounters.all()),
        tuple(portable(ctx, sheets)),
        tuple(s.name for s in sheets if s.owner and ctx.characters.chosen_by(s.owner) == s.id),
    )
