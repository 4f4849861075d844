"""An instructor's deck takes the place of the book's."""

import io

import pytest
from bs4 import BeautifulSoup
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from booktools import contents
from booktools.errors import UserError
from course.publish.site import configure
from course.spec.plan import make_plan
from course.spec.validate_course_file import load_course
from tests.course.samples import FORMAT_2


@pytest.fixture
def plan_with(tmp_path):
    def plan(listed, text="# <b>Mine</b>", solutions=False):
        for name in ("04-thresholds.md", "4 again.md", "06-other.md", "mine.md"):
            (tmp_path / name).write_text(text, encoding="utf-8")
        week = f"  - title: W\n    chapters: [4, 5]\n    slides: {listed}\n"
        week += f"    solutions: {solutions}\n"
        file = tmp_path / "course.yml"
        file.write_text(f"format: 2\ntitle: T\nweeks:\n{week}", encoding="utf-8")
        return make_plan(load_course(file))

    return plan


def publish(plan, folder):
    """Build empty chapters with the slides' extension alone, which is quick."""
    (folder / "notebooks").mkdir(parents=True)
    for page in ["index", *(f"notebooks/{c.stem}" for c in plan.chapters)]:
        (folder / f"{page}.rst").write_text(":orphan:\n\nT\n=\n", encoding="utf-8")
    config = configure(plan, folder)["sphinx"]["config"]
    settings = {name: config[name] for name in ("own_decks", "unreleased_decks")}
    settings["extensions"] = ["booktools.extensions.slides"]
    log = io.StringIO()
    with docutils_namespace():
        out, trees = folder / "out", folder / "trees"
        app = Sphinx(folder, None, out, trees, "html", settings, None, log)
        app.build()
    return app.statuscode, log.getvalue()


def test_it_is_published_as_text_beside_the_books_other_decks(plan_with, tmp_path):
    assert publish(plan_with("4 again.md"), tmp_path / "site") == (0, "")
    titles = {
        path.stem: BeautifulSoup(path.read_bytes(), "html.parser").h1.text
        for path in tmp_path.glob("site/out/slides/*.html")
    }
    assert titles == {"04-thresholds": "<b>Mine</b>", "05-roc-auc": "ROC and AUC"}


@pytest.mark.parametrize("solutions", [False, True])
def test_a_solution_in_it_is_released_with_its_week(solutions, plan_with, tmp_path):
    deck = (
        "# T\n\n## Ask\n\n=== BEGIN SOLUTION ===\nSecret one\n=== END SOLUTION ===\n"
        ":::{notes}\n# begin solution\nSecret two\n# end solution\n:::\n"
        "=== BEGIN MARK SCHEME ===\nSecret three\n=== END MARK SCHEME ===\nAfter"
    )
    assert publish(plan_with("4 again.md", deck, solutions), tmp_path / "s") == (0, "")
    page = (tmp_path / "s/out/slides/04-thresholds.html").read_text(encoding="utf-8")
    found = [text in page for text in ("Secret one", "Secret two", "Secret three")]
    assert found == [solutions, solutions, False]
    assert "After" in page and "BEGIN" not in page


def test_a_figure_that_is_gone_fails_the_sites_build(plan_with, tmp_path):
    plan = plan_with("4 again.md")
    (tmp_path / "4 again.md").write_bytes(b"# T\n\n![a pie](04-thresholds.ipynb)")
    status, log = publish(plan, tmp_path / "site")
    assert status and "line 3: 'a pie' matches none" in log


def test_format_2_has_the_key():
    plan = make_plan(load_course(FORMAT_2 / "course.yml"))
    assert plan.decks[contents.chapters()[3]] == FORMAT_2 / "03-my-own.md"


@pytest.mark.parametrize(
    ("listed", "settings", "message"),
    [
        ("mine.md", {}, "line 6.*mine.md, whose name does not start with the number"),
        ("06-other.md", {}, "one of this week's chapters"),
        ("[04-thresholds.md, 4 again.md]", {}, "two decks for chapter 4"),
        ("4 again.md", {"text": "# T\n=== BEGIN SOLUTION ==="}, "is not closed"),
        ("05-lost.md", {}, "does not exist"),
        (
            "04-thresholds.md",
            {"text": "# T\n\n![a pie](04-thresholds.ipynb)"},
            "04-thresholds.md, line 3: 'a pie' matches none",
        ),
    ],
)
def test_a_fault_stops_the_build_before_it_starts(plan_with, listed, settings, message):
    with pytest.raises(UserError, match=message):
        plan_with(listed, **settings)
