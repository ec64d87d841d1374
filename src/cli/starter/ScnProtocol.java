import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.lang.reflect.Array;
import java.util.*;
import java.util.concurrent.Callable;

/** Speaks scn's protocol for the adapter of any game. There is nothing to edit here. */
abstract class ScnProtocol {
    /** Fails the scenario with this text, unless that says `expect refused`. */
    static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;
        Refused(String why) { super(why == null ? "refused" : why); }
    }

    /** The game does not play this, such as a board of another size. */
    static final class Unsupported extends RuntimeException {
        private static final long serialVersionUID = 1;
        Unsupported(String why) { super(why == null ? "it does not play this" : why); }
    }

    abstract void start(Json request) throws Exception;
    /** Starts the game's own opening, and returns the fields that only this reply has. */
    Map<String, Object> opening(Json request) throws Exception { throw lacks("opening"); }
    /** Returns the cells that were spawned, or null in a game that never spawns. */
    int[][] move(String direction) throws Exception { throw lacks("move"); }
    void place(int row, int col, long tile) throws Exception { throw lacks("place"); }
    void remove(int row, int col) throws Exception { throw lacks("remove"); }
    void perform(String action, Json args) throws Exception { throw lacks("perform"); }
    Object ask(String reading, Json args) throws Exception { throw lacks("ask"); }
    /** A value is a number, a boolean, a string, or an array, a collection or a map of values. */
    abstract Map<String, Object> state() throws Exception;
    /** Whether the adapter reads `rules` and `win` from the request that starts a game. */
    boolean takesRules() { return false; }

    private static Unsupported lacks(String method) { return new Unsupported("the adapter has no " + method + "()"); }

    // This runs before any code of the adapter, so nothing that the game prints is a reply.
    private static final PrintStream REPLIES = takeOutput();

    private static PrintStream takeOutput() {
        PrintStream replies = System.out;
        System.setOut(System.err);
        if (File.separatorChar != '/') return replies;
        try {
            // Once the output is opened anew, children and native code can lose the old one.
            PrintStream own = new PrintStream(new FileOutputStream("/dev/stdout", true));
            replies.close();
            return own;
        } catch (FileNotFoundException notAPipe) {
            return replies;
        }
    }

    /** Answers requests until the input ends. Each game gets an adapter from `make`. */
    static void serve(String game, Callable<ScnProtocol> make) {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        System.setIn(new ByteArrayInputStream(new byte[0]));
        try {
            ScnProtocol adapter = null;
            for (String line; (line = requests.readLine()) != null; ) {
                Json request = new Parser(line).value();
                if (request.has("game")) adapter = make.call();
                REPLIES.println(write(adapter.answer(game, request), new StringBuilder()));
                REPLIES.flush();
            }
        } catch (Throwable crash) {
            crash.printStackTrace();
            System.exit(1);
        }
        // The game's threads would keep the process alive.
        System.exit(0);
    }

    private Map<String, Object> answer(String game, Json request) throws Exception {
        Map<String, Object> reply = new LinkedHashMap<>();
        String op = request.get("op").text();
        boolean starts = request.has("game");
        Json cell = request.get("cell");
        try {
            if (starts && !request.get("game").text().equals(game)) throw new Unsupported("it plays only " + game);
            if (!takesRules() && (request.get("rules").size() > 0 || request.has("win"))) throw new Unsupported("it has no choice of rules");
            switch (op) {
                case "start": start(request); break;
                case "new": reply.putAll(opening(request)); break;
                case "move": reply.put("spawned", move(request.get("direction").text())); break;
                case "place": place(cell.ints()[0], cell.ints()[1], request.get("tile").number(0)); break;
                case "remove": remove(cell.ints()[0], cell.ints()[1]); break;
                case "do": perform(request.get("action").text(), request.get("args")); break;
                case "ask": reply.put("value", ask(request.get("reading").text(), request.get("args"))); break;
                default: throw new Unsupported("it knows no `" + op + "`");
            }
        } catch (Unsupported why) {
            return Map.of("unsupported", why.getMessage());
        } catch (Refused why) {
            // With the state, a check can see that the refused step changed nothing.
            reply.put("error", why.getMessage());
            if (starts) return reply;
        }
        reply.putAll(state());
        return reply;
    }

    /** A part of a request. A field that is not there has no fields and no items. */
    static final class Json {
        private Object plain;
        private final List<Json> items = new ArrayList<>();
        private final Map<String, Json> fields = new HashMap<>();

        boolean has(String name) { return fields.containsKey(name); }
        Json get(String name) { return fields.getOrDefault(name, new Json()); }
        Json get(int index) { return items.get(index); }
        int size() { return items.size(); }
        String text() { return (String) plain; }
        boolean truth() { return Boolean.TRUE.equals(plain); }
        long number(long otherwise) { return plain == null ? otherwise : (Long) plain; }
        double decimal() { return ((Number) plain).doubleValue(); }
        int integer() { return Math.toIntExact((Long) plain); }
        int[] ints() { return items.stream().mapToInt(Json::integer).toArray(); }
        long[] longs() { return items.stream().mapToLong(item -> (Long) item.plain).toArray(); }
        String[] texts() { return items.stream().map(Json::text).toArray(String[]::new); }
        int[][] intRows() { return items.stream().map(Json::ints).toArray(int[][]::new); }
        long[][] longRows() { return items.stream().map(Json::longs).toArray(long[][]::new); }
    }

    /** Reads JSON as scn writes it, which is well-formed. */
    private static final class Parser {
        private final String line;
        private int at;

        Parser(String line) { this.line = line; }

        private char peek() {
            while (" ,:".indexOf(line.charAt(at)) >= 0) at++;
            return line.charAt(at);
        }

        Json value() {
            Json json = new Json();
            char first = peek();
            int start = at++;
            if (first == '{' || first == '[') {
                while (peek() != '}' && peek() != ']') {
                    if (first == '[') json.items.add(value());
                    else json.fields.put(value().text(), value());
                }
                at++;
            } else if (first == '"') {
                json.plain = text();
            } else {
                while (" ,]}".indexOf(line.charAt(at)) < 0) at++;
                String word = line.substring(start, at);
                if (first == 't' || first == 'f') json.plain = Boolean.valueOf(word);
                else if (word.matches("-?[0-9]+")) json.plain = Long.valueOf(word);
                else if (first != 'n') json.plain = Double.valueOf(word);
            }
            return json;
        }

        private String text() {
            StringBuilder text = new StringBuilder();
            for (char next; (next = line.charAt(at++)) != '"'; text.append(next)) {
                if (next != '\\') continue;
                next = line.charAt(at++);
                if (next == 'u') next = (char) Integer.parseInt(line.substring(at, at += 4), 16);
                else next = "\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(next));
            }
            return text.toString();
        }
    }

    private static StringBuilder write(Object value, StringBuilder out) {
        if (value == null || value instanceof Number || value instanceof Boolean) return out.append(value);
        if (value instanceof Collection) return write(((Collection<?>) value).toArray(), out);
        if (value instanceof Map) {
            String comma = "";
            out.append('{');
            for (Map.Entry<?, ?> field : ((Map<?, ?>) value).entrySet()) {
                write(field.getValue(), write(field.getKey(), out.append(comma)).append(':'));
                comma = ",";
            }
            return out.append('}');
        }
        if (value.getClass().isArray()) {
            out.append('[');
            for (int at = 0; at < Array.getLength(value); at++) write(Array.get(value, at), out.append(at > 0 ? "," : ""));
            return out.append(']');
        }
        out.append('"');
        for (char next : value.toString().toCharArray()) {
            boolean isPlain = next >= ' ' && next <= '~' && next != '"' && next != '\\';
            out.append(isPlain ? String.valueOf(next) : String.format("\\u%04x", (int) next));
        }
        return out.append('"');
    }
}
