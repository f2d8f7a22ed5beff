"""Refusals, apologies and questions. All are private."""

from discord import ButtonStyle

from cogs.views import style
from cogs.views.reply import Button, Reply
from cogs.views.style import clip, plain
from data.outcomes import Asked


def refusal(message: str) -> Reply:
    return Reply(text=clip(f"🚫 {plain(message)}", 1900))


def apology(reference: str, *, stored: bool) -> Reply:
    effect = "Your action was saved, so don't repeat it" if stored else "Nothing was changed"
    return Reply(
        text=f"😵 Sorry, something went wrong on my side. {effect}. "
        f"Whoever hosts the bot can find `{reference}` in its log."
    )


def question(asked: Asked) -> Reply:
    lines = [plain(line) for line in asked.question.lines]
    return Reply(
        style.embed(f"❓ {plain(asked.question.title)}", lines, style.GRAVE),
        buttons=[
            Button(asked.question.button, "confirm", (asked.token,), ButtonStyle.danger),
            Button("Cancel", "cancel", (asked.token,)),
        ],
    )
