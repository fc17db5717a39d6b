"""Evaluate each line of standard input, and print its value as JSON, with floats kept exact."""

import json
import math
import sys

import one_page
from tinyfit import TinyFit


def tiny(X, y, degree):
    stream = TinyFit(degree, len(X[0]) if isinstance(X[0], (list, tuple)) else 1)
    for x, target in zip(X, y):
        stream.add(x, target)
    return stream


def exact(value):
    if isinstance(value, (list, tuple)):
        return [exact(item) for item in value]
    if not isinstance(value, float):
        return value
    d = 1
    while value % 1:
        value, d = value * 256, d * 256
    return {"ratio": [str(int(value)), str(d)]}


names = {"tiny": tiny, "TinyFit": TinyFit, "one_page": one_page, "math": math}
for line in sys.stdin.read().splitlines():
    try:
        exec("_ = " + line, names)
        print(json.dumps(exact(names["_"])))
    except ValueError as refusal:
        print(json.dumps({"refused": str(refusal)}))
