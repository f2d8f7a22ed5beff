"""Unscathed: settings, the command line, and `create_bot`."""

import argparse
import asyncio
import logging
import os
import random
import re
import sys
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import get_args

import platformdirs
from dotenv import dotenv_values

from cogs.boards import Boards
from cogs.client import Unscathed
from cogs.commands import COMMANDS
from cogs.deadlines import Deadlines
from cogs.declare import route
from cogs.running import StartError, serve
from data import schema
from data.store import Store
from rules.house import Ruleset

log = logging.getLogger("unscathed")

_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_DEMO_MODULES = ("simcord", "markdown_it", "linkify_it", "regex")


def create_bot(
    database: Path, rng: random.Random | None = None, *, dev_guild: int | None = None
) -> Unscathed:
    """A bot that is ready to start. It reads no environment."""
    bot = Unscathed(Store(database), rng or random.SystemRandom(), COMMANDS, route, dev_guild)
    bot.keepers += [Boards(bot), Deadlines(bot)]
    return bot


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    dev_guild: int | None
    log_level: str


def read_settings() -> Settings:
    """The environment wins over `.env`, which is read from here or from beside this file."""
    files = (folder / ".env" for folder in (Path.cwd(), Path(__file__).parent))
    file = next((path for path in files if path.is_file()), None)
    values = {**(_read_env_file(file) if file else {}), **os.environ}

    def text(name: str) -> str:
        return (values.get(name) or "").strip()

    def number(name: str) -> int | None:
        if text(name) and not re.fullmatch("[0-9]{1,20}", text(name)):
            raise StartError(f"{name} must be a whole number, not “{text(name)}”.")
        return int(text(name)) if text(name) else None

    level = text("LOG_LEVEL").upper() or "INFO"
    if level not in _LOG_LEVELS:
        raise StartError(f"LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}, not “{level}”.")
    default = platformdirs.user_data_path("unscathed", appauthor=False) / "unscathed.db"
    database = Path(text("DATABASE_PATH") or default).expanduser().resolve()
    return Settings(text("DISCORD_TOKEN"), database, number("DEV_GUILD_ID"), level)


def _read_env_file(file: Path) -> dict[str, str | None]:
    try:
        # Windows editors and PowerShell write byte-order marks, some of them in UTF-16.
        utf16 = file.read_bytes().startswith((b"\xff\xfe", b"\xfe\xff"))
        return dotenv_values(file, encoding="utf-16" if utf16 else "utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise StartError(f"Can't read {file} ({error}). Save it as UTF-8 text.") from None


def _require_token(settings: Settings) -> None:
    if not settings.token:
        raise StartError(
            "DISCORD_TOKEN is not set. Copy .env.example to .env and put your bot's token in it, "
            "or try the demo, which needs none."
        )
    if not re.fullmatch("[!-~]+", settings.token):
        raise StartError("DISCORD_TOKEN has spaces or other stray characters. Paste it again.")


def _run(_: argparse.Namespace) -> None:
    settings = read_settings()
    _require_token(settings)
    logging.basicConfig(
        level=settings.log_level, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    # Below INFO these log whole payloads, with tokens and the GM's secrets in them.
    for library in ("discord", "aiosqlite"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.root.level))
    schema.prepare(settings.database)
    log.info("Database: %s", settings.database)
    asyncio.run(serve(create_bot(settings.database, dev_guild=settings.dev_guild), settings.token))
    log.info("Stopped")


def _demo(arguments: argparse.Namespace) -> None:
    if not all(map(find_spec, _DEMO_MODULES)):
        raise StartError(
            'The demo needs simcord. Install it: pip install "simcord[preview]==3.2.1"'
        )
    from cogs import demo

    asyncio.run(demo.run(create_bot, arguments.ruleset, open_browser=not arguments.no_browser))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="unscathed",
        description="A Discord bot for injury and damage. With no command, it runs the bot.",
    )
    parser.set_defaults(run=_run)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    demo = commands.add_parser("demo", help="play in a browser, with no Discord token")
    demo.add_argument(
        "--ruleset",
        choices=get_args(Ruleset),
        default="combined",
        help="what to play by after the opening rockfall (default: combined)",
    )
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.set_defaults(run=_demo)
    return parser


def main() -> int:
    arguments = _parser().parse_args()
    try:
        arguments.run(arguments)
    except (StartError, schema.StorageError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0


if __name__ == "__main__":
    sys.exit(main())
