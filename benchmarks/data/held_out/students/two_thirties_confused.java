// Mistake: a cell is named by its score and an "inside" flag that is set on landing on blue, so the blue 30 and the tail's 30 block each other.
import java.io.*;
import java.util.*;

public class Main {
    static int[][] map = {
        {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40},
        {10,13,16,19,25,30,35,40},
        {20,22,24,25,30,35,40},
        {30,28,27,26,25,30,35,40}};
    static int[] dice = new int[10], route = new int[4], index = new int[4];
    static int max;

    static boolean out(int r, int x) { return x >= map[r].length; }

    static boolean blocked(int r, int x) {
        for (int j = 0; j < 4; j++) {
            if (out(route[j], index[j]) || map[route[j]][index[j]] != map[r][x]) continue;
            if (map[r][x] == 40) return true;
            if ((r > 0) == (route[j] > 0)) return true;
        }
        return false;
    }

    static void solve(int depth, int sum) {
        if (depth == 10) { max = Math.max(max, sum); return; }
        for (int i = 0; i < 4; i++) {
            int r = route[i], x = index[i];
            if (out(r, x)) continue;
            int nr = r, nx = x + dice[depth];
            if (r == 0 && nx < 20 && nx % 5 == 0) { nr = nx / 5; nx = 0; }
            if (!out(nr, nx) && blocked(nr, nx)) continue;
            route[i] = nr; index[i] = nx;
            solve(depth + 1, sum + (out(nr, nx) ? 0 : map[nr][nx]));
            route[i] = r; index[i] = x;
        }
    }

    public static void main(String[] args) throws IOException {
        StringTokenizer st = new StringTokenizer(new BufferedReader(new InputStreamReader(System.in)).readLine());
        for (int i = 0; i < 10; i++) dice[i] = Integer.parseInt(st.nextToken());
        solve(0, 0);
        System.out.println(max);
    }
}
