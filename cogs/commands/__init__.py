"""One module for each family of commands. Importing one registers its buttons and subcommands."""

from cogs import assessing as assess
from cogs import combat as harm
from cogs import dice as roll
from cogs import guide, history, odds, results, status
from cogs import scenes as scene
from cogs.admin import campaigns as campaign
from cogs.admin import privacy
from cogs.admin import settings as setup
from cogs.characters import files as transfer
from cogs.characters import sheets as character
from cogs.commands import heal
from cogs.gm import drafts as gm_drafts
from cogs.gm import monsters as gm_monsters
from cogs.gm import rulings as gm
from cogs.gm import screen as gm_screen
from cogs.support.bot import AnyCommand

__all__ = ["COMMANDS", "assess", "gm_drafts", "gm_monsters", "gm_screen", "results", "transfer"]

COMMANDS: list[AnyCommand] = [
    roll.roll,
    *harm.PUBLIC,
    heal.heal,
    status.status,
    status.party,
    history.history,
    history.undo,
    character.group,
    gm.group,
    odds.group,
    scene.group,
    campaign.group,
    setup.setup,
    privacy.group,
    guide.help_,
    guide.rules,
]
