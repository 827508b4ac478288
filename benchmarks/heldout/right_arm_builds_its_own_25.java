// The arm from the blue 30 appends a new 25 node instead of linking to the shared one, so two pieces can stand on the centre.
import java.util.Scanner;

class Main {
    static class Node {
        final int score;
        Node next, blue;
        boolean taken;

        Node(int score) { this.score = score; }
        Node add(int score) { return next = new Node(score); }
        Node branch(int score) { return blue = new Node(score); }
        Node find(int wanted) { return score == wanted ? this : next.find(wanted); }
    }

    static int play(int[] dice, int turn, Node[] horses) {
        if (turn == dice.length) return 0;
        int best = -1000;
        for (int i = 0; i < 4; i++) {
            Node from = horses[i];
            if (from.next == null || (i > 0 && horses[i - 1] == from)) continue;
            Node to = from.blue != null ? from.blue : from.next;
            for (int k = 1; k < dice[turn] && to.next != null; k++) to = to.next;
            if (to.taken && to.next != null) continue;
            from.taken = false;
            to.taken = true;
            horses[i] = to;
            best = Math.max(best, to.score + play(dice, turn + 1, horses));
            horses[i] = from;
            to.taken = false;
            from.taken = true;
        }
        return best;
    }

    public static void main(String[] args) {
        Node start = new Node(0), last = start, centre = new Node(25);
        for (int score = 2; score <= 40; score += 2) last = last.add(score);
        last.add(0);
        centre.add(30).add(35).next = last;
        start.find(10).branch(13).add(16).add(19).next = centre;
        start.find(20).branch(22).add(24).next = centre;
        start.find(30).branch(28).add(27).add(26).add(25).next = centre.next;
        Scanner in = new Scanner(System.in);
        int[] dice = new int[10];
        for (int i = 0; i < 10; i++) dice[i] = in.nextInt();
        System.out.println(play(dice, 0, new Node[] {start, start, start, start}));
    }
}
