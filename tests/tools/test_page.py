"""The page, as a browser shows it."""

import os
import re
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ..support import program, reference

QUIET = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
QUIET += " --disable-component-update --disable-sync"
RIGHT, HOME, END, TAB = "\ue014", "\ue011", "\ue010", "\ue004"  # WebDriver's keys
AT_PHONE_WIDTH = r"""document.body.style.width = '288px'
    const broken = [], walker = document.createTreeWalker(document.querySelector('main'), 4)
    for (let node; (node = walker.nextNode()); )
        for (const found of node.data.matchAll(/-?\d[\d.]*(e-?\d+)?/g)) {
            const range = new Range()
            range.setStart(node, found.index), range.setEnd(node, found.index + found[0].length)
            const tops = [...range.getClientRects()].map(box => Math.round(box.top))
            if (new Set(tops).size > 1 && !node.parentNode.closest('svg')) broken.push(found[0])
        }
    for (const cell of document.querySelectorAll('td'))
        if (cell.getBoundingClientRect().right > document.body.getBoundingClientRect().right + 1)
            broken.push(cell.textContent)
    return [document.body.scrollWidth <= 320, broken]"""
WITH_ITS_SLIDER = """const moved = '.charts > svg, div[data-frame]:not([hidden])'
    return [...document.querySelectorAll(moved)].map(part => {
        part.scrollIntoView({block: 'end'})
        const control = part.closest('section').querySelector('.control').getBoundingClientRect()
        return control.top > -1 && control.bottom <= part.getBoundingClientRect().top + 1
    })"""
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
    for M, (reading, *_, written) in enumerate(frames):
        assert f"M = {M}: " in reading and written.count("<tr>") == M + 2
        equation, coefficients = written.split("</code>")
        assert ("u = " in equation) == ("is centred" in coefficients) == (M == 9)
        parts = press(browser, RIGHT if M else HOME, "bias")[0]
        *three, total = map(float, re.findall(r"\d\.\d+", parts))
        assert sum(three) == pytest.approx(total) and three[2] == pytest.approx(1 / 16, 0.05)
    assert "underfits" in frames[0][0] and "overfits" in frames[9][0]
    assert len({press(browser, key, "ridge")[1] for key in (HOME, RIGHT, END)}) == 3
    assert len(set(re.findall(r",([\d.]+)", frames[0][1]))) == 1  # M = 0 is a level line


@pytest.mark.parametrize("size", [(360, 640), (1366, 650)], ids=["phone", "laptop"])
def test_a_slider_is_in_view_with_all_that_it_moves(browser, visit, tmp_path, size):
    visit("demo")
    frame = "<iframe src=page.html width={} height={}></iframe>".format(*size)
    (tmp_path / "screen.html").write_text(frame)
    browser.get((tmp_path / "screen.html").as_uri())
    browser.switch_to.frame(0)
    assert browser.execute_script(WITH_ITS_SLIDER) == [True] * 10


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


def test_the_page_leads_with_the_fit_and_its_notices(browser, visit, tmp_path):
    rows = "".join(f"{x},{x * x + x % 3}\n" for x in range(20))
    (tmp_path / "t.csv").write_text("x,y\nNA,1\n" + rows)
    result = visit("fit", "t.csv", "--target", "y", "--degree", 1, "--stats")
    first, second = (part.text for part in browser.find_elements("tag name", "section"))
    assert result.out.splitlines()[0] in first and result.out.splitlines()[0] in second
    assert "Left out 1 row" in first and len(browser.find_elements("class name", "band")) == 2
    assert re.search(r"Your fit has M = 1, but validation prefers M = [23]", second)


def test_long_terms_and_many_columns_fit_a_phone(browser, visit):
    flags = "--target temperature --degree 7 --fourier 1 --period 1"
    visit("fit", "example:elnino", *flags.split())
    assert browser.find_element("id", "fit").text.count("1980.458") == 2
    visit("fit", "example:elnino", *flags.split(), "--stats")


