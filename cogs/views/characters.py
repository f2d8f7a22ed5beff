"""Status, sheets and the roster."""

from cogs.views import standing as standing_view
from cogs.views import style
from cogs.views.reply import Reply, page_buttons
from cogs.views.style import name_of, plain
from data.audience import Profile
from data.queries import Page, Seen
from rules.sheet import Sheet, Wound, spoken

ROSTER_PAGE = 12
_WOUNDS_SHOWN = 6
_SECRET = "Its numbers are the GM's secret."
_NOBODY = "Nobody yet. Start with `/character create`."


def status(seen: Seen) -> Reply:
    profile = seen.profile
    now = profile.standing
    lines = [f"Cause of death: {plain(now.death)}"] if now.death else []
    lines += standing_view.lines(now) if profile.sheet else [_SECRET]
    embed = style.embed(standing_view.heading(now), lines, standing_view.colour(now))
    numbered = [_wound(number, wound) for number, wound in enumerate(profile.wounds, 1)]
    earlier = len(numbered) - _WOUNDS_SHOWN
    label = f"Wounds (the last {_WOUNDS_SHOWN} of {len(numbered):,})" if earlier > 0 else "Wounds"
    style.add_field(embed, label, numbered[-_WOUNDS_SHOWN:])
    return Reply(embed, private=seen.private)


def sheet(seen: Seen) -> Reply:
    profile = seen.profile
    title = f"📜 {name_of(profile.standing.who)}"
    known = profile.sheet
    if known is None:
        return Reply(style.embed(title, [standing_view.row(profile.standing), _SECRET]))
    embed = style.embed(title, [_role(profile, known)])
    style.add_field(embed, "Attributes", standing_view.attribute_lines(known.attributes))
    style.add_field(embed, "Skills", [f"{plain(n)} {dice}" for n, dice in known.skills], " · ")
    weapons = [f"{plain(name)} {damage}" for name, damage in known.weapons]
    trained = [f"Trained unarmed {known.martial}d6"] * bool(known.martial)
    style.add_field(embed, "Weapons", trained + weapons, " · ")
    build = f"Body {known.body} · Stamina {known.stamina} · Helm {known.helm or 'none'}"
    style.add_field(embed, "For hit locations", [build])
    style.add_field(embed, "Now", [standing_view.row(profile.standing)])
    return Reply(embed)


def party(page: Page[Profile]) -> Reply:
    lines = [standing_view.row(profile.standing) for profile in page.items]
    footer = style.page_label(page.number, page.pages)
    embed = style.embed("👥 How everyone stands", lines or [_NOBODY], footer=footer)
    return Reply(embed, buttons=page_buttons("party", page.number, page.pages), private=False)


def listing(page: Page[Profile]) -> Reply:
    lines = [
        f"{standing_view.icon(profile.standing)} **{name_of(profile.standing.who)}** · "
        + (_role(profile, profile.sheet) if profile.sheet else "the GM's")
        for profile in page.items
    ]
    footer = style.page_label(page.number, page.pages)
    embed = style.embed("📜 Characters", lines or [_NOBODY], footer=footer)
    return Reply(embed, buttons=page_buttons("list", page.number, page.pages))


def _role(profile: Profile, known: Sheet) -> str:
    if known.kind != "player":
        return f"{known.kind.capitalize()} character, run by the GM"
    owner = f"Played by <@{profile.user}>" if profile.user else "Player character with no owner"
    return owner + " · away" * known.away


def _wound(number: int, wound: Wound) -> str:
    where = f" to the {spoken(wound.location)}" if wound.location else ""
    return f"\\#{number} {wound.cause}: **{wound.amount}**{where}" + ", critical" * wound.critical
