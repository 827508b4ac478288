// Mistake: the occupied flags are cleared only after a complete play, so a rejected play leaves its flags for the next.
import java.util.*;

public class Main {
    static final int[] NEXT = {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,21,23,24,30,26,30,28,29,30,31,32,20};
    static final int[] SCORE = {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40,0,13,16,19,22,24,28,27,26,25,30,35};
    static int[] dice = new int[10], order = new int[10];
    static boolean[] visited = new boolean[33];
    static int best;

    static void game() {
        int[] pos = new int[4];
        int sum = 0;
        for (int t = 0; t < 10; t++) {
            int p = pos[order[t]];
            if (p == 21) return;
            visited[p] = false;
            p = p == 5 ? 22 : p == 10 ? 25 : p == 15 ? 27 : NEXT[p];
            for (int k = 1; k < dice[t]; k++) p = NEXT[p];
            if (p != 21 && visited[p]) return;
            visited[p] = true;
            pos[order[t]] = p;
            sum += SCORE[p];
        }
        best = Math.max(best, sum);
        for (int p : pos) visited[p] = false;
    }

    static void permutation(int n) {
        if (n == 10) { game(); return; }
        for (int i = 0; i < 4; i++) { order[n] = i; permutation(n + 1); }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int i = 0; i < 10; i++) dice[i] = in.nextInt();
        permutation(0);
        System.out.println(best);
    }
}
