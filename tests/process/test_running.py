import re
import signal
import socket

import discord
import pytest

from tests.rig.process import launched, running, settings
from tests.rig.standin import TOKEN


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_it_starts_plays_and_stops_cleanly(standin, database, how):
    async with running(standin, database, LOG_LEVEL="debug") as bot:
        assert "joins the game" in (await standin.ask("character create", name="Mara")).text
        assert await bot.stop(how) == 0
    assert str(database) in bot.log
    assert TOKEN not in bot.log
    assert "Traceback" not in bot.log
    assert standin.gateway.intents == discord.Intents(guilds=True).value
    asked = discord.Permissions(int(re.search(r"permissions=(\d+)", bot.log)[1]))
    assert asked.send_messages
    assert not asked.value & discord.Permissions.elevated().value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_settings_come_from_dot_env(standin, tmp_path, encoding):
    lines = f"DISCORD_TOKEN={TOKEN}\r\nDATABASE_PATH=saves/mine.db\r\n"
    (tmp_path / ".env").write_bytes(lines.encode(encoding))
    async with launched(standin.port, {}, cwd=tmp_path) as bot:
        await bot.logs("Invite the bot")
        assert await bot.stop() == 0
    assert (tmp_path / "saves/mine.db").exists()


async def fails(port, environment):
    async with launched(port, environment) as bot:
        assert await bot.exit_code() == 1
    assert "Traceback" not in bot.log
    assert "secret" not in bot.log
    (message,) = (line for line in bot.log.splitlines() if " INFO " not in line)
    return message


@pytest.mark.parametrize(
    ("changed", "says"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong-secret"}, "rejected the token"),
        ({"DISCORD_TOKEN": "two\nsecret lines"}, "stray characters"),
        ({"DEV_GUILD_ID": "mine"}, "DEV_GUILD_ID must be"),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL must be"),
    ],
)
async def test_a_bad_setting_gets_one_message(standin, database, changed, says):
    assert says in await fails(standin.port, settings(database, **changed))


async def test_no_network(database):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "Can't reach Discord" in await fails(closed.getsockname()[1], settings(database))


async def test_a_corrupt_or_unwritable_database(standin, database):
    database.write_bytes(b"not a database" * 100)
    assert "is damaged" in await fails(standin.port, settings(database))
    assert "can't be written" in await fails(standin.port, settings(database / "inside.db"))
