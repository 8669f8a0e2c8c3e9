"""A proxy on the loopback address that delays everything between clients and a local server."""

import asyncio
import socket
import threading

from tests.support.link import TCP_PORT_BASE


class SlowLink:
    def __init__(self, display_name, round_trip_seconds):
        self._path = f"/tmp/.X11-unix/X{display_name[1:]}"
        self._delay = round_trip_seconds / 2
        listener = socket.create_server(("127.0.0.1", 0))
        self.name = f"127.0.0.1:{listener.getsockname()[1] - TCP_PORT_BASE}"
        threading.Thread(target=asyncio.run, args=[self._serve(listener)], daemon=True).start()

    async def _serve(self, listener):
        await (await asyncio.start_server(self._join, sock=listener)).serve_forever()

    async def _join(self, from_client, to_client):
        to_client.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        from_server, to_server = await asyncio.open_unix_connection(self._path)
        await asyncio.gather(
            self._carry(from_client, to_server), self._carry(from_server, to_client)
        )

    async def _carry(self, reader, writer):
        def deliver(data):
            if not writer.is_closing():
                writer.write(data)

        later = asyncio.get_running_loop().call_later
        try:
            while data := await reader.read(1 << 20):
                later(self._delay, deliver, data)
        except ConnectionError:
            pass
        writer.close()
