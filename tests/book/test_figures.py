"""What holds of every figure: none is missing, each is legible, and its SVG stands alone."""

import re
import subprocess
import sys
from functools import cache
from xml.etree.ElementTree import fromstring

import pytest

from hahmo.companion.figures import FIGURES
from hahmo.companion.figures.sheet import drawn, svg
from hahmo.companion.inventory import INVENTORY, SECTIONS

SLIDERS = {
    "fig-4.2",
    "fig-parzen-width",
    "fig-perceptron-steps",
    "fig-k-means-steps",
    "fig-em-steps",
}
ADDED = {"fig-binomial-errors", "fig-cover-hart"} | SLIDERS - {"fig-4.2"}
PHONE = 328  # pixels left of 360, inside the page's margins


@pytest.fixture
def matplotlib():
    return pytest.importorskip("matplotlib")


@cache
def scenes(id):
    return list(FIGURES[id].scenes())


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout


def test_every_figure_of_the_notes_is_there_in_the_order_of_the_notes():
    listed = [id for id, entry in INVENTORY.items() if entry.kind == "figure"]
    assert [id for id in FIGURES if id not in ADDED] == listed
    assert set(FIGURES) - set(listed) == ADDED
    places = [list(SECTIONS).index(figure.section) for figure in FIGURES.values()]
    assert places == sorted(places)


def test_a_caption_owns_up_to_what_the_notes_leave_open():
    # The rest have their data and parameters from the notes.
    silent = {id for id, figure in FIGURES.items() if not re.search(r"\bours?\b", figure.caption)}
    assert silent == {"fig-2.1", "fig-4.2", "fig-perceptron-steps"}


@pytest.mark.parametrize("id", FIGURES)
def test_frames_differ_in_words(id):
    figure, count = FIGURES[id], len(scenes(id))
    assert (figure.slider is not None) == (count > 1) == (id in SLIDERS)
    assert 0 <= figure.start < count
    assert len({scene.label for scene in scenes(id)}) == count
    assert len({scene.alt for scene in scenes(id) if len(scene.alt) > 50}) == count


def test_importing_does_not_load_matplotlib():
    code = "import sys, hahmo.companion.figures; print('matplotlib' in sys.modules)"
    assert python(code).strip() == b"False"


@pytest.mark.parametrize("id", FIGURES)
def test_a_figure_is_legible_and_its_svg_stands_alone(id, matplotlib):
    sheets = []

    def drawing(sheet):
        scenes(id)[FIGURES[id].start].drawing(sheet)
        sheets.append(sheet)

    document, [sheet] = svg(drawing), sheets
    assert len(document) < 100_000
    tags = {element.tag.split("}")[1] for element in fromstring(document).iter()}
    assert tags <= {"svg", "defs", "style", "g", "path", "use", "clipPath", "rect", "pattern"}
    references = re.findall(r'(?:href="|url\()([^")]*)', document)
    assert references and all(f'id="{to.removeprefix("#")}"' in document for to in references)

    width, height = sheet.get_size_inches()
    left, bottom, right, top = sheet.get_tightbbox().extents
    assert 0 <= left < right <= width and 0 <= bottom < top <= height
    texts = [text for text in sheet.findobj(matplotlib.text.Text) if text.get_text()]
    assert min(text.get_fontsize() for text in texts) / 72 / width * PHONE >= 12
    assert sheet.axes[-1].get_xlabel() and any(axes.get_ylabel() for axes in sheet.axes)


@pytest.mark.parametrize("id", sorted(SLIDERS))
def test_between_frames_the_axes_stay_put_and_no_mark_leaves_them(id, matplotlib):
    layouts = set()
    for scene in scenes(id):
        with drawn(scene.drawing) as sheet:
            layouts.add(tuple((a.bbox.bounds, a.get_xlim(), a.get_ylim()) for a in sheet.axes))
            axes = sheet.axes[0]
            marks = [
                x for line in axes.lines if line.get_marker() != "None" for x in line.get_xydata()
            ]
            assert all(axes.viewLim.contains(*x) for x in marks)
    assert len(layouts) == 1


def test_the_svg_is_the_same_in_another_process_and_under_other_settings(matplotlib):
    code = (
        "from hahmo.companion.figures import FIGURES as F; print(next(F['fig-5.3'].frames()).svg)"
    )
    with matplotlib.rc_context({"font.size": 30, "svg.fonttype": "none", "axes.grid": True}):
        before = matplotlib.rcParams.copy()
        [frame] = FIGURES["fig-5.3"].frames()
        assert dict.items(matplotlib.rcParams) == dict.items(before)
    assert python(code).decode().strip() == frame.svg
