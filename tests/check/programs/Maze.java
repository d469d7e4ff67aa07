import java.util.ArrayDeque;
import java.util.Scanner;

/** A correct maze. */
public class Maze {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        char[][] maze = new char[8][];
        for (int r = 0; r < 8; r++) maze[r] = in.next().toCharArray();
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {0, 0, 0});
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            int r = at[0], c = at[1], moves = at[2];
            if (r < 0 || r > 7 || c < 0 || c > 7 || maze[r][c] != '.') continue;
            if (r == 7 && c == 7) {
                System.out.println(moves);
                return;
            }
            maze[r][c] = 'x';
            for (int[] step : new int[][] {{0, 1}, {1, 0}, {0, -1}, {-1, 0}})
                queue.add(new int[] {r + step[0], c + step[1], moves + 1});
        }
        System.out.println(-1);
    }
}
