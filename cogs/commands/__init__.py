"""One module for each family of commands. Importing one also registers its buttons."""

from cogs.client import AnyCommand
from cogs.commands import assess, character, gm, guide, harm, heal, roll, setup, status

__all__ = ["COMMANDS", "assess"]

COMMANDS: list[AnyCommand] = [
    roll.roll,
    *harm.PUBLIC,
    heal.heal,
    status.status,
    status.party,
    character.group,
    gm.group,
    setup.setup,
    guide.help_,
    guide.rules,
]
