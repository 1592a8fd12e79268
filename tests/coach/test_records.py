"""Records as people and spreadsheets save them, and those of games with special rules."""

from dataclasses import replace
from random import Random
from zipfile import ZipFile

import pytest

from dicerules import InputError
from dicerules.bundle import SPEC
from dicerules.coach import Practice, review
from dicerules.rules import PIG, Hold, Landed, Roll, load

SHORT_PIG = load("pig", "goal=25")
GAME = "player,rolls,points,running_total\nRené,6 5,11,11\nBob,2 1,0,0\nRené,4 4 2,10,21\n"
SWAPPING_PIG = replace(
    PIG, goal=20, adjust=lambda own, other: (other, own) if own == 2 * other else (own, other)
)
SPECIAL_RACES = {
    "cs61a-hog": load("cs61a-hog", "goal=25"),
    "swine-swap": load(SPEC / "house-rules" / "swine-swap.py", "goal=25"),
    "close-chase": load(SPEC / "house-rules" / "close-chase.py", "goal=15"),
    "doubles": load("big-pig", ["goal=25", "doubles=roll-again"]),
    "swapping-pig": SWAPPING_PIG,
}


@pytest.fixture
def reviewed(tmp_path):
    def run(text, rules=SHORT_PIG, encoding="utf-8"):
        (tmp_path / "game.csv").write_bytes(text.encode(encoding))
        return review(rules, tmp_path / "game.csv")

    return run


@pytest.mark.parametrize(
    ("saved", "encoding"),
    [
        (GAME, "cp1252"),
        (GAME, "utf-8-sig"),
        (GAME.replace(",", "\t").replace("\n", "\r\n"), "utf-16"),
        ("\ufeff" + GAME, "utf-16-be"),
        (GAME.replace(",", ";").replace("11;11", "11,0;11,00"), "cp1252"),
        (GAME.replace("René,4", "RENE\u0301,4"), "utf-8"),
        (GAME.replace("player", "Name").replace("running_total", "Total"), "utf-8"),
        (GAME.replace("player", "Student").replace("points", "Score"), "utf-8"),
    ],
)
def test_each_gives_the_clean_files_report(reviewed, saved, encoding):
    assert reviewed(saved, encoding=encoding) == reviewed(GAME)


@pytest.mark.parametrize("name", ["Иван", "ÀÉÎÕÜ", "李雷", "Zoë"])
@pytest.mark.parametrize("turns", [1, 2])
def test_a_short_file_in_utf_8_is_not_taken_for_windows_1252(reviewed, name, turns):
    report = reviewed("player,rolls,points\n" + f"{name},6 5,11\n" * turns)
    assert report.games[0].players[0].player == name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("player;rolls;points\nAnn,5 5,99", "Row 2 .* uses ',' .* the header uses ';'"),
        ("player,rolls,points\nAnn\t5 5\t99", "Row 2 has text but no turn"),
        ("player,rolls,points,notes\nAnn,4,4\n,,,hello", "Row 3 has text but no turn"),
        ("game,player,rolls,points\n1,Ann,4,4\nBob 5 5 99", "Row 3 has text but no turn"),
        ("game,player,rolls,points\nBob 5 5 99\n2,Ann,4,4", "Row 2 has text but no turn"),
        (GAME + "Total,,21,", "Row 5 is a row of totals"),
        ("student,dice,score\nAnn,4,4", "Row 1 has the columns .* and lacks rolls"),
        ("player;rolls;points\nAnn;4;4,5", "Row 2: .* not '4,5'"),
        ("rolls,points\n" + "2" * 19_999 + ",39998", "Row 2: .* at most"),
    ],
    ids=range(9),
)
def test_no_row_is_skipped_or_misread(reviewed, text, message):
    with pytest.raises(InputError, match=message):
        reviewed(text)


def test_a_row_may_name_the_game_that_follows(reviewed):
    report = reviewed("game,rolls,points\nMonday\n,4,4\nFriday\n,5,5")
    assert [game.name for game in report.games] == ["Monday", "Friday"]


def test_a_workbook_is_named_as_the_cause(tmp_path):
    with ZipFile(tmp_path / "game.xlsx", "w") as workbook:
        workbook.writestr("xl/workbook.xml", GAME)
    with pytest.raises(InputError, match="save the sheet as CSV"):
        review("pig", tmp_path / "game.xlsx")


def test_a_wrong_total_is_found_and_unread_text_is_named(reviewed):
    report = reviewed("Friday\nName,rolls,points,Total,Notes\nAnn,4,4,5,oops")
    assert [(found.rule, found.row) for found in report.findings] == [("race.turn.bank", 3)]
    assert (report.ignored_columns, report.title_rows) == (["Notes"], [1])


def test_each_mistake_in_skunk_cites_its_players_row(reviewed):
    report = reviewed("player,rolls,points\nA,45 66,21\nB,45,9\nC,45 66 66,33", "skunk")
    assert {(mistake.player, mistake.row) for mistake in report.mistakes} == {("B", 3), ("C", 4)}


@pytest.mark.parametrize(
    ("name", "rows", "rule"),
    [
        ("cs61a-hog", "A,none,3,3", "cs61a-hog.turn.boar-brawl"),
        ("cs61a-hog", "A,4,4,4", "cs61a-hog.turn.sus-fuss"),
        ("swine-swap", "A,2,2,2\nB,4,4,4", "race.turn.adjust"),
        ("close-chase", "A,4,4,4\nB,3,3,3\nA,5,5,9", "game.turn-order"),
        ("doubles", "A,44,16,16\nB,34,7,7", "two-dice-pig.option.doubles"),
    ],
)
def test_a_forgotten_special_rule_is_named(reviewed, name, rows, rule):
    report = reviewed(f"player,rolls,points,total\n{rows}", SPECIAL_RACES[name])
    assert [finding.rule for finding in report.findings] == [rule]


@pytest.mark.parametrize("name", SPECIAL_RACES)
def test_practice_under_special_rules_saves_what_review_reads(name, tmp_path):
    rules = SPECIAL_RACES[name]
    for seed in range(4):
        chooser = Random(seed)
        practice = Practice(rules, seat=seed % 2, seed=seed, record=tmp_path / f"{seed}.csv")
        while not practice.game.over:
            if practice.game.in_the_air:
                practice.apply(practice.thrown())
                continue
            yours = None
            if practice.your_move:
                yours = chooser.choice(practice.hints()[:3]).move
                assert practice.cost(yours)
            practice.apply(practice.completed(yours))
        practice.close()
        (game,) = review(rules, practice.record, players=2).games
        assert tuple(player.total for player in game.players) == practice.game.totals
        assert game.finished and game.players[1 - practice.seat].loss == 0


def test_practice_goes_on_for_a_player_who_keeps_passing_up_a_win(tmp_path):
    practice = Practice(SWAPPING_PIG, record=tmp_path / "game.csv")
    for _ in range(10):
        practice.cost(Roll())
        practice.apply(Roll())
        practice.apply(Landed((5,)))
    practice.apply(Hold())
    practice.close()
    assert practice.game.result().winners == (0,)
