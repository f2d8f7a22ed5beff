"""Several games on one server, each bound to channels or categories."""

from data.context import Campaign, Table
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


def everything(table: Table) -> list[Campaign]:
    """The default one first."""
    found = find_campaigns(table.db, "server_id = ? ORDER BY name_key", table.caller.server)
    return found or [_DEFAULT]


def listing(table: Table) -> list[Listed]:
    def places(campaign: Campaign) -> tuple[int, ...]:
        found = table.db.execute(
            "SELECT channel_id FROM bindings WHERE campaign_id = ?", (campaign.id,)
        )
        return tuple(place for (place,) in found)

    return [Listed(c, places(c), c.id == table.campaign.id) for c in everything(table)]


def create(table: Table, typed: str, place: int) -> Campaign:
    require_manager(table)
    name, existing = read_name(typed), everything(table)
    limits.at_most(len(existing) + 1, limits.CAMPAIGNS, "campaigns on a server")
    if any(fold(campaign.name) == fold(name) for campaign in existing):
        raise Refusal(f"There is already a campaign called {name}. Switch with /campaign use.")
    add_campaign(table.db, table.caller.server, Campaign(name=name), fold(name))
    return use(table, name, place)


def use(table: Table, typed: str, place: int) -> Campaign:
    campaign = _named(table, typed)
    table.db.execute(
        "INSERT OR REPLACE INTO bindings VALUES (?, ?, ?)",
        (table.caller.server, place, campaign.id),
    )
    return campaign


def deletable(table: Table, typed: str) -> Campaign:
    campaign = _named(table, typed)
    if campaign.name == _DEFAULT.name:
        raise Refusal("The default campaign can't be deleted. /privacy erase can wipe the server.")
    return campaign


def delete(table: Table, number: int) -> None:
    require_manager(table)
    deleted = table.db.execute(
        "DELETE FROM campaigns WHERE server_id = ? AND id = ? AND name_key != ''",
        (table.caller.server, number),
    )
    if not deleted.rowcount:
        raise Refusal("That campaign has already gone.")


def _named(table: Table, typed: str) -> Campaign:
    require_manager(table)
    known = everything(table)
    for campaign in known:
        if fold(campaign.name) == fold(typed):
            return campaign
    hint = did_you_mean(typed, [campaign.name for campaign in known]) or " See /campaign list."
    raise Refusal(f"There is no campaign called {quote(typed)}.{hint}")
