"""The page, as a browser shows it."""

import math
import os
import random
import re
import time
from datetime import date

import pytest

from minireg.tools._commands.demo import POINTS, refitted
from minireg.tools._drawing.calendar import Calendar
from minireg.tools._drawing.svg import Axis, Chart

from ..support import program

QUIET = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
QUIET += " --disable-component-update --disable-sync"
RIGHT, HOME, END, TAB = "\ue014", "\ue011", "\ue010", "\ue004"  # WebDriver's keys
AT_PHONE_WIDTH = r"""document.body.style.width = '328px'
    const broken = [], walker = document.createTreeWalker(document.querySelector('main'), 4)
    for (let node; (node = walker.nextNode()); )
        for (const found of node.data.matchAll(/-?\d[\d.]*(e-?\d+)?/g)) {
            const range = new Range()
            range.setStart(node, found.index), range.setEnd(node, found.index + found[0].length)
            const tops = [...range.getClientRects()].map(box => Math.round(box.top))
            if (new Set(tops).size > 1 && !node.parentNode.closest('svg')) broken.push(found[0])
        }
    return [document.body.scrollWidth <= 360, broken]"""
VISIBLE = """return [...document.querySelectorAll(arguments[0])]
    .filter(part => getComputedStyle(part).display != 'none').map(part => part.innerHTML)"""


def chromium(webdriver, profile):
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for flag in [*QUIET.split(), f"--user-data-dir={profile}"]:
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    driver = webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    return driver


def firefox(webdriver, profile):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@pytest.fixture(scope="module", params=[chromium, firefox])
def browser(request, tmp_path_factory):
    webdriver = pytest.importorskip("selenium.webdriver")
    with request.param(webdriver, tmp_path_factory.mktemp("profile")) as driver:
        yield driver


@pytest.fixture
def visit(browser, minireg, tmp_path):
    def write_and_open(*words):
        result = minireg(*words, "--html", "page.html")
        assert result.code == 0, result.err
        browser.get((tmp_path / "page.html").as_uri())
        assert browser.execute_script("return performance.getEntriesByType('resource')") == []
        assert browser.execute_script(AT_PHONE_WIDTH) == [True, []]
        assert browser.name == "firefox" or not browser.get_log("browser")
        return result

    return write_and_open


def shown(browser, section):
    return browser.execute_script(VISIBLE, f"#{section} [data-frame]")


def press(browser, keys, section):
    browser.find_element("css selector", f"#{section} input").send_keys(keys)
    return shown(browser, section)


def test_the_degree_slider(browser, visit):
    visit("demo")
    browser.find_element("tag name", "body").send_keys(TAB)
    assert browser.switch_to.active_element.accessible_name == "Degree M"
    assert "M = 3: chosen" in browser.find_element("id", "degrees").text
    frames = [press(browser, key, "degrees") for key in [HOME] + [RIGHT] * 9]
    assert all(len(set(part)) == 10 for part in zip(*frames))
    for M, (reading, *_, parts, written) in enumerate(frames):
        assert f"M = {M}: " in reading and written.count("<tr>") == M + 2
        *three, total = map(float, re.findall(r"\d\.\d+", parts))
        assert sum(three) == pytest.approx(total, abs=2e-4) and three[2] == pytest.approx(
            1 / 16, 0.05
        )
    assert "underfits" in frames[0][0] and "overfits" in frames[9][0]
    assert len({press(browser, key, "ridge")[1] for key in (HOME, RIGHT, END)}) == 3
    assert len(set(re.findall(r",([\d.]+)", frames[0][1]))) == 1  # M = 0 is a level line


