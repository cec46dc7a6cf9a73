import subprocess

import httpx

from oversight.embedded import Postgres, Redis


def running_servers(data_dir):
    return [server.name for server in (Postgres(data_dir), Redis(data_dir)) if server.is_running()]


def is_alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.returncode == 0 and not state.stdout.strip().startswith("Z")


def health(process):
    """The status of /healthz, or None when nothing answers."""
    try:
        return httpx.get(f"{process.url}/healthz", timeout=60, trust_env=False).status_code
    except httpx.TransportError:
        return None


def script(file, body):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"#!/bin/sh\n{body}\n")
    file.chmod(0o755)
    return file
