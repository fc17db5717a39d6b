"""The stored formats of a model and a stream: plain data for `json`.

    format   "minireg model" or "minireg stream"
    version  1; or 2 if `sums` has `probes`; or 3 for a stream that has `reach`
    data     the options, and under `sums` the fields of `Sums`, with the totals in the sorted order
             of their terms. A model adds its `bounds`, the centres and spreads of its `frame`, its
             `weights`, any `descent`, and a `kappa`: 0 after descent, and otherwise any number
             above 0, which says that the weights are the least-squares solution.
             A stream adds `shrunk` and, in `reach`, the other fields of `Readings`
    check    a checksum of `data`

`rounded` is true or false for each factor, or a multiple of ε where it came in narrower floats.

Every later minireg opens every version, and an earlier one refuses a later version. A number is
text, as a hexadecimal ratio: "0xff" is an int, "0x1/0x3" a Fraction and "0x3/0x4~" a float.

A feature map of the caller's own is code, so it is given to `restore` again. `example` has its
terms at the first row. `probes` has the floats' ε, and its terms at each input's ends and at up to
six rows between. A map that differs there by more than rounding is refused.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..features import Fourier
from ..scaling import Scaler
from .descent import Descent, Path
from .design import EPSILON, Design, FeatureMap
from .diagnosis import diagnosed
from .options import as_names
from .refusals import Refusal
from .solve import Solution, System, best_fit, rounded, wide
from .sums import Sums
from .values import Labels

Json = Any  # whatever `json.loads` gives
State = dict[str, Json]

ADDED_IN = {"probes": 2, "reach": 3}  # a new key is written only where it is used, with its version
LATEST = max(ADDED_IN.values())
SURROGATES = 0xD800  # from here on, json may spell one letter as two
MAP_GAPS, MAP_SHARE = 8192, 1e-9  # two machines' ψ may differ by so many ε, or by this share


def to_text(value: object) -> Json:
    """A number as exact text, or lists of them as lists of that.

    >>> to_text([255, -0.75, Fraction(1, 3)])
    ['0xff', '-0x3/0x4~', '0x1/0x3']
    """
    if isinstance(value, (list, tuple)):
        return [to_text(item) for item in value]
    assert hasattr(value, "as_integer_ratio")
    n, d = value.as_integer_ratio()
    if isinstance(value, int):
        return hex(n)
    return f"{n:#x}/{d:#x}~" if isinstance(value, float) else f"{n:#x}/{d:#x}"


def from_text(text: Json) -> Json:
    if isinstance(text, list):
        return [from_text(item) for item in text]
    n, _, d = text.rstrip("~").partition("/")
    if not d:
        return int(n, 16)
    value = Fraction(int(n, 16), int(d, 16))
    return float(value) if text.endswith("~") else value


def bounds_from(texts: Json) -> Json:
    return [(low, high) for low, high in from_text(texts)]


def _checksum(value: Json, total: int = 0) -> int:
    """One that no Python's order of keys, or way of spelling an emoji, can change."""
    if isinstance(value, dict):
        value = sorted(value.items())
    if isinstance(value, (list, tuple)):
        for item in value:
            total = _checksum(item, total)
        value = len(value)
    for letter in f"{value},":
        if ord(letter) < SURROGATES:
            total = (total * 65599 + ord(letter)) % 1_000_000_007
    return total


def _version(data: State) -> int:
    return max(ADDED_IN.get(key, 1) for key in [*data, *(data["sums"] or ())])


def sealed(holds: str, data: State) -> State:
    head = {"format": f"minireg {holds}", "version": _version(data)}
    return head | {"data": data, "check": _checksum(data)}


def opened(state: Json, holds: str) -> State:
    if not isinstance(state, dict) or state.get("format") != f"minireg {holds}":
        raise Refusal(f"This is not the state of a {holds}.", "give what its state() returned")
    version, data = state.get("version"), state.get("data")
    if type(version) is int and version > LATEST:
        raise Refusal(f"This state has the later version {version}.", "update minireg")
    if (
        isinstance(data, dict)
        and state.get("check") == _checksum(data)
        and version == _version(data)
    ):
        return data
    raise Refusal("This state is damaged.", "restore an earlier copy", "fit again")


def features_state(features: FeatureMap | None) -> Json:
    if isinstance(features, Fourier):
        return [features.harmonics, to_text(features.period)]
    return None if features is None else "own"


