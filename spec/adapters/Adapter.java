// javac Adapter.java Game.java && dicerules verify yahtzee -- java Adapter
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Arrays;

public class Adapter {
    static Game game;

    static int[] dice(String[] words) {
        return Arrays.stream(words).skip(2).mapToInt(Integer::parseInt).toArray();
    }

    static Object answer(String[] words) {
        switch (words[0]) {
            case "score": return Game.points(dice(words), words[1]);
            case "new": game = new Game(); return "ok";
            case "fill": return game.fill(dice(words), words[1]) ? game.total() : "refused";
            default: return "unsupported";
        }
    }

    public static void main(String[] args) {
        new BufferedReader(new InputStreamReader(System.in)).lines()
            .forEach(line -> System.out.println(answer(line.split(" "))));
    }
}
