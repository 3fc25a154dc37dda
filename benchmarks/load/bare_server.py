"""The yardstick: websockets on uvloop, sending a fixed frame to a room for each one received."""

import sys
from collections import defaultdict

import uvloop
from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed

rooms = defaultdict(list)


async def main(frame_bytes: int) -> None:
    frame = b"x" * frame_bytes

    async def relay(socket) -> None:
        room = rooms[socket.request.path]
        room.append(socket)
        try:
            while True:
                await socket.recv(decode=False)
                broadcast(room, frame, text=True)
        except ConnectionClosed:
            pass

    async with serve(relay, "127.0.0.1", 0, compression=None, backlog=1024) as server:
        print(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1])))
