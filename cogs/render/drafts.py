"""A draft, and the form that adjusts it."""

import re

from discord import ButtonStyle

from cogs.render import result, style
from cogs.render.reply import Button, Form, Input, Reply
from cogs.render.style import name_of
from data.reports.drafts import Adjustable, Adjustment
from data.reports.outcomes import Drafted
from rules.body import LOCATION_TABLE
from rules.dice.parser import normalise
from rules.errors import Refusal
from rules.sheet import spoken
from rules.text import quote

# A form holds five inputs, and two are the location and `critical`.
_BOXES = 3
_BOX_LENGTH = 3500
_LINE = re.compile(r"([0-9]{1,5})\b.*= ?(-?[0-9]{1,9})")


def draft(drafted: Drafted) -> Reply:
    embed, shortened = result.result_embed(drafted.report)
    embed.set_footer(text=" · ".join(["Draft: nothing has changed yet", *drafted.report.marks]))
    if choosing := [name_of(now.who) for now in drafted.report.standings if now.waiting]:
        style.add_field(embed, "⏳ Will choose how to take it", [style.fit(choosing, 300, ", ")])
    token, seen = drafted.token, drafted.fingerprint
    buttons = [
        Button("Post", "apply", (token, seen, "all"), ButtonStyle.success, row=0),
        Button("Post outcome", "apply", (token, seen, "outcome"), row=0),
        Button("Apply silently", "apply", (token, seen, "nothing"), row=0),
        Button("Adjust…", "adjust", (token, seen), row=1),
        Button("Reroll", "reroll", (token,), row=1),
        discard_button(token),
        *([Button("All rolls", "draft_rolls", (token, 0), row=1)] if shortened else []),
    ]
    return Reply(embed, drafted.notice and f"⚠️ {drafted.notice}", buttons)


def discard_button(token: str) -> Button:
    return Button("Discard", "discard", (token,), ButtonStyle.danger, row=1)


def form(token: str, seen: str, now: Adjustable) -> Form:
    numbered = list(enumerate(now.totals, 1))
    if len(numbered) <= _BOXES:
        inputs = [Input(str(n), t.role.capitalize(), str(t.value), t.target) for n, t in numbered]
    else:
        lines = [f"{n}. {style.clip(t.target, 16)}, {t.role} = {t.value}" for n, t in numbered]
        hint = "Change the number after any = sign."
        inputs = [
            Input(f"totals{box or ''}", "More totals" if box else "Totals", "\n".join(page), hint)
            for box, page in enumerate(style.paginate(lines, _BOX_LENGTH)[:_BOXES])
        ]
    places = {"rolled": "As rolled"} | {at: spoken(at).capitalize() for at in LOCATION_TABLE}
    critical = "yes" if now.critical else "no"
    inputs += [
        Input("location", "Location", now.location or "rolled", choices=places),
        Input("critical", "Critical", critical, choices={"no": "No", "yes": "Yes"}),
    ]
    return Form("Adjust the draft", "adjusted", (token, seen), inputs)


def read_form(answers: dict[str, str]) -> Adjustment:
    lines = [f"{key}={text}" for key, text in answers.items() if key.isdigit()]
    for key, text in answers.items():
        lines += text.splitlines() if key.startswith("totals") else []
    totals = {}
    for line in filter(None, map(normalise, lines)):
        if not (found := _LINE.fullmatch(line)):
            raise Refusal(
                f"I can't read {quote(line.rpartition('=')[2])} as a total. "
                "Press Adjust… again, and change only the numbers."
            )
        totals[int(found[1])] = int(found[2])
    place = answers.get("location")
    location = place if place in LOCATION_TABLE else None
    return Adjustment(totals, location, critical=answers.get("critical") == "yes")
