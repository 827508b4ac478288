// Cell ids are boxed Integers compared with ==, which misses collisions on the arms whose ids are above 127.
import java.util.Scanner;

class Main {
    // Ring cells are their points, the centre and tail are 41 to 43, and arm n is 100 * n + points.
    static final int FINISH = -1;
    static int[] dice = new int[10];
    static Integer[] pieces = {0, 0, 0, 0};

    static int step(int id, boolean first) {
        if (first && id == 10) return 113;
        if (first && id == 20) return 222;
        if (first && id == 30) return 328;
        switch (id) {
            case 113: case 116: return id + 3;
            case 328: case 327: return id - 1;
            case 119: case 224: case 326: return 41;
            case 41: case 42: return id + 1;
            case 43: return 40;
            case 40: case FINISH: return FINISH;
            default: return id + 2;
        }
    }

    static int points(int id) {
        if (id == FINISH) return 0;
        return id >= 41 && id <= 43 ? 25 + 5 * (id - 41) : id % 100;
    }

    static int search(int turn) {
        if (turn == 10) return 0;
        int best = -1000;
        for (int i = 0; i < 4 && (i == 0 || pieces[i - 1] != 0); i++) {
            Integer from = pieces[i], to = from;
            if (from == FINISH) continue;
            for (int k = 0; k < dice[turn]; k++) to = step(to, k == 0);
            boolean blocked = false;
            for (Integer other : pieces) blocked |= other == to;
            if (blocked && to != FINISH) continue;
            pieces[i] = to;
            best = Math.max(best, points(to) + search(turn + 1));
            pieces[i] = from;
        }
        return best;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int i = 0; i < 10; i++) dice[i] = in.nextInt();
        System.out.println(search(0));
    }
}
