"""A stand-in on loopback for a tunnel to the internet. Like one, it has a name, ends HTTPS, and passes the Host on."""

import select
import socket
import socketserver
import ssl
import subprocess
import threading
from contextlib import suppress

NAME = "table.localhost"  # browsers take it for loopback, and to the server it is a name like any other
NO_SOCKETS = b"HTTP/1.1 400 Bad Request\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


def certify(folder):
    """Write fullchain.pem and privkey.pem, which browsers must be told to accept."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *request.split(), "-subj", f"/CN={NAME}"], cwd=folder, check=True, capture_output=True)


class Tunnel(socketserver.ThreadingTCPServer):
    """Leads from `base` to a server's port. Set `sockets` to "refused" or "swallowed" for one that drops WebSockets."""

    daemon_threads = True

    def __init__(self, port, folder):
        super().__init__(("127.0.0.1", 0), None)
        certify(folder)
        self._port, self._tls = port, ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(folder / "fullchain.pem", folder / "privkey.pem")
        self.base, self.sockets = f"https://{NAME}:{self.server_address[1]}", "passed"
        self.requests = []  # the first line of each
        self.downloaded = 0  # bytes, with headers
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def finish_request(self, request, client_address):
        with (
            suppress(OSError),
            self._tls.wrap_socket(request, server_side=True) as browser,
            socket.create_connection(("127.0.0.1", self._port)) as server,
        ):
            while True:
                source = select.select([browser, server], [], [])[0][0]
                if not (data := source.recv(65536)):  # more than a TLS record, so that none is left half read
                    return
                if source is server:
                    self.downloaded += len(data)
                    browser.sendall(data)
                elif self.sockets == "passed" or b"upgrade: websocket" not in data.lower():
                    self.requests += [data.partition(b"\r\n")[0].decode()] if data.startswith((b"GET", b"POST")) else []
                    server.sendall(data)
                elif self.sockets == "refused":
                    browser.sendall(NO_SOCKETS)
                    return
