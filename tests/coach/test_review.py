"""Reviewing records, and the records that practice games save."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicerules import InputError
from dicerules.coach import Practice, review
from dicerules.rules import Hold, Roll, load
from dicerules.solve import RaceSolver, ScorecardSolver, SkunkSolver

HEADER = "roll1,keep1,roll2,keep2,roll3,box,points\n"
GAME = HEADER + "11256,5,55234,2345,23456,large-straight,40\n66612,,12346,,,chance,16\n"


@pytest.fixture
def reviewed(tmp_path):
    def run(text, rules="yahtzee", **options):
        (tmp_path / "a game.csv").write_bytes(text.encode())
        return review(rules, tmp_path / "a game.csv", **options)

    return run


def test_costs_and_the_split_agree_with_advice(reviewed):
    report, solver = reviewed(GAME), ScorecardSolver("yahtzee")
    (game,) = report.games
    (player,) = game.players
    assert (player.value, player.result) == (
        solver.value(),
        solver.value("large-straight=40 chance=16"),
    )
    assert player.result == player.value + player.luck + player.skill
    assert player.skill == -sum(each.cost for each in game.decisions) == -report.average_loss
    losses = {str(o.move): o.loss for o in solver.advise("66612", 2, "large-straight=40")}
    assert game.decisions[3].cost == losses["keep none"] > 0 == game.decisions[0].cost
    assert [m.cost for m in report.mistakes] == sorted(
        (m.cost for m in report.mistakes), reverse=True
    )
    assert not report.findings and not game.finished


@pytest.mark.parametrize(
    "saved",
    [
        GAME.replace(",", ";"),
        GAME.replace(",", "\t"),
        "\ufeff" + GAME.replace("\n", "\r\n"),
        "My game, Friday\n\n" + GAME.replace("\n", "\n,,,,,,\n\n"),
        GAME.upper().replace("ROLL1", "Roll 1").replace("LARGE-", "Large "),
        "\n".join(",".join(line.split(",")[::-1]) for line in GAME.splitlines()),
        GAME.replace("\n", ',"a, note"\n')
        .replace("40", "40.0")
        .replace("11256", '"1, 1, 2, 5, 6"'),
    ],
)
def test_files_as_people_save_them(reviewed, saved):
    assert reviewed(saved).games[0].players == reviewed(GAME).games[0].players


@pytest.mark.parametrize(
    ("rules", "text", "rule", "row"),
    [
        ("yahtzee", GAME.replace(",40", ",30"), "yahtzee.box.large-straight", 2),
        ("yahtzee", GAME.replace(",5,", ",4,"), "scorecard.turn.keep", 2),
        ("yahtzee", GAME.replace("55234,2345", "12346,234"), "scorecard.turn.keep", 2),
        ("yahtzee", GAME + "12346,,,,,chance,16", "scorecard.card.box-once", 4),
        ("yahtzee", GAME + "11111,,,,,small-straight,30", "yahtzee.joker.when", 4),
        (
            "yahtzee",
            GAME + "11111,,,,,yahtzee,50\n22222,,,,,ones,0",
            "yahtzee.joker.upper-box-first",
            5,
        ),
        (
            "yahtzee",
            "keep3,roll4," + HEADER + ",12345,11111,,11111,,11111,ones,1",
            "scorecard.turn.roll-limit",
            2,
        ),
        ("hog", "rolls,points\n256,13\n251,8", "race.throw.bust", 3),
        ("hog", "rolls,points\n22222222222,22", "hog.turn.dice-count", 2),
        ("pig", "rolls,points\n4 1 5,9", "race.throw.bust", 2),
        ("pig", "rolls,points\n,0\n4,4", "pig.turn.roll-first", 2),
        ("pig", "player,rolls,points\nA,4,4\nB,4,4\nb,4,4", "game.turn-order", 4),
        ("big-pig", "rolls,points\n44 23,13", "big-pig.throw.doubles", 2),
        (
            "two-dice-pig",
            "rolls,points,running total\n45,9,9\n12,0,0\n11,0,9",
            "two-dice-pig.throw.wipe",
            4,
        ),
        (load("pig", {"goal": 5}), "rolls,points\n6,6\n2,2", "game.over", 3),
        ("skunk", "player,rolls,points\nA,45,9\nB,46 22,14", "skunk.round.roll", 2),
    ],
)
def test_each_broken_rule_is_named_with_its_row(reviewed, rules, text, rule, row):
    report = reviewed(text, rules)
    assert (report.findings[0].rule, report.findings[0].row) == (rule, row)
    assert report.graded == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "The file is empty. A record needs a header"),
        (GAME.replace("box", "bax"), "Row 1 has the columns .*bax.* and lacks box"),
        (GAME.replace("11256", "11257"), "Row 2: .*1 to 6"),
        (GAME.replace("66612", "6661"), "Row 3: 5 dice"),
        (GAME.replace("chance", "chanse"), "Row 3: .*Did you mean chance"),
        (GAME.replace(",40", ",forty"), "Row 2: .*whole number"),
        (GAME.replace("11256", "1,1,2,5,6"), "Row 2 has more cells"),
        (GAME.replace("55234", ""), "Row 2: The roll2 cell is empty"),
        (GAME + '"123', "Row 4 is not CSV"),
    ],
)
def test_anything_else_names_the_row_and_the_cause(reviewed, text, message):
    with pytest.raises(InputError, match=message):
        reviewed(text)


def test_three_players_are_checked_but_not_graded(reviewed):
    report = reviewed("player,rolls,points\nA,4,4\nB,41,0\nC,66,12", "pig")
    assert (report.findings, report.graded) == ([], 0)
    assert "one or two players" in report.no_grade[0]


def test_many_games_are_averaged(reviewed):
    rows = [f"{game},{line}" for game in range(25) for line in GAME.splitlines()[1:]]
    report = reviewed("game," + HEADER + "\n".join(rows))
    assert (report.graded, len(report.games)) == (25, 20)
    assert report.average_loss == reviewed(GAME).average_loss


def test_solitaire_is_graded_in_turns(reviewed):
    (player,) = reviewed("player,rolls,points\nA,4,4\nA,61,0", "pig").games[0].players
    solver = RaceSolver("pig", solitaire=True)
    assert player.result == 2 + solver.value(4) == player.value + player.luck + player.skill
    assert player.loss == solver.advise(0, turn_total=4).option(Hold()).loss


CELLS = st.sampled_from(
    ["", "1", "11", "45 23", "11111", "23456", "ones", "yahtzee", "0", "50", "x", '"', "-"]
)


@settings(max_examples=150)
@given(
    st.sampled_from(["yahtzee", "hog", "two-dice-pig", "skunk"]),
    st.lists(st.lists(CELLS, min_size=3, max_size=9), max_size=5),
)
def test_any_table_is_reviewed_or_refused(tmp_path_factory, name, rows):
    rules = load(name, {"goal": 12} if name in ("hog", "two-dice-pig") else {})
    header = (
        HEADER.strip() + ",player,game"
        if name == "yahtzee"
        else "rolls,points,player,game,a,b,c,d,e"
    )
    path = tmp_path_factory.getbasetemp() / "fuzzed.csv"
    path.write_text("\n".join([header, *map(",".join, rows)]))
    with suppress(InputError):
        report = review(rules, path)
        assert report.graded <= report.game_count <= len(rows)


@pytest.mark.parametrize("stop_after", [3, 14, 10_000])
@pytest.mark.parametrize(
    "name", ["yahtzee", "yacht", "busted-hog", "big-pig", "two-dice-pig", "skunk"]
)
def test_practice_saves_what_review_reads(name, stop_after, tmp_path):
    rules, chooser = load(name, {"goal": 40} if name[-3:] in ("hog", "pig") else {}), Random(1)
    practice, paid = Practice(rules, seed=stop_after, record=tmp_path / "game.csv"), 0
    for _ in range(stop_after):
        if practice.game.over:
            break
        if practice.game.in_the_air:
            practice.apply(practice.thrown())
            continue
        moves = [Hold(), Roll()] if name == "skunk" else practice.game.legal_moves()
        yours = chooser.choice(moves) if practice.your_move else None
        paid += 0 if yours is None or practice.grader.unit == "chance" else practice.cost(yours)[0]
        practice.apply(practice.completed(yours))
    practice.close()
    (game,) = review(rules, practice.record, len(practice.names)).games
    assert tuple(player.total for player in game.players) == practice.game.totals
    assert game.finished == practice.game.over
    assert all(p.result == p.value + p.luck + p.skill for p in game.players)
    assert all(p.loss == 0 for p in game.players[1:])
    if game.finished and game.unit == "points":
        assert (game.players[0].result, game.players[0].loss) == (practice.game.totals[0], paid)
    if name == "skunk":
        assert game.players[0].value == SkunkSolver().value()
    with pytest.raises(InputError, match="never written over"):
        Practice(rules, record=practice.record)


@pytest.mark.parametrize(
    ("rules", "rows", "broken"),
    [
        ("hog", "A,6 6,12,12\nB,2,2,2\nA,1 1 1,0,0", "race.throw.no-wipe"),
        ("skunk", "A,34,7,7\nB,35 55,18,18", "skunk.round.roll"),
    ],
)
def test_one_slip_is_one_finding_under_its_own_rule(tmp_path, rules, rows, broken):
    path = tmp_path / "game.csv"
    path.write_text(f"player,rolls,points,running_total\n{rows}")
    assert [finding.rule for finding in review(rules, path).findings] == [broken]
