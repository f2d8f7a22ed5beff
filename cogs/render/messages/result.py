"""The result of an action: the outcome first, then why, then how everyone stands."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, TypeAlias

from discord import Embed

from cogs.render import style
from cogs.render.controls import buttons
from cogs.render.messages import deciding
from cogs.render.messages.deciding import Decision
from cogs.render.reply import Reply
from cogs.render.style import name_of
from cogs.render.words import blows, changes, effects, events, glance, rolls
from cogs.render.words import standing as standing_view
from cogs.render.words.glance import Need
from data.reports.entries import Report
from data.reports.outcomes import Done, Revision
from data.reports.paging import page_of
from rules.changes.campaign import Shelved, TimePassed
from rules.changes.effects import EffectAdded, EffectEnded
from rules.changes.scenes import RoundBegan, SceneStarted, TurnBegan, UnseenTurn
from rules.changes.sheets import NotHealed
from rules.events import Assessed, Blow, Check, Event, Healed, Undid, settles
from rules.standing import Standing
from rules.text import listed

# Past this many events on one subject, the dice move behind a button.
_EVENTS_IN_FULL = 3
_SCREENFUL = 2600
_FIELDS = 8
_HARMLESS = ("unscathed", "missed")
_UNDONE = "↩️ Undone"
_UPKEEP = "As the turn passes"
# What gets a line of its own: every roll, every blow, or only every subject.
_Detail: TypeAlias = Literal["dice", "blows", "subjects"]


def done(outcome: Done) -> Reply:
    """For the table if it may know, or else for the caller."""
    if outcome.public:
        shows = (outcome.campaign.id, outcome.ref)
        return replace(result(outcome.public), pings=outcome.pings, shows=shows)
    if outcome.private is None:
        return Reply(text="🎲 Rolled blind. Only the GM can see the result.")
    reply = result(outcome.private, private=True)
    if outcome.may_post:
        reply.controls = [buttons.Post(outcome.ref), *reply.controls]
    if outcome.unseen:
        reply.controls = [buttons.RunUnseen(), *reply.controls]
    return reply


def result(report: Report, *, private: bool = False) -> Reply:
    if report.undone:
        return Reply(_undone(report), private=private)
    if report.upkeep and isinstance(report.events[0], TurnBegan | RoundBegan | SceneStarted):
        return Reply(
            _upkeep(report), controls=[buttons.Working("details", report.ref)], private=private
        )
    upkeep, report = effects.upkeep(report.upkeep), report.before_turn()
    asked = _open_decision(report)
    embed, shortened = result_embed(report, asked)
    style.add_field(embed, _UPKEEP, upkeep)
    controls = asked.controls if asked else _assess_button(report)
    first = report.events[0]
    if isinstance(first, Undid) and not first.redo:
        controls.append(buttons.Redo(report.ref))
    controls += _riposte_button(report)
    if _may_repeat(report):
        controls.append(buttons.Again(report.ref))
    if shortened or (report.withheld and not private):
        controls.append(buttons.Working("details", report.ref))
    return Reply(embed, asked.deadline if asked else "", controls, private=private)


def revised(revision: Revision) -> Reply:
    if revision.report is None:
        return Reply(style.embed(_UNDONE, colour=style.DEAD), private=False)
    return result(revision.report)


def copy(report: Report) -> Reply:
    """For the GM channel. It has no buttons, since that channel may be another campaign's."""
    unseen = [events.sentence([e]) for e in report.events if isinstance(e, UnseenTurn)]
    lines = [f"From <@{report.user}>"] if report.user else []
    if unseen and not report.only_passes_turn:
        lines.append(f"🎭 {style.fit(unseen, 1000, '; ')}")
    return Reply(result_embed(report.before_turn())[0], "\n".join(lines))


def result_embed(report: Report, asked: Decision | None = None) -> tuple[Embed, bool]:
    """The embed, and whether any of the working had to be left out."""
    if checks := rolls.series(report.events):
        return _framed(report, rolls.series_lines(checks)), False
    groups = events.by_subject(report.events)
    if len(groups) == 1 and len(groups[0]) <= _EVENTS_IN_FULL and len(report.standings) < 2:
        struck = [event for event in report.events if isinstance(event, Blow | Assessed)]
        if len(struck) == len(report.events):
            return _at_a_glance(report, struck, asked), True
        return _with_prompt(_one_subject(report), asked), False
    if isinstance(rested := report.events[0], TimePassed) and rested.rest:
        return _framed(report, _rested(report, groups[1:])), False
    if (
        len({(e.effect if isinstance(e, EffectAdded) else None) for e in report.events} - {None})
        == 1
    ):
        names = [name_of(event.who) for event in report.events if event.who]
        lines = [style.fit(names, _SCREENFUL, ", ")] * (len(names) > 2)
        return _framed(report, lines + events.working(report.events[0])), False
    if events.are_alike(report.events) and not report.standings:
        names = [name_of(event.who) for event in report.events if event.who]
        return _framed(
            report, [style.fit(names, _SCREENFUL, ", ")] if len(names) > 2 else []
        ), False
    first = report.events[0]
    shown = first.who and any(standing.who.id == first.who.id for standing in report.standings)
    if headline(report) == events.sentence(groups[0]) and not (shown or events.working(first)):
        groups = groups[1:]  # The title says it all.
    embed, shortened = _several_subjects(report, groups)
    return _with_prompt(embed, asked), shortened


