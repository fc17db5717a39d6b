"""States: nothing is lost through json, and what is damaged is refused."""

import json
import math
from contextlib import nullcontext
from fractions import Fraction as F

import pytest

from minireg import Fourier, Model, Refusal, RunningFit, fit

from ..support import ROOT, cases

X, Y = [2000 + i / 7 for i in range(12)], [math.sin(i) for i in range(12)]
SAMPLES = json.loads((ROOT / "tests" / "states_1.json").read_text())
SAMPLES_2 = json.loads((ROOT / "tests" / "states_2.json").read_text())


def logs(row):
    return [1, math.log(row[0] - 1999)]


def through_json(thing, features=None):
    return type(thing).restore(json.loads(json.dumps(thing.state())), features)


@cases(
    "options",
    cubic={"degree": 3},
    waves={"degree": 1, "features": Fourier(2, 0.9), "names": ["année"]},
    ridge={"degree": 2, "ridge": 0.1, "intercept": False},
    own_map={"features": logs},
    descent={"degree": 2, "solver": "gd", "steps": 9, "start": [1, 0, 0]},
)
def test_a_model_comes_back_the_same(options):
    model = fit(X, Y, **options)
    twin = through_json(model, options.get("features"))
    for name in ("coefficients", "weights", "terms", "converged", "steps", "alpha", "history"):
        assert getattr(twin, name) == getattr(model, name)
    assert (twin.predict(X), str(twin)) == (model.predict(X), str(model))


def test_fractions_stay_exact():
    assert through_json(fit([1, 2, 3], [F(2), 4, 7])).coefficients == [F(-2, 3), F(5, 2)]


@cases(
    "options",
    plain={"degree": 3},
    bounded={"degree": 2, "bounds": [(0, 2100.5)], "ridge": 1e-9},
    fading={"forget": 0.9},
    own_map={"features": logs},
)
def test_a_stream_carries_on_as_if_it_had_never_stopped(options):
    steady, rebooted = RunningFit(**options), RunningFit(**options)
    for x, y in zip(X, Y):
        rebooted = through_json(rebooted, options.get("features"))
        steady.add(x, y)
        rebooted.add(x, y)
    assert rebooted.model().coefficients == steady.model().coefficients


def test_the_samples_of_version_1_open():
    running = RunningFit.restore(SAMPLES["stream"])  # of (0, 1), (1, 6) and (2, 17)
    running.add(3, 34)
    assert running.model().coefficients == Model.restore(SAMPLES["model"]).coefficients == [1, 2, 3]


def test_any_changed_digit_is_noticed():
    text = json.dumps(SAMPLES["model"])
    for at in [k for k, letter in enumerate(text) if letter in "12345678"]:
        damaged = text[:at] + str(int(text[at]) + 1) + text[at + 1 :]
        with pytest.raises(Refusal, match="damaged"):
            Model.restore(json.loads(damaged))


@cases("state", none=None, text="{}", empty={}, a_stream=SAMPLES["stream"])
def test_something_else_is_refused(state):
    with pytest.raises(Refusal, match="not the state of a model"):
        Model.restore(state)


def test_a_map_of_your_own_must_be_given_again():
    state = fit(X, Y, features=logs).state()
    for features, message in (
        (None, "Give it again"),
        (lambda x: [1, x[0]], "not the feature map"),
    ):
        with pytest.raises(Refusal, match=message):
            Model.restore(state, features)


def test_a_map_may_differ_by_rounding_and_no_more():
    state = fit([300, 400, 500], [1, 2, 3], features=lambda x: [1, x[0]]).state()
    assert Model.restore(state, lambda x: [1, x[0] * (1 + 1e-12)]).coefficients == [-2, 0.01]
    for other in (lambda x: [1, x[0] * 1.00001], lambda x: [1, x[0] * 0.99999], lambda x: [1]):
        with pytest.raises(Refusal, match="not the feature map"):
            Model.restore(state, other)


@cases(
    "other",
    same_at_the_first_row=lambda x: [1, x[0] ** 2],
    same_at_both_ends=lambda x: [1, x[0] + (x[0] - 1) * (x[0] - 5)],
)
def test_a_map_is_known_by_more_than_one_row(other):
    def line(x):
        return [1, x[0]]

    stream = RunningFit(features=line)
    for x in range(1, 6):
        stream.add(x, x + 0.5)
    for thing in (stream, stream.model(), fit(range(1, 6), range(5), features=line)):
        with pytest.raises(Refusal, match="not the feature map"):
            through_json(through_json(thing, line), other)


