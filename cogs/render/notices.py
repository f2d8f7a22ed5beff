"""Refusals, apologies and questions."""

from dataclasses import replace

from cogs.render import buttons, characters, menus, style
from cogs.render.history import entry_line
from cogs.render.reply import Reply
from cogs.render.style import clip, plain
from data.reports.outcomes import Asked, MustAssess, Stale, Which
from rules.errors import Refusal

_ENTRIES_LISTED = 10


def refusal(error: Refusal) -> Reply:
    """With the buttons that lead out of it, where there are any."""
    text = clip(f"🚫 {plain(str(error))}", 1900)
    if isinstance(error, MustAssess):
        return replace(characters.decision(error.standing), text=text)
    return Reply(
        text=text, controls=[buttons.Discard(error.token)] if isinstance(error, Stale) else []
    )


def apology(reference: str, *, stored: bool) -> Reply:
    effect = "Your action was saved, so don't repeat it" if stored else "Nothing was changed"
    return Reply(
        text=f"😵 Sorry, something went wrong on my side. {effect}. "
        f"Whoever hosts the bot can find `{reference}` in its log."
    )


def question(asked: Asked) -> Reply:
    lines = [plain(line) for line in asked.question.lines]
    lines += map(entry_line, asked.question.entries[:_ENTRIES_LISTED])
    if (rest := len(asked.question.entries) - _ENTRIES_LISTED) > 0:
        lines.append(f"… and {rest:,} more")
    return Reply(
        style.embed(f"❓ {plain(asked.question.title)}", lines, style.GRAVE),
        controls=[
            buttons.Confirm(asked.token).labelled(asked.question.button),
            buttons.Cancel(asked.token),
        ],
    )


def which(asked: Which) -> Reply:
    listed = asked.among[: menus.MENU_OPTIONS - 1]
    options = [menus.option(now.who.name, n, now.state) for n, now in enumerate(listed)]
    options.append(menus.option("All of them", menus.ALL, f"{len(asked.among)} targets"))
    rest = " For one that isn't listed, type its name." if listed != asked.among else ""
    cancel = buttons.Cancel(asked.token)
    cancel.row = 1
    return Reply(
        text=f"❓ That is a group. Whom do you attack?{rest}",
        controls=[menus.Which(asked.token).offering(options), cancel],
    )
