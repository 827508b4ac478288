// Mistake: cells are Integer objects compared with ==, which misses collisions on ids above 127.
import java.util.Scanner;

class Main {
    // A cell is 50 * row + its number. Rows: ring, tail, then the three arms.
    static final int OUT = -1;
    static int[] dice = new int[10];
    static int[] inner = new int[250];
    static Integer[] horses = {0, 0, 0, 0};
    static int answer;

    static int move(int cell, int steps) {
        for (int s = 0; s < steps; s++) {
            if (cell == 40) return OUT;
            cell = cell > 50 || (s == 0 && inner[cell] != 0) ? inner[cell] : cell + 2;
        }
        return cell;
    }

    static boolean occupied(Integer cell) {
        for (Integer h : horses) {
            if (h == cell) return true;
        }
        return false;
    }

    static void dfs(int turn, int sum) {
        if (turn == 10) {
            answer = Math.max(answer, sum);
            return;
        }
        for (int i = 0; i < 4 && i <= turn; i++) {
            Integer from = horses[i];
            if (from == OUT) continue;
            Integer to = move(from, dice[turn]);
            if (to != OUT && occupied(to)) continue;
            horses[i] = to;
            dfs(turn + 1, sum + (to == OUT ? 0 : to % 50));
            horses[i] = from;
        }
    }

    public static void main(String[] args) {
        int[][] paths = {{10, 113, 116, 119, 75}, {20, 172, 174, 75}, {30, 228, 227, 226, 75, 80, 85, 40}};
        for (int[] p : paths) {
            for (int i = 1; i < p.length; i++) inner[p[i - 1]] = p[i];
        }
        Scanner in = new Scanner(System.in);
        for (int i = 0; i < 10; i++) dice[i] = in.nextInt();
        dfs(0, 0);
        System.out.println(answer);
    }
}
