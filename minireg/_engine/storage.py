"""A stream or a model as plain data, and back. walkthrough.md describes the format.

json rounds floats on some boards, so every number that could suffer is kept as text.
"""

from .._portable import (
    DESKTOP,
    EPSILON,
    TYPE_CHECKING,
    Any,
    Data,
    Fraction,
    Number,
    Refusal,
    Vector,
    ratio,
)
from .design import Design
from .sums import Sums
from .system import System
from .terms import unscale
from .wide import narrow, quotient

if TYPE_CHECKING:
    from .convergence import Path
    from .prediction import Model
    from .running import RunningFit

VERSION = 2  # it adds "probes" for a feature map of your own. Any other state is still version 1.


def stream_state(running: "RunningFit") -> dict[str, Any]:
    data = {
        "degree": None if running.degree is None else int(running.degree),
        "intercept": bool(running.intercept),
        "names": _names(running._labels),
        "term_names": _names(running.term_names),
        "features": _features_state(running.features),
        "bounds": _texts(running.bounds),
        "ridge": _texts(running.ridge),
        "forget": _texts(running.forget),
        "shrunk": bool(running.shrunk),
        "sums": _sums_state(running.design, running.sums) if running.m else None,
    }
    return _sealed("stream", data)


def stream_options(state: Data, features: Any) -> dict[str, Any]:
    """What to make the `RunningFit` with."""
    data = _opened(state, "stream")
    options = {name: data[name] for name in ("degree", "intercept", "names", "term_names")}
    options.update({name: _numbers(data[name]) for name in ("bounds", "ridge", "forget")})
    return dict(options, features=_features(data["features"], features))


def refill(running: "RunningFit", state: Data) -> "RunningFit":
    """Give a stream that was made from `stream_options` the readings that it had."""
    data = state["data"]
    running.shrunk = data["shrunk"]
    if data["sums"]:
        running.design, running.sums = _design_and_sums(data, running.features)
    return running


def model_state(model: "Model") -> dict[str, Any]:
    path, design = model.path, model.design
    data = {
        "degree": design.degree,
        "intercept": bool(design.intercept),
        "features": _features_state(design.features),
        "bounds": _texts(model.bounds),
        "ridge": _texts(model.ridge),
        "sums": _sums_state(design, model.sums),
        "labels": _names(model.labels),
        "term_names": _names(design.term_names),
        "frame": _texts(model.frame),
        "weights": _texts(model.wide_weights),
        "kappa": _texts(model.kappa or 0),
        "descent": path and [_texts(path.alpha), _texts(path.start), path.steps, path.converged],
    }
    return _sealed("model", data)


def model_parts(state: Data, features: Any) -> tuple[System, Vector, Number, "Path | None", Any]:
    """What to make the `Model` with. Call it inside `wide_arithmetic`."""
    data = _opened(state, "model")
    design, sums = _design_and_sums(data, _features(data["features"], features))
    bounds = [tuple(ends) for ends in _numbers(data["bounds"])]
    system = System(design, sums, _numbers(data["ridge"]), bounds)

    def wide(texts: Data) -> Vector:
        return [system.wide(n) / d for n, d in map(_ratio, texts)]

    # Other floats may have rounded the scaling otherwise. (17) moves w from that one to ours.
    ours, (centres, spreads) = system.wide_frame, map(wide, data["frame"])
    shifts = [(old - new) / s for old, new, s in zip(centres, *ours)]
    move = design.monomials, shifts, [old / new for old, new in zip(spreads, ours[1])]
    w, path = unscale(wide(data["weights"]), *move), None
    system.test_cancelling(w)
    if data["descent"]:
        from .convergence import Path

        alpha, start, steps, converged = data["descent"]
        path = Path(system, _numbers(alpha), None)
        path.start = [narrow(v, sums.kind) for v in unscale(wide(start), *move)]
        path.stop(system, steps, [narrow(v, sums.kind) for v in w], converged)
    kappa = wide([data["kappa"]])[0]
    return system, w, kappa if kappa > 0 else None, path, data["labels"]


def _sums_state(design: Design, sums: Sums) -> dict[str, Any]:
    example = design.example if design.custom else []
    kept = {
        "names": design.names[:],
        "scale": bool(design.scale),
        "indicators": [int(j) for j in design.indicators],
        "example": _texts([example, example and design.factors(example, "")]),
        "exact": sums.kind is Fraction,
        "m": sums.m,
        "weighting": sums.weighting,
        "totals": _texts([sums.totals[term] for term in sorted(sums.totals)]),
        "units": _texts(sums.units),
        "bounds": _texts(sums.bounds),
        "rounded": [bool(flag) for flag in sums.rounded],
    }
    if design.custom:
        kept["probes"] = _texts([EPSILON, [[x, design.factors(x, "")] for x in design.probes]])
    return kept


