// Mistakes: backtracking restores a piece's step count but not its lane; the tail's 30 is missing from the cells that lanes share.
import java.util.*;

public class Main {
    static int[][] lanes = {
        {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40},
        {0,2,4,6,8,10,13,16,19,25,30,35,40},
        {0,2,4,6,8,10,12,14,16,18,20,22,24,25,30,35,40},
        {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,28,27,26,25,30,35,40}};
    static class Horse {
        int lane, step;
        boolean finished() { return step >= lanes[lane].length; }
        int score() { return finished() ? 0 : lanes[lane][step]; }
        boolean meets(Horse o) {
            if (finished() || o.finished() || score() != o.score()) return false;
            if (lane == o.lane && step == o.step) return true;
            int s = score();
            return s == 25 || s == 35 || s == 40;
        }
    }
    static Horse[] horses = {new Horse(), new Horse(), new Horse(), new Horse()};
    static int[] dice = new int[10];
    static int result;

    static void dfs(int cnt, int sum) {
        if (cnt == 10) { result = Math.max(result, sum); return; }
        for (Horse h : horses) {
            if (h.finished()) continue;
            h.step += dice[cnt];
            if (h.lane == 0 && h.step % 5 == 0 && h.step <= 15) h.lane = h.step / 5;
            boolean free = true;
            for (Horse o : horses) if (o != h && h.meets(o)) free = false;
            if (free) dfs(cnt + 1, sum + h.score());
            h.step -= dice[cnt];
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        for (int i = 0; i < 10; i++) dice[i] = sc.nextInt();
        dfs(0, 0);
        System.out.print(result);
    }
}
