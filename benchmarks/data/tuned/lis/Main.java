import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        in.readLine();
        TreeSet<Integer> endings = new TreeSet<>();
        for (StringTokenizer words = new StringTokenizer(in.readLine()); words.hasMoreTokens();) {
            int number = Integer.parseInt(words.nextToken());
            Integer replaced = endings.ceiling(number);
            if (replaced != null) endings.remove(replaced);
            endings.add(number);
        }
        System.out.println(endings.size());
    }
}
