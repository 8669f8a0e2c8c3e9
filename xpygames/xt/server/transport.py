"""From a display name to a socket and a cookie, by the rules of libX11.

python-xlib's own code ignores wildcard Xauthority entries, takes the last duplicate, picks the
wrong cookie for a remote host, and starts a subprocess to learn the platform.
"""

import os
import socket
from collections.abc import Iterator
from typing import NamedTuple

from xpygames.files import in_home, read_limited

FAMILY_INTERNET, FAMILY_INTERNET6, FAMILY_LOCAL, FAMILY_WILD = 0, 6, 256, 65535
COOKIE_KIND = b"MIT-MAGIC-COOKIE-1"
TCP_PORT_BASE = 6000
_XAUTHORITY_LIMIT = 16 << 20


class DisplayName(NamedTuple):
    """The parts of a name such as `tcp/host:0.1`."""

    protocol: str
    host: str
    number: int
    screen: int


def parse_display_name(name: str) -> DisplayName:
    """Split `[protocol/][host]:number[.screen]`. A host that starts with `/` is a socket.

    The name may also be `[unix:]/path/of/socket[.screen]`.
    """
    place, colon, numbers = name.rpartition(":")
    number, dot, screen = numbers.partition(".")
    has_number = colon and _is_number(number) and (_is_number(screen) or not dot)
    if name.startswith("unix:/") or (name.startswith("/") and not has_number):
        return _parse_socket_path(name.removeprefix("unix:"))
    if not has_number:
        raise ValueError("A display name looks like :0 or host:0, or is the path of a socket.")
    protocol, _, host = ("", "", place) if place.startswith("/") else place.rpartition("/")
    if protocol not in ("", "unix", "tcp", "inet", "inet6"):
        raise ValueError("The protocol of a display name is unix, tcp, inet or inet6.")
    return DisplayName(protocol, host.strip("[]"), int(number), int(screen or 0))


def _parse_socket_path(path: str) -> DisplayName:
    stem, _, screen = path.rpartition(".")
    if _is_number(screen) and not os.path.exists(path):
        path = stem
    else:
        screen = "0"
    # Xauthority lists cookies by display number, and servers name their sockets X0, X1 and so on.
    names = (os.path.basename(each) for each in (os.path.realpath(path), path))
    number = next((name[1:] for name in names if name[:1] == "X" and _is_number(name[1:])), "0")
    return DisplayName("unix", path, int(number), int(screen))


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 10


def host_name() -> str:
    return socket.gethostname()


def open_socket(display: DisplayName) -> socket.socket:
    protocol, host, number, _ = display
    if host.startswith("/"):
        # XQuartz's socket has the colon and the number in its name.
        return _open_local(host) if protocol else _open_local(f"{host}:{number}", host)
    if protocol == "unix" or host == "unix" or not (protocol or host):
        path = f"/tmp/.X11-unix/X{number}"
        try:
            return _open_local("\0" + path, path)
        except OSError:
            if protocol or host:
                raise
    if TCP_PORT_BASE + number > 0xFFFF:
        raise ConnectionRefusedError
    stream = socket.create_connection((host or "localhost", TCP_PORT_BASE + number))
    stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return stream


def _open_local(*paths: str) -> socket.socket:
    for path in paths:
        stream = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM)
        try:
            stream.connect(path)
        except OSError:
            stream.close()
        else:
            return stream
    raise ConnectionRefusedError


def server_address(stream: socket.socket) -> tuple[int, bytes]:
    """The family and address under which Xauthority lists the server behind this socket."""
    if stream.family != socket.AF_UNIX:
        host = stream.getpeername()[0].removeprefix("::ffff:").partition("%")[0]
        if host not in ("127.0.0.1", "::1"):
            if ":" in host:
                return FAMILY_INTERNET6, socket.inet_pton(socket.AF_INET6, host)
            return FAMILY_INTERNET, socket.inet_aton(host)
    return FAMILY_LOCAL, os.fsencode(host_name())


def find_cookie(server: tuple[int, bytes], number: int) -> bytes | None:
    """The first cookie in the user's Xauthority file that fits this server and display."""
    try:
        path = os.environ.get("XAUTHORITY") or in_home(".Xauthority")
        data = read_limited(path, _XAUTHORITY_LIMIT)
    except OSError:
        return None
    for family, (address, display, kind, cookie) in _entries(data):
        fits_server = family == FAMILY_WILD or (family, address) == server
        if fits_server and display in (b"", b"%d" % number) and kind == COOKIE_KIND:
            return cookie
    return None


def _entries(data: bytes) -> Iterator[tuple[int, list[bytes]]]:
    at = 0
    while at < len(data):
        family = int.from_bytes(data[at : at + 2])
        at += 2
        fields = []
        for _ in range(4):
            end = at + 2 + int.from_bytes(data[at : at + 2])
            fields.append(data[at + 2 : end])
            at = end
        if at <= len(data):
            yield family, fields
