"""/help and /rules."""

from cogs.call import Call
from cogs.declare import command
from cogs.options import Option
from cogs.views import guide
from cogs.views.reply import Reply


@command(called="help", options={"topic": Option("What to read about")})
async def help_(_: Call, topic: guide.Topic = "start") -> Reply:
    """How to start"""
    return guide.help_page(topic)


@command()
async def rules(call: Call) -> Reply:
    """The rules in force here"""
    return guide.rules_page(await call.read(lambda ctx: ctx.campaign))