def test_the_step_slider(browser, visit, tmp_path):
    (tmp_path / "t.csv").write_text("1,2\n2,4\n3,6\n")
    line = "fit t.csv --target 2 --solver gd --alpha 0.1 --steps 2 --no-scale"
    visit(*line.split())
    frames = [press(browser, key, "descent") for key in (HOME, RIGHT, END)]
    assert "9.33333" in frames[0][0] and "1.88148" in frames[1][0]
    assert all(0 < float(top) < 216 for top in re.findall(r",(-?[\d.]+)", frames[0][1]))
    assert "half the mean" in browser.find_element("id", "descent").text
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
    rows = "".join(f"{i},{math.sin(i / 4e3) + rng.random():.3f}\n" for i in range(20_000))
    assert minireg.fit(rows, "--target", 2, "--holdout", 0.2, "--html", "page.html").json
    assert (tmp_path / "page.html").stat().st_size < 100_000  # 5 bytes a row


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


def test_the_page_leads_with_the_fit_and_its_notices(browser, visit, tmp_path):
    rows = "".join(f"{x},{x * x + x % 3}\n" for x in range(20))
    (tmp_path / "t.csv").write_text("x,y\nNA,1\n" + rows)
    result = visit("fit", "t.csv", "--target", "y", "--degree", 1, "--stats")
    first, second = (part.text for part in browser.find_elements("tag name", "section"))
    assert result.out.splitlines()[0] in first and result.out.splitlines()[0] in second
    assert "Left out 1 row" in first and len(browser.find_elements("class name", "band")) == 2
    assert re.search(r"Your fit has M = 1, but validation prefers M = [23]", second)


@pytest.mark.parametrize("move", ["back", "reload"])
def test_sliders_and_pictures_agree_on_coming_back(browser, visit, tmp_path, move):
    visit("fit", "example:engel", "--target", "food")
    press(browser, END, "degrees")
    if move == "back":
        (tmp_path / "other.html").write_text("<p>Elsewhere")
        browser.get((tmp_path / "other.html").as_uri())
        browser.back()
    else:
        browser.refresh()
    time.sleep(0.2)
    value = browser.find_element("css selector", "#degrees input").get_attribute("value")
    assert f"M = {value}:" in shown(browser, "degrees")[0]


def page(minireg, table, *flags):
    assert minireg.fit(table, *flags, "--html", "page.html").json
    with open("page.html", encoding="utf-8") as file:
        return file.read()


def test_degrees_that_cannot_be_told_apart_are_about_as_good(minireg):
    html = page(minireg, "".join(f"{x},{x * x / 10}\n" for x in range(30)), "--target", 2)
    assert "M = 4: about as good" in html and "M = 1: underfits" in html and "overfits" not in html


def test_several_inputs_show_their_error_curve(minireg):
    table = "".join(f"{i % 7},{i % 5},{i % 7 * (i % 5)}\n" for i in range(35))
    assert "Error against degree" in page(minireg, table, "--target", 3, "--degree", "auto")


def test_thinning_keeps_the_lone_points():
    points = [(i, i + i % 3) for i in range(5000)]
    points[1234], points[3210] = (1234, 3000), (3210, 2900)
    chart = Chart("", Axis("x", [0, 5000]), Axis("y", [0, 5000]))
    kept = chart.sample(points, 200)
    assert {0, 1234, 3210, 4999} <= set(kept) and len(kept) <= 204


def test_many_seasons_are_folded_and_dates_get_date_ticks(minireg):
    table = "".join(f"{1950 + i // 12}-{i % 12 + 1:02},{i % 12}\n" for i in range(600))
    html = page(minireg, table, "--target", 2, "--fourier", 1, "--period", 1)
    assert "folded onto one period" in html and ">1960<" in html and ">2000<" in html
    months = Axis("t", [2024.05, 2024.45], calendar=Calendar()).ticks
    assert months[2024 + 60 / 366] == "Mar 2024"
    hours = Axis("t", [0.5, 4], calendar=Calendar(3600, date(2024, 3, 1).toordinal() * 86400))
    assert (hours.ticks[2], hours.label) == ("02:00", "t, from 2024-03-01")


def test_the_measured_variance_of_a_mean_is_that_of_theory():
    assert refitted(0).variance == pytest.approx(0.25**2 / len(POINTS), rel=0.3)  # 2 deviations
    assert refitted(9, 0.001).variance < refitted(9).variance / 2
