//! Output that cannot be written is a failure.
#![cfg(target_os = "linux")]

use super::*;

#[test]
fn every_command_that_prints_fails_on_a_full_disk() {
    let desk = Desk::new();
    for line in [
        "credits art --format csv",
        "list art",
        "list art --json",
        "explain art",
        "check art",
        "bake art -o out.png",
        "schema",
        "--help",
    ] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = desk.command(line).stdout(full).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1) && said.contains("standard output"),
            "{line}: {said}"
        );
    }
}

#[test]
fn a_reader_that_stops_early_is_no_failure() {
    let (_, unread) = std::io::pipe().unwrap();
    assert!(Desk::new().command("schema").stdout(unread).status().unwrap().success());
}
