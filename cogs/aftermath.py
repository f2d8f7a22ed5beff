"""All that follows a committed entry, once the caller has had their answer."""

from collections.abc import Container

from cogs.render import result as result_view
from cogs.support import posting
from cogs.support.bot import Unscathed
from data.reports.outcomes import Done


async def follow_up(bot: Unscathed, done: Done, revised: Container[int] = ()) -> None:
    """`revised` are the messages that the answer itself brought up to date."""
    for keeper in bot.keepers:
        keeper.notice(done)
    for revision in done.revisions:
        if revision.message not in revised:
            reply = result_view.result(revision.report)
            await posting.edit(bot, revision.channel, revision.message, reply)
    if done.copy and done.campaign.gm_channel:
        await posting.send(bot, done.campaign.gm_channel, result_view.copy(done.copy))
