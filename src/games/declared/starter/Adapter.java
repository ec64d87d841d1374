// Lets scn play your game. Fill in the parts marked FILL IN, then type `scn run`.

import java.util.Map;

// FILL IN: import your game, and add its folder to `build` in scn.toml, as in `-sourcepath .:src`.

/** A cell is a row and a column, counted from 1 at the top left. */
public class Adapter extends ScnProtocol {
    String[] grid;
    long steps;

    void start(Json request) throws Exception {
        // FILL IN: start your game from these rows, such as {"@.#", "..."}. What the scenario
        // has `set`, and its layers, are in the request's "values" and "options".
        grid = request.get("grid").texts();
        steps = request.get("values").get("steps").number(0);
    }

    void perform(String action, Json args) throws Exception {
        // FILL IN: perform the action. For `move right`, args.get(0).text() is "right". A cell has ints().
        throw new Refused("fill in perform() in Adapter.java");
    }

    Map<String, Object> opening(Json request) throws Exception {
        // FILL IN, for `map new`: start a new game as a player would, from the request's "seed". Return Map.of().
        throw new Refused("fill in opening() in Adapter.java");
    }

    Object ask(String reading, Json args) throws Exception {
        // FILL IN, if you declare a reading with arguments: return its value.
        throw new Refused("fill in ask() in Adapter.java");
    }

    Map<String, Object> state() throws Exception {
        // FILL IN: read the rows, every reading and layer, and whether the game is over.
        // With "legal", a list such as [["move", "left"], ...], `play` draws from those actions alone.
        return Map.of("grid", grid, "values", Map.of("steps", steps), "over", false);
    }

    public static void main(String[] args) {
        serve("my-game", Adapter::new);
    }
}
