"""`python -m minireg` is the `minireg` command."""

from .tools.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
