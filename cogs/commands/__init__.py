"""One module for each family of commands. Importing one registers its buttons and subcommands."""

from cogs.client import AnyCommand
from cogs.commands import (
    assess,
    campaign,
    character,
    gm,
    gm_drafts,
    gm_monsters,
    gm_screen,
    guide,
    harm,
    heal,
    history,
    odds,
    privacy,
    results,
    roll,
    scene,
    setup,
    status,
    transfer,
)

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
