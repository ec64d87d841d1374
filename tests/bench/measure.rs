//! Times whole processes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use wait4::Wait4;

pub struct Job {
    program: PathBuf,
    args: Vec<String>,
    status: i32,
}

pub struct Cost {
    /// The median.
    pub seconds: f64,
    pub peak_mib: u64,
    pub output: String,
}

impl Job {
    pub fn new(program: impl Into<PathBuf>, args: &str) -> Self {
        Self {
            program: program.into(),
            args: args.split(' ').map(str::to_owned).collect(),
            status: 0,
        }
    }

    pub fn scn(args: &str) -> Self {
        Self::new(env!("CARGO_BIN_EXE_scn"), args)
    }

    pub fn this_program(args: &str) -> Self {
        Self::new(std::env::current_exe().unwrap(), args)
    }

    /// Adds an argument that may hold spaces.
    pub fn with(mut self, arg: &str) -> Self {
        self.args.push(arg.to_owned());
        self
    }

    pub fn failing(self) -> Self {
        Self { status: 1, ..self }
    }

    pub fn once(&self, folder: &Path) -> Cost {
        let (input, output) = (folder.join("input"), folder.join("output"));
        let mut command = Command::new(&self.program);
        command.args(&self.args).current_dir(folder).stdout(File::create(&output).unwrap());
        let errors = folder.join("errors");
        command.stderr(File::create(&errors).unwrap());
        if let Ok(input) = File::open(input) {
            command.stdin(input);
        }
        let started = Instant::now();
        let ended = command.spawn().unwrap().wait4().unwrap();
        let seconds = started.elapsed().as_secs_f64();
        let errors = fs::read_to_string(errors).unwrap();
        assert_eq!(ended.status.code(), Some(self.status), "{:?}: {errors}", self.args);
        Cost {
            seconds,
            peak_mib: ended.rusage.maxrss >> 20,
            output: fs::read_to_string(output).unwrap(),
        }
    }
}

/// Runs the jobs in turn, `rounds` times over, with the file `input` as their standard input.
pub fn side_by_side<const N: usize>(folder: &Path, rounds: usize, jobs: [Job; N]) -> [Cost; N] {
    let mut costs = [const { Vec::new() }; N];
    for _ in 0..rounds {
        costs.iter_mut().zip(&jobs).for_each(|(costs, job)| costs.push(job.once(folder)));
    }
    costs.map(|mut costs| {
        costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        costs.swap_remove(rounds / 2)
    })
}

/// Prints both times, and the first divided by the second.
pub fn compare(what: &str, first: &Cost, second: &Cost) -> f64 {
    let ratio = first.seconds / second.seconds;
    println!(
        "  {what:<44} {:>9.1} ms / {:>7.1} ms = {ratio:.2}",
        first.seconds * 1e3,
        second.seconds * 1e3
    );
    ratio
}
