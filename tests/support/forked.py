"""Starts of our commands that share their imports, which are over half of what a start costs.

Each start is still a process of its own, and a child of the test.
"""

import ctypes
import marshal
import os
import socket
import subprocess
import sys
from functools import cache
from pathlib import Path

COMMANDS = Path(sys.executable).parent
_SHARED = {"xmines", "xsweeper", "xsupermine", "xcubes", "xmcheat"}
_PR_SET_CHILD_SUBREAPER = 36
_prctl = ctypes.CDLL(None).prctl


def can_fork(command, environment):
    """Say whether Python would start with this environment just as it did for the fork server."""
    read_early = ("LANG", "LC_", "PYTHON", "LD_", "TZ")
    settings = {name: value for name, value in environment.items() if name.startswith(read_early)}
    is_ours = command in _SHARED and environment.get("PATH", "").startswith(f"{COMMANDS}:")
    return is_ours and settings == {"LANG": "C.UTF-8"}


@cache
def _server(command):
    """Start the command's fork server, which ends when this process closes the socket."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("forkserver.py"), COMMANDS / command],
            env={"LANG": "C.UTF-8"},
            stdin=theirs,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
    return ours, process


class Forked(subprocess.Popen):
    """A Popen that needs `cwd`, `env` and all three streams. Beyond those it heeds only `text`."""

    def _execute_child(self, words, _program, _hook, _close, _passed, folder, environment, *rest):
        pipes = input_end, _, _, output_end, _, error_end = rest[3:9]
        requests, server = _server(words[0])
        request = marshal.dumps((words[1:], environment, os.fspath(folder)))
        _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        try:
            socket.send_fds(requests, [request], [input_end, output_end, error_end])
            self.pid = int(requests.recv(32))
        except (ConnectionError, ValueError):
            raise AssertionError(f"it ended: {server.communicate()[1].decode()}") from None
        finally:
            _prctl(_PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)
        self._child_created = True
        self._close_pipe_fds(*pipes)
