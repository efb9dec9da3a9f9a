//! The project's own commands. Run `cargo xtask --help`.

mod checks;
mod dist;
mod engines;
mod files;
mod godot;
mod package;
mod pictures;
mod platforms;

use anyhow::{Context, Result};
use clap::Parser;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// Builds, tests and shows spritedoll.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Plays the demo, in a browser with `--web`; `--help` lists its options.
    #[command(disable_help_flag = true)]
    Demo {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Runs the benchmarks beside their peers; `--help` lists them.
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Builds the npm package; `--help` lists how to test, time and serve it.
    #[command(disable_help_flag = true)]
    Web {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Serves the character creator; `--help` lists how to build it for hosting.
    #[command(disable_help_flag = true)]
    Studio {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Builds the add-on for Godot 4; `--help` lists how to install, test, time and play it.
    Godot(godot::Options),
    /// Makes archives of the command with the studio, and of the Godot add-on, for machines like this.
    Dist,
    /// Draws the example packs' PNG files again from their source.
    Art,
    /// Records docs/demo.gif again from the demo.
    ReadmeAnimation,
    /// Draws docs/pictures again with the command.
    Pictures,
    /// Runs every test that needs only Rust, and those whose art and tools are present.
    Test,
    /// Checks formatting, Clippy, the API docs and each feature alone.
    Lint,
    /// Tests the Bevy plugin and runs the macroquad example; needs Xvfb and Mesa.
    Engines {
        /// Only compiles and lints them.
        #[arg(long)]
        no_run: bool,
    },
    /// Packages every crate, then uses the packages and the git repository from outside.
    Package,
    /// Runs tests on 64-bit Arm under qemu, and the command for Windows under Wine.
    Platforms {
        /// By default, all of them.
        only: Vec<platforms::Platform>,
    },
}

fn main() -> Result<()> {
    let shell = Shell::new()?;
    match Task::parse() {
        Task::Demo { args } if args.iter().any(|arg| arg == "--web") => {
            run_web(&shell, "demo", &args)
        }
        Task::Studio { args } => run_web(&shell, "studio", &args),
        Task::Web { args } => run_web(&shell, "web", &args),
        Task::Demo { args } => run_release(&shell, &["--package", "spritedoll-demo"], &args),
        Task::Bench { args } => {
            cmd!(shell, "pkg-config --exists sdl2 pixman-1").quiet().run().context(
                "the benchmark's peers are missing; on Debian, install pkg-config, libsdl2-dev and libpixman-1-dev",
            )?;
            // wgpu takes minutes to compile, so a run that names only other renderers goes without.
            let has = |text| args.iter().any(|arg| arg.contains(text));
            let features = if has("--renderers") && !has("wgpu") { "peers" } else { "peers,wgpu" };
            run_release(&shell, &["--package", "spritedoll-bench", "--features", features], &args)
        }
        Task::Godot(options) => godot::run(&in_repository()?, options),
        Task::Dist => dist::run(&in_repository()?),
        Task::Art => Ok(cmd!(shell, "cargo run --package spritedoll-art").run()?),
        Task::ReadmeAnimation => {
            let shell = in_repository()?;
            let args = ["--crowd", "24", "--record", "docs/demo.gif"];
            Ok(cmd!(shell, "cargo run --package spritedoll-demo -- {args...}").run()?)
        }
        Task::Pictures => pictures::run(&in_repository()?),
        Task::Test => checks::test(&in_repository()?),
        Task::Engines { no_run } => engines::run(&in_repository()?, no_run),
        Task::Package => package::run(&in_repository()?),
        Task::Platforms { only } => platforms::run(&in_repository()?, &only),
        Task::Lint => checks::lint(&in_repository()?),
    }
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the repository")
}

/// Where all that is outside the workspace is built, so that it shares what it can.
fn outside_target() -> PathBuf {
    repository().join("target/outside")
}

fn in_repository() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(repository());
    Ok(shell)
}

/// Starts a command line whose program gets a display of its own.
fn on_virtual_display(shell: &Shell) -> xshell::Cmd<'_> {
    // A server that resets as its last client leaves signals `xvfb-run`, which can then fail.
    cmd!(shell, "xvfb-run --auto-servernum '--server-args=-screen 0 1600x1000x24 -noreset'")
}

/// Runs one of our programs in the caller's folder, so that paths mean what the caller meant.
fn run_release(shell: &Shell, target: &[&str], args: &[String]) -> Result<()> {
    hand_over(cmd!(shell, "cargo run --release {target...} -- {args...}"))
}

fn run_web(shell: &Shell, task: &str, args: &[String]) -> Result<()> {
    hand_over(cmd!(shell, "cargo run --package xtask-web -- {task} {args...}"))
}

fn hand_over(command: xshell::Cmd<'_>) -> Result<()> {
    match std::process::Command::from(command).status()? {
        status if status.success() => Ok(()),
        // The program has said what went wrong.
        status => std::process::exit(status.code().unwrap_or(1)),
    }
}
