// rooms, by a recursion that goes a million deep. Not: public class Wrong {
package week3.graphs;

import java.io.*;

class Cells {
    public static class Unused {}

    static char[][] map;

    static int fill(int r, int c) {
        if (r < 0 || r >= map.length || c < 0 || c >= map[r].length || map[r][c] != '.') return 0;
        map[r][c] = '#';
        return 1 | fill(r, c + 1) | fill(r, c - 1) | fill(r + 1, c) | fill(r - 1, c);
    }
}

public final class CountingRooms {
    public static void main(String... words) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        char[][] map = Cells.map = new char[Integer.parseInt(in.readLine().split(" ")[0])][];
        for (int r = 0; r < map.length; r++) map[r] = in.readLine().toCharArray();
        int rooms = 0;
        for (int r = 0; r < map.length; r++)
            for (int c = 0; c < map[r].length; c++) rooms += Cells.fill(r, c);
        System.out.println(rooms);
    }
}
