"""Fills the database at DATABASE_URL with the catalog on standard input, and prints the keys."""

import json
import os
import sys

import django

AGENTS = 400

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from approvals.services.access import accounts
    from approvals.services.catalogs import catalog_apply

    admin = accounts.COMMAND_LINE
    catalog_apply(admin, sys.stdin.read(), "catalog.yaml")
    names = [f"agent-{number}" for number in range(AGENTS)]
    keys = {name: accounts.agent_add(admin, name, may_declare=True) for name in names}
    keys["plain"] = accounts.agent_add(admin, "plain")
    olga = accounts.user_add(admin, "olga", roles=["manager"], groups=["returns"])
    keys["olga"] = accounts.key_issue(admin, olga)
    print(json.dumps(keys))
