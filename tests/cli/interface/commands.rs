//! Every command's arguments and flags, as its help gives them.

use super::assert_snapshot;
use crate::support::Sandbox;

fn help(sandbox: &Sandbox, command: &[&str]) -> String {
    sandbox
        .text(&[command, &["--help"]].concat())
        .replace("jobfit.exe", "jobfit")
}

fn subcommands(help: &str) -> Vec<&str> {
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    // A line that goes on from the one before is indented further, and so gives an empty name.
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !["", "help"].contains(name)).collect()
}

fn help_with_subcommands(sandbox: &Sandbox, command: &[&str]) -> String {
    let own = help(sandbox, command);
    let below = subcommands(&own)
        .into_iter()
        .map(|name| help_with_subcommands(sandbox, &[command, &[name]].concat()));
    format!(
        "$ jobfit {} --help\n{own}\n{}",
        command.join(" "),
        below.collect::<String>()
    )
}

#[test]
fn every_command_keeps_its_flags() {
    // Help is wrapped to the terminal, which a test has none of, or else to this width.
    let sandbox = Sandbox::new().with("COLUMNS", "100");
    let overview = help(&sandbox, &[]);
    assert_snapshot("commands", "jobfit", &overview);
    let commands = subcommands(&overview);
    assert!(commands.contains(&"evaluate"), "{commands:?}");
    for command in commands {
        assert_snapshot(
            "commands",
            command,
            &help_with_subcommands(&sandbox, &[command]),
        );
    }
}

/// Arguments are read in order, so an unknown one is refused before `--help` is reached.
#[test]
fn what_the_help_leaves_out_is_still_accepted() {
    let sandbox = Sandbox::new();
    let exit_code = |arguments: &[&str]| sandbox.run(&[arguments, &["--help"]].concat()).code;
    assert_eq!(exit_code(&["ingest", "--resume-id", "sam"]), 0);
    assert_eq!(exit_code(&["evaluate", "--signals"]), 0);
    assert_eq!(exit_code(&["read-document"]), 0);
    assert_eq!(exit_code(&["evaluate", "--no-such-flag"]), 2);
}
