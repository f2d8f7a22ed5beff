"""Several games on one server, each bound to channels or categories."""

from data.context import Campaign, Context
from data.opening import add_campaign, find_campaigns
from data.visibility.permissions import require_manager
from rules import limits
from rules.errors import Refusal
from rules.text import did_you_mean, fold, quote, read_name
from rules.value import Value

_DEFAULT = Campaign()


class Listed(Value, frozen=True):
    campaign: Campaign
    places: tuple[int, ...]
    is_here: bool


def everything(ctx: Context) -> list[Campaign]:
    """The default one first."""
    found = find_campaigns(ctx.db, "server_id = ? ORDER BY name_key", ctx.caller.server)
    return found or [_DEFAULT]


def listing(ctx: Context) -> list[Listed]:
    def places(campaign: Campaign) -> tuple[int, ...]:
        found = ctx.db.execute(
            "SELECT channel_id FROM bindings WHERE campaign_id = ?", (campaign.id,)
        )
        return tuple(place for (place,) in found)

    return [Listed(c, places(c), c.id == ctx.campaign.id) for c in everything(ctx)]


def create(ctx: Context, typed: str, place: int) -> Campaign:
    require_manager(ctx)
    name, existing = read_name(typed), everything(ctx)
    limits.at_most(len(existing) + 1, limits.CAMPAIGNS, "campaigns on a server")
    if any(fold(campaign.name) == fold(name) for campaign in existing):
        raise Refusal(f"There is already a campaign called {name}. Switch with /campaign use.")
    add_campaign(ctx.db, ctx.caller.server, Campaign(name=name), fold(name))
    return use(ctx, name, place)


def use(ctx: Context, typed: str, place: int) -> Campaign:
    campaign = _named(ctx, typed)
    ctx.db.execute(
        "INSERT OR REPLACE INTO bindings VALUES (?, ?, ?)",
        (ctx.caller.server, place, campaign.id),
    )
    return campaign


def deletable(ctx: Context, typed: str) -> Campaign:
    campaign = _named(ctx, typed)
    if campaign.name == _DEFAULT.name:
        raise Refusal("The default campaign can't be deleted. /privacy erase can wipe the server.")
    return campaign


def delete(ctx: Context, number: int) -> None:
    require_manager(ctx)
    deleted = ctx.db.execute(
        "DELETE FROM campaigns WHERE server_id = ? AND id = ? AND name_key != ''",
        (ctx.caller.server, number),
    )
    if not deleted.rowcount:
        raise Refusal("That campaign has already gone.")


def _named(ctx: Context, typed: str) -> Campaign:
    require_manager(ctx)
    known = everything(ctx)
    for campaign in known:
        if fold(campaign.name) == fold(typed):
            return campaign
    hint = did_you_mean(typed, [campaign.name for campaign in known]) or " See /campaign list."
    raise Refusal(f"There is no campaign called {quote(typed)}.{hint}")
