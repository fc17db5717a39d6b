"""A notebook's cells, run in IPython."""

from xml.etree import ElementTree

import pytest

from ..support import ROOT


@pytest.fixture
def cell(tmp_path, monkeypatch):
    """Run a cell. Returns its value, and the forms in which a notebook would be offered it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = pytest.importorskip("IPython.core.interactiveshell").InteractiveShell()

    def run(source):
        outcome = shell.run_cell(source)
        outcome.raise_error()
        return outcome.result, shell.display_formatter.format(outcome.result)[0]

    return run


@pytest.mark.parametrize("X", ["[1, 2, 3, 5]", "[[1, 2], [2, 1], [3, 5], [4, 3]]"])
def test_a_plot_shows_itself_and_saves(cell, tmp_path, X):
    cell(f"import minireg\nX, y = {X}, [9, 8, 22, 17]\nmodel = minireg.fit(X, y)")
    _, forms = cell("picture = minireg.tools.plot(model, X, y)\npicture")
    cell("picture.save('fit.svg')")
    assert (tmp_path / "fit.svg").read_text("utf-8").strip() == forms["image/svg+xml"]
    words = "".join(ElementTree.fromstring(forms["image/svg+xml"]).itertext())
    assert "Residuals" in words and ("Predicted against actual" in words) == ("[[" in X)


def test_working_renders_as_mathematics_and_is_still_a_string(cell):
    cell("from minireg.tools.explain import explain")
    value, forms = cell("explain([1, 2, 3], [2, 4, 7], markdown=True)")
    assert isinstance(value, str) and "```math" in value
    assert forms["text/markdown"].count("$$") == 2 * value.count("```math")
    assert "text/markdown" not in cell("explain([1, 2, 3], [2, 4, 7])")[1]


def test_the_walkthrough_runs_as_a_notebook_and_prints_what_its_text_shows(minireg):
    nbformat, nbclient = map(pytest.importorskip, ("nbformat", "nbclient"))
    text = (ROOT / "walkthrough.md").read_text("utf-8")
    book = nbformat.reads(minireg("read", "--notebook").out, nbformat.NO_CONVERT)
    nbformat.validate(book)
    prose = [cell for cell in book.cells if cell.cell_type == "markdown"]
    source = "".join(cell.source for cell in prose)
    assert source.count("$$") == 2 * text.count("```math") and ">>>" not in source
    assert source.count("<details>") == text.count("<details>")
    assert (
        source.count("](data:image/svg+xml;base64,PHN2Z") == text.count("![") == source.count("](")
    )

    nbclient.NotebookClient(book, resources={"metadata": {"path": ROOT}}).execute()
    code = [cell for cell in book.cells if cell.cell_type == "code"]
    outputs = [out.get("text") or out.data["text/plain"] for cell in code for out in cell.outputs]
    assert len(outputs) > 40 and all(output.strip() in text for output in outputs)
