"""The bot works when installed outside the checkout."""

import os
import re
import shutil
import subprocess
import sys

import aiohttp
import pytest

from tests.rig.process import ROOT, launched, settings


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
    requirements = [f"git+{repository.as_uri()}", "simcord[preview]==3.2.1"]
    if source == "wheel":
        run(python, "-m", "pip", "wheel", "--no-deps", "-w", folder, repository)
        requirements = [f"{next(folder.glob('*.whl'))}[demo]"]
    run(python, "-m", "pip", "install", *requirements)
    shutil.rmtree(repository)
    return {"python": python, "script": python.with_name("unscathed"), "cwd": folder}


@pytest.mark.skipif(not os.environ.get("TEST_INSTALLS"), reason="slow; set TEST_INSTALLS=1")
@pytest.mark.parametrize("source", ["wheel", "git"])
async def test_the_bot_and_the_demo_run(standin, database, tmp_path, source):
    installed = install(source, tmp_path)
    async with launched(standin.port, settings(database), **installed) as bot:
        await bot.logs("Ready as")
        await standin.ask("character create", name="Mara")
        assert "wound-card.png" in (await standin.ask("status")).files
        assert await bot.stop() == 0
    async with launched(0, {}, "demo", "--no-browser", **installed) as demo:
        await demo.logs("Ctrl-C")
        async with aiohttp.ClientSession() as http:
            assert (await http.get(re.search(r"http://127\.0\.0\.1:\d+", demo.log)[0])).ok
        assert await demo.stop() == 0
