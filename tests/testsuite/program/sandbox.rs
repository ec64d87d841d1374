//! `--sandbox`. Every file and server that a program reaches for is made by the test. Each attempt
//! is also made without the sandbox, to show that it would work.
#![cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};

use crate::support::{Folder, Output, SCN, have, run, skip};

const ONE_TILE: &str = "game 2048\nscenario \"a\" {\nboard { 2 }\nexpect answer == 2\n}\n";

/// None if the test has to be skipped.
fn prepare(programs: &[&str]) -> Option<Folder> {
    use landlock::{ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if strict.handle_access(AccessFs::from_all(ABI::V3)).is_err() {
        skip("Landlock");
        return None;
    }
    have(programs).then(|| Folder::with(&[("a.scn", ONE_TILE), ("secret", "2")]))
}

fn test(folder: &Folder, name: &str, source: &str, flags: &[&str]) -> Output {
    folder.write(name, source.replace("HERE/", &folder.path("").display().to_string()));
    let mut command = folder.command(SCN);
    run(command.args(["run", "--program", name]).args(flags).env("TOKEN", "2"), "")
}

#[track_caller]
fn is_refused(folder: &Folder, attempt: &str) {
    let source = format!("import os\nfrom socket import *; input()\n{attempt}\nprint(2)");
    test(folder, "a.py", &source, &["--sandbox"]).exits(1).says("at line 3: PermissionError");
    assert_eq!(folder.read("secret"), "2");
    test(folder, "a.py", &source, &[]).exits(0);
    folder.write("secret", "2");
}

#[test]
fn every_language_works() {
    let Some(folder) = prepare(&["gcc", "g++", "javac", "python3", "node", "rustc"]) else {
        return;
    };
    for (name, source) in [
        ("a.c", "int main() { puts(\"2\"); }"),
        ("a.cpp", "#include <cstdio>\nint main() { std::puts(\"2\"); }"),
        ("a.java", "class Main { public static void main(String[] a) { System.out.println(2); } }"),
        ("a.py", "open('own', 'w').write(open('/dev/stdin').read()); print(open('own').read()[2])"),
        ("a.js", "console.log(require('fs').readFileSync('/dev/stdin', 'utf8')[2])"),
        ("a.rs", "fn main() { println!(\"2\"); }"),
    ] {
        test(&folder, name, source, &["--sandbox"]).exits(0);
    }
}

#[test]
fn a_program_leaves_other_files_alone() {
    let Some(folder) = prepare(&["python3"]) else { return };
    for attempt in [
        "open('HERE/secret').read()",
        "os.listdir('HERE/')",
        "open('HERE/new', 'w')",
        "open('HERE/secret', 'a').write('x')",
        "os.truncate('HERE/secret', 0)",
        "os.remove('HERE/secret')",
        "os.chmod('HERE/secret', 0o600)",
        "os.utime('HERE/secret', (0, 0))",
        "os.symlink('HERE/secret', 'link'); open('link').read()",
        "open(__file__, 'a')",
    ] {
        is_refused(&folder, attempt);
    }
}

#[test]
fn a_program_reaches_no_server() {
    let Some(folder) = prepare(&["python3"]) else { return };
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _stream = UnixListener::bind(folder.path("stream")).unwrap();
    let _datagram = UnixDatagram::bind(folder.path("datagram")).unwrap();
    let (tcp_port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    is_refused(&folder, &format!("socket().connect(('127.0.0.1', {tcp_port}))"));
    is_refused(
        &folder,
        &format!("socket(type=SOCK_DGRAM).sendto(b'a', ('127.0.0.1', {udp_port}))"),
    );
    is_refused(&folder, "socket(AF_UNIX).connect('HERE/stream')");
    is_refused(&folder, "socketpair(type=SOCK_DGRAM)[0].sendto(b'a', 'HERE/datagram')");
}

#[test]
fn a_compiler_is_held_too_and_the_settings_can_show_it_more() {
    let Some(folder) = prepare(&["gcc"]) else { return };
    let source = "int main() { putchar('0' +\n#include \"HERE/secret\"\n); }";
    test(&folder, "a.c", source, &[]).exits(0);
    test(&folder, "a.c", source, &["--sandbox"]).exits(2).says("Permission denied");
    folder.scn(&["judge", "2048", "a.c", "--sandbox"]).exits(1).says("Permission denied");
    folder.write("scn.toml", "sandbox = true\n[language.c]\nreads = ['secret']");
    test(&folder, "a.c", source, &[]).exits(0);
}

#[test]
fn processes_are_capped_and_variables_hidden() {
    let Some(folder) = prepare(&["sh"]) else { return };
    folder.write("scn.toml", "[language.shell]\nextensions = ['sh']\nrun = 'sh {source}'");
    let many = "for n in $(seq 300); do sleep 60 & done; wait";
    test(&folder, "a.sh", many, &["--sandbox", "--time-limit=20"])
        .exits(1)
        .says("more than 256 processes");
    test(&folder, "a.sh", "echo $TOKEN", &[]).exits(0);
    test(&folder, "a.sh", "echo $TOKEN", &["--sandbox"]).exits(1).says("printed nothing");
}

#[test]
fn nothing_runs_where_it_cannot_be_enforced() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    let Some(folder) = prepare(&["python3"]) else { return };
    folder
        .scn(&["run", "--sandbox", "--engine", "touch ran"])
        .exits(2)
        .says("can't hold an engine");
    // From here on this thread and its children see a kernel without Landlock.
    let (calls, absent) = ([(libc::SYS_landlock_create_ruleset, Vec::new())], libc::ENOSYS as u32);
    let machine = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(
        calls.into(),
        SeccompAction::Allow,
        SeccompAction::Errno(absent),
        machine,
    );
    seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
    test(&folder, "a.py", "open('HERE/ran', 'w')", &["--sandbox"]).exits(2).says("with Landlock");
    folder.scn(&["judge", "2048", "a.py", "--sandbox"]).exits(2).says("can't be enforced");
    for sources in [&["."][..], &["a.py", "a.py"]] {
        folder.scn(&[&["judge", "2048"], sources].concat()).exits(2).says("`--no-sandbox` runs");
    }
    assert!(!folder.path("ran").exists());
    folder.scn(&["judge", "2048", "a.py", "--cases=1"]).exits(1).says("runs with your rights");
    assert!(folder.path("ran").exists());
}

#[test]
fn the_judge_confines_a_program_unless_it_is_told_not_to() {
    let Some(folder) = prepare(&["python3"]) else { return };
    folder.write("a.py", format!("open({:?}, 'w')", folder.path("ran")));
    let judge = |flags: &[&str]| {
        let output = folder.scn(&[&["judge", "2048", "a.py", "--cases=1"], flags].concat());
        (output.exits(1), std::fs::remove_file(folder.path("ran")).is_ok())
    };
    let (output, ran) = judge(&[]);
    output.says("The sandbox may have caused this; `--no-sandbox` turns it off.");
    assert!(!ran);
    folder.write("scn.toml", "sandbox = true");
    assert!(judge(&["--no-sandbox"]).1);
    folder.write("scn.toml", "sandbox = false");
    assert!(judge(&[]).1);
}

#[test]
fn the_users_own_python_packages_can_be_read_and_an_executable_gets_no_secret() {
    let Some(folder) = prepare(&["python3"]) else { return };
    // A virtual environment has no packages of the user, so the Python that it was made from is taken.
    let base =
        run(folder.command("python3").args(["-c", "import sys; print(sys.base_prefix)"]), "")
            .stdout;
    let path = format!("{}/bin:{}", base.trim(), std::env::var("PATH").unwrap());
    let at_home = |program, args: &[&str]| {
        let mut command = folder.command(program);
        run(
            command
                .args(args)
                .env("PATH", &path)
                .env("HOME", folder.path("home"))
                .env("TOKEN", "2"),
            "",
        )
    };
    let site = at_home("python3", &["-m", "site", "--user-site"]).stdout;
    folder.write(&format!("{}/tiles.py", site.trim()), "print(2)");
    folder.write("a.py", "import tiles");
    at_home(SCN, &["run", "a.scn", "--program=a.py", "--sandbox"]).exits(0);
    folder.write_script("solve", "echo $TOKEN");
    at_home(SCN, &["run", "a.scn", "--program=./solve"]).exits(1).says("printed nothing");
}