def _upkeep(report: Report) -> Embed:
    lines = effects.upkeep(report.upkeep) + _asides(report)[1]
    title = f"▶️ {headline(report)}" if report.secret else f"⏭️ {_UPKEEP}"
    return style.embed(title, lines, _colour(report), footer(report))


def _undone(report: Report) -> Embed:
    first = report.events[0]
    told = events.headline(first.events) if isinstance(first, Undid) else headline(report)
    told = style.clip(told, 200)
    if report.redone or (isinstance(first, Undid) and not first.redo):
        return style.embed("↪️ Undone, then redone", [told], footer=footer(report))
    return style.embed(_UNDONE, [f"~~{told}~~"], style.DEAD, footer(report))


def _rested(report: Report, groups: list[list[Event]]) -> list[str]:
    """Who is now fit, and how the rest stand."""
    standings, fit, lines = {now.who.id: now for now in report.standings}, [], []
    for group in groups:
        now = standings.get(group[0].who.id) if group[0].who else None
        if now is None:
            continue
        name, told = f"**{name_of(now.who)}**", events.predicate(group)
        if not standing_view.is_fresh(now):
            lines += [
                f"{standing_view.icon(now)} {name} {told}",
                standing_view.brief(now),
                effects.care(now),
            ]
        elif told != "rests":
            lines.append(f"💚 {name} {told}")
        fit += [name] * standing_view.is_fresh(now)
    head = f"Fit: {listed(fit, most=20)}" if fit else "Nobody is fit yet."
    return [head, *filter(None, lines)]


def _with_prompt(embed: Embed, asked: Decision | None) -> Embed:
    if asked:
        style.add_field(embed, asked.heading, asked.lines)
    return embed


def _at_a_glance(report: Report, struck: list[Blow | Assessed], asked: Decision | None) -> Embed:
    note, remarks = _asides(report)
    lines = [(Need.VITAL, line) for line in note]
    lines += [line for event in struck for line in glance.rolls(event)]
    lines += [line for now in report.standings for line in glance.changed(now, struck)]
    if asked:
        plain_which = len(struck) == 1 and isinstance(struck[0], Blow)
        heading = [] if plain_which else [f"**{asked.heading}**"]
        lines += [(Need.VITAL, line) for line in (*heading, *asked.lines)]
    lines += [(Need.SCORE, line) for line in remarks]
    kept = glance.within_reach(lines, glance.LINES * len(struck))
    return style.embed(_title(report), kept, _colour(report), footer(report))


def _several_subjects(report: Report, groups: list[list[Event]]) -> tuple[Embed, bool]:
    sections, detail = _sections(report, groups)
    as_fields = [lines for lines in sections if len(lines) > 1 and detail != "subjects"]
    rows = ["\n".join(lines) for lines in sections if lines not in as_fields]
    if isinstance(report.events[0], Undid):
        rows += map(standing_view.row, report.standings)
    struck = [event for event in report.events if isinstance(event, Blow)]
    shortened = bool(struck) or (detail == "subjects" and any(map(events.working, report.events)))
    if detail == "blows" and (legend := blows.legend(struck)):
        rows.append(f"*{legend}*")
    embed = _framed(report, rows)
    for name, *value in as_fields:
        style.add_field(embed, name.replace("**", ""), value)
    return embed, shortened


def _framed(report: Report, lines: list[str], lead: Sequence[str] = ()) -> Embed:
    note, remarks = _asides(report)
    return style.embed(
        _title(report), [*lead, *note, *lines, *remarks], _colour(report), footer(report)
    )


def _title(report: Report) -> str:
    return f"{_icon(report)} {headline(report)}"


def _asides(report: Report) -> tuple[list[str], list[str]]:
    note = [f"*“{style.note(report.note)}”*"] if report.note else []
    return note, [f"*{changes.remark(remark)}*" for remark in report.remarks]


def _short_working(event: Event) -> list[str]:
    if isinstance(event, Blow | Assessed):
        return [line for _, line in glance.rolls(event)]
    return events.working(event)


def _sections(report: Report, groups: list[list[Event]]) -> tuple[list[list[str]], _Detail]:
    """With the most detail that fits."""
    standings = {standing.who.id: standing for standing in report.standings}
    few = len(report.events) <= _EVENTS_IN_FULL
    wanted: tuple[_Detail, ...] = ("dice", "blows") if few else ("blows",)
    for detail in wanted:
        sections = [_section(group, standings, detail) for group in groups]
        if _fits(sections):
            return sections, detail
    return [_section(group, standings, "subjects") for group in groups], "subjects"


