"""A stand-in for a slow link between one client and a server, which counts the client's waits."""

import select
import socket
import struct
import threading
from pathlib import Path

TCP_PORT_BASE = 6000


def is_asleep(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] in "SZ"
    except OSError:
        return True


class CountingLink:
    """Holds back all that the server sends until both ends have nothing more to do.

    So a client that asks many questions before it needs an answer is charged one wait, and the
    count does not depend on the speed of the machine.
    """

    def __init__(self, server):
        self._server = server
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.name = f"127.0.0.1:{self._listener.getsockname()[1] - TCP_PORT_BASE}"
        self.waits = 0
        self.replies = 0
        self._unparsed = b""

    def serve(self, process):
        threading.Thread(target=self._relay, args=[process.pid], daemon=True).start()

    def _relay(self, client_pid):
        with (
            self._listener,
            self._listener.accept()[0] as client,
            socket.socket(socket.AF_UNIX) as server,
        ):
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            server.connect(f"/tmp/.X11-unix/X{self._server.number}")
            held = b""
            try:
                while True:
                    is_idle = is_asleep(client_pid) and is_asleep(self._server.process.pid)
                    ready = select.select([client, server], [], [], 0.002 if held else None)[0]
                    for end in ready:
                        data = end.recv(1 << 20)
                        if not data:
                            return
                        if end is client:
                            server.sendall(data)
                        else:
                            held += data
                    if held and is_idle and not ready:
                        self._count(held)
                        client.sendall(held)
                        held = b""
            except ConnectionError:
                return

    def _count(self, data):
        before, data = self.replies, self._unparsed + data
        while len(data) >= 8:
            if not self.replies:  # the answer to the connection itself
                size = 8 + 4 * struct.unpack_from("=H", data, 6)[0]
            else:
                size = 32 + 4 * struct.unpack_from("=I", data, 4)[0] * (data[0] == 1)
            if size > len(data):
                break
            self.replies += data[0] <= 1
            data = data[size:]
        self._unparsed = data
        self.waits += self.replies > before
