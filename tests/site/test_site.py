"""The calculators against the Python API, and the pages as readers meet them."""

import gzip
import random
import re

import pytest

from dicerules.exact import decimal, fraction
from dicerules.odds import box_odds
from dicerules.rules import RULE_SETS, RaceRules, score
from dicerules.solve import RaceSolver, ScorecardSolver

pytestmark = pytest.mark.site


def answer(page, text):
    from playwright.sync_api import expect

    expect(page.locator("#answer")).to_contain_text(text)


def rows(page, name):
    return [line.split("\t") for line in page.locator(f"#{name} tbody tr").all_inner_texts()]


@pytest.mark.parametrize(
    ("dice", "rerolls"), [("5 4 4 3 1", 2), ("11256", 2), ("33311", 1), ("66666", 0)]
)
def test_yahtzee_calculator(page, site, dice, rerolls):
    page.goto(f"{site}calculators/yahtzee/?rerolls={rerolls}")
    page.locator("input[name=dice]").press_sequentially(dice)
    ranking = ScorecardSolver("yahtzee").advise(dice, rerolls)
    answer(page, str(ranking[0].move))
    page.reload()
    answer(page, str(ranking[0].move))
    assert [row[:2] for row in rows(page, "moves")] == [
        [str(o.move), decimal(o.value, 6)] for o in ranking
    ]
    for row, (box, points) in zip(rows(page, "boxes"), score("yahtzee", dice).items(), strict=True):
        odds = box_odds("yahtzee", box, dice, rerolls=rerolls)
        assert (row[0], row[1], row[4]) == (box, str(points), fraction(odds.value))
        assert not rerolls or row[2].strip("*") == str(odds.keeps.best[-1])[5:].replace(" ", "")


def test_dice_can_be_tapped_by_keyboard(page, site):
    page.goto(f"{site}calculators/yahtzee/")
    for face in ["1", "1", "2", "4", "", "5", "6"]:
        page.locator(f'.calculator button[value="{face}"]').press("Enter")
    answer(page, "keep 5.")
    assert "dice=11256" in page.url


@pytest.mark.parametrize(
    "name", [name for name, r in RULE_SETS.items() if isinstance(r, RaceRules)]
)
def test_race_calculator(page, site, name):
    solver, chooser = RaceSolver(name), random.Random(name)
    page.goto(f"{site}calculators/race/?game={name}")
    for _ in range(8):
        own, other = chooser.choices([0, *range(5, 100)], k=2)
        total = chooser.choice([0, *range(5, 104 - own)][:40]) if solver.rules.roll_or_hold else 0
        seat = chooser.randrange(2) if solver.rules.equal_turns else 0
        page.fill("input[name=own]", str(own))
        page.fill("input[name=other]", str(other))
        if solver.rules.roll_or_hold:
            page.fill("input[name=total]", str(total))
        if solver.rules.equal_turns:
            page.select_option("select[name=seat]", str(seat + 1))
        ranking = solver.advise(own, other, total, seat, exact=False)
        answer(page, f"Chance to win: {decimal(ranking[0].value, 6)}")
        answer(page, f"Best: {ranking[0].move}")


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("yahtzee/?dice=<img src=x onerror=alert(1)>", "<img src=x"),
        ("yahtzee/?dice=12347", "each 1 to 6"),
        ("yahtzee/?dice=12345&rerolls=9", "Choose one of"),
        ("race/?game=../../<b>x", "<b>x"),
        ("race/?own=-3", "whole number"),
        ("race/?own=100", "no position"),
        ("race/?own=1&__proto__=1", "no position"),
    ],
)
def test_bad_input_gets_a_message_and_stays_text(page, site, address, message):
    page.goto(f"{site}calculators/{address}")
    answer(page, message)
    assert page.locator("#answer *").count() == 0


@pytest.mark.parametrize(
    "address", ["calculators/yahtzee/?dice=54431", "calculators/race/?game=big-pig", "problems/"]
)
def test_a_first_answer_needs_under_500_kb(page, site, built, address):
    urls = set()
    page.on("request", lambda request: urls.add(request.url.partition("?")[0]))
    page.goto(site + address, wait_until="networkidle")
    paths = [built / url.removeprefix(site) for url in urls if url.startswith(site)]
    files = [path / "index.html" if path.is_dir() else path for path in paths]
    assert 20_000 < sum(len(gzip.compress(file.read_bytes())) for file in files) < 500_000


@pytest.mark.parametrize(
    ("query", "found"),
    [("33311", "one-turn-game"), ("0.046", "problem-8"), ("joker", "rules/yahtzee")],
)
def test_search(page, site, query, found):
    page.goto(site, wait_until="networkidle")
    page.locator(".md-search__input").press_sequentially(query, delay=60)
    page.locator(f".md-search-result__link[href*='{found}']").first.wait_for(state="attached")


def test_pages_read_without_javascript_and_fit_a_phone(browser, site):
    page = browser.new_page(java_script_enabled=False, viewport={"width": 375, "height": 700})
    page.goto(f"{site}problems/")
    page.locator("summary").first.click()
    assert page.locator("details[open] math").first.is_visible()
    for address in ("", "tips/", "claim/pig.game.value/", "rules/yahtzee/", "tables/maps/"):
        page.goto(site + address)
        assert page.locator("body").bounding_box()["width"] <= 375


def test_nothing_is_left_unrendered(built):
    for path in built.rglob("*.html"):
        assert not re.search(r"\{\{ |\\frac|\?\?\? ", path.read_text("utf-8")), path
