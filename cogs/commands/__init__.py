"""One module for each family of commands. Importing one also registers its buttons."""

from cogs.client import AnyCommand
from cogs.commands import character, guide, harm, heal, roll, setup, status

COMMANDS: list[AnyCommand] = [
    roll.roll,
    *harm.PUBLIC,
    heal.heal,
    status.status,
    status.party,
    character.group,
    setup.setup,
    guide.help_,
    guide.rules,
]
