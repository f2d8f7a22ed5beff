"""The result of an action: the outcome first, then why, then how everyone stands."""

from discord import ButtonStyle, Embed

from cogs.views import assessing, blows, events, style
from cogs.views import standing as standing_view
from cogs.views.reply import Button, Reply, page_buttons
from cogs.views.style import name_of, plain
from data.entry import Report
from data.queries import page_of
from rules.events import Assessed, Blow, Changed, Check, Event, Healed, Undid
from rules.standing import Choice, Standing

# Past this many events on one subject, the dice move behind a button.
_EVENTS_IN_FULL = 3
_SCREENFUL = 2600
_FIELDS = 8


def result(report: Report, *, private: bool = False) -> Reply:
    if report.undone:
        title = f"↩️ ~~{style.clip(headline(report), 200)}~~"
        return Reply(style.embed(title, ["Undone."], style.DEAD, footer(report)), private=private)
    embed, shortened = result_embed(report)
    buttons = []
    if choice := _open_choice(report):
        style.add_field(embed, *assessing.prompt(choice))
        buttons += assessing.buttons(choice)
    else:
        buttons += _assess_button(report)
    if shortened:
        buttons.append(
            Button("All rolls", "details" if report.secret else "rolls", (report.ref, 0))
        )
    if report.withheld and not private:
        buttons.append(Button("Details", "details", (report.ref, 0)))
    return Reply(embed, buttons=buttons, private=private)


def copy(report: Report) -> Reply:
    """For the GM channel. It has no buttons, since that channel may be another campaign's."""
    return Reply(result_embed(report)[0], f"From <@{report.user}>" if report.user else "")


def result_embed(report: Report) -> tuple[Embed, bool]:
    """The embed, and whether any of the working had to be left out."""
    groups, first = events.by_subject(report.events), report.events[0]
    if len(groups) == 1 and len(groups[0]) <= _EVENTS_IN_FULL and len(report.standings) < 2:
        return _one_subject(report), False
    title, lines = f"{_icon(report)} {headline(report)}", _preamble(report) + _remarks(report)
    if events.are_alike(report.events) and not report.standings:
        names = [name_of(event.who) for event in report.events if event.who]
        lines += [style.fit(names, _SCREENFUL, ", ")] * (len(names) > 2)
        return style.embed(title, lines, footer=footer(report)), False
    shown = first.who and any(standing.who.id == first.who.id for standing in report.standings)
    if headline(report) == events.sentence(groups[0]) and not (shown or events.working(first)):
        groups = groups[1:]  # The title says it all.
    sections, depth = _sections(report, groups)
    fields = [section for section in sections if len(section) > 1 and depth]
    lines += ["\n".join(section) for section in sections if section not in fields]
    if isinstance(first, Undid):
        lines += map(standing_view.row, report.standings)
    legend = blows.legend([e for e in report.events if isinstance(e, Blow)]) if depth == 1 else ""
    embed = style.embed(
        title, lines + [f"*{legend}*"] * bool(legend), _colour(report), footer(report)
    )
    for name, *value in fields:
        style.add_field(embed, name.replace("**", ""), value)
    return embed, bool(legend) or (depth == 0 and any(map(events.working, report.events)))


def _sections(report: Report, groups: list[list[Event]]) -> tuple[list[list[str]], int]:
    """With the most detail that fits: every die (2), a line a blow (1), or a line a subject (0)."""
    standings = {standing.who.id: standing for standing in report.standings}
    for depth in (2, 1, 0) if len(report.events) <= _EVENTS_IN_FULL else (1, 0):
        sections = [_section(group, standings, depth) for group in groups]
        if _fits(sections):
            break
    return sections, depth


def working(report: Report, action: str, key: str, number: int) -> Reply:
    """Every roll of an entry, a page at a time."""
    blocks = [
        "\n".join([f"__{events.sentence([event])}__", *events.working(event)])
        for event in report.events
    ]
    blocks += [
        "\n".join([f"**{standing_view.heading(s)}**", *standing_view.lines(s)])
        for s in report.standings
    ]
    page = page_of(style.paginate(blocks, _SCREENFUL, "\n\n"), number, 1)
    label = " · ".join(filter(None, [footer(report), style.page_label(page.number, page.pages)]))
    embed = style.embed("🔍 The working", ["\n\n".join(page.items[0])], footer=label)
    buttons = page_buttons(action, page.number, page.pages, key)
    return Reply(
        embed, buttons=buttons + (_assess_button(report) if report.ref else []), replaces=number > 0
    )


