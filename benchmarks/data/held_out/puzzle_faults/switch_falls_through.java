// Mistake: the switch lacks a break after the arm's 24, so the next step skips the centre's 25.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;

class Main {
    record Piece(int number, boolean inside) {
        boolean done() {
            return number > 40;
        }

        Piece move(int steps) {
            int n = number;
            boolean in = inside || n == 10 || n == 20 || n == 30;
            if (!inside && n == 30) {
                n = 28;
                steps--;
            }
            for (; steps > 0 && n <= 40; steps--) {
                if (!in) {
                    n += 2;
                    continue;
                }
                switch (n) {
                    case 10: case 13: case 16: n += 3; break;
                    case 20: case 22: n += 2; break;
                    case 28: case 27: case 26: n--; break;
                    case 19: n = 25; break;
                    case 24: n = 25;
                    default: n += 5;
                }
            }
            return new Piece(n, in && n < 40);
        }
    }

    static int[] rolls;

    static int best(int t, Piece[] pieces) {
        if (t == 10) return 0;
        int best = -1000;
        for (int i = 0; i < 4 && i <= t; i++) {
            if (pieces[i].done()) continue;
            Piece to = pieces[i].move(rolls[t]);
            if (!to.done() && Arrays.asList(pieces).contains(to)) continue;
            Piece[] next = pieces.clone();
            next[i] = to;
            best = Math.max(best, (to.done() ? 0 : to.number()) + best(t + 1, next));
        }
        return best;
    }

    public static void main(String[] args) throws IOException {
        String line = new BufferedReader(new InputStreamReader(System.in)).readLine();
        rolls = Arrays.stream(line.trim().split("\\s+")).mapToInt(Integer::parseInt).toArray();
        Piece[] pieces = new Piece[4];
        Arrays.fill(pieces, new Piece(0, false));
        System.out.println(best(0, pieces));
    }
}
