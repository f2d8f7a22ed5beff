"""A scene's board, and its recap."""

from collections import Counter

from cogs.render import buttons, style
from cogs.render import standing as standing_view
from cogs.render.reply import Reply
from cogs.render.style import name_of, plain
from data.reports.scenes import Board, Recap, Row
from rules.sheet import spoken
from rules.text import counted, listed

ENDED = Reply(text="🎬 This scene has ended.", private=False)
MOVED = Reply(text="🎬 The board has moved further down.", private=False)
_BOARD_LENGTH = 3600


def board(shown: Board) -> Reply:
    if shown.paused:
        text = f"⏸️ **{plain(shown.name)}** is paused while this channel plays another campaign."
        return Reply(text=text, private=False)
    up = next((row for row in shown.rows if row.is_up), None)
    if up:
        lead = f"Round {shown.round} · **{_name(up)}** is up"
    elif shown.round:
        lead = f"Round {shown.round} · press **Next** to go on"
    else:
        lead = "Press **Join**, then **Next** to begin."
    rows = [_row(row, numbers=True) for row in shown.rows]
    if style.length("\n".join(rows)) > _BOARD_LENGTH:
        rows = [_row(row, numbers=False) for row in shown.rows]
    embed = style.embed(f"🎬 {plain(shown.name)}", [lead, *rows])
    controls = [buttons.Join(), buttons.Next(shown.turn_mark)]
    return Reply(embed, controls=controls, private=False)


def frozen(missing: list[str]) -> Reply:
    return Reply(
        text=f"⚠️ I lack {listed(missing)} here, so the board only catches up when one of its "
        "buttons is pressed, and older results aren't revised. Everything can still be played."
    )


def recap(shown: Recap) -> Reply:
    footer = "Against the GM's characters, harm is the roll that the table saw."
    title = f"🎬 {plain(shown.log.name)} ends"
    lines = [counted(shown.rounds, "round") + ("" if shown.tallies else ", and no harm done")]
    embed = style.embed(title, lines, footer=footer if shown.tallies else "")
    tallies = [
        f"**{plain(t.name)}** "
        + listed([f"{verb} {n:,}" for verb, n in (("took", t.taken), ("dealt", t.dealt)) if n])
        for t in shown.tallies
    ]
    style.add_field(embed, "Harm", tallies)
    if shown.worst:
        blow, harm = shown.worst
        source = (
            name_of(blow.attacker)
            if blow.attacker
            else f"a {blow.cause.replace('unarmed', 'blow')}"
        )
        place = f"'s {spoken(blow.location)}" if blow.location else ""
        worst = f"**{harm:,}** to {name_of(blow.who)}{place}, from {source}"
        style.add_field(embed, "Worst blow", [worst])
    for label, people in (("💀 Deaths", shown.deaths), ("✨ Rescues", shown.rescues)):
        style.add_field(embed, label, [name_of(who) for who in people], ", ")
    return Reply(embed, private=False)


def _name(row: Row) -> str:
    return plain(row.group) if row.group else name_of(row.members[0].who)


def _row(row: Row, *, numbers: bool) -> str:
    first = row.members[0]
    if len(row.members) > 1:
        states = Counter(member.state for member in row.members)
        icon, state = "👥", listed([f"{count} {word}" for word, count in states.items()])
    else:
        icon, state = standing_view.icon(first), standing_view.word(first)
    name = _name(row) if len(row.members) > 1 else name_of(first.who)
    score = "" if row.initiative is None else f" ({row.initiative:g})"
    line = f"{'▶️ ' * row.is_up}{icon} **{name}**{score} · {state}"
    detail = standing_view.brief(first) if numbers and len(row.members) == 1 else ""
    return f"{line}\n{detail}" if detail else line
