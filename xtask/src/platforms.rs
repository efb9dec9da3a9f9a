//! Runs the code on other machines: 64-bit Arm under qemu, and Windows under Wine.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use xshell::{Cmd, Shell, cmd};
use xtask::Toolchain;

use crate::files::{copy, files_in};
use crate::repository;

const VARIABLE: &str = "SPRITEDOLL_CROSS_RUST";
const MINGW: &str = "x86_64-w64-mingw32-gcc";

/// What the command is asked to do on each system, in a copy of the town.
const SCRIPT: [&str; 8] = [
    "init town/people",
    "check town/people",
    "bake town/people --random 3 --save --layout atlas -o out/npc.png",
    "fill town --export out/filled",
    "check town --deny-warnings",
    "bake town --template squire --trait species=dwarf --outline 000 --for godot4 -o out/dwarf.png",
    "bundle town -o out/town.sdoll",
    "bake out/town.sdoll --template scout --action walk -o out/scout.gif",
];

/// Rust takes random numbers from a library of Windows 10 that Wine 8 lacks.
const RANDOM_NUMBERS: &str = "
    unsigned char SystemFunction036(void *bytes, unsigned long count);
    __declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
        return SystemFunction036(bytes, count);
    }";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Platform {
    /// The kernels' and the renderer's tests; needs qemu-user and gcc-aarch64-linux-gnu
    Arm,
    /// The command, to the same bytes as here; needs wine and gcc-mingw-w64-x86-64
    Windows,
}

pub(crate) fn run(shell: &Shell, asked: &[Platform]) -> Result<()> {
    for platform in
        Platform::value_variants().iter().filter(|it| asked.is_empty() || asked.contains(it))
    {
        match platform {
            Platform::Arm => arm(shell)?,
            Platform::Windows => windows(shell)?,
        }
    }
    Ok(())
}

/// One of Cargo's commands for another machine, with these flags for its compiler.
fn cargo<'a>(
    shell: &'a Shell,
    target: &'static str,
    command: &str,
    mut flags: Vec<String>,
) -> Result<Cmd<'a>> {
    let toolchain = Toolchain::for_target(shell, target, VARIABLE)?;
    let mut cargo = toolchain.cargo(shell, command, "target/platforms".as_ref());
    // Distributions' libraries for other machines lag. This is all that we need of Rust 1.95.
    if toolchain.version(shell)?.starts_with("rustc 1.94") {
        flags.extend(["-Zcrate-attr=feature(if_let_guard)".into(), "-Awarnings".into()]);
        cargo = cargo.env("RUSTC_BOOTSTRAP", "1").arg("--ignore-rust-version");
    }
    Ok(cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))
}

fn arm(shell: &Shell) -> Result<()> {
    let _runner = shell.push_env(
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER",
        "qemu-aarch64 -L /usr/aarch64-linux-gnu",
    );
    let flags = vec!["-Clinker=aarch64-linux-gnu-gcc".to_owned()];
    let tests = cargo(shell, "aarch64-unknown-linux-gnu", "test", flags)?;
    let packages = ["--package=spritedoll-kernels", "--package=spritedoll-tests"];
    Ok(tests.args(packages).args(["--test=equal_to_plain", "--test=cases"]).run()?)
}

fn windows(shell: &Shell) -> Result<()> {
    const TARGET: &str = "x86_64-pc-windows-msvc";
    // Nothing here is timed, and the build is most of the wait.
    let quick = ["--package=spritedoll-cli", "--config=profile.dev.opt-level=0"];
    cargo(shell, TARGET, "build", mingw_flags(shell)?)?.args(quick).run()?;
    cmd!(shell, "cargo build --package=spritedoll-cli --target-dir=target").run()?;
    let native = repository().join("target/debug/spritedoll");
    let exe = repository().join("target/platforms").join(TARGET).join("debug/spritedoll.exe");

    let library = exe.with_file_name("bcryptprimitives.dll");
    cmd!(shell, "{MINGW} -shared -o {library} -x c -").stdin(RANDOM_NUMBERS).run()?;

    let scratch = shell.create_temp_dir()?;
    let _prefix = shell.push_env("WINEPREFIX", scratch.path().join("wine"));
    let _quiet = shell.push_env("WINEDEBUG", "-all");
    let mut results = Vec::new();
    for (system, program) in [("linux", vec![native]), ("windows", vec!["wine".into(), exe])] {
        let _inside = shell.push_dir(shell.create_dir(scratch.path().join(system))?);
        let town = repository().join("examples/packs/town");
        copy(shell, &town, "town".as_ref())?;
        shell.remove_path("town/people/human-male-helmet-walk.png")?;
        for line in SCRIPT {
            // Users there write paths with backslashes.
            let line = if system == "windows" { line.replace('/', "\\") } else { line.to_owned() };
            shell
                .cmd(&program[0])
                .args(&program[1..])
                .args(line.split(' '))
                .ignore_stdout()
                .run()?;
        }
        results.push(contents(shell)?);
    }
    cmd!(shell, "wineserver --wait").run()?;
    let (here, there) = (&results[0], &results[1]);
    let different = Vec::from_iter(
        here.keys().chain(there.keys()).filter(|it| here.get(*it) != there.get(*it)),
    );
    ensure!(different.is_empty(), "these differ on Windows: {different:?}");
    println!("all {} files are the same on Windows", here.len());
    Ok(())
}

/// Microsoft's C libraries are not free to hand out, so MinGW's stand in under their names.
fn mingw_flags(shell: &Shell) -> Result<Vec<String>> {
    let find = |name: &str| {
        let found = cmd!(shell, "{MINGW} -print-file-name={name}").quiet().read();
        found.context("MinGW is missing; on Debian, install gcc-mingw-w64-x86-64")
    };
    let renamed = shell.create_dir("target/platforms/windows-libraries")?;
    for name in ["kernel32", "ntdll", "userenv", "ws2_32", "dbghelp", "bcrypt", "advapi32", "ucrt"]
    {
        let wanted = if name == "ucrt" { "msvcrt" } else { name };
        shell.copy_file(find(&format!("lib{name}.a"))?, renamed.join(format!("{wanted}.lib")))?;
    }
    let mut arguments = vec!["/lldmingw".to_owned(), "/debug:none".to_owned()];
    // Symbols that the two spell differently, and two that only have to exist.
    let symbols = [
        "__chkstk=___chkstk_ms",
        "__image_base__=__ImageBase",
        "_fltused=__ImageBase",
        "??_7type_info@@6B@=__ImageBase",
    ];
    arguments.extend(symbols.map(|pair| format!("/alternatename:{pair}")));
    for name in ["crt2.o", "libmingw32.a", "libmingwex.a", "libgcc.a"] {
        arguments.push(find(name)?);
    }
    let flags = ["-Clinker=rust-lld".to_owned(), format!("-Lnative={}", renamed.display())];
    Ok(flags.into_iter().chain(arguments.iter().map(|it| format!("-Clink-arg={it}"))).collect())
}

/// What each file within the working folder holds.
fn contents(shell: &Shell) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
    let read = |path: PathBuf| Ok((path.clone(), shell.read_binary_file(path)?));
    files_in(shell, &shell.current_dir())?.into_iter().map(read).collect()
}
