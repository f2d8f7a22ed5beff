"""The options that commands share: what each says of itself, and what it suggests."""

import logging
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import discord
from discord.app_commands import Choice, Namespace

from cogs.render.style import clip, length
from cogs.support.bot import Unscathed
from cogs.support.call import Call
from data.context import Context
from data.visibility import suggestions
from rules.errors import Refusal

log = logging.getLogger(__name__)

# Given what is typed and the other options, offers values, or labels with values.
Suggest: TypeAlias = Callable[[Context, str, Namespace], Sequence[str | tuple[str, str]]]
_CHOICE_LENGTH = 100


@dataclass(frozen=True)
class Option:
    help: str
    suggest: Suggest | None = None


def completer(
    suggest: Suggest, *, gm_only: bool
) -> Callable[..., Coroutine[Any, Any, list[Choice[str]]]]:
    async def complete(
        interaction: discord.Interaction[Unscathed], typed: str
    ) -> list[Choice[str]]:
        def offer(ctx: Context) -> Sequence[str | tuple[str, str]]:
            # Discord runs no checks before autocomplete, so this is the only one.
            return suggest(ctx, typed, interaction.namespace) if ctx.is_gm or not gm_only else []

        try:
            if interaction.client.closing:
                return []
            found = await Call(interaction).read(offer)
        except Refusal:
            return []
        except Exception:
            log.exception("Autocomplete failed")
            return []
        pairs = dict((item, item) if isinstance(item, str) else item[::-1] for item in found)
        return [
            Choice(name=clip(label, _CHOICE_LENGTH), value=value)
            for value, label in pairs.items()
            if length(value) <= _CHOICE_LENGTH
        ][: suggestions.MOST]

    return complete


def traits_of(whose: str, *, arms: bool = False) -> Suggest:
    """Suggests from the sheet that another option names."""
    return lambda ctx, typed, others: suggestions.traits(
        ctx, typed, getattr(others, whose), arms=arms
    )


def anyone(ctx: Context, typed: str, _: Namespace) -> list[str]:
    return suggestions.characters(ctx, typed)


def own(ctx: Context, typed: str, _: Namespace) -> list[str]:
    return suggestions.characters(ctx, typed, own=True)


OPTIONS = {
    "target": Option(
        "Who: a name, several with commas, a group, or party",
        lambda ctx, typed, _: suggestions.lists(ctx, typed),
    ),
    "attacker": Option(
        "Who attacks; by default your own character",
        lambda ctx, typed, _: suggestions.lists(ctx, typed, own=True),
    ),
    "character": Option("Which character", own),
    "note": Option("A few words to show with the result"),
    "dice": Option("5, 3d6+2, High, agility-1, or =17 for your own dice", traits_of("character")),
    "against": Option(
        "Oppose it: 4 for 4d6, =10 for a fixed number, or Name: trait",
        lambda ctx, typed, _: suggestions.opposition(ctx, typed),
    ),
    "damage": Option(
        "sword, 2d8+1, or =7 for a total. A bare 4 is 4d6, but 4 points in the body ruleset",
        traits_of("attacker", arms=True),
    ),
    "attack": Option("The attack roll: a trait, dice, +1 or =17", traits_of("attacker")),
    "defence": Option("Instead of Evade, Parry or Agility; -1 adjusts", traits_of("target")),
    "evade": Option("The evasion roll; -1 adjusts the usual pool", traits_of("target")),
    "endurance": Option("The Endurance roll; -1 adjusts, =8 enters it", traits_of("target")),
    "force": Option("Its dice: 5, High, 2d8, =20", traits_of("nobody")),
    "visibility": Option("Who sees it: everyone, you, or the GM alone"),
    "location": Option("Where it lands"),
    "critical": Option("A critical blow"),
    "d100": Option("Your own d100, for a critical blow to a limb"),
    "times": Option("Repeat the attack, up to 20 times"),
    "devastating": Option("Trained fighters: 5 dice, at one die less to hit"),
    "ledge": Option("The height of a drop beside them: 6, 20ft"),
    "height": Option("In metres, or say the unit: 9, 7.5, 20ft"),
    "extra": Option("Extra dice for a bad landing"),
    "total": Option("The fall's total, from your own dice"),
}
