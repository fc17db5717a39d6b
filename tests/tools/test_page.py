"""The page, as a browser shows it."""

import math
import os
import random
import re

import pytest

from minireg.tools._drawing.svg import Axis

from ..support import program

QUIET = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
QUIET += " --disable-component-update --disable-sync"
RIGHT, HOME, END, TAB = "\ue014", "\ue011", "\ue010", "\ue004"  # WebDriver's keys
VISIBLE = """return [...document.querySelectorAll(arguments[0])]
    .filter(part => getComputedStyle(part).display != 'none').map(part => part.innerHTML)"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    webdriver = pytest.importorskip("selenium.webdriver")
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    flags = [*QUIET.split(), f"--user-data-dir={tmp_path_factory.mktemp('profile')}"]
    for flag in flags + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver"))) as driver:
        phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        yield driver


@pytest.fixture
def visit(browser, minireg, tmp_path):
    def write_and_open(*words):
        result = minireg(*words, "--html", "page.html")
        assert result.code == 0, result.err
        browser.get((tmp_path / "page.html").as_uri())
        assert browser.execute_script("return performance.getEntriesByType('resource')") == []
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
        assert not browser.get_log("browser")

    return write_and_open


def press(browser, keys, section):
    browser.find_element("css selector", f"#{section} input").send_keys(keys)
    parts = browser.execute_script(VISIBLE, f"#{section} [data-frame]")
    assert len(parts) == 4  # the reading, the fit, the marker, and the equation with its table
    return parts


def test_the_degree_slider(browser, visit):
    visit("demo")
    browser.find_element("tag name", "body").send_keys(TAB)
    assert browser.switch_to.active_element.accessible_name == "Degree M"
    assert "M = 3: chosen" in browser.find_element("id", "degrees").text
    frames = [press(browser, key, "degrees") for key in [HOME] + [RIGHT] * 9]
    assert all(len(set(part)) == 10 for part in zip(*frames))
    for M, (reading, _, _, written) in enumerate(frames):
        assert f"M = {M}: {(['underfits'] * 3 + ['chosen'] + ['overfits'] * 6)[M]}" in reading
        assert written.count("<tr>") == M + 2
    assert len(set(re.findall(r",([\d.]+)", frames[0][1]))) == 1  # M = 0 is a level line


def test_the_step_slider(browser, visit, tmp_path):
    (tmp_path / "t.csv").write_text("1,2\n2,4\n3,6\n")
    visit(
        *[
            "fit",
            "t.csv",
            "--target",
            "2",
            "--solver",
            "gd",
            "--alpha",
            "0.1",
            "--steps",
            "2",
            "--no-scale",
        ]
    )
    frames = [press(browser, key, "descent") for key in (HOME, RIGHT, END)]
    assert "J = 9.33333" in frames[0][0] and "J = 1.88148" in frames[1][0]
    assert "0.933333" in frames[1][3] and "1.35111" in frames[2][3]
    assert all(len(set(part)) == 3 for part in zip(*frames))


@pytest.mark.parametrize("features", [[1], [1, 2]])
def test_names_stay_text(browser, visit, tmp_path, features):
    rows = "".join(f"{i},{i * i % 7},{i % 5}\n" for i in range(12))
    (tmp_path / "t.csv").write_text("<b>x</b>,</script>$title,</title><i>y\n" + rows)
    visit("fit", "t.csv", "--target", 3, "--features", *features, "--solver", "gd")
    text = browser.find_element("id", "fit").text
    assert "<b>x</b>" in text and browser.title.startswith("</title><i>y against <b>x</b>")
    assert not browser.find_elements("css selector", "b, i")
    assert "Residuals" in text and ("Predicted against actual" in text) == (len(features) == 2)


def test_the_page_stays_small(minireg, tmp_path):
    rng = random.Random(0)
    rows = "".join(f"{i},{math.sin(i / 2e4) + rng.random():.3f}\n" for i in range(100_000))
    assert minireg.fit(rows, "--target", 2, "--holdout", 0.2, "--html", "page.html").json
    assert (tmp_path / "page.html").stat().st_size < 100_000


@pytest.mark.parametrize(
    ("table", "flags"),
    [
        ("1,5\n", "--degree 0"),
        ("1,5\n2,5\n3,5\n", "--solver gd --steps 0"),
        ("1,0\n2,0\n3,0\n", "--solver gd"),
        ("1,2\n2,4\n3,6\n4,8\n", "--exact --degree auto"),
        ("1e-90,2e90\n2e-90,4e90\n3e-90,7e90\n", "--no-intercept"),
        ("1,2\n2,4\n3,7\n", "--degree 2"),
    ],
)
def test_awkward_data_is_drawn(minireg, tmp_path, table, flags):
    assert minireg.fit(table, "--target", 2, *flags.split(), "--html", "page.html").json
    assert not re.search(r"\b(nan|inf)\b", (tmp_path / "page.html").read_text("utf-8"))


def test_ticks():
    assert list(Axis("x", [0.0, 0.9]).ticks.values()) == ["0", "0.2", "0.4", "0.6", "0.8"]
    assert list(Axis("M", [0, 2]).ticks.values()) == ["0", "1", "2"]
    assert list(Axis("J", [0.01, 10], log=True).ticks.values()) == ["0.01", "0.1", "1", "10"]
    epoch = Axis("t", [1.7e9, 1.7e9 + 40])
    assert (epoch.label, epoch.ticks[1.7e9 + 10]) == ("t − 1.7e9", "10")
