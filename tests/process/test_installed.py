"""The bot works when installed outside the checkout."""

import os
import re
import shutil
import subprocess
import sys

import aiohttp
import pytest

from tests.rig.process import ROOT, launched, settings
from tests.support.game import RELEASED_SERVER


def run(*command):
    subprocess.run(command, check=True, capture_output=True)


def install(source, folder):
    """From a fresh repository of the working tree, so that nothing ignored can help."""
    repository, python = folder / "repository", folder / "venv/bin/python"
    ignored = (".*", "build", "*.egg-info", "__pycache__", "tests", "docs")
    shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(*ignored))
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for step in (("init",), ("add", "."), (*identity, "commit", "-m", "Test")):
        run("git", "-C", repository, *step)
    run(sys.executable, "-m", "venv", folder / "venv")
    # Older releases of pip take no URL without a host after an @.
    requirements = [f"unscathed[demo] @ git+file://localhost{repository.as_posix()}"]
    if source == "wheel":
        run(python, "-m", "pip", "wheel", "--no-deps", "-w", folder, repository)
        requirements = [f"{next(folder.glob('*.whl'))}[demo]"]
    run(python, "-m", "pip", "install", *requirements)
    shutil.rmtree(repository)
    return {"python": python, "script": python.with_name("unscathed"), "cwd": folder}


@pytest.mark.skipif(not os.environ.get("TEST_INSTALLS"), reason="slow; set TEST_INSTALLS=1")
@pytest.mark.parametrize("source", ["wheel", "git"])
async def test_it_upgrades_format_1_and_plays_and_the_demo_runs(
    standin, database, tmp_path, source
):
    installed = install(source, tmp_path)
    database.parent.mkdir(exist_ok=True)
    shutil.copy(ROOT / "tests/fixtures/format-1.db", database)
    standin.guilds[0] = RELEASED_SERVER
    async with launched(standin.port, settings(database), **installed) as bot:
        await bot.logs("Ready as")
        assert "Mara" in (await standin.ask("party")).text
        preview = await standin.ask("character import", file=standin.upload("a.csv", b"name\nNew"))
        await standin.press(preview, "Import")
        assert "Entry" in (await standin.ask("hit", target="New", damage="3")).text
        assert "wound-card.png" in (await standin.ask("status")).files
        assert await bot.stop() == 0
    assert database.with_name(f"{database.name}.format-1.bak").exists()
    async with launched(0, settings(database), "check", **installed) as check:
        assert await check.exit_code() == 0
    async with launched(0, {}, "demo", "--no-browser", **installed) as demo:
        await demo.logs("Ctrl-C")
        async with aiohttp.ClientSession() as http:
            assert (await http.get(re.search(r"http://127\.0\.0\.1:\d+", demo.log)[0])).ok
        assert await demo.stop() == 0
