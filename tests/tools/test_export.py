import math
import random
import subprocess
from fractions import Fraction

import pytest

from minireg import Fourier, RunningFit, fit
from minireg.tools.export import export

from ..support import cases, program

RNG = random.Random(0)
EPOCH = [[1.7e9 + 3600 * i] for i in range(60)]
CUBE = [[RNG.uniform(-5, 9), RNG.uniform(1000, 1010), RNG.randrange(2)] for _ in range(60)]
NOISE = [RNG.gauss(0, 1) for _ in range(60)]
NAMES = ["*/ x\n#error", "coding: rot13 '''\r\\", 'é"??/']
CASES = {
    "epoch cubic": (EPOCH, {"degree": 3}),
    "exact": ([[Fraction(x)] for (x,) in EPOCH], {"degree": 3}),
    "constant": (CUBE, {"degree": 0}),
    "cross terms": (CUBE, {"degree": 3, "indicators": [2], "names": NAMES}),
    "no intercept": (CUBE, {"degree": 2, "indicators": [2], "intercept": False}),
    "waves": (EPOCH, {"features": Fourier(2, 86400)}),
    "waves alone": (EPOCH, {"features": Fourier(1, 86400), "intercept": False}),
    "trend and waves": (EPOCH, {"degree": 2, "features": Fourier(3, 86400)}),
    "deep": ([[i / 30 - 1] for i in range(60)], {"degree": 202, "ridge": 0.1}),
    "unfinished descent": (EPOCH, {"degree": 2, "solver": "gd", "steps": 3}),
}


@pytest.fixture(scope="module", params=CASES)
def case(request):
    X, options = CASES[request.param]
    rows = X
    if request.param == "deep":  # past Python's 200 brackets; on -1, 0 and 1 it is quick to fit
        rows = [[i % 3 - 1] for i in range(60)]
    y = [Fraction(v) for v in NOISE] if request.param == "exact" else NOISE
    model = fit(rows, y, **options)
    return model, [list(map(float, x)) for x in X], pytest.approx(model.predict(X), abs=1e-9)


def test_python(case):
    model, X, expected = case
    space = {}
    exec(export(model, "python", NAMES[1]).encode(), space)
    assert [space["predict"](*x) for x in X] == expected


def test_c(case, tmp_path):
    model, X, expected = case
    calls = "".join(f'printf("%.17g ", predict({", ".join(map(repr, x))}));\n' for x in X)
    main = f"#include <stdio.h>\nint main(void) {{\n{calls}}}\n"
    (tmp_path / "a.c").write_text(export(model, "c", NAMES[0]) + main)
    flags = ["-std=c99", "-Wall", "-Werror", "a.c", "-lm", "-o", "a"]
    subprocess.run([program("cc"), *flags], cwd=tmp_path, check=True)
    assert [float(word) for word in subprocess.check_output(tmp_path / "a").split()] == expected


def test_horner_form_and_the_fitted_range(minireg, tmp_path):
    (tmp_path / "t.csv").write_text("t,v\n10,2\n12,1\n14,6\n")  # 1 + 2u + 3u² at u = -1, 0, 1
    source = minireg("fit", "t.csv", "--target", "v", "--degree", 2, "--exact", "--export", "c").out
    assert '// x1 is "t", fitted from 10 to 14.' in source
    assert "u1 = (x1 - 12.0) / 2.0;" in source and "y += u1 * (2.0 + u1 * 3.0);" in source


def test_a_running_fit_exports_too():
    running = RunningFit(1, [(0, 10)])
    for x in range(5):
        running.add(x, 1 + 2 * x)
    space = {}
    exec(export(running.model()), space)
    assert space["predict"](7) == pytest.approx(15)


def test_what_doubles_cannot_hold_is_refused_and_printed_in_fractions():
    x, y = [Fraction(10**18 + i) for i in range(4)], [1, 2, 9, 28]
    for scale in (True, False):
        model = fit(x, y, 3, scale=scale)
        with pytest.raises(ValueError, match="more digits than a double"):
            export(model)
        assert "in fractions only" in model.equation()
    with pytest.raises(ValueError, match="your own"):
        export(fit([1, 2, 3], [1, 2, 4], features=lambda row: [1, math.log(row[0])]))


@cases("options", cubic={"degree": 3}, waves={"features": Fourier(2, 1000)})
def test_c_float_has_no_double_in_it(options, tmp_path):
    x = range(0, 4000, 67)
    model = fit(x, NOISE, **options)
    calls = "".join(f'printf("%.9g ", (double) level({value}));\n' for value in x)
    main = f"#include <stdio.h>\nint main(void) {{\n{calls}}}\n"
    (tmp_path / "a.c").write_text(export(model, "c-float", name="level") + main)
    flags = ["-std=c99", "-Wall", "-Wdouble-promotion", "-Werror", "a.c", "-lm", "-o", "a"]
    subprocess.run([program("cc"), *flags], cwd=tmp_path, check=True)
    got = [float(word) for word in subprocess.check_output(tmp_path / "a").split()]
    assert got == pytest.approx(model.predict(x), abs=1e-5)


