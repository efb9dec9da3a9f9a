//! The web commands, which `cargo xtask` passes on to this program.

mod site;
mod wasm;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, Parser};
use xshell::Shell;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Builds the npm package and its examples.
    Web {
        /// Then lints it and tests it in headless Chromium and Firefox.
        #[arg(long, group = "then")]
        test: bool,
        /// Then times it beside other ways to draw, in headless Chromium.
        #[arg(long, group = "then")]
        bench: bool,
        /// Prints the benchmark's rows as one JSON array in place of tables.
        #[arg(long, requires = "bench")]
        json: bool,
        /// Times only these beside spritedoll, such as drawimage-trimmed,spritedoll-atlas.
        #[arg(long, requires = "bench")]
        renderers: Option<String>,
        /// Then serves the examples on loopback.
        #[arg(long, group = "then")]
        serve: bool,
        #[command(flatten)]
        address: Address,
    },
    /// Builds the demo for the browser and serves it on loopback.
    Demo {
        #[arg(long, hide = true)]
        web: bool,
        #[command(flatten)]
        address: Address,
    },
    /// Builds the studio, a character creator for any pack, and serves it on loopback.
    Studio {
        /// Writes it into this folder for hosting, in place of serving it.
        #[arg(long, value_name = "FOLDER", conflicts_with = "port")]
        out: Option<PathBuf>,
        #[command(flatten)]
        address: Address,
    },
    /// Serves a folder on loopback, building nothing.
    Serve {
        folder: PathBuf,
        #[command(flatten)]
        address: Address,
    },
}

#[derive(Args)]
struct Address {
    /// The port to serve on; 0 takes any that is free.
    #[arg(long, default_value_t = 8380)]
    port: u16,
}

fn main() -> std::process::ExitCode {
    run(Task::parse()).inspect_err(|error| eprintln!("error: {error:#}")).map_or(1, |()| 0).into()
}

fn run(task: Task) -> Result<()> {
    let shell = &Shell::new()?;
    shell.change_dir(repository());
    match task {
        Task::Web { test, bench, json, renderers, serve, address } => {
            site::package(shell)?;
            if test {
                site::demo(shell)?;
                site::npm(shell, &["run", "lint"])?.run()?;
                site::npm(shell, &["test"])?.run()?;
                site::npm(shell, &["run", "test-main"])?
                    .env("SPRITEDOLL_BROWSER", "firefox")
                    .run()?;
            } else if bench {
                let bench = site::npm(shell, &["run", "--silent", "bench", "--"])?;
                let only = renderers.map(|names| format!("--renderers={names}"));
                bench.args(json.then_some("--json")).args(only).run()?;
            } else if serve {
                xtask_serve::serve(&site::folder(), "examples/", address.port)?;
            }
            Ok(())
        }
        Task::Demo { address, .. } => {
            site::demo(shell)?;
            xtask_serve::serve(&site::folder(), "demo/", address.port)
        }
        Task::Studio { out, address } => {
            site::studio(shell)?;
            let Some(out) = out else {
                return xtask_serve::serve(&site::folder(), "studio/", address.port);
            };
            let export = site::npm(shell, &["run", "export-studio", "--"])?;
            Ok(export.arg(std::path::absolute(out)?).run()?)
        }
        Task::Serve { folder, address } => {
            ensure!(folder.is_dir(), "{} is not a folder; run `cargo xtask web`", folder.display());
            xtask_serve::serve(&folder, "", address.port)
        }
    }
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("it lies in the repository")
}

fn output() -> PathBuf {
    repository().join("target/web")
}
