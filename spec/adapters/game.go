// A Yahtzee scorecard with the forced joker. It stands for your own code.
package main

import "errors"

type Dice [5]int

var upper = []string{"ones", "twos", "threes", "fours", "fives", "sixes"}
var lower = []string{"three-of-a-kind", "four-of-a-kind", "full-house", "small-straight",
	"large-straight", "yahtzee", "chance"}

var ErrIllegal = errors.New("that box cannot be used")

// Points is the box's ordinary score, with no joker.
func Points(dice Dice, box string) int { return value(dice, box, false) }

func value(dice Dice, box string, joker bool) int {
	var counts [7]int
	sum := 0
	for _, die := range dice {
		counts[die]++
		sum += die
	}
	var alike, run [7]bool
	length := 0
	for face := 1; face <= 6; face++ {
		if box == upper[face-1] {
			return face * counts[face]
		}
		alike[counts[face]] = true
		if length++; counts[face] == 0 {
			length = 0
		}
		run[length] = true
	}
	switch {
	case box == "three-of-a-kind" && (alike[3] || alike[4] || alike[5]),
		box == "four-of-a-kind" && (alike[4] || alike[5]),
		box == "chance":
		return sum
	case box == "full-house" && (joker || alike[3] && alike[2]):
		return 25
	case box == "small-straight" && (joker || run[4]):
		return 30
	case box == "large-straight" && (joker || run[5]):
		return 40
	case box == "yahtzee" && alike[5]:
		return 50
	}
	return 0
}

type Card struct {
	boxes        map[string]int
	yahtzeeBonus int
}

func NewCard() *Card { return &Card{boxes: map[string]int{}} }

// firstOpen returns the open boxes of the first group that has any.
func (c *Card) firstOpen(groups ...[]string) (open []string) {
	for _, group := range groups {
		for _, box := range group {
			if _, filled := c.boxes[box]; !filled {
				open = append(open, box)
			}
		}
		if len(open) > 0 {
			break
		}
	}
	return open
}

// Fill changes nothing if the move is illegal.
func (c *Card) Fill(dice Dice, box string) error {
	yahtzee, filled := c.boxes["yahtzee"]
	joker := filled && Points(dice, "yahtzee") > 0
	allowed := append(c.firstOpen(upper), c.firstOpen(lower)...)
	if joker {
		allowed = c.firstOpen([]string{upper[dice[0]-1]}, lower, upper)
	}
	for _, name := range allowed {
		if name == box {
			if joker && yahtzee == 50 {
				c.yahtzeeBonus += 100
			}
			c.boxes[box] = value(dice, box, joker)
			return nil
		}
	}
	return ErrIllegal
}

func (c *Card) sum(section []string) (total int) {
	for _, box := range section {
		total += c.boxes[box]
	}
	return total
}

func (c *Card) Total() int {
	total := c.sum(upper)
	if total >= 63 {
		total += 35
	}
	return total + c.sum(lower) + c.yahtzeeBonus
}
