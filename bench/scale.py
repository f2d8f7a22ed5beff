"""How commands fare as a campaign grows, and beside a full import. Needs 2 GB of disk."""

import asyncio
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from bench.harness import medians, subject
from data.actions.monsters import Spawn
from data.actions.strike import Strike
from data.context import Caller, open_context
from data.db import schema
from data.play.submit import submit
from rules.attack import Attack
from rules.editing import Fields
from tests.rig import payloads

PLAYED = 10_000
ASKED = {
    "/hit": ("hit", {"target": "Band 1 7", "damage": "sword"}),
    "autocomplete": ("hit", {"target": "band 1", "focused": "target"}),
    "autocomplete, misspelt": ("hit", {"target": "bnad 1 7", "focused": "target"}),
    "/history": ("history", {}),
    "/history of one": ("history", {"character": "Band 1 7"}),
}
# Repeats the played entries under new ids, which is far quicker than playing them again.
COPIES = (
    "INSERT INTO entries (id, ref, campaign_id, channel_id, actor, at, disclosure, kind, by_gm,"
    " rolled, undone, posted, interaction_id, body)"
    " SELECT id + ?1, hex(randomblob(7)), campaign_id, channel_id, actor, at, disclosure, kind,"
    " by_gm, rolled, undone, posted, id + ?1, body FROM entries WHERE id <= ?2",
    "INSERT INTO changes SELECT entry_id + ?1, entity, entity_id, before, after FROM changes"
    " WHERE entry_id <= ?2",
    "INSERT INTO mentions SELECT campaign_id, character_id, entry_id + ?1 FROM mentions"
    " WHERE entry_id <= ?2",
    "INSERT INTO wounds SELECT campaign_id, character_id, id + (?1 << 22), wound FROM wounds"
    " WHERE id >> 22 <= ?2",
)


def build(path, characters, entries):
    schema.prepare(path)
    rng, caller = Random(1), Caller(payloads.guild_id(0), 1, payloads.GM, 0, manages_server=True)
    bands = [Fields(f"Band {band}", kind="major") for band in range(characters // 50)]
    requests = [Spawn(band, 50, hidden=False) for band in bands]
    while len(requests) < PLAYED:
        name = f"Band {rng.randrange(len(bands))} {rng.randint(1, 50)}"
        requests.append(Strike(name, Attack("weapon", "4")))
    with closing(schema.connect(path)) as db:
        db.execute("BEGIN")
        for request in requests:
            submit(open_context(db, caller, rng, writing=True), request)
        for offset in range(PLAYED, entries, PLAYED):
            for copy in COPIES:
                db.execute(copy, (offset, PLAYED))
        db.execute("COMMIT")
    return path


async def compare(title, small, large):
    async with subject(database=small) as first, subject(database=large) as second:
        for name, (command, options) in ASKED.items():
            before, after = await medians([first, second], command, each=50, **options)
            print(f"{title}, {name}: {before:.2f} ms to {after:.2f} ms, {after / before:.2f}x")


async def beside_a_full_import():
    rows = "".join(f'Orc {n},major,4,"Evade 3, Parry 4",Axe 5\n' for n in range(2000))
    async with subject(servers=2) as bot:
        await bot.ask("character create", name="Mara")
        file = bot.standin.upload("orcs.csv", f"name,kind,mind,skills,weapons\n{rows}".encode())

        async def move_house():
            preview = await bot.ask("character import", server=1, file=file)
            await bot.standin.press(preview, "Import")
            for kind in ("json", "csv"):
                assert (await bot.ask("character export", server=1, format=kind)).files

        start, moving, slowest = time.perf_counter(), asyncio.create_task(move_house()), 0
        while not moving.done():
            slowest = max(slowest, (await bot.ask("hit", target="Mara", damage="1")).latency)
        await moving
        took = time.perf_counter() - start
    print(f"2,000 in and out twice: {took:.1f} s; slowest /hit beside it {slowest * 1000:.0f} ms")


async def main():
    await beside_a_full_import()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small = build(folder / "small.db", 200, 100_000)
        await compare("200 to 2,000 characters", small, build(folder / "wide.db", 2000, 100_000))
        long = build(folder / "long.db", 200, 1_000_000)
        await compare("100,000 to 1,000,000 entries", small, long)
        print(f"1,000,000 entries: {long.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    asyncio.run(main())
