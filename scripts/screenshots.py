"""Takes the pictures in docs/images from the demo. Needs the `dev` extra and Chromium.

Usage: .venv/bin/python -m scripts.screenshots
"""

import asyncio
from pathlib import Path

from bot import create_bot
from cogs import demo
from tests.support.browser import browser

IMAGES = Path(__file__).parents[1] / "docs" / "images"
PHONE, DESKTOP = 390, 900


class Camera:
    def __init__(self, on, chromium, folder):
        self.on, self.chromium, self.folder = on, chromium, folder

    async def shoot(self, name, viewer, message, width=PHONE):
        channel = next(c for c in viewer.guild.channels.values() if c.id == message.channel_id)
        async with self.on.env.preview(channel, viewers=[viewer], layout="channel") as preview:
            page = await self.chromium.new_page(
                viewport={"width": width, "height": 1800}, device_scale_factor=1.5
            )
            await page.goto(preview.url)
            article = page.locator(f'.channel-message[data-message-id="{message.id}"]')
            await article.wait_for()
            await page.wait_for_timeout(700)
            await article.screenshot(path=self.folder / f"{name}.png")
            await page.close()


async def main():
    async with demo.stage(create_bot) as on, browser() as chromium:
        camera = Camera(on, chromium, IMAGES)
        await camera.shoot("rockfall", on.ana, (await demo.rockfall(on)).response)
        waiting = (await demo.ambush(on, "body")).response
        await camera.shoot("waiting-blow", on.ana, waiting)
        await on.ana.click(waiting, label="Recommended")
        on.dice.script.append(12)
        for blow in (
            {"damage": "16", "location": "left_arm", "critical": True},
            {"damage": "7", "location": "right_leg"},
            {"damage": "9", "location": "chest", "critical": True},
        ):
            await on.gm.slash(on.table, "hit", target="Mara", **blow)
        await camera.shoot("wound-card", on.ana, (await on.ana.slash(on.table, "status")).response)


if __name__ == "__main__":
    asyncio.run(main())
