// Each move is fixed after looking only eight rolls ahead, so an early choice can ignore the last rolls.
import java.util.Scanner;

class Main {
    static final int GOAL = 32, HORIZON = 8, ILLEGAL = -10000;
    static final int[] NEXT = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 32,
        22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32};
    static final int[] SCORE = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40,
        13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};
    static int[] dice = new int[10];

    static int target(int cell, int roll) {
        cell = cell == 5 ? 21 : cell == 10 ? 24 : cell == 15 ? 26 : NEXT[cell];
        while (--roll > 0) cell = NEXT[cell];
        return cell;
    }

    // The most that rolls turn to stop - 1 can score if piece i takes the first of them.
    static int value(int[] at, int i, int turn, int stop) {
        int from = at[i], to = target(from, dice[turn]);
        if (from == GOAL || (i > 0 && at[i - 1] == 0)) return ILLEGAL;
        for (int other : at) if (other == to && to != GOAL) return ILLEGAL;
        if (turn + 1 == stop) return SCORE[to];
        at[i] = to;
        int best = ILLEGAL;
        for (int j = 0; j < 4; j++) best = Math.max(best, value(at, j, turn + 1, stop));
        at[i] = from;
        return SCORE[to] + best;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int i = 0; i < 10; i++) dice[i] = in.nextInt();
        int[] at = new int[4];
        int total = 0;
        for (int turn = 0; turn < 10; turn++) {
            int pick = 0, best = ILLEGAL;
            for (int i = 0; i < 4; i++) {
                int v = value(at, i, turn, Math.min(10, turn + HORIZON));
                if (v > best) {
                    best = v;
                    pick = i;
                }
            }
            at[pick] = target(at[pick], dice[turn]);
            total += SCORE[at[pick]];
        }
        System.out.println(total);
    }
}
