"""The stand-in's gateway: identify, heartbeat, events and resume."""

import json
from collections import deque
from contextlib import suppress

from aiohttp import web

from tests.rig import payloads


class Session:
    def __init__(self, socket):
        self.socket = socket
        self.sequence = 0
        self.recent = deque(maxlen=500)

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        # A dropped connection loses nothing: a resume replays it.
        with suppress(ConnectionError):
            await self.socket.send_str(frame)


class Gateway:
    def __init__(self, guilds):
        self.guilds = guilds
        self.url = ""
        self.shards = 1
        self.sessions = {}
        self.intents = None
        self.resumes = 0

    async def dispatch(self, guild, event, data):
        await self.sessions[(guild >> 22) % self.shards].dispatch(event, data)

    async def drop(self):
        for session in self.sessions.values():
            await session.socket.close(code=4000)

    async def serve(self, request):
        socket = web.WebSocketResponse(max_msg_size=0)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._receive(socket, **json.loads(frame.data))
        return socket

    async def _receive(self, socket, op, d):
        if op == 1:
            await socket.send_json({"op": 11})
        elif op == 2:
            await self._identify(socket, d)
        elif op == 6:
            self.resumes += 1
            session = self.sessions[int(d["session_id"])]
            session.socket = socket
            for frame in [frame for number, frame in session.recent if number > d["seq"]]:
                await socket.send_str(frame)
            await session.dispatch("RESUMED", {})

    async def _identify(self, socket, identify):
        shard, self.shards = identify.get("shard", (0, 1))
        self.intents = identify["intents"]
        session = self.sessions[shard] = Session(socket)
        mine = [guild for guild in self.guilds if (guild >> 22) % self.shards == shard]
        ready = {
            "user": payloads.user(payloads.APPLICATION),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in mine],
            "session_id": str(shard),
            "resume_gateway_url": self.url,
            "shard": [shard, self.shards],
            "application": {"id": str(payloads.APPLICATION), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for guild in mine:
            await session.dispatch("GUILD_CREATE", payloads.guild(guild))
