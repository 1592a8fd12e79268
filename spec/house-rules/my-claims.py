from pathlib import Path

from sympy import Rational

from dicerules.claims import Proof, claim
from dicerules.odds import throw

SEVENS_PIG = Path(__file__).with_name("sevens-pig.py")


@claim("sevens-pig.bust", "A roll of Sevens Pig busts with this chance.")
def bust(proof: Proof) -> Rational:
    proof.step("Whatever the first die shows, one face of the second makes 7.", Rational(1, 6))
    return proof.agree(throw(SEVENS_PIG).bust_chance, Rational(1, 6))
