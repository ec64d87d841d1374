//! A second build of a C or C++ source, which stops at mistakes that the usual build may survive.

use std::path::Path;

use super::crash::{self, Crash};
use super::executable::Executable;
use super::limits::Limits;
use super::modules::SourceFile;
use super::recipe::Recipe;
use super::shims;
use super::toolchain::Toolchains;
use crate::model::Judgement;
use crate::process::Keep;

/// Flags for the libraries of GCC and of Clang. A build is fastest without optimisation.
const ASSERTIONS: [&str; 6] = [
    "-O0",
    "-g1",
    "-w",
    "-pipe",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
];
const SANITIZERS: [&str; 2] = ["-fsanitize=address,bounds,return", "-fno-sanitize-recover=all"];
/// A failed assertion prints a stack trace. Mistakes that can't change an answer are ignored.
const SANITIZER_OPTIONS: &str =
    "handle_abort=1:detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0";

pub(crate) struct CheckedBuild(Executable);

impl CheckedBuild {
    /// None if the source is in another language, or does not compile.
    pub(crate) fn new(file: &SourceFile, toolchains: &Toolchains, limits: Limits) -> Option<Self> {
        Self::of(&Recipe::of(file, toolchains, limits).ok()??)
    }

    pub(super) fn of(recipe: &Recipe) -> Option<Self> {
        let compiler = Path::new(recipe.toolchain.compile.as_ref()?.program()).file_stem()?;
        // As in `g++-14` and `x86_64-linux-gnu-gcc`.
        let mut words = compiler.to_str()?.split('-');
        let takes_flags =
            words.any(|it| ["cc", "c++", "gcc", "g++", "clang", "clang++"].contains(&it));
        if !takes_flags || !matches!(recipe.toolchain.language_name(), Some("c" | "cpp")) {
            return None;
        }
        let build = |flags: &[&str]| recipe.build(flags, recipe.limits.relaxed()).ok();
        let sanitized = [&ASSERTIONS[..], &SANITIZERS].concat();
        let quick = shims::includes_all_headers(&recipe.source)
            .then(|| [&sanitized[..], &[shims::FEW_HEADERS]].concat());
        let mut attempts = quick.into_iter().chain([sanitized, ASSERTIONS.to_vec()]);
        let mut program = attempts.find_map(|flags| build(&flags))?;
        program.environment.variables.push(("ASAN_OPTIONS", SANITIZER_OPTIONS.into()));
        Some(Self(program))
    }

    /// Describes the mistake at which the build stops on `input`, if any. `file` gets the input too.
    pub(crate) fn mistake(&self, input: &str, file: Option<&str>) -> Option<String> {
        let stderr = self.stderr_of_crash(input, file)?;
        // This build needs more stack than the usual one.
        crash::failed_check(&stderr).filter(|cause| cause != crash::STACK_OVERFLOW)?;
        Some(format!("a checked build stops{}", self.0.crash_in(&stderr)))
    }

    /// Adds the cause and the line to the message of a crash on `input`, where they are missing.
    pub(crate) fn complete(&self, message: &mut String, input: &str, file: Option<&str>) {
        let stderr = lacks_line(message).then(|| self.stderr_of_crash(input, file)).flatten();
        let mut crash = self.0.crash_in(&stderr.unwrap_or_default());
        crash.cause.take_if(|cause| message.contains(cause.as_str()));
        if crash != Crash::default() {
            *message += &format!("; a checked build stops{crash}");
        }
    }

    fn stderr_of_crash(&self, input: &str, file: Option<&str>) -> Option<String> {
        let (finished, _) = self.0.run(input, file, Keep::Start).ok()?;
        (finished.exceeded.is_none() && !finished.status.success()).then_some(finished.stderr)
    }
}

pub(super) fn lacks_line(message: &str) -> bool {
    message.starts_with(&Judgement::RuntimeError.to_string()) && !message.contains(" at line ")
}