def test_a_model_that_needs_64_bits_is_stopped_on_a_chip_without_them(tmp_path):
    def compiled(model):
        (tmp_path / "a.c").write_text(export(model, "c"))
        command = [program("avr-gcc"), "-mmcu=atmega328p", "-c", "a.c"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    seconds = fit([1_798_258_705 + 10 * i for i in range(60)], range(60))
    assert "needs a 64-bit double" in compiled(seconds).stderr
    assert compiled(fit(range(60), NOISE, 3)).returncode == 0
    (tmp_path / "a.c").write_text(export(seconds, "c-float"))
    subprocess.run([program("avr-gcc"), "-mmcu=atmega328p", "-c", "a.c"], cwd=tmp_path, check=True)


@cases(
    "start, step, options",
    seconds=(1_798_000_001, 1, {"degree": 3}),
    milliseconds=(1_798_000_000_001, 7, {"degree": 2}),
    negative=(-1_798_000_001, 1801, {}),
    daily=(1_798_000_001, 3001, {"degree": 1, "features": Fourier(2, 86400)}),
    beside_a_float=(1_798_000_001, 5, {"degree": 2}),
)
def test_c_float_takes_a_timestamp_as_an_integer(start, step, options, tmp_path):
    X = [[start + step * i] + ([math.sin(i)] if step == 5 else []) for i in range(60)]
    model = fit(X, NOISE, **options)
    calls = "".join(f'printf("%.9g ", (double) predict({str(x)[1:-1]}));\n' for x in X)
    main = f"#include <stdio.h>\nint main(void) {{\n{calls}}}\n"
    (tmp_path / "a.c").write_text(export(model, "c-float") + main)
    flags = ["-std=c99", "-Wall", "-Wdouble-promotion", "-Werror", "a.c", "-lm", "-o", "a"]
    subprocess.run([program("cc"), *flags], cwd=tmp_path, check=True)
    got = [float(word) for word in subprocess.check_output(tmp_path / "a").split()]
    assert got == pytest.approx(model.predict(X), abs=1e-5)


def test_c_float_keeps_floats_where_they_do_and_refuses_large_fractions():
    assert "x1 - 9020000.0f - 0.5f" in export(fit([9_000_000, 9_040_001], [0, 1]), "c-float")
    with pytest.raises(ValueError, match="than a float has"):
        export(fit([1798000000 + i / 4 for i in range(18)], range(18)), "c-float")


def test_the_name_is_only_ever_a_name(minireg):
    command = ["fit", "example:engel", "--target", "food", "--export", "python", "--name"]
    assert "def spend(x1):" in minireg(*command, "spend").out
    for name in ("a b", "f(): pass #", "lambda", "double", "sin"):
        assert "cannot name a function" in minireg(*command, name).refusal


@cases("name", bessel="y1", in_floats="gammaf", macro="NAN", keyword="float", reserved="_x")
def test_a_name_that_c_owns_is_refused(minireg, name):
    command = ["fit", "example:engel", "--target", "food", "--export", "c", "--name"]
    assert f"own the name {name}. Try my_{name.lower()}." in minireg(*command, name).refusal
    assert minireg(*command, f"my_{name.lower()}").code == 0


def test_a_formula_is_judged_from_the_inputs_that_it_is_given(minireg, tmp_path):
    def exported(start, language):
        rows = [f"{start + 100 * k},{start + 105 * k},{5 * k}" for k in range(1, 7)]
        (tmp_path / "t.csv").write_text("\n".join(["start,end,y", *rows]))
        return minireg("fit", "t.csv", "--target=y", "--features=end-start", "--export", language)

    assert "than a float has" in exported(1_700_000_000, "c-float").refusal
    assert "needs a 64-bit double" in exported(1_700_000_000, "c").out
    assert exported(0, "c-float").code == 0


@cases("period", whole=4, fractional=2.5)
def test_an_exported_angle_keeps_its_digits_far_from_zero(period):
    """y = sin(2πx/period), a whole number of periods after x = 1."""
    x = range(20)
    model = fit(x, [math.sin(math.tau * v / period) for v in x], features=Fourier(1, period))
    space = {}
    exec(export(model), space)
    assert space["predict"](10**20 + 1) == pytest.approx(math.sin(math.tau / period))


@pytest.mark.parametrize("kind", ["u2", "i2"])
@pytest.mark.parametrize("formula", ["x", "x*x"])
def test_numpys_small_integers_do_not_wrap_round(minireg, tmp_path, kind, formula):
    numpy, names, power = pytest.importorskip("numpy"), {}, len(formula) // 2 + 1
    rows = "".join(f"{x},{x**power}\n" for x in (100, 500, 1000, 1400))
    (tmp_path / "t.csv").write_text("x,y\n" + rows)
    exec(minireg("fit", "t.csv", "--target=y", "--features", formula, "--export=python").out, names)
    x = numpy.array([100, 1000], kind)
    assert [*names["predict"](x), names["predict"](x[0])] == pytest.approx(
        [100**power, 1000**power, 100**power]
    )


@pytest.mark.parametrize("kind", ["uint32", "uint64", "float64"])
def test_a_timestamp_from_numpy_may_be_before_the_centre(kind):
    times, names = [1798070400 + 60 * i for i in range(9)], {}
    exec(export(fit(times, range(9))), names)
    array = pytest.importorskip("numpy").array(times, kind)
    assert names["predict"](array[1]) == pytest.approx(1)
    assert list(names["predict"](array)) == pytest.approx(range(9))


def test_an_array_of_nanoseconds_keeps_its_digits_and_may_go_through_a_sine():
    times, names = [1798070400 * 10**9 + i for i in range(9)], {}
    y = [i + 2 * math.sin(math.tau * i / 4) for i in range(9)]
    exec(export(fit(times, y, 1, features=Fourier(1, 4))), names)
    assert list(names["predict"](pytest.importorskip("numpy").array(times))) == pytest.approx(y)


def test_a_function_named_as_one_of_its_variables_still_takes_arrays():
    numpy, times, names = pytest.importorskip("numpy"), [1798070400 + i for i in range(9)], {}
    exec(export(fit(times, range(9)), name="y"), names)
    assert list(names["y"](numpy.array(times))) == pytest.approx(range(9))
