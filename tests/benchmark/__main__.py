"""Reproduce the figures in README.md here: python -m tests.benchmark [PART ...]"""

import importlib
import platform
import sys

if __name__ == "__main__":
    print(f"CPython {platform.python_version()} on {platform.machine()}")
    for part in sys.argv[1:] or ["accuracy", "speed", "rows", "heap", "streams"]:
        print(f"\n{part}")
        importlib.import_module(f"tests.benchmark.{part}").main()
