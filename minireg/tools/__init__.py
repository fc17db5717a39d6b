"""The desktop side. It reads files and shows what the chapters compute.

Programs may use `cli.main`, `explain.explain` and `export.export`. The rest is private.
"""
