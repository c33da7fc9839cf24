"""Uses the page of lesson.cu as a reader would. usage: use_page.py PAGE PROFILE"""

import sys
from pathlib import Path

from browser import Browser

SOURCE = (Path(__file__).parent / "lesson.cu").read_text().splitlines()


def note(browser):
    return browser.texts("#note")[0]


def hovering(browser):
    for side, text, lit, reason in [
        ("from", "threadIdx.x", ["threadIdx.x", "get_local_id(0)"], "place in its block"),
        ("to", "blockSum_int", ["template", "blockSum_int"], "no templates"),
        ("to", "atomic_add_float", ["atomicAdd", "cuport_atomic_add_float_global"], "atomically"),
        ("from", "mine", ["mine", "__local"], "'mine' is given points into local memory"),
        ("to", "active", None, "work-items must reach each barrier"),
        ("from", "kernel<<<", None, "global size is the grid times the block"),
    ]:
        browser.point_at(f".{side} mark", text)
        assert lit in (None, browser.texts(".lit")), browser.texts(".lit")
        assert reason in note(browser), note(browser)
    assert browser.texts(".to .lit") == ["kernels::kernel({", "},"]


def keyboard(browser):
    browser.value("document.querySelector('nav a:last-child').focus()")
    browser.press("Tab")
    first = browser.texts(".lit")
    assert len(first) == 2 and browser.texts(":focus")[0] == first[0], first
    browser.press("Tab")
    assert browser.texts(".lit") != first


def picture(browser):
    def indices():
        cells = browser.texts("#indices td")
        return dict(zip(cells[1::3], map(int, cells[2::3]), strict=True))

    assert "global size of 192 with a local size of 64" in browser.texts("#caption")[0]
    choose = "{ const s = document.querySelector('select'); s.selectedIndex = %d; s.onchange() }"
    browser.value(choose % 1)
    assert "grid is known only at run time" in browser.texts("#caption")[0]
    browser.value(choose % 2)
    browser.point_at("#blocks button", "1,2", click=True)
    browser.point_at("#items button[title='thread 5,1']", click=True)
    browser.press("ArrowRight")
    browser.press("ArrowDown")
    shown = indices()
    assert [shown[f"get_local_id({d})"] for d in (0, 1)] == [6, 2], shown
    assert [shown[f"get_global_id({d})"] for d in (0, 1)] == [1 * 8 + 6, 2 * 4 + 2], shown
    browser.type("[name=block] input", "512")
    assert "CUDA refuses" in browser.texts("#caption")[0]
    browser.type("[name=block] input", "8")
    browser.type("[name=grid] input", "2000000000")
    assert indices()["get_global_size(0)"] == 16_000_000_000


def host_calls(browser):
    stages = "platform device context queue program kernel buffers arguments enqueue read"
    assert set(stages.split()) <= set(browser.texts(".stage"))
    calls = browser.texts("#calls li")
    assert not any("cudaFree" in call for call in calls)
    (in_macro,) = (call for call in calls if "blockSum<float><<<3, " in call)
    assert '"blockSum_float"' in in_macro and "(kernel, 2, sizeof(int), &(int){192})" in in_macro
    assert any("reals = clCreateBuffer(context, CL_MEM_READ_WRITE, 1024" in call for call in calls)
    assert any('"shade"' in call and ", 32, NULL)" in call for call in calls)


def search(browser):
    for query, first in [
        ("WORK GROUP", "block → work-group"),
        ("clfinish", "cudaDeviceSynchronize → clFinish"),
        ("hipEventRecord", "cudaEventRecord → clEnqueueMarkerWithWaitList"),
        ("__popc", "__popc → (int)popcount(a)"),
    ]:
        browser.type("#search", query)
        assert browser.texts(".entry summary")[0] == first, browser.texts(".entry summary")
    browser.type("#search", "<img src=x>(")
    assert browser.texts("#count") == ["Nothing found."]


def source_stays_text(browser):
    lines = browser.value(
        "[...document.querySelectorAll('.from[data-number]')]"
        ".map(e => [Number(e.dataset.number), e.textContent])"
    )
    assert all(SOURCE[number - 1] == text for number, text in lines)
    for wanted in ["</script><img", '"</script>', "全局索引"]:
        assert any(wanted in text for _, text in lines)
        assert any(wanted in text for text in browser.texts(".to"))
    assert browser.value("!window.injected && !document.images.length")


def themes_and_widths(browser):
    backgrounds = set()
    for width, scheme in [(1400, "light"), (900, "dark"), (360, "light")]:
        browser.emulate(width, 800, scheme)
        assert browser.value("document.documentElement.scrollWidth") <= width
        backgrounds.add(browser.value("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
    browser.point_at(".from mark", "__shared__", click=True)
    assert browser.value("document.querySelector('#note').checkVisibility()")
    browser.press("Escape")
    assert not browser.value("document.querySelector('#note').checkVisibility()")


with Browser(sys.argv[2]) as browser:
    browser.emulate(1400, 900)
    browser.open(sys.argv[1])
    for check in keyboard, hovering, picture, host_calls, search, source_stays_text:
        check(browser)
    themes_and_widths(browser)
    assert not browser.seen("Runtime.exceptionThrown") + browser.seen("Log.entryAdded")
    assert len(browser.seen("Network.requestWillBeSent")) == 1