MOVE = """const section = document.getElementById(arguments[0])
    const slider = section.querySelector('input'), texts = section.querySelector('.texts')
    const move = to => (slider.value = to, slider.oninput(), slider.getBoundingClientRect().top)
    move(slider.max), section.scrollIntoView({block: 'end'})
    const jump = move(slider.max) - move(0), shown = texts.querySelector(':scope > :not([hidden])')
    return [jump, texts.offsetHeight - shown.offsetHeight]"""
BROKEN_TERMS = """return [...document.querySelectorAll('code .t')]
    .filter(term => term.offsetHeight > 30).map(term => term.textContent)
    .filter(text => text.length < 27)"""
LINES_OF_TERMS = """return [...document.querySelectorAll('#fit code .t')].map(term => {
    const lines = {}, walker = document.createTreeWalker(term, 4)
    for (let node; (node = walker.nextNode()); )
        for (let k = 0; k < node.length; k++) {
            const range = new Range()
            range.setStart(node, k), range.setEnd(node, k + 1)
            const top = Math.round([...range.getClientRects()].at(-1).top)
            lines[top] = (lines[top] || '') + node.data[k]
        }
    return Object.values(lines)
})"""


@pytest.mark.parametrize("section", ["degrees", "descent"])
def test_a_slider_stays_put_and_a_short_frame_leaves_no_blank(browser, visit, section):
    visit("demo")
    jump, blank = browser.execute_script(MOVE, section)
    assert abs(jump) <= 1 and blank < 40


def test_a_term_that_fits_a_line_is_not_broken(browser, visit):
    flags = "--target loss --features (air-1)/2 water-3 acid/4-1 air*water/9-2"
    visit("fit", "example:stackloss", *flags.split())
    assert browser.execute_script(BROKEN_TERMS) == []


def test_a_term_that_is_too_wide_breaks_between_its_factors(browser, visit, tmp_path):
    rows = "".join(f"{k},{k * k % 11}\n" for k in range(12))
    (tmp_path / "t.csv").write_text("household_income_francs,y\n" + rows)
    visit("fit", "t.csv", "--target=y", "--degree=2")
    assert browser.execute_script(LINES_OF_TERMS)[-1][1:] == ["*household_income_francs**2"]


def test_the_table_of_degrees_and_ridges_fits_a_narrow_phone(visit):
    """`visit` checks the width."""
    table = reference("tables/curvefitting_columns.csv")
    assert visit("fit", table, "--target=2", "--degree=auto", "--ridge=auto").code == 0


def test_without_javascript_the_page_says_why_its_sliders_are_still(browser, visit, tmp_path):
    visit("demo")
    assert "JavaScript" not in browser.find_element("tag name", "main").text
    page = tmp_path / "page.html"
    page.write_text(page.read_text("utf-8").partition("<script>")[0], "utf-8")
    browser.refresh()
    assert "need JavaScript" in browser.find_element("tag name", "main").text
    assert not any(each.is_enabled() for each in browser.find_elements("tag name", "input"))


@pytest.fixture
def served(tmp_path):
    """The address of the test's folder. A browser keeps a whole page only if it was served."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("move", ["back to a file", "back to the cache", "reload"])
def test_sliders_and_pictures_agree_on_coming_back(browser, visit, tmp_path, served, move):
    visit("fit", "example:engel", "--target", "food")
    folder = served if "cache" in move else tmp_path.as_uri()
    browser.get(folder + "/page.html")
    press(browser, END, "degrees")
    browser.execute_script("document.body.dataset.kept = 'yes'")
    if move == "reload":
        browser.refresh()
    else:
        (tmp_path / "other.html").write_text("<link rel=icon href=data:,><p>Elsewhere")
        browser.get(folder + "/other.html")
        browser.back()
    time.sleep(0.2)
    assert "cache" not in move or browser.execute_script("return document.body.dataset.kept")
    value = browser.find_element("css selector", "#degrees input").get_attribute("value")
    frames = browser.execute_script(
        VISIBLE.replace("innerHTML", "dataset.frame"), "#degrees [data-frame]"
    )
    assert set(frames) == {value} and f"M = {value}:" in shown(browser, "degrees")[0]
