"""Verifies each result that gridhall posts, and prints it.

pip install standardwebhooks && GRIDHALL_WEBHOOK_SECRET=whsec_... python examples/webhook_receiver.py 9000
"""

import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks.webhooks import Webhook, WebhookVerificationError

webhook = Webhook(os.environ["GRIDHALL_WEBHOOK_SECRET"])
seen: set[str] = set()  # A real back end keeps these ids in its database, with what each one changed.


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["content-length"]))
        try:
            game = webhook.verify(body, dict(self.headers))["data"]
        except WebhookVerificationError:
            return self.send_error(401)
        if self.headers["webhook-id"] not in seen:
            seen.add(self.headers["webhook-id"])
            winners = [player["ref"] for player in game["players"] if player["seat"] == game["result"]["winner"]]
            print(game["id"], game["result"]["reason"], *winners, flush=True)
        self.send_response(204)
        self.end_headers()


HTTPServer(("127.0.0.1", int(sys.argv[1])), Receiver).serve_forever()
