"""Reading characters and entries, for an audience."""

from data.actions.assess import holder
from data.context import Table
from data.db.entries import Report
from data.ledger import commit as ledger
from data.ledger.outcomes import Petition
from data.play import pending
from data.reports.paging import Page, page_of
from data.visibility import audience, lookup
from data.visibility.audience import Profile
from data.visibility.permissions import controls, require_gm
from rules.errors import Refusal
from rules.house import HouseRules
from rules.sheet import Sheet
from rules.standing import Choice, Standing, next_choice, standing
from rules.text import natural_order
from rules.value import Value


class Seen(Value, frozen=True):
    profile: Profile
    rules: HouseRules
    private: bool


def character(table: Table, typed: str | None, *, private: bool) -> Seen:
    """A public reply is the players' version, even to a GM."""
    sheet = lookup.one_or_active(table, typed)
    private = private or table.named_hidden
    profile = audience.profile(table, sheet, gm=private and table.is_gm, wounds=True)
    return Seen(profile, table.rules, private)


def roster(table: Table, number: int, size: int, *, private: bool) -> Page[Profile]:
    gm = private and table.is_gm
    sheets = sorted(table.sheets(audience.exists_for(gm=gm)), key=_players_first)
    page = page_of(sheets, number, size)
    profiles = tuple(audience.profile(table, sheet, gm=gm) for sheet in page.items)
    return Page(profiles, page.number, page.pages)


def working(table: Table, ref: str, *, full: bool) -> Report:
    if full:
        require_gm(table, "see the full working")
    entry = ledger.by_ref(table, ref)
    version = audience.gm_report if full else audience.players_report
    report = version(table, entry) if entry else None
    if report is None:
        raise Refusal("That entry isn't in this campaign's history.")
    return report


def choice(table: Table, token: str, seen: str) -> Choice:
    return next_choice(holder(table, token, seen), table.rules)


def to_assess(table: Table, ref: str) -> Standing:
    """A blow that the caller may assess: their own first, and first those from this entry."""
    entry = ledger.by_ref(table, ref)
    struck = {shown.who.id for shown in entry.story.standings} if entry else set()
    open_to = [sheet for sheet in lookup.waiting(table) if controls(table, sheet)]
    if not open_to:
        raise Refusal("None of your characters has a blow to assess.")
    sheet = max(open_to, key=lambda sheet: (sheet.id in struck, table.owns(sheet)))
    return standing(sheet, table.rules)


def petition(table: Table, token: str) -> Petition:
    require_gm(table)
    asked = pending.find(table, "approval", token)
    return Petition(token, table.user_of(asked.person), asked.held.typed)


def _players_first(sheet: Sheet) -> tuple[bool, tuple[str, int]]:
    return sheet.kind != "player", natural_order(sheet.name)