def features_from(kept: Json, given: FeatureMap | None) -> FeatureMap | None:
    if kept == "own" and given is None:
        raise Refusal("This state has its own feature map.", "give it again, as features=")
    return given if kept == "own" else Fourier(kept[0], from_text(kept[1])) if kept else None


def sums_state(design: Design, sums: Sums) -> State:
    example = [design.example, design.factors(design.example, "")] if design.custom else [[], []]
    kept = {
        "names": list(design.names),
        "scale": bool(design.scale),
        "indicators": [int(j) for j in design.indicators],
        "example": to_text(example),
        "exact": sums.exact,
        "m": sums.m,
        "weighting": sums.weighting,
        "totals": to_text([sums.totals[term] for term in design.products]),
        "units": to_text(sums.units),
        "bounds": to_text(sums.bounds),
        "rounded": list(sums.rounded),
    }
    if design.custom:
        kept["probes"] = to_text([EPSILON, [[x, design.factors(x, "")] for x in design.probes]])
    return kept


def design_and_sums(data: State, features: FeatureMap | None) -> tuple[Design, Sums]:
    kept = data["sums"]
    example, bounds = from_text(kept["example"]), bounds_from(kept["bounds"])
    options = {name: data[name] for name in ("degree", "intercept", "term_names")}
    options |= {name: kept[name] for name in ("names", "scale", "indicators")}
    design = Design(features=features, example=example[0], **options)
    if design.custom:  # version 1 has only the example to go by, and may be from 32-bit floats
        epsilon, probes = from_text(kept["probes"]) if "probes" in kept else (2**-23, [])
        _check_map(design, [example, *probes], bounds, max(MAP_GAPS * epsilon, MAP_SHARE))
        design.probes = [x for x, _ in probes] or design.probes
    totals = dict(zip(design.products, from_text(kept["totals"]), strict=True))
    fields = {name: kept[name] for name in ("m", "exact", "weighting")}
    return design, Sums(totals, from_text(kept["units"]), bounds, list(kept["rounded"]), **fields)


def _check_map(design: Design, probes: Sequence[Json], bounds: Json, tolerance: float) -> None:
    """ψ must give the stored terms again, but for the rounding of either machine's floats."""
    for x, terms in probes:
        now = design.factors(x, "a stored row")
        sizes = [max(abs(b), -low, high) or 1 for b, (low, high) in zip(terms, bounds)]
        gaps = [abs(Fraction(a) - b) / size for a, b, size in zip(now, terms, sizes)]
        if len(now) != len(terms) or max(gaps) > tolerance:
            raise Refusal("This is not the feature map that was stored.", "give that one")


def model_state(solution: Solution, descent: Descent | None, labels: Labels) -> State:
    system, design, w = solution.system, solution.design, solution.system.scaled(solution.v)
    data = {
        "degree": design.degree,
        "intercept": bool(design.intercept),
        "features": features_state(design.features),
        "bounds": to_text(system.bounds),
        "ridge": to_text(system.ridge),
        "sums": sums_state(design, system.sums),
        "labels": as_names(labels),
        "term_names": as_names(design.term_names),
        "frame": to_text([system.scaler.centres, system.scaler.spreads]),
        "weights": to_text(w if system.exact or descent else list(map(wide, w))),
        "kappa": to_text(0 if descent else 1),
        "descent": None,
    }
    if descent:
        alpha, start = to_text(descent.path.alpha), to_text(descent.path.start)
        data["descent"] = [alpha, start, descent.steps, descent.converged]
    return sealed("model", data)


def model_parts(
    state: Json, features: FeatureMap | None
) -> tuple[Solution, Descent | None, Labels]:
    """A least-squares model is solved again from its sums, which gives every digit."""
    data = opened(state, "model")
    design, sums = design_and_sums(data, features_from(data["features"], features))
    bounds, scaler = bounds_from(data["bounds"]), Scaler(*from_text(data["frame"]))
    system = System(design, sums, from_text(data["ridge"]), bounds, scaler)
    w, descent = from_text(data["weights"]), None
    if data["descent"]:
        alpha, start, steps, converged = data["descent"]
        path = Path(system, from_text(alpha), from_text(start))
        w = [rounded(weight, sums.exact) for weight in w]
        descent = Descent(path, steps, w, converged)
    is_least_squares = from_text(data["kappa"]) > 0
    with diagnosed(system):
        solution = best_fit(system) if is_least_squares else Solution(system, system.counted(w))
    return solution, descent, data["labels"]
