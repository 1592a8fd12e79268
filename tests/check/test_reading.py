import ast
import json
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import dicerules.check
from dicerules.check import Rejected, check, reading
from dicerules.errors import InputError
from tests.check import naive
from tests.check.games import CARDS, POLECAT, SUDDEN

RULES = replace(SUDDEN, goal=3)
ODD = [None, True, -1, 1.5, 1e999, "", "-1", "0x1", "A", "1_0", " 1", "1\n", "١", [], {}, [[]]]


@pytest.fixture
def good():
    return naive.race(RULES, ("best",)).copy()


def test_the_wrong_rule_set(run, good):
    with pytest.raises(Rejected, match="Wrong rule set: the file is for 'hoglet', not 'hog'"):
        run("hog", good)
    for rules in (CARDS, POLECAT):
        with pytest.raises(Rejected, match="Wrong rule set: hoglet is not a race game"):
            run(replace(rules, name="hoglet"), good)
    for game in ("scorecard", "skunk"):
        good.header["game"] = game
        with pytest.raises(Rejected, match=f"not a {game} game"):
            run(RULES, good)


@pytest.mark.parametrize("units", [1, -1])
@pytest.mark.parametrize("sample", [None, 0])
def test_the_wrong_header_value(run, good, units, sample):
    good.header["value"][0] = naive.plus(good.header["value"][0], units)
    with pytest.raises(Rejected, match="Wrong header value"):
        run(RULES, good, sample)


def test_harmless_freedoms(run, good):
    value = run(RULES, good).value
    good.header["value"] = [3 * int(part, 16) for part in good.header["value"]]
    good.header |= {"tolerance": 0, "note": "é"}
    good.rows.reverse()
    assert run(RULES, good.bytes().replace(b"\n", b"\r\n").rstrip()).value == value


def test_every_truncation(run, good):
    data = good.bytes()
    header = data.index(b"\n")
    for length in range(len(data) - 1):
        error, reason = (InputError, "line 1") if length < header else (Rejected, "Truncated file")
        with pytest.raises(error, match=reason):
            run(RULES, data[:length])


@pytest.mark.parametrize("units", [1, -1])
def test_the_wrong_count(run, good, units):
    body = good.bytes().rpartition(b'{"end"')[0]
    with pytest.raises(Rejected, match=f"Wrong count: .* but {len(good.rows)} came"):
        run(RULES, body + b'{"end": %d}' % (len(good.rows) + units))


@pytest.mark.parametrize(
    "key", ["format", "version", "game", "value", "denominator", "tolerance", "seats"]
)
def test_odd_headers(run, good, key):
    more = {
        "version": [0, 2, "1", 1.0],
        "value": [["1"], ["1", "0"], ["1", -1], [-1, "1"], ["1", "1", "1"], "11"],
        "denominator": [0, "0", "f" * 250_001],
        "seats": [["best"] * 3, ["best", "worst"], "best"],
    }
    for odd in ODD + more.get(key, []):
        good.header[key] = odd
        with pytest.raises(InputError, match="at line 1:"):
            run(RULES, good)
    del good.header[key]
    with pytest.raises(InputError, match="at line 1:"):
        run(RULES, good)


@pytest.mark.parametrize(
    "line",
    [
        *(json.dumps(odd).encode() for odd in ODD),
        b"",
        b"\xff",
        b"[0, 1, 1, 0]",
        b"[0, 1, 1, 0, 1, 1]",
        b'{"end": true}',
        b'{"end": 0, "end": 0}',
        b'{"stop": 0}',
        pytest.param(b"[" * 100_000, id="deep"),
        pytest.param(b"[0, 1, 1, " + b"9" * 100_000 + b", 1]", id="huge"),
    ],
)
@pytest.mark.parametrize("place", [1, 2])
def test_odd_lines(run, good, line, place):
    lines = good.bytes().split(b"\n")
    lines[place - 1 :] = [line, b""]
    with pytest.raises(InputError, match=f"at line {place}:"):
        run(RULES, b"\n".join(lines))


