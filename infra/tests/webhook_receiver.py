"""A webhook's receiver on loopback, and the owner's key that can set it."""

import base64
import json
import queue
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from conftest import ROOT


def store_owners_key(dynamodb, table):
    """Returns the key."""
    owner = json.loads((ROOT / "tests/fixtures/keys-1/owner.json").read_text())
    item = {
        name: {"B": base64.b64decode(value["B"])} if "B" in value else value
        for name, value in owner["item"].items()
    }
    dynamodb.put_item(TableName=table, Item=item)
    return owner["key"]


@contextmanager
def receiver():
    """Yields its address, and a queue of the events that are posted to it."""
    events = queue.Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            events.put(json.loads(self.rfile.read(int(self.headers["content-length"]))))
            self.send_response(204)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://localhost:{server.server_port}/", events
        finally:
            server.shutdown()
