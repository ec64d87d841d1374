//! The languages that are built in, and how each is compiled and run.

pub(super) struct Language {
    /// The NAME of `[language.NAME]`.
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub compile: &'static str,
    pub run: &'static str,
    /// A program that prints 1.
    pub trivial: &'static str,
    pub bonus: Bonus,
}

impl Language {
    pub(super) fn of_extension(extension: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
    }
}

/// The extra time and memory that the judge grants a language, each as (factor, amount added).
#[derive(Clone, Copy)]
pub(super) struct Bonus {
    pub seconds: (u32, u64),
    pub mib: (u64, u64),
}

impl Bonus {
    pub(super) const NONE: Self = Self { seconds: (1, 0), mib: (1, 0) };
    const JVM: Self = Self { seconds: (2, 1), mib: (2, 16) };
    const SCRIPT: Self = Self { seconds: (3, 2), mib: (2, 32) };
}

pub(super) static LANGUAGES: [Language; 6] = [
    Language {
        name: "c",
        extensions: &["c"],
        // These became errors in GCC 14, and were warnings on the judge.
        compile: "gcc -O2 -std=gnu11 -DONLINE_JUDGE -DBOJ -Wno-error=implicit-function-declaration \
                  -Wno-error=implicit-int -Wno-error=int-conversion \
                  -Wno-error=incompatible-pointer-types -o {binary} {source} -lm",
        run: "{binary}",
        trivial: "#include <stdio.h>\nint main(void) { puts(\"1\"); return 0; }",
        bonus: Bonus::NONE,
    },
    Language {
        name: "cpp",
        extensions: &["cpp", "cc", "cxx", "c++"],
        // With `-w`, GCC also drops some errors, such as that of a narrowing conversion.
        compile: "g++ -O2 -std=gnu++17 -DONLINE_JUDGE -DBOJ -o {binary} {source}",
        run: "{binary}",
        trivial: "#include <iostream>\nint main() { std::cout << 1; }",
        bonus: Bonus::NONE,
    },
    Language {
        name: "java",
        extensions: &["java"],
        compile: "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn \
                  -d {folder} {source}",
        run: "java -Xmx{memory}m -Xss64m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
              -XX:-UsePerfData -XX:MaxJavaStackTraceDepth=10 -DONLINE_JUDGE=1 -DBOJ=1 \
              -cp {folder} {class}",
        trivial: "class Main { public static void main(String[] a) { System.out.println(1); } }",
        bonus: Bonus::JVM,
    },
    Language {
        name: "python",
        extensions: &["py"],
        compile: "python3 -W ignore -m py_compile {source}",
        run: "python3 -W ignore -X utf8 {source}",
        trivial: "print(1)",
        bonus: Bonus::SCRIPT,
    },
    Language {
        name: "javascript",
        extensions: &["js", "cjs", "mjs"],
        compile: "node --check {source}",
        run: "node --max-old-space-size={memory} --stack-size=50000 {source}",
        trivial: "console.log(1);",
        bonus: Bonus::SCRIPT,
    },
    Language {
        name: "rust",
        extensions: &["rs"],
        compile: "rustc -O -A warnings --edition 2021 -o {binary} {source}",
        run: "{binary}",
        trivial: "fn main() { println!(\"1\"); }",
        bonus: Bonus::NONE,
    },
];
