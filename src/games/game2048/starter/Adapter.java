// Lets scn play your 2048. Fill in the parts marked FILL IN, then type `scn run`.

import java.util.Map;

// FILL IN: import your game, and add its folder to `build` in scn.toml, as in `-sourcepath .:src`.

/** A cell is a row and a column, counted from 1 at the top left. */
public class Adapter extends ScnProtocol {
    long[][] board;
    long score;

    void start(Json request) throws Exception {
        // FILL IN: start your game from these rows, in which 0 is an empty cell.
        // For a size that it does not play, throw new Unsupported("why").
        board = request.get("board").longRows();
        score = request.get("score").number(0);
    }

    int[][] move(String direction) throws Exception {
        // FILL IN: move "up", "down", "left" or "right". Let your game spawn its tile,
        // and return the cell of that, as in {{1, 4}}, or no cell.
        throw new Refused("fill in move() in Adapter.java");
    }

    Map<String, Object> opening(Json request) throws Exception {
        // FILL IN: start a new game as a player would, from the request's "seed" if you can. Return Map.of().
        throw new Refused("fill in opening() in Adapter.java");
    }

    void place(int row, int col, long tile) throws Exception {
        // FILL IN: put this tile on the cell. 0 takes a spawned one back.
        board[row - 1][col - 1] = tile;
    }

    void remove(int row, int col) throws Exception {
        place(row, col, 0);
    }

    Map<String, Object> state() throws Exception {
        // FILL IN: read these from your game. Add "over", if it can tell.
        return Map.of("board", board, "score", score);
    }

    public static void main(String[] args) {
        serve("2048", Adapter::new);
    }
}
