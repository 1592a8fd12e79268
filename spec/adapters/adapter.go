// go build -o adapter adapter.go game.go && dicerules verify yahtzee -- ./adapter
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	card := NewCard()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var request, box string
		var d Dice
		fmt.Sscan(lines.Text(), &request, &box, &d[0], &d[1], &d[2], &d[3], &d[4])
		switch request {
		case "score":
			fmt.Println(Points(d, box))
		case "new":
			card = NewCard()
			fmt.Println("ok")
		case "fill":
			if err := card.Fill(d, box); err != nil {
				fmt.Println("refused")
			} else {
				fmt.Println(card.Total())
			}
		default:
			fmt.Println("unsupported")
		}
	}
}
