// Mistake: the tail's 35 is linked straight to finish, leaving out 40.
import java.util.*;

public class Main {
    static class Node {
        int score;
        Node next, fast;
        Node(int score) { this.score = score; }
        Node add(int s) { next = new Node(s); return next; }
    }
    static Node start = new Node(0), end;
    static Node[] horse = new Node[4];
    static int[] dice = new int[10];
    static int answer;

    static void dfs(int turn, int sum) {
        if (turn == 10) { answer = Math.max(answer, sum); return; }
        for (int i = 0; i < 4; i++) {
            Node from = horse[i];
            if (from == end) continue;
            Node to = from.fast != null ? from.fast : from.next;
            for (int s = 1; s < dice[turn] && to != end; s++) to = to.next;
            boolean taken = false;
            for (Node h : horse) taken |= h == to;
            if (taken && to != end) continue;
            horse[i] = to;
            dfs(turn + 1, sum + to.score);
            horse[i] = from;
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        for (int i = 0; i < 10; i++) dice[i] = sc.nextInt();
        Node[] ring = new Node[21];
        ring[0] = start;
        for (int i = 1; i <= 20; i++) ring[i] = ring[i - 1].add(2 * i);
        end = ring[20].add(0);
        Node centre = new Node(25);
        centre.add(30).add(35).next = end;
        (ring[5].fast = new Node(13)).add(16).add(19).next = centre;
        (ring[10].fast = new Node(22)).add(24).next = centre;
        (ring[15].fast = new Node(28)).add(27).add(26).next = centre;
        Arrays.fill(horse, start);
        dfs(0, 0);
        System.out.println(answer);
    }
}
