"""Takes the pictures in docs/images from the demo. Needs the `dev` extra and Chromium.

Usage: .venv/bin/python -m scripts.screenshots
"""

import asyncio
from pathlib import Path
from random import Random

from bot import create_bot
from cogs.support import demo
from tests.support.browser import browser

IMAGES = Path(__file__).parents[1] / "docs" / "images"
PHONE = 390


class Camera:
    def __init__(self, on, chromium, folder):
        self.on, self.chromium, self.folder = on, chromium, folder

    async def shoot(self, name, viewer, message, width=PHONE):
        async with self.on.env.preview(
            self.on.table, viewers=[viewer], layout="channel"
        ) as preview:
            page = await self.chromium.new_page(
                viewport={"width": width, "height": 1800}, device_scale_factor=1.5
            )
            await page.goto(preview.url)
            article = page.locator(f'.channel-message[data-message-id="{message.id}"]')
            await article.wait_for()
            await page.wait_for_timeout(700)
            await article.screenshot(path=self.folder / f"{name}.png")
            await page.close()


async def opening(on, camera):
    await camera.shoot("rockfall", on.ana, (await demo.rockfall(on)).response)
    waiting = (await demo.ambush(on, "body")).response
    await camera.shoot("waiting-blow", on.ana, waiting)
    await on.ana.click(waiting, label="Recommended")
    for blow in (
        {"damage": "16", "location": "left_arm", "critical": True, "d100": 12},
        {"damage": "7", "location": "right_leg"},
        {"damage": "9", "location": "chest", "critical": True},
    ):
        await on.gm.slash(on.table, "hit", target="Mara", **blow)
    await camera.shoot("wound-card", on.ana, (await on.ana.slash(on.table, "status")).response)


async def fight(on, camera):
    """The fight in the GM's guide."""

    async def gm(command, **options):
        return (await on.gm.slash(on.table, command, **options)).response

    seeded = Random(11)
    on.dice.script.extend(seeded.randint(1, 6) for _ in range(300))
    await gm("gm spawn", name="Goblin", count=4, weapon="spear", skills="Strike 7")
    await gm("gm reveal", target="Goblin")
    draft = await gm("gm hit", target="party", attacker="Goblin", damage="spear", attack="strike")
    await camera.shoot("gm-draft", on.gm, draft)
    await on.gm.click(draft, label="Post")
    await camera.shoot("gm-posted", on.ana, on.table.last_message)
    await on.ben.slash(on.table, "hit", target="Goblin 2", damage="axe")
    await camera.shoot("gm-screen", on.gm, await gm("gm screen"))
    await gm("hit", target="Mara", damage="=40", note="Meant for the ogre")
    await gm("undo")
    await camera.shoot("gm-history", on.gm, await gm("history"))


async def remote(on, camera):
    await demo.rockfall(on)
    await camera.shoot("board", on.ana, (await demo.start_scene(on)).response)
    odds = await on.ana.slash(on.table, "odds fall", target="Mara", height="9")
    await camera.shoot("odds", on.ana, odds.response)


async def main():
    for story in (opening, fight, remote):
        async with demo.stage(create_bot) as on, browser() as chromium:
            await story(on, Camera(on, chromium, IMAGES))


if __name__ == "__main__":
    asyncio.run(main())