def _design_and_sums(data: Data, features: Any) -> tuple[Design, Sums]:
    kept = data["sums"]
    example, terms = _numbers(kept["example"])
    design = Design(
        kept["names"],
        data["degree"],
        features=features,
        intercept=data["intercept"],
        scale=kept["scale"],
        indicators=kept["indicators"],
        example=example,
        term_names=data["term_names"],
    )
    if design.custom:
        eps, probes = _numbers(kept["probes"]) if "probes" in kept else (2**-23, [])
        _check_map(design, [[example, terms]] + probes, _numbers(kept["bounds"]), max(eps, EPSILON))
        design.probes = [x for x, _ in probes] or design.probes
    sums = Sums(design.monomials, design.width)
    sums.totals = dict(zip(sorted(sums.totals), _numbers(kept["totals"])))
    sums.units, sums.rounded = _numbers(kept["units"]), kept["rounded"][:]
    sums.bounds = [tuple(ends) for ends in _numbers(kept["bounds"])]
    sums.m, sums.weighting = kept["m"], kept["weighting"]
    sums.kind = Fraction if kept["exact"] and DESKTOP else float
    if design.fourier:
        (a, b), (c, d) = _ratio(data["features"][1]), ratio(design.fourier.period)
        turns = max(map(abs, sums.bounds[design.powered[0]])) / design.fourier.period
        if a * d != b * c and turns * EPSILON > 1e-5:
            raise Refusal("Floats here cannot hold the period.", "use units that make it whole")
    return design, sums


def _check_map(design: Design, probes: Data, bounds: Data, eps: float) -> None:
    """ψ must give the stored terms again, but for the rounding of either machine's floats."""
    for x, terms in probes:
        now = design.factors(x, "a stored row")
        sizes = [max(abs(b), -low, high) for b, (low, high) in zip(terms, bounds)]
        gaps = [abs(a - b) / (size or 1) for a, b, size in zip(now, terms, sizes)]
        if len(now) != len(terms) or max(gaps) > max(8192 * eps, 1e-9):
            raise Refusal("This is not the feature map that was stored.", "give that one")


def _names(names: Data) -> list[str] | None:
    return None if names is None else [str(name) for name in names]


def _features_state(features: Any) -> Any:
    if hasattr(features, "waves"):
        return [features.harmonics, _texts(features.period)]
    return None if features is None else "own"


def _features(kept: Data, given: Any) -> Any:
    if kept == "own":
        if given is None:
            raise Refusal("This state has its own feature map.", "give it again, as features=")
        return given
    if kept:
        from ..features import Fourier

        return Fourier(kept[0], _numbers(kept[1]))
    return None


def _texts(value: Data) -> Any:
    """A number as exact text, or lists of them as lists of that.

    >>> _texts([255, -0.75, Fraction(1, 3)])
    ['0xff', '-0x3/0x4~', '0x1/0x3']
    """
    if isinstance(value, (list, tuple)):
        return [_texts(item) for item in value]
    n, d = ratio(value)
    if isinstance(value, int):
        return hex(n)
    return hex(n) + "/" + hex(d) + ("~" if isinstance(value, float) else "")


def _ratio(text: str) -> tuple[int, int]:
    n, _, d = text.rstrip("~").partition("/")
    return int(n, 16), int(d or "1", 16)


def _numbers(text: Data) -> Any:
    """The reverse of `_texts`. What this Python's floats cannot hold stays whole, if it is."""
    if isinstance(text, list):
        return [_numbers(item) for item in text]
    n, d = _ratio(text)
    if "/" not in text or (d == 1 and not DESKTOP):
        return n
    return Fraction(n, d) if DESKTOP and text[-1] != "~" else quotient(n, d)


def _check(value: Data, total: int = 0) -> int:
    """A checksum that no Python's order of keys, or way of spelling an emoji, can change."""
    if isinstance(value, dict):
        value = [[key, value[key]] for key in sorted(value)]
    if isinstance(value, (list, tuple)):
        for item in value:
            total = _check(item, total)
        value = len(value)
    for letter in str(value) + ",":
        if ord(letter) < 0xD800:
            total = (total * 65599 + ord(letter)) % 1_000_000_007
    return total


def _version(data: Data) -> int:
    return VERSION if "probes" in (data["sums"] or {}) else 1


def _sealed(holds: str, data: Data) -> dict[str, Any]:
    version = _version(data)
    return {"format": "minireg " + holds, "version": version, "data": data, "check": _check(data)}


def _opened(state: Data, holds: str) -> Any:
    if not isinstance(state, dict) or state.get("format") != "minireg " + holds:
        raise Refusal(f"This is not the state of a {holds}.", "give what its state() returned")
    version = state.get("version")
    if type(version) is int and version > VERSION:
        raise Refusal(f"This state has the later version {version}.", "update minireg")
    data = state.get("data")
    whole = isinstance(data, dict) and state.get("check") == _check(data)
    if not whole or version != _version(data):
        raise Refusal("This state is damaged.", "restore an earlier copy", "fit again")
    return data
