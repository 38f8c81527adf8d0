"""A phone that drops off the network while it is connecting."""

import socket
import struct
import sys

from tests.web.serving import PATIENCE

RESET_ON_CLOSE = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)


def test_a_connection_reset_before_it_is_accepted_leaves_the_server_listening(server):
    for _ in range(50):
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET_ON_CLOSE)
    assert server.request(server.link()).status == 200
