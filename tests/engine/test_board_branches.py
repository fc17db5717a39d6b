"""What only a board would run, tried here by saying that this is not a desktop."""

import builtins
import json

import pytest

from minireg import Refusal, fit
from minireg._engine import centred, diagnosis, notation, prediction, reports, storage

X, Y = [1, 2, 3], [4, 3, 8]


def test_names_are_made_safe_without_unicodedata(monkeypatch):
    monkeypatch.setattr(notation, "DESKTOP", False)
    names = ["a b_1", "{é}~", "2nd", "a2", "", "pi"]
    assert notation.identifiers(names) == ["a_b_1", "é", "x_2nd", "a2", "x_", "pi_"]


def test_a_centre_that_repr_would_cut_short_is_written_in_two_parts(monkeypatch):
    monkeypatch.setattr(centred, "repr", lambda value: f"{value:.7g}", raising=False)
    for centre, text in (1234567.25, "- 1234567 - 0.25"), (-1234567.75, "+ 1234567 + 0.75"):
        model = fit([centre - 1, centre + 1], [0, 1])
        assert centred.centred_terms(model, ["x"]) == ["1", f"(x {text})"]
    assert centred.centred_terms(fit([1.5, 3.5], [0, 1]), ["x"]) == ["1", "(x - 2.5)"]


def test_predictions_go_one_at_a_time(monkeypatch):
    monkeypatch.setattr(prediction, "DESKTOP", False)
    model = fit(X, Y)
    assert (model.predict([0, [4]]), str(model)) == ([1, 9], "y = 1 + 2*x")
    with pytest.raises(Refusal, match="this reading"):
        model.predict([1e308])


def test_a_stored_number_stays_whole_if_it_is(monkeypatch):
    monkeypatch.setattr(storage, "DESKTOP", False)
    back = storage._numbers(["0x5", "0x5/0x1~", "0x5/0x1", "0x5/0x2~", "0x5/0x4"])
    assert json.dumps(back) == "[5, 5, 5, 2.5, 1.25]"


def test_a_summary_shows_what_single_precision_can(monkeypatch):
    summary = fit(X, Y).summary(2 / 3)
    assert reports.summary_rows(summary)[0][5:7] == ["16.6667%", "83.3333%"]
    monkeypatch.setattr(reports, "DESKTOP", False)
    monkeypatch.setattr(reports, "EPSILON", 2.0**-23)
    assert reports.summary_rows(summary)[0][5:7] == ["16.67%", "83.33%"]
    assert reports.p_text(1e-31) == "< 1e-30"


def test_fractions_are_not_offered(monkeypatch):
    monkeypatch.setattr(diagnosis, "DESKTOP", False)
    with pytest.raises(Refusal, match=r"too small for a float\. Change the units\.$"):
        fit([1e200, 2e200, 4e200], Y, 2)


def test_a_refusal_needs_no_room_for_its_wording(monkeypatch):
    plain = builtins.__import__

    def cramped(name, *more):
        if "diagnosis" in (more[2] or ()):
            raise MemoryError
        return plain(name, *more)

    monkeypatch.setattr(builtins, "__import__", cramped)
    with pytest.raises(Refusal, match=r"^Refused: dependent column\. Use a larger heap"):
        fit([3, 3, 3], Y)
