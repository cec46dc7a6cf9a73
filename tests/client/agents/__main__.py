"""An agent that waits in its own process, for a test to kill."""

import json
import sys

from oversight_client import Oversight
from tests.client.agents import agent_in

oversight = Oversight()
with oversight.run("ticket"):
    agent_in(sys.argv[1], oversight, json.loads(sys.argv[2]), wait=60, lease="2s").start()
