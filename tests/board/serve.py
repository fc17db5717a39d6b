"""Evaluate each line of standard input, and print its value as JSON, with floats kept exact."""

import json
import math
import sys

import minireg
from minireg._portable import ratio
from minireg.tinyfit import TinyFit


def streamed(X, y, *arguments, **options):
    running = minireg.RunningFit(*arguments, **options)
    for x, target in zip(X, y):
        running.add(x, target)
    return running


def tiny(X, y, degree):
    stream = TinyFit(degree, len(X[0]) if isinstance(X[0], (list, tuple)) else 1)
    for x, target in zip(X, y):
        stream.add(x, target)
    return stream


def exact(value):
    if isinstance(value, (list, tuple)):
        return [exact(item) for item in value]
    return {"ratio": list(map(str, ratio(value)))} if isinstance(value, float) else value


names = {name: getattr(minireg, name) for name in minireg.__all__}
names.update(tiny=tiny, TinyFit=TinyFit)
names.update(streamed=streamed, json=json, math=math, sin=math.sin, cos=math.cos, pi=math.pi)
for line in sys.stdin.read().splitlines():
    try:
        exec("_ = " + line, names)
        print(json.dumps(exact(names["_"])))
    except ValueError as refusal:
        print(json.dumps({"refused": str(refusal)}))