def working(report: Report, to_page: Callable[[int], buttons.Button], number: int) -> Reply:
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
    embed = style.embed(
        "🔍 The working" + " (undone)" * report.undone, ["\n\n".join(page.items[0])], footer=label
    )
    controls = buttons.paging(to_page, page.number, page.pages)
    live = report.ref and not report.undone
    return Reply(
        embed,
        controls=controls + (_assess_button(report) + _riposte_button(report) if live else []),
        replaces=number > 0,
    )


def headline(report: Report) -> str:
    return events.headline(report.events)


def footer(report: Report) -> str:
    return " · ".join(
        [
            f"Entry {report.ref}" if report.ref else "Draft",
            *(["Not posted"] if report.secret else []),
            *report.marks,
        ]
    )


def _open_decision(report: Report) -> Decision | None:
    """The one to offer in the message itself: only with one target, and its own blow first."""
    asked = deciding.decision(report.standings[0]) if len(report.standings) == 1 else None
    for event in report.events if asked else ():
        if settles(event) or (isinstance(event, Blow) and asked and event.token == asked.token):
            return asked
    return None


def _assess_button(report: Report) -> list[buttons.Button]:
    waits = any(standing.waiting for standing in report.standings)
    waits = waits or any(isinstance(event, Blow) and event.waits for event in report.events)
    undefended = any(
        isinstance(e, Blow) and e.waits and e.result == "incoming" for e in report.events
    )
    button = buttons.OpenChoice(report.ref).labelled("Defend" if undefended else "Assess")
    return [button] if waits else []


def _riposte_button(report: Report) -> list[buttons.Button]:
    earned = any(isinstance(event, Blow) and event.riposte == "earned" for event in report.events)
    return [buttons.Riposte(report.ref)] if earned else []


def _may_repeat(report: Report) -> bool:
    """Not while a target has something to decide, or once all are dead."""
    alive = not report.standings or any(now.state != "dead" for now in report.standings)
    return report.again and alive and not _assess_button(report)


def _one_subject(report: Report) -> Embed:
    lines = [line for event in report.events for line in events.working(event)]
    turning = [*filter(None, map(standing_view.turning_point, report.standings))]
    # First aid comes in the middle of a fight, where there is no room for a whole status.
    is_aid = any(isinstance(event, Healed) and event.healer for event in report.events)
    numbers = [(now, [] if is_aid else standing_view.lines(now)) for now in report.standings]
    if is_aid or not turning:
        lines += [standing_view.row(standing) for standing, shown in numbers if not shown]
    lines += filter(None, map(effects.care, report.standings if is_aid else ()))
    embed = _framed(report, lines, lead=turning)
    for standing, shown in numbers:
        style.add_field(embed, standing_view.heading(standing), shown)
    return embed


def _section(group: list[Event], standings: dict[int, Standing], detail: _Detail) -> list[str]:
    who = group[0].who
    standing = standings.get(who.id) if who else None
    head = f"**{name_of(who)}** {events.predicate(group)}" if who else events.predicate(group)
    explain = {"dice": _short_working, "blows": events.summary}.get(detail)
    lines = [line for event in group for line in explain(event)] if explain else []
    if standing is None:
        return [head, *lines]
    untouched = all(isinstance(e, Blow) for e in group) and events.fate(group) in _HARMLESS
    if untouched and standing.was == standing.state and (standing.track or standing.vitals):
        return [f"🛡️ {head}", *lines]
    if numbers := standing_view.brief(standing):
        turning = standing_view.turning_point(standing) if explain else ""
        lines += filter(None, [turning, numbers])
    elif standing.state != "dead" and standing.state not in events.predicate(group).split():
        head += f" · {standing.state}"
    return [f"{standing_view.icon(standing)} {head}", *lines]


def _fits(sections: list[list[str]]) -> bool:
    sizes = [style.length("\n".join(section)) for section in sections]
    fields = sum(len(section) > 1 for section in sections)
    return fields <= _FIELDS and max(sizes, default=0) <= style.FIELD and sum(sizes) <= _SCREENFUL


def _icon(report: Report) -> str:
    first = report.events[0]
    if isinstance(first, Undid):
        return "↪️" if first.redo else "↩️"
    if isinstance(first, TurnBegan):
        return "▶️"
    if any(s.state == "dead" and s.was != "dead" for s in report.standings):
        return "💀"
    if isinstance(first, Blow) and events.fate(report.events) == "attacked":
        return "⚔️"
    if isinstance(first, Blow):
        return "🛡️" if events.fate(report.events) in _HARMLESS else "💥"
    if isinstance(first, TimePassed):
        return "🌙" if first.rest else "🕰️"
    return {
        EffectAdded: "✳️",
        EffectEnded: "✳️",
        Shelved: "📚",
        Assessed: "💥",
        Check: "🎲",
        Healed: "🩹",
        NotHealed: "🩹",
    }.get(type(first), "📝")


def _colour(report: Report) -> int:
    if isinstance(report.events[0], Blow) and events.fate(report.events) in _HARMLESS:
        return style.SAFE
    if any(standing.waiting for standing in report.standings):
        return style.GRAVE
    colours = map(standing_view.colour, report.standings)
    return max(colours, key=style.GRAVITY.index, default=style.NEUTRAL)
