#!/usr/bin/env python3
"""The `oversight` command, run from a checkout."""

from oversight.cli import main

if __name__ == "__main__":
    main()
