// Mistake: the breadth-first search keeps the first score that reaches a placing of the pieces, not the highest.
import java.util.*;

public class Main {
    static int[] point = {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,13,16,19,22,24,28,27,26,25,30,35,40,0};

    static int move(int cell, int n) {
        if (cell == 5) { cell = 20; n--; }
        else if (cell == 10) { cell = 23; n--; }
        else if (cell == 15) { cell = 25; n--; }
        for (; n > 0 && cell < 32; n--) cell = cell == 19 ? 31 : cell == 22 || cell == 24 ? 28 : cell + 1;
        return cell;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        Map<List<Integer>, Integer> level = new LinkedHashMap<>();
        level.put(Arrays.asList(0, 0, 0, 0), 0);
        for (int t = 0; t < 10; t++) {
            int roll = sc.nextInt();
            Map<List<Integer>, Integer> next = new LinkedHashMap<>();
            for (List<Integer> state : level.keySet()) {
                for (int i = 0; i < 4; i++) {
                    if (state.get(i) == 32) continue;
                    int to = move(state.get(i), roll);
                    if (to != 32 && state.contains(to)) continue;
                    List<Integer> copy = new ArrayList<>(state);
                    copy.set(i, to);
                    Collections.sort(copy);
                    int score = level.get(state) + point[to];
                    if (!next.containsKey(copy)) next.put(copy, score);
                }
            }
            level = next;
        }
        System.out.println(Collections.max(level.values()));
    }
}
