/* Speaks scn's protocol for the adapter of any game, in C or C++. There is nothing to edit here.
 * Include it in one file. All that the game or its children print goes to standard error. */

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <io.h>
#define SCN_NULL_FILE "NUL"
#else
#include <unistd.h>
#define SCN_NULL_FILE "/dev/null"
#endif

/* A part of a request, which lasts until the reply is written. A truth value is the number 0 or 1. */
typedef struct Json {
    const char *key, *text;
    long long number;
    double decimal;
    int count;
    struct Json *items;
} Json;

/* Set this if the adapter reads `rules` and `win` from the request that starts a game. */
static bool scn_takes_rules;

static FILE *scn_requests, *scn_replies;
static bool scn_needs_comma, scn_has_state, scn_starts;
static const Json scn_nothing = {NULL, "", 0, 0, 0, NULL};

/* Reading. What is not there has the number 0, an empty text and no items. */

static inline const Json *scn_get(const Json *object, const char *key) {
    for (int at = 0; at < object->count; at++)
        if (strcmp(object->items[at].key, key) == 0) return &object->items[at];
    return &scn_nothing;
}

static inline const Json *scn_at(const Json *list, int at) {
    return at >= 0 && at < list->count ? &list->items[at] : &scn_nothing;
}

static inline bool scn_is(const Json *object, const char *key, const char *text) {
    return strcmp(scn_get(object, key)->text, text) == 0;
}

/* Writing. Each call adds a field to the reply, or with a key of NULL an item to the open list. */

static inline void scn_quote(const char *text) {
    fputc('"', scn_replies);
    for (; *text; text++) {
        bool is_plain = (unsigned char)*text >= ' ' && *text != '"' && *text != '\\';
        fprintf(scn_replies, is_plain ? "%c" : "\\u%04x", *text);
    }
    fputc('"', scn_replies);
}

static inline FILE *scn_key(const char *key) {
    if (scn_needs_comma) fputc(',', scn_replies);
    if (key) scn_quote(key), fputc(':', scn_replies);
    scn_needs_comma = true;
    return scn_replies;
}

static inline void scn_number(const char *key, long long number) { fprintf(scn_key(key), "%lld", number); }
static inline void scn_decimal(const char *key, double decimal) { fprintf(scn_key(key), "%.17g", decimal); }
static inline void scn_truth(const char *key, bool truth) { fputs(truth ? "true" : "false", scn_key(key)); }
static inline void scn_text(const char *key, const char *text) { scn_key(key), scn_quote(text); }
static inline void scn_cell(const char *key, int row, int col) { fprintf(scn_key(key), "[%d,%d]", row, col); }
static inline void scn_list(const char *key) { fputc('[', scn_key(key)), scn_needs_comma = false; }
static inline void scn_end_list(void) { fputc(']', scn_replies), scn_needs_comma = true; }
static inline void scn_object(const char *key) { fputc('{', scn_key(key)), scn_needs_comma = false; }
static inline void scn_end_object(void) { fputc('}', scn_replies), scn_needs_comma = true; }

/* Fails the scenario with this text, unless that says `expect refused`. Return after it. */
static inline void scn_refuse(const char *why) { scn_text("error", why), scn_has_state = !scn_starts; }

/* The game does not play this, such as a board of another size. Return after it. */
static inline void scn_unsupported(const char *why) { scn_text("unsupported", why), scn_has_state = false; }

/* The rest is the loop. */

static inline void *scn_resize(void *memory, size_t size) {
    memory = realloc(memory, size);
    if (!memory) abort();
    return memory;
}

/* Reads JSON as scn writes it: well-formed, and with \u only for control characters. */
static inline Json scn_parse(char **at) {
    Json json = scn_nothing;
    *at += strspn(*at, " ,:");
    char first = **at;
    if (first == '{' || first == '[') {
        for (++*at; !strchr("}]", *(*at += strspn(*at, " "))); json.count++) {
            const char *key = first == '{' ? scn_parse(at).text : "";
            if ((json.count & (json.count - 1)) == 0)
                json.items = (Json *)scn_resize(json.items, (2 * json.count + 1) * sizeof(Json));
            json.items[json.count] = scn_parse(at);
            json.items[json.count].key = key;
        }
        ++*at;
    } else if (first == '"') {
        char *out = ++*at;
        for (json.text = out; **at != '"'; ++*at) {
            static const char letters[] = "bfnrt\"\\/", meanings[] = "\b\f\n\r\t\"\\/";
            unsigned code = (unsigned char)**at;
            if (code == '\\' && *++*at == 'u') sscanf(*at + 1, "%4x", &code), *at += 4;
            else if (code == '\\') code = meanings[strchr(letters, **at) - letters];
            *out++ = (char)code;
        }
        *out = '\0', ++*at;
    } else {
        json.number = first == 't' ? 1 : strtoll(*at, NULL, 10);
        json.decimal = strtod(*at, NULL);
        *at += strcspn(*at, " ,]}");
    }
    return json;
}

static inline void scn_free(Json *json) {
    for (int at = 0; at < json->count; at++) scn_free(&json->items[at]);
    free(json->items);
}

/* With GCC and Clang this runs before the constructors of the game's globals. */
#ifdef __GNUC__
__attribute__((constructor(101)))
#endif
static void scn_take_streams(void) {
    if (scn_replies) return;
    scn_requests = fdopen(dup(0), "r");
    scn_replies = fdopen(dup(1), "w");
    if (!scn_requests || !scn_replies || !freopen(SCN_NULL_FILE, "r", stdin) || dup2(2, 1) < 0) abort();
    setvbuf(stdout, NULL, _IONBF, 0);
}

typedef void ScnHandler(const Json *request);

/* Answers requests until the input ends. `step` gets all but `start` and `new`, and `state` ends each reply. */
static inline int scn_serve(const char *game, ScnHandler *start, ScnHandler *opening, ScnHandler *step, void (*state)(void)) {
    char *line = NULL;
    size_t length = 0, room = 0;
    scn_take_streams();
    for (int next; (next = fgetc(scn_requests)) != EOF;) {
        if (length == room) line = (char *)scn_resize(line, room = 2 * room + 256);
        line[length++] = (char)(next == '\n' ? 0 : next);
        if (next != '\n') continue;
        char *at = line;
        Json request = scn_parse(&at);
        bool has_rules = scn_get(&request, "rules")->count > 0 || scn_get(&request, "win")->key;
        scn_needs_comma = false, scn_has_state = true, scn_starts = scn_get(&request, "game")->key != NULL;
        scn_object(NULL);
        if (scn_get(&request, "seed")->key) srand((unsigned)scn_get(&request, "seed")->number);
        if (!scn_starts) step(&request);
        else if (!scn_is(&request, "game", game)) scn_unsupported("it plays another game");
        else if (has_rules && !scn_takes_rules) scn_unsupported("it has no choice of rules");
        else (scn_is(&request, "op", "new") ? opening : start)(&request);
        if (scn_has_state) state();
        fputs("}\n", scn_replies);
        fflush(scn_replies);
        scn_free(&request);
        length = 0;
    }
    free(line);
    return 0;
}
