"""The sources that claims cite."""

CORNELL = "Cornell Math Explorers' Club, Yahtzee"
FELDMAN = "Feldman and Morgan, Hog"
BUSTED_HOG = "Busted Hog, a variation of Feldman and Morgan's Hog"
WIKIPEDIA = "Wikipedia, Pig"
PIG_TIPS = "Tips for Pig, in the source's text on Hog"
NELLER = "Neller and Presser, on practical play of Pig"
EXTENSION = "An extension of the sources"
