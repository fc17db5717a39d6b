"""A page or a picture replaces only a file that minireg wrote."""

import os
import re

# How every release has begun its pages and its pictures.
OURS = re.compile(
    r'<!doctype html>\n<html lang="en">\n.*\n.*\n<link rel="icon" href="data:,">\n<title>.*\n'
    r"<style>\n  :root { color-scheme: light dark; accent-color: #0072b2; }"
    r'|<svg [^>]* font-family="sans-serif" font-size="13" text-anchor="middle" fill="#222" >'
)


def check_replaceable(path: str | os.PathLike[str]) -> None:
    if os.path.isfile(path):
        with open(path, encoding="utf-8", errors="replace") as file:
            start = file.read(10_000)
        if start and not OURS.match(start):
            cause = f"That would overwrite {os.fspath(path)}, which minireg did not write."
            raise ValueError(f"{cause} Name another file, or delete that one first.")


def save(path: str | os.PathLike[str], text: str) -> None:
    check_replaceable(path)
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)
