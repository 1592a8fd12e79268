import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A Yahtzee scorecard with the forced joker. It stands for your own code. */
public class Game {
    static final List<String> UPPER = List.of("ones", "twos", "threes", "fours", "fives", "sixes");
    static final List<String> LOWER = List.of("three-of-a-kind", "four-of-a-kind", "full-house",
        "small-straight", "large-straight", "yahtzee", "chance");

    private final Map<String, Integer> boxes = new HashMap<>();
    private int yahtzeeBonus;

    public static int points(int[] dice, String box) {
        return points(dice, box, false);
    }

    private static int points(int[] dice, String box, boolean joker) {
        int[] counts = new int[7];
        for (int die : dice) counts[die]++;
        int sum = 0, most = 0, run = 0, longest = 0;
        boolean pair = false;
        for (int face = 1; face <= 6; face++) {
            sum += face * counts[face];
            most = Math.max(most, counts[face]);
            pair |= counts[face] == 2;
            run = counts[face] > 0 ? run + 1 : 0;
            longest = Math.max(longest, run);
        }
        int face = UPPER.indexOf(box) + 1;
        return switch (box) {
            case "three-of-a-kind" -> most >= 3 ? sum : 0;
            case "four-of-a-kind" -> most >= 4 ? sum : 0;
            case "full-house" -> joker || (most == 3 && pair) ? 25 : 0;
            case "small-straight" -> joker || longest >= 4 ? 30 : 0;
            case "large-straight" -> joker || longest == 5 ? 40 : 0;
            case "yahtzee" -> most == 5 ? 50 : 0;
            case "chance" -> sum;
            default -> face * counts[face];
        };
    }

    /** Returns false, and changes nothing, if the move is illegal. */
    public boolean fill(int[] dice, String box) {
        if (boxes.containsKey(box) || !(UPPER.contains(box) || LOWER.contains(box))) return false;
        boolean joker = boxes.containsKey("yahtzee") && points(dice, "yahtzee") > 0;
        if (joker && !jokerMayGo(dice[0], box)) return false;
        if (joker && boxes.get("yahtzee") == 50) yahtzeeBonus += 100;
        boxes.put(box, points(dice, box, joker));
        return true;
    }

    private boolean jokerMayGo(int face, String box) {
        String own = UPPER.get(face - 1);
        if (!boxes.containsKey(own)) return box.equals(own);
        return LOWER.contains(box) || boxes.keySet().containsAll(LOWER);
    }

    public int total() {
        int upper = sum(UPPER);
        return upper + (upper >= 63 ? 35 : 0) + sum(LOWER) + yahtzeeBonus;
    }

    private int sum(List<String> section) {
        return section.stream().mapToInt(box -> boxes.getOrDefault(box, 0)).sum();
    }
}
