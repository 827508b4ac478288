// Mistakes: a move that would go past finish is refused instead of ending there; only three pieces are tried.
import java.util.Scanner;

public class Main {
    static int[] red = new int[33], blue = new int[33], value = new int[33];
    static int[] roll = new int[10], piece = new int[4];
    static int ans = 0;
    static final int GOAL = 21;

    static void link(int from, int first, int last, int... points) {
        blue[from] = first;
        for (int i = 0; i < points.length; i++) {
            value[first + i] = points[i];
            red[first + i] = i + 1 < points.length ? first + i + 1 : last;
        }
    }

    static void backtrack(int n, int total) {
        ans = Math.max(ans, n == 10 ? total : 0);
        if (n == 10) return;
        outer:
        for (int i = 0; i < 3; i++) {
            int before = piece[i];
            if (before == GOAL) continue;
            int cur = blue[before] > 0 ? blue[before] : red[before];
            for (int s = 1; s < roll[n]; s++) {
                if (cur == GOAL) continue outer;
                cur = red[cur];
            }
            for (int other : piece) if (other == cur && cur != GOAL) continue outer;
            piece[i] = cur;
            backtrack(n + 1, total + value[cur]);
            piece[i] = before;
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        for (int i = 0; i < 10; i++) roll[i] = sc.nextInt();
        for (int i = 0; i <= 20; i++) { red[i] = i + 1; value[i] = i * 2; }
        link(5, 22, 25, 13, 16, 19, 25, 30, 35);
        red[27] = 20;
        link(10, 28, 25, 22, 24);
        link(15, 30, 25, 28, 27, 26);
        backtrack(0, 0);
        System.out.println(ans);
    }
}