def test_the_samples_with_a_map_of_your_own_open():
    """Each is of 1 + 2x² at x = 1, 2, 3. Version 1 knows the map by its first row alone."""
    for version, states in ((1, SAMPLES["own map"]), (2, SAMPLES_2)):
        assert {state["version"] for state in states.values()} == {version}
        running = RunningFit.restore(states["stream"], lambda x: [1, x[0] ** 2])
        running.add(4, 33)
        model = Model.restore(states["model"], lambda x: [1, x[0] ** 2])
        assert running.model().coefficients == model.coefficients == [1, 2]


@pytest.mark.parametrize("sign", [1, -1])
def test_a_maps_rounding_is_judged_by_the_size_of_its_column(sign):
    state = fit([0, 1, sign * 10**6], [1, 2, 3], features=lambda x: [1, x[0]]).state()
    assert Model.restore(state, lambda x: [1, x[0] + 9e-4]).terms == ["1", "psi[1]"]
    with pytest.raises(Refusal, match="not the feature map"):
        Model.restore(state, lambda x: [1, x[0] + 11e-4])


def test_a_restored_model_still_knows_its_zeros_from_rounding():
    """y = x exactly, so the other coefficients of a cubic are 0, and not dust."""
    x = [i / 7 for i in range(12)]
    assert through_json(fit(x, x, 3)).coefficients == [0, 1, 0, 0]


def test_the_sample_of_version_3_opens():
    """It has 1 + 2x² at x = 1, 2, 3 with weights of ½, and (0.5, 9), which is removed here."""
    state = json.loads((ROOT / "tests" / "states_3.json").read_text())["stream"]
    running = RunningFit.restore(state)
    assert running.state() == state and state["version"] == 3
    running.remove(0.5, 9)
    assert running.model().coefficients == [1, 0, 2]


@cases(
    "change, message",
    later=({"version": 4}, "later version 4"),
    no_version=({"version": None}, "damaged"),
    no_data=({"data": []}, "damaged"),
    no_sums=({"data": {}}, "damaged"),
)
def test_a_state_that_cannot_be_read_says_why(change, message):
    with pytest.raises(Refusal, match=message):
        Model.restore(SAMPLES["model"] | change)


@pytest.mark.parametrize("row", [2, 3, 5, 10, 30, 100, "least", "greatest"])
def test_a_map_is_checked_at_each_inputs_ends_and_at_six_rows_between(row):
    rows = [[k * 37 % 101, -(k * 11 % 101)] for k in range(1, 101)]
    by_second = sorted(rows, key=lambda x: x[1])
    at = {"least": by_second[0], "greatest": by_second[-1]}.get(row) or rows[row - 1]
    stream = RunningFit(features=lambda x: [1, *x])
    for x in rows:
        stream.add(x, 0)
    for thing in (stream, fit(rows, [0] * 100, features=lambda x: [1, *x])):
        with pytest.raises(Refusal, match="not the feature map"):
            through_json(thing, lambda x: [1 + (x == at), *x])


def test_a_restored_model_prints_the_same_summary():
    model = fit(X, Y, sample_weight=[1, 2] * 6)
    assert str(through_json(model).summary()) == str(model.summary())


def test_a_term_that_was_always_zero_may_differ_only_by_rounding():
    state = fit([1, 2], [1, 2], features=lambda x: [1, 0], ridge=1).state()
    assert Model.restore(state, lambda x: [1, 0.9e-9]).m == 2
    with pytest.raises(Refusal, match="not the feature map"):
        Model.restore(state, lambda x: [1, 1.1e-9])


@cases("change, opens", within=(0.9 * 2**-10, True), beyond=(1.1 * 2**-10, False))
def test_a_map_of_version_1_may_have_been_in_32_bits(change, opens):
    """8192 of their roundings, of the column's largest value, which is 9."""
    with nullcontext() if opens else pytest.raises(Refusal, match="not the feature map"):
        Model.restore(SAMPLES["own map"]["model"], lambda x: [1, x[0] ** 2 + 9 * change])


def test_kappa_says_whether_the_weights_are_the_least_squares_ones():
    models = fit([1, 2, 3], [4, 3, 8]), fit([1, 2, 3], [4, 3, 8], solver="gd", steps=2)
    assert [model.state()["data"]["kappa"] for model in models] == ["0x1", "0x0"]
