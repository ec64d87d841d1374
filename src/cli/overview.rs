//! `scn --help`, which groups the commands by who needs them. clap would give one long list.

use clap::Command;

const GROUPS: [(&str, &[&str]); 4] = [
    ("If you write scenarios:", &["run", "play", "trace", "check", "list", "fmt"]),
    ("If you test your own game:", &["init", "probe", "stress", "mutants"]),
    ("If you solve or teach a judge's problem:", &["judge", "solve", "import", "export"]),
    ("For your editor and your shell:", &["lsp", "completions"]),
];

pub(super) fn with_groups(scn: Command) -> Command {
    let (header, literal) = (scn.get_styles().get_header(), scn.get_styles().get_literal());
    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (heading, names) in GROUPS {
        template += &format!("\n{header}{heading}{header:#}\n");
        for name in names {
            let about = scn.find_subcommand(name).and_then(Command::get_about);
            let about = about.expect("each name in a group is a command with a description");
            template += &format!("  {literal}{name:12}{literal:#} {about}\n");
        }
    }
    template += &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    scn.help_template(template)
}
