"""A marker's page in a browser with no network, from typing to the LMS's sheet."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from course.grading.lms.layouts import MOODLE
from tests.browser import conftest
from tests.course.grading.assignment import Draft

browser, visit = conftest.browser, conftest.visit
COMMENT = '=Say "why", Zoë;\nand how.'


def test_what_a_marker_types_survives_a_reload_and_comes_back(lecturer, visit):
    lecturer.collect(MOODLE, Draft(why="</textarea><script>throw 1</script> $x^2$"))
    lecturer.grade(markers=["Ann"])
    page = visit(lecturer.folder / "marking" / "week-1" / "Ann.html", width=390)
    assert page.locator("math").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert Axe().run(page).violations_count == 0

    page.get_by_label("Points").fill("4")
    assert not page.evaluate("document.forms[0].checkValidity()")
    page.get_by_label("Points").fill("1.5")
    page.get_by_label("Comment").fill(COMMENT)
    page.reload()
    expect(page.get_by_text("1 of 1 marked.")).to_be_visible()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save marks").click()
    saving.value.save_as(saved := lecturer.out / saving.value.suggested_filename)
    assert saved.name == "marks-week-1-Ann.csv"
    assert "\"'=Say" in saved.read_text(encoding="utf-8")

    lecturer.grade(marks=[str(saved)])
    assert (lecturer.row["score"], lecturer.row["unmarked"]) == ("8.5", "0")
    page.reload()
    assert page.get_by_label("Comment").text_content().replace("\r", "") == COMMENT
