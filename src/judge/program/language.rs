//! The languages that a solution may be in, and how each is compiled and run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::process::CommandLine;

pub(crate) struct Language {
    /// As `scn.toml` has it.
    pub name: &'static str,
    pub(super) extensions: &'static [&'static str],
    compile: &'static str,
    run: &'static str,
    pub(super) bonus: Bonus,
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

/// The names that a command may have in braces.
pub(crate) const PLACEHOLDERS: [&str; 5] = ["source", "binary", "folder", "class", "memory"];

pub(crate) static LANGUAGES: [Language; 6] = [
    Language {
        name: "c",
        extensions: &["c"],
        compile: "gcc -O2 -w -std=gnu11 -DONLINE_JUDGE -DBOJ -o {binary} {source} -lm",
        run: "{binary}",
        bonus: Bonus::NONE,
    },
    Language {
        name: "cpp",
        extensions: &["cpp", "cc", "cxx", "c++"],
        compile: "g++ -O2 -w -std=gnu++17 -DONLINE_JUDGE -DBOJ -o {binary} {source}",
        run: "{binary}",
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
        bonus: Bonus::JVM,
    },
    Language {
        name: "python",
        extensions: &["py"],
        compile: "python3 -W ignore -m py_compile {source}",
        run: "python3 -W ignore -X utf8 {source}",
        bonus: Bonus::SCRIPT,
    },
    Language {
        name: "javascript",
        extensions: &["js", "cjs", "mjs"],
        compile: "node --check {source}",
        run: "node --max-old-space-size={memory} --stack-size=50000 {source}",
        bonus: Bonus::SCRIPT,
    },
    Language {
        name: "rust",
        extensions: &["rs"],
        compile: "rustc -O -A warnings --edition 2021 -o {binary} {source}",
        run: "{binary}",
        bonus: Bonus::NONE,
    },
];

impl Language {
    /// The language of a source file, by its extension.
    pub(crate) fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }
}

/// The commands that the settings give in place of a language's own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Toolchains {
    /// The folder that a compiler's path is relative to.
    pub home: PathBuf,
    pub by_language: BTreeMap<&'static str, Commands>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Commands {
    pub compile: Option<CommandLine>,
    pub run: Option<CommandLine>,
}

impl Toolchains {
    /// The command that compiles, if any, and the one that runs.
    pub(super) fn commands(&self, language: &Language) -> (Option<CommandLine>, CommandLine) {
        let usual = |text: &str| text.parse().expect("the usual commands are well formed");
        let Commands { compile, run } =
            self.by_language.get(language.name).cloned().unwrap_or_default();
        // A script is only compiled to find errors, which another interpreter may not share.
        let needless = run.is_some() && language.run.contains("{source}");
        (
            compile.or_else(|| (!needless).then(|| usual(language.compile))),
            run.unwrap_or_else(|| usual(language.run)),
        )
    }
}
