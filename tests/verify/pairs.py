"""Check `verify` on combinations of the corpus's faults and variants.

`python -m tests.verify.pairs 200` tries 200 random pairs and a tenth as many triples. A second
argument, such as `pig,hog`, keeps to those rule sets. `all` for the number tries every pair.
"""

import random
import sys
from collections import Counter
from functools import cache
from hashlib import sha256
from itertools import combinations
from multiprocessing import Pool
from typing import NamedTuple
from unittest.mock import patch

from dicerules.verify import verify
from dicerules.verify.host import Host
from tests.corpus import CORRECT, FAULTY, VARIANTS
from tests.corpus.entries import adapter_for

PLAIN = {e.rules: e.adapter.recipe[0] for e in CORRECT if e.name.startswith("plain-")}
ENTRIES = {e.name: e for e in (*FAULTY, *VARIANTS) if getattr(e, "causes", 1) == 1}
del ENTRIES["really-yatzy"]  # another game, with other boxes


def _differences(entry):
    """The attributes in which an entry's class differs from the plain one of its rule set."""
    base, overrides = entry.adapter.recipe
    plain = PLAIN[entry.rules]
    names = (name for name in dir(base) if not name.startswith("__") and name != "rules")
    own = {n for n in names if getattr(base, n) != getattr(plain, n, None)} - {
        "functions",
        "one_turn",
    }
    return own | set(overrides)


def compatible(names):
    """Whether the entries are for one rule set, and change different parts of one class."""
    entries = [ENTRIES[name] for name in names]
    first = entries[0]
    if any((e.rules, e.options) != (first.rules, first.options) for e in entries):
        return False
    own_classes = {e.adapter.recipe[0] for e in entries} - {PLAIN[first.rules]}
    changes = Counter(name for e in entries for name in _differences(e))
    return len(own_classes) <= 1 and max(changes.values(), default=1) == 1


class Seen(NamedTuple):
    status: int
    ids: list
    rules: list
    answers: str


@cache
def seen(names, known=()):
    """The report on these entries together, at every level, and a digest of all their answers."""
    entries = [ENTRIES[name] for name in names]
    rules = entries[0].rules
    base = next(
        (c for e in entries if (c := e.adapter.recipe[0]) is not PLAIN[rules]), PLAIN[rules]
    )
    overrides = {name: value for e in entries for name, value in e.adapter.recipe[1].items()}
    digest, answer = sha256(), Host.answer

    def recorded(host, line):
        said = answer(host, line)
        digest.update(said.encode())
        return said

    with patch.object(Host, "answer", recorded):
        adapter = adapter_for(base, **overrides)()
        insist = ["hold-before-rolling", "goal-in-hand"] if "pig" in rules else []
        report = verify(rules, adapter, options=entries[0].options, known=known, insist=insist)
    ids = [finding.id for finding in report.findings]
    return Seen(report.status, ids, sorted(f.rule for f in report.findings), digest.hexdigest())


class Outcome(NamedTuple):
    names: tuple
    masked: bool
    """One entry hides another altogether, as no bonus hides a wrong one."""
    fails: bool
    """With any one listed as known, by its IDs or by bare rules, the run still fails."""
    exact: bool
    ids: list


def outcome(names):
    alone = [seen((name,)) for name in names]
    together = seen(names, known=tuple(alone[0].rules[:1]))
    masked = any(together.answers == each.answers for each in alone)
    excused_by_ids = any(set(together.ids) == set(each.ids) for each in alone)
    excused_by_rules = together.status == 0 or any(
        together.rules == each.rules for each in alone if len(each.ids) == 1
    )
    exact = together.rules == sorted(rule for each in alone for rule in each.rules)
    # A variant may be two options, but a fault must be one finding.
    faults = [each for name, each in zip(names, alone, strict=True) if ENTRIES[name] in FAULTY]
    exact &= all(len(each.ids) == 1 for each in faults)
    return Outcome(names, masked, not (excused_by_ids or excused_by_rules), exact, together.ids)


def all_pairs(rule_sets=None):
    names = [name for name, e in ENTRIES.items() if not rule_sets or e.rules in rule_sets]
    return list(filter(compatible, combinations(names, 2)))


def sample(pairs, triples, rule_sets=None, seed=0):
    chooser, every = random.Random(seed), all_pairs(rule_sets)
    chosen = chooser.sample(every, min(pairs, len(every)))
    wanted = len(chosen) + triples
    while len(chosen) < wanted:
        triple = (*chooser.choice(every), chooser.choice(list(ENTRIES)))
        chosen += [triple] * (len(set(triple)) == 3 and compatible(triple))
    return chosen


def main(count, rule_sets=""):
    rule_sets = rule_sets.split(",") if rule_sets else None
    pairs = len(all_pairs(rule_sets)) if count == "all" else int(count)
    tally = Counter()
    with Pool() as pool:
        for each in pool.imap_unordered(outcome, sample(pairs, pairs // 10, rule_sets)):
            kind = "masked" if each.masked else "pairs" if len(each.names) == 2 else "triples"
            tally.update(
                [kind, *[f"{kind} that fail"] * each.fails, *[f"{kind} exact"] * each.exact]
            )
            if not each.masked and not (each.fails and each.exact):
                print(each, flush=True)
    print(f"Of {len(all_pairs(rule_sets)):,} compatible pairs:", dict(sorted(tally.items())))


if __name__ == "__main__":
    main(*sys.argv[1:])
