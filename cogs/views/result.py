"""The result of an action: the outcome first, then why, then how everyone stands."""

from collections import Counter

from discord import ButtonStyle, Embed

from cogs.views import assessing, events, style
from cogs.views import standing as standing_view
from cogs.views.reply import Button, Reply, page_buttons
from cogs.views.style import name_of, plain
from data.audience import Report
from data.queries import page_of
from rules.events import Assessed, Blow, Check, Event, Healed
from rules.standing import Choice, Standing
from rules.text import counted

# Past this many events on one subject, the dice move behind a button.
_EVENTS_IN_FULL = 3
_SCREENFUL = 2600
_FIELDS = 8


def result(report: Report, *, private: bool = False) -> Reply:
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


def result_embed(report: Report) -> tuple[Embed, bool]:
    """The embed, and whether any of the working had to be left out."""
    groups = events.by_subject(report.events)
    if len(groups) == 1 and len(groups[0]) <= _EVENTS_IN_FULL:
        return _one_subject(report), False
    standings = {standing.who.id: standing for standing in report.standings}
    # The most detail that fits: every die, a line for each blow, or a line for each subject.
    for depth in (2, 1, 0) if len(report.events) <= _EVENTS_IN_FULL else (1, 0):
        sections = [_section(group, standings, depth) for group in groups]
        if _fits(sections):
            break
    fields = [section for section in sections if len(section) > 1 and depth]
    rows = ["\n".join(section) for section in sections if section not in fields]
    title = f"{_icon(report)} {headline(report)}"
    lines = [*_preamble(report), *_remarks(report), *rows]
    embed = style.embed(title, lines, _colour(report), footer(report))
    for name, *value in fields:
        style.add_field(embed, name.replace("**", ""), value)
    return embed, depth < 2 and any(map(events.working, report.events))


def working(report: Report, action: str, number: int) -> Reply:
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
    buttons = page_buttons(action, page.number, page.pages, report.ref)
    return Reply(embed, buttons=buttons + _assess_button(report), replaces=number > 0)


def headline(report: Report) -> str:
    groups = events.by_subject(report.events)
    if len(groups) == 1 or groups[0][0].who is None:
        return events.sentence(groups[0])
    if not isinstance(report.events[0], Blow):
        return f"{name_of(groups[0][0].who)} and {counted(len(groups) - 1, 'other')}"
    tally = Counter(map(_fate, groups))
    fates = ("killed", "hit", "unscathed")
    return ", ".join(f"{tally[fate]} {fate}" for fate in fates if tally[fate])


def footer(report: Report) -> str:
    return " · ".join([f"Entry {report.ref}", *["Not posted"] * report.secret])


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
    return fields <= _FIELDS and max(sizes) <= style.FIELD and sum(sizes) <= _SCREENFUL


def _preamble(report: Report) -> list[str]:
    return [f"*“{plain(report.note)}”*"] if report.note else []


def _remarks(report: Report) -> list[str]:
    return [f"*{plain(remark)}*" for remark in report.remarks]


def _fate(group: list[Event]) -> str:
    blows = [event for event in group if isinstance(event, Blow)]
    if any(blow.fatal for blow in blows):
        return "killed"
    harmless = all(blow.result in ("miss", "unscathed") or blow.amount == 0 for blow in blows)
    return "unscathed" if harmless else "hit"


def _icon(report: Report) -> str:
    first = report.events[0]
    if any(s.state == "dead" != s.was for s in report.standings):
        return "💀"
    if isinstance(first, Blow):
        return "🛡️" if _fate(list(report.events)) == "unscathed" else "💥"
    return {Assessed: "💥", Check: "🎲", Healed: "🩹"}.get(type(first), "📝")


def _colour(report: Report) -> int:
    if isinstance(report.events[0], Blow) and _fate(list(report.events)) == "unscathed":
        return style.SAFE
    if any(standing.waiting for standing in report.standings):
        return style.GRAVE
    order = (style.NEUTRAL, style.SAFE, style.HURT, style.GRAVE, style.DANGER, style.DEAD)
    return max(map(standing_view.colour, report.standings), key=order.index, default=style.NEUTRAL)
