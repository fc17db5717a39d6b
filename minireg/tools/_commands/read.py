"""`minireg read`: print a section of the walkthrough, which an installed copy carries too."""

import re
from argparse import Namespace
from pathlib import Path


def run(options: Namespace) -> None:
    package = Path(__file__).parents[2]
    places = [package / "walkthrough.md", package.parent / "walkthrough.md"]
    path = places[0] if places[0].exists() else places[1]
    sections = re.findall(
        r"^### (\d+)\. (.*?)(?=^#{2,3} |\Z)", path.read_text("utf-8"), re.M | re.S
    )
    for number, text in sections:
        if options.section is None:
            print(f"{number:>2}. {text.splitlines()[0]}")
        elif options.section == int(number):
            print(f"{number}. {text.strip()}")
            return
    if options.section is not None:
        raise ValueError(f"The sections run from 1 to {len(sections)}.")
    print(f"\nThe whole text is {path}")