def headline(report: Report) -> str:
    return events.headline(report.events)


def footer(report: Report) -> str:
    return " · ".join(
        [
            f"Entry {report.ref}" if report.ref else "Draft",
            *["Not posted"] * report.secret,
            *report.marks,
        ]
    )


def _open_choice(report: Report) -> Choice | None:
    """The choice to offer in the message itself: only with one target, and its own blow first."""
    choice = report.standings[0].choice if len(report.standings) == 1 else None
    own = (
        isinstance(event, Assessed) or (isinstance(event, Blow) and event.token == choice.token)
        for event in report.events
        if choice
    )
    return choice if any(own) else None


def _assess_button(report: Report) -> list[Button]:
    waits = any(standing.waiting for standing in report.standings)
    waits = waits or any(isinstance(event, Blow) and event.waits for event in report.events)
    return [Button("Assess", "assess", (report.ref,), ButtonStyle.primary)] * waits


def _one_subject(report: Report) -> Embed:
    lines = _preamble(report)
    for event in report.events:
        lines += events.working(event)
    turning = [*filter(None, map(standing_view.turning_point, report.standings))]
    title = f"{_icon(report)} {headline(report)}"
    embed = style.embed(title, turning + lines + _remarks(report), _colour(report), footer(report))
    for standing in report.standings:
        if shown := standing_view.lines(standing):
            style.add_field(embed, standing_view.heading(standing), shown)
        elif not turning:
            embed.description = f"{embed.description or ''}\n{standing_view.row(standing)}"
    return embed


def _section(group: list[Event], standings: dict[int, Standing], depth: int) -> list[str]:
    who = group[0].who
    standing = standings.get(who.id) if who else None
    lines = [f"**{name_of(who)}** {events.predicate(group)}" if who else events.predicate(group)]
    for event in group if depth else ():
        lines += events.working(event) if depth == 2 else events.summary(event)
    if standing:
        lines[0] = f"{standing_view.icon(standing)} {lines[0]}"
        if numbers := standing_view.brief(standing):
            lines += filter(None, [standing_view.turning_point(standing)] if depth else [])
            lines.append(numbers)
        elif standing.state != "dead":
            lines[0] += f" · {standing.state}"
    return lines


def _fits(sections: list[list[str]]) -> bool:
    sizes = [style.length("\n".join(section)) for section in sections]
    fields = sum(len(section) > 1 for section in sections)
    return fields <= _FIELDS and max(sizes, default=0) <= style.FIELD and sum(sizes) <= _SCREENFUL


def _preamble(report: Report) -> list[str]:
    return [f"*“{plain(report.note)}”*"] if report.note else []


def _remarks(report: Report) -> list[str]:
    return [f"*{plain(remark)}*" for remark in report.remarks]


def _icon(report: Report) -> str:
    first = report.events[0]
    if isinstance(first, Undid):
        return "↩️"
    if isinstance(first, Changed) and first.verb == "is up":
        return "▶️"
    if any(s.state == "dead" != s.was for s in report.standings):
        return "💀"
    if isinstance(first, Blow):
        return "🛡️" if events.fate(report.events) == "unscathed" else "💥"
    return {Assessed: "💥", Check: "🎲", Healed: "🩹"}.get(type(first), "📝")


def _colour(report: Report) -> int:
    if isinstance(report.events[0], Blow) and events.fate(report.events) == "unscathed":
        return style.SAFE
    if any(standing.waiting for standing in report.standings):
        return style.GRAVE
    order = (style.NEUTRAL, style.SAFE, style.HURT, style.GRAVE, style.DANGER, style.DEAD)
    return max(map(standing_view.colour, report.standings), key=order.index, default=style.NEUTRAL)
