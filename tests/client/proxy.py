"""A loopback proxy in front of Oversight that loses, refuses and changes what passes through."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Proxy:
    """Faults go by the end of a path, such as `/claim`. `seen` lists (method, path, body)."""

    def __init__(self, server):
        self.seen, self.refusing, self.losing = [], set(), {}
        self.before_reply = lambda path, body: body
        proxy = self

        class Handler(BaseHTTPRequestHandler):
            def relay(self):
                content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                ending = "/" + self.path.partition("?")[0].rpartition("/")[2]
                proxy.seen.append((self.command, self.path, json.loads(content or "null")))
                if {ending, "*"} & proxy.refusing:
                    return self.answer(502, b"<h1>Bad gateway</h1>")
                headers = {"Authorization": self.headers["Authorization"]}
                reply = server.request(self.command, self.path, content, headers)
                body = proxy.before_reply(self.path, reply.json())
                if proxy.losing.get(ending):
                    proxy.losing[ending] -= 1
                    return None
                return self.answer(reply.status_code, json.dumps(body).encode())

            def answer(self, status, body):
                self.send_response(status)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *arguments):
                pass

            do_GET = do_POST = do_PUT = relay

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def bodies(self, ending):
        return [body for _, path, body in self.seen if path.endswith(ending)]

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()
