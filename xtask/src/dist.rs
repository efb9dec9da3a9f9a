//! Makes the archives that a release offers, and tries the command's as someone with no Rust would.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::files::{copy, others_licences};

const PACKAGES: [&str; 2] = ["--package=spritedoll-cli", "--package=xtask-serve"];
const PROGRAMS: [&str; 2] = ["spritedoll", "spritedoll-studio"];
/// What goes in as it is in the repository, so that the manual's links and commands work.
const COPIED: [&str; 6] =
    ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT", "docs", "examples/packs/town"];

pub(crate) fn run(shell: &Shell) -> Result<()> {
    let name = format!("spritedoll-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let scratch = shell.create_temp_dir()?;
    let folder = shell.create_dir(scratch.path().join(&name))?;

    cmd!(shell, "cargo build --release --locked --target-dir target {PACKAGES...}").run()?;
    for program in PROGRAMS {
        shell.copy_file(format!("target/release/{program}{EXE_SUFFIX}"), &folder)?;
    }
    let studio = folder.join("studio");
    cmd!(shell, "cargo run --package xtask-web -- studio --out {studio}").run()?;
    for path in COPIED {
        copy(shell, path.as_ref(), &folder.join(path))?;
    }
    shell.write_file(folder.join("LICENSE-OTHERS.txt"), others_licences(shell, &PACKAGES)?)?;

    // Each system's own tar picks the format by the name.
    let extension = if cfg!(windows) { "zip" } else { "tar.gz" };
    let (draft, within) = (scratch.path().join(format!("{name}.{extension}")), scratch.path());
    cmd!(shell, "tar -a -c -f {draft} -C {within} {name}").run()?;
    let unpacked = shell.create_dir(within.join("unpacked"))?;
    cmd!(shell, "tar -x -f {draft} -C {unpacked}").run()?;
    try_out(&unpacked.join(&name))?;

    shell.copy_file(&draft, shell.create_dir("target/dist")?)?;
    let addon = format!("target/dist/{}.zip", name.replacen('-', "-godot-", 1));
    crate::godot::zip(shell, addon.as_ref())?;
    println!("wrote target/dist/{name}.{extension} and {addon}");
    Ok(())
}

/// Runs both programs with nothing on the PATH.
fn try_out(folder: &Path) -> Result<()> {
    let [mut command, mut server] = PROGRAMS.map(|name| {
        let mut program = Command::new(folder.join(format!("{name}{EXE_SUFFIX}")));
        program.current_dir(folder).env("PATH", "");
        program
    });
    let baked = command.args(["bake", "examples/packs/town", "-o", "hero.png"]).status()?;
    ensure!(baked.success() && folder.join("hero.png").is_file(), "the command baked nothing");

    let mut server = server.arg("--port=0").stdout(Stdio::piped()).spawn()?;
    let page = server.stdout.take().context("the server has no output").and_then(front_page);
    server.kill()?;
    server.wait()?;
    ensure!(page?.contains("<title>spritedoll studio"), "the server did not give the studio");
    Ok(())
}

/// The page at the address that a server prints.
fn front_page(said: impl Read) -> Result<String> {
    let line = BufReader::new(said).lines().next().context("the server said nothing")??;
    let address = line.split('/').nth(2).context("the server gave no address")?;
    let mut stream = TcpStream::connect(address)?;
    write!(stream, "GET / HTTP/1.0\r\nHost: {address}\r\n\r\n")?;
    Ok(std::io::read_to_string(stream)?)
}
