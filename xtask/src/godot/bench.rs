//! Runs the crowd's script in Godot, headless and in Forward+.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::files::copy;
use crate::repository;

#[derive(Args)]
#[group(id = "bench_options", multiple = true, requires = "bench")]
pub(super) struct Options {
    /// Print the benchmark's rows as one JSON array.
    #[arg(long)]
    json: bool,
    /// Turns that each renderer takes, of 12 timed frames each.
    #[arg(long, default_value = "5")]
    rounds: u32,
    /// The sizes of crowd, up to 5,000.
    #[arg(long, value_delimiter = ',', default_value = "1000,5000")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=5000))]
    characters: Vec<u32>,
}

pub(super) fn run(shell: &Shell, addon: &Path, options: &Options) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "the benchmark reads a thread's time as Linux gives it");
    let (godot, scratch) = (super::godot(shell)?, shell.create_temp_dir()?);
    let (project, art) = (scratch.path(), repository().join("../shared/art"));
    copy(shell, "crates/spritedoll-bench/godot".as_ref(), project)?;
    cmd!(shell, "cargo run --package spritedoll-bench --bin godot-crowd -- {project} {art}")
        .run()?;
    super::install(shell, addon, project)?;
    // What an import would write. It would also import each of the peers' sheets.
    let listed = format!("res://{}/spritedoll.gdextension\n", super::IN_PROJECT);
    shell.write_file(project.join(".godot/extension_list.cfg"), listed)?;

    let (file, rounds, mut rows) =
        (project.join("rows.json"), options.rounds.to_string(), Vec::new());
    let sizes = &Vec::from_iter(options.characters.iter().map(u32::to_string));
    let has_screen = shell.var_os("DISPLAY").or(shell.var_os("WAYLAND_DISPLAY")).is_some();
    for (workload, way) in
        [("headless", "--headless"), ("forward", "--rendering-method forward_plus")]
    {
        let start = match has_screen || workload == "headless" {
            true => shell.cmd(&godot),
            false => crate::on_virtual_display(shell).arg(&godot),
        };
        let usual = "--audio-driver Dummy --fixed-fps 60 --script crowd.gd --path";
        let command = start.args(way.split(' ')).args(usual.split(' ')).arg(project).arg("--");
        // Read, so that only the rows are on standard output.
        eprintln!("{}", command.arg(&file).args([workload, &rounds]).args(sizes).read()?);
        rows.extend(serde_json::from_str::<Vec<Value>>(&shell.read_file(&file)?)?);
    }
    println!("{}", if options.json { serde_json::to_string_pretty(&rows)? } else { table(&rows) });
    Ok(())
}

fn table(rows: &[Value]) -> String {
    let titles = "| workload | characters | renderer | median ms | draw calls | times ours |";
    let mut text = format!("{titles}\n|---|--:|---|--:|--:|--:|");
    let median = |row: &Value| row["median_ms"].as_f64().unwrap_or_default();
    // Ours comes first in each crowd.
    for crowd in rows.chunk_by(|_, next| next["renderer"] != "spritedoll") {
        for row in crowd {
            let [workload, size, renderer, calls] =
                ["workload", "characters", "renderer", "draw_calls"]
                    .map(|key| row[key].to_string().replace('"', ""));
            let (time, ratio) = (median(row), median(row) / median(&crowd[0]));
            text += &format!(
                "\n| {workload} | {size} | {renderer} | {time:.2} | {calls} | {ratio:.2} |"
            );
        }
    }
    text
}
