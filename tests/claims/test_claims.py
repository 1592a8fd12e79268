"""The claim runner fails what it should, and the ledger is searchable and notices changes."""

import pytest

from dicerules import InputError
from dicerules.claims import ledger, prove, search
from dicerules.claims.runner import collect


def result_of(tmp_path, body):
    path = tmp_path / "my claims.py"
    header = "from sympy import Rational\nfrom dicerules.claims import claim\n"
    path.write_text(f"{header}@claim('mine', 'A claim.')\ndef mine(proof):\n    {body}")
    (entry,) = prove(path)
    return entry


def test_a_users_claim_is_proved(tmp_path):
    entry = result_of(tmp_path, "return proof.agree(Rational(11, 36), 1 - Rational(5, 6) ** 2)")
    assert entry["value"] == {"exact": "11/36", "decimal": "0.305555555556"}
    assert entry["shown"].endswith("1 in 3.27273")


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("return proof.agree(Rational(1, 3), Rational(1, 2))", "routes differ"),
        ("return Rational(1, 3)", "checks nothing"),
        ("return proof.agree(0.5, Rational(1, 2))", "float"),
        ("proof.require(True, 'x'); return 0.5", "must be exact"),
        ("proof.require(False, 'the sky is green')", "the sky is green"),
        ("return 1 // 0", "ZeroDivisionError"),
    ],
)
def test_bad_claims_fail(tmp_path, body, error):
    entry = result_of(tmp_path, body)
    assert entry["status"] == "failed" and error in entry["error"]


def test_prefixes():
    assert [claim.id for claim in collect("Problem 1")] == ["problem-1"]
    with pytest.raises(InputError, match="Did you mean problem-4"):
        collect("problme-4")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("0.046", "problem-8"),
        ("4.6%", "problem-8"),
        ("347897/7558272", "yahtzee.box.yahtzee.best-chance"),
        ("11333", "one-turn-game.best-keep"),
        ("3,3,3,1,1 best", "one-turn-game.best-keep"),
        ("Large_Straight yatzy", "yatzy.box.large-straight.one-roll"),
        ("0.530592725274", "pig.game.value"),
    ],
)
def test_search(query, found):
    ids = [entry["id"] for entry in search(query)]
    assert found in ids and len(ids) < 30


def test_the_ledger_lists_exactly_the_declared_claims():
    assert list(ledger.entries()) == [claim.id for claim in collect()]
    assert not any("sampled" in entry for entry in ledger.entries().values())


def test_a_changed_or_missing_result_is_stale():
    (fresh,) = prove("problem-1")
    wrong = {**fresh, "value": {"exact": "1/2", "decimal": "0.5"}}
    assert ledger.stale([fresh], complete=False) == []
    assert (
        ledger.stale([wrong], False)
        == ledger.stale([wrong | {"sampled": "x"}], False)
        == ["problem-1"]
    )
    assert "problem-2" in ledger.stale([fresh], complete=True)
