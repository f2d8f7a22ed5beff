"""/help and /rules."""

from cogs.render import guide
from cogs.render.reply import Reply
from cogs.support.call import Call
from cogs.support.declare import command
from cogs.support.options import Option


@command(called="help", options={"topic": Option("What to read about")})
async def help_(_: Call, topic: guide.Topic = "start") -> Reply:
    """How to start"""
    return guide.help_page(topic)


@command()
async def rules(call: Call) -> Reply:
    """The rules in force here"""
    return guide.rules_page(await call.read(lambda ctx: ctx.campaign))
