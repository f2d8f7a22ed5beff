"""/gm screen and houserule, and approving requests under `strict`."""

from dataclasses import replace

from discord.app_commands import Namespace

from cogs.gm.rulings import group
from cogs.render import screen as screen_view
from cogs.render.reply import Reply
from cogs.support.call import Call
from cogs.support.declare import button, command
from cogs.support.options import Option
from cogs.support.playing import commit, show, submit
from data.actions.rule_changes import SetHouseRule
from data.context import Context
from data.play import submit as play
from data.queries import characters as queries
from data.queries import screen as screen_data
from data.visibility.permissions import require_gm
from rules import house_options
from rules.errors import Refusal
from rules.text import fold


def _names(ctx: Context, typed: str, _: Namespace) -> list[tuple[str, str]]:
    labels = {
        name: f"{name} ({house_options.shown(ctx.rules, name)}): {option.meaning}"
        for name, option in house_options.OPTIONS.items()
    }
    return [(label, name) for name, label in labels.items() if fold(typed) in fold(label)]


def _values(_: Context, typed: str, others: Namespace) -> list[tuple[str, str]]:
    name = house_options.read_option(others.name or "")
    number = [(f"{typed}: {house_options.OPTIONS[name].meaning}", typed)] if typed.isdigit() else []
    return number + house_options.choices(name)


_OPTIONS = {
    "name": Option("Which rule; leave it out to list them all", _names),
    "value": Option("Its new value, or default", _values),
}


@command(group)
async def screen(call: Call) -> Reply:
    """True numbers, blind rolls, waiting blows and drafts"""
    return await screen_page(call, "1")


@button("screen")
async def screen_page(call: Call, number: str) -> Reply:
    shown = await call.read(lambda ctx: screen_data.screen(ctx, int(number)))
    return replace(screen_view.screen(shown), replaces=True)


@command(group, options=_OPTIONS)
async def houserule(call: Call, name: str | None = None, value: str | None = None) -> Reply:
    """List, set or reset house rules"""
    if name is not None and value is not None:
        return await submit(call, SetHouseRule(name, value))

    def listing(ctx: Context) -> Reply:
        require_gm(ctx)
        if value is not None:
            raise Refusal("Which house rule? Give its name as well.")
        names = [house_options.read_option(name)] if name else list(house_options.OPTIONS)
        return screen_view.house_rules(ctx.rules, names)

    return await call.read(listing)


@button("petition")
async def reopen_petition(call: Call, token: str) -> Reply:
    return replace(
        show(await call.read(lambda ctx: queries.approval_request(ctx, token))), private=True
    )


@button("approve")
async def approve(call: Call, token: str) -> Reply:
    outcome = await commit(call, lambda ctx: play.approve(ctx, token))
    return Reply(text="✅ Approved.", replaces=True, then=show(outcome))


@button("decline")
async def decline(call: Call, token: str) -> Reply:
    await call.write(lambda ctx: play.decline(ctx, token))
    return Reply(text="Declined. Nothing has changed.", replaces=True)