def test_other_malformed_files(run, good, tmp_path):
    for data, reason in [
        (good.bytes() + b"\n", "nothing may follow"),
        (good.bytes() + b"\xff", "nothing may follow"),
        (good.bytes().replace(b"{", b'{"tolerance": "ff", ', 1), "line 1: this is not the header"),
        (good.bytes().decode().encode("utf-16"), "line 1: this is not UTF-8"),
        (good.bytes().replace(b"\n", b"\n?", 1), "line 2: this cannot be read as JSON"),
        (good.bytes().replace(b'"end": ', b'"end": -'), "end must be .* 0 to 1,000,000,000[.]"),
        (good.bytes().replace(b'"hoglet"', b"7"), "line 1: rules must be a string"),
    ]:
        with pytest.raises(InputError, match=reason):
            run(RULES, data)
    for path in (tmp_path, tmp_path / "missing"):
        with pytest.raises(InputError, match="Cannot read"):
            check(RULES, path)
    with pytest.raises(InputError, match=r"The sample .* from 0 to 1,000,000,000,000, not"):
        run(RULES, good, -1)


def test_limits_are_inclusive(run, good, monkeypatch):
    sizes = {
        "MAX_FILE_BYTES": (len(good.bytes()), "line 1: a file"),
        "MAX_LINE_BYTES": (good.bytes().index(b"\n") + 1, "line 1: a line"),
        "MAX_STATES": (len(good.rows), f"line {len(good.rows) + 1}: a file"),
        "MAX_HEX_DIGITS": (len(good.header["denominator"]), "hexadecimal digits"),
    }
    for limit, (size, reason) in sizes.items():
        monkeypatch.setattr(reading, limit, size - 1)
        with pytest.raises(InputError, match=reason):
            run(RULES, good)
        monkeypatch.setattr(reading, limit, size)
        run(RULES, good)


def test_the_limits_are_those_of_the_manual():
    assert (reading.MAX_FILE_BYTES, reading.MAX_LINE_BYTES) == (10**9, 8_000_000)
    assert (reading.MAX_STATES, reading.MAX_HEX_DIGITS) == (3_000_000, 250_000)


def test_a_sample_is_drawn_with_seed_zero(good, tmp_path):
    (tmp_path / "file").write_bytes(good.bytes())
    with (tmp_path / "file").open("rb") as file:
        certificate, random = reading.Certificate(file, 50), Random(0)
    certificate.states = 100
    assert all(certificate.chosen() == (random.randrange(100) < 50) for _ in range(40))


def damaged(value, random):
    if isinstance(value, list | dict) and value and random.randrange(8):
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = damaged(value[key], random)
        return value
    return random.choice([*ODD, 0, 1, 2, 10**30, "0", "f" * 500, "\ud800", "stated", "solitaire"])


@pytest.mark.parametrize("game", range(3))
def test_fuzz_never_crashes_or_proves_another_value(run, good, game):
    skunk = replace(POLECAT, rounds=2)
    rules, document = [
        (RULES, good),
        (CARDS, naive.scorecard(CARDS, "twos=2 run=0")),
        (skunk, naive.skunk(skunk, (12, 12))),
    ][game]
    truth, random = run(rules, document).value, Random(game)
    for _ in range(400):
        data = bytearray(document.bytes())
        at = random.randrange(len(data))
        data[at : at + random.randrange(3)] = random.choice(
            [b"", random.randbytes(1), bytes([random.choice(b'019f-,"[]{}\n')])]
        )
        lines = document.copy().lines()
        at = random.choice([0, random.randrange(len(lines))])
        lines[at] = damaged(lines[at], random)
        for each in (bytes(data), "\n".join(map(json.dumps, lines)).encode()):
            with suppress(InputError, Rejected):
                checked = run(rules, each)
                assert checked.value == truth or truth in checked.value


def test_the_checker_stands_alone_and_has_no_floats():
    own = {f"dicerules.{part}" for part in ("check", "exact", "rules", "errors", "progress")}
    allowed = own | sys.stdlib_module_names - {"fractions", "decimal"}
    for path in Path(dicerules.check.__file__).parent.glob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        typing_only = [n for n in tree.body if ast.unparse(n).startswith("if TYPE_CHECKING")]
        tree.body = [node for node in tree.body if node not in typing_only]
        for node in ast.walk(tree):
            assert not isinstance(node, ast.Div)
            assert not isinstance(getattr(node, "value", None), float)
            if isinstance(node, ast.Import | ast.ImportFrom):
                name = getattr(node, "module", node.names[0].name).split(".")
                assert {name[0], ".".join(name[:2])} & allowed, path
