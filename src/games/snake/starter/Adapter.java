// Lets scn play your Snake. Fill in the parts marked FILL IN, then type `scn run`.

import java.util.*;

// FILL IN: import your game, and add its folder to `build` in scn.toml, as in `-sourcepath .:src`.

/** A cell is a row and a column, counted from 1 at the top left. */
public class Adapter extends ScnProtocol {
    List<int[]> body, apples;

    void start(Json request) throws Exception {
        // FILL IN: start your game from these, and from "rows", "cols", "heading" and "walls".
        // The body has its head first, and there may be no apple.
        // For another size, walls or more apples than it has, throw new Unsupported("why").
        body = new ArrayList<>(Arrays.asList(request.get("body").intRows()));
        apples = new ArrayList<>(Arrays.asList(request.get("apples").intRows()));
    }

    int[][] move(String direction) throws Exception {
        // FILL IN: play one tick "up", "down", "left" or "right". Let your game spawn
        // its apples, and return their cells, as in {{2, 3}}, or no cell.
        throw new Refused("fill in move() in Adapter.java");
    }

    Map<String, Object> opening(Json request) throws Exception {
        // FILL IN: start a new game as a player would, from the request's "seed" if you can. Return
        // what state() leaves out, as in Map.of("rows", 20, "cols", 30, "heading", "right").
        throw new Refused("fill in opening() in Adapter.java");
    }

    void place(int row, int col, long tile) throws Exception {
        // FILL IN: put an apple on the cell.
        apples.add(new int[] {row, col});
    }

    void remove(int row, int col) throws Exception {
        // FILL IN: take back the apple that was spawned on the cell.
        apples.removeIf(apple -> apple[0] == row && apple[1] == col);
    }

    Map<String, Object> state() throws Exception {
        // FILL IN: read these from your game. For a dead snake return
        // Map.of("alive", false, "death", "wall"), or "self" in place of "wall".
        return Map.of("alive", true, "body", body, "apples", apples);
    }

    public static void main(String[] args) {
        serve("snake", Adapter::new);
    }
}
