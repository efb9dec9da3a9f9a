//! Serves the studio that lies beside this program. Browsers do not run its workers from a file.

use anyhow::{Result, ensure};
use clap::Parser;

/// Serves the spritedoll studio to this machine alone.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The port to serve on; 0 takes any that is free.
    #[arg(long, default_value_t = 8380)]
    port: u16,
}

fn main() -> Result<()> {
    let Arguments { port } = Arguments::parse();
    // Through any link, since that is how it gets onto the PATH.
    let folder = std::env::current_exe()?.canonicalize()?.with_file_name("studio");
    let remedy = "keep this program beside the `studio` folder that it came with";
    ensure!(folder.join("index.html").is_file(), "{} holds no studio; {remedy}", folder.display());
    xtask_serve::serve(&folder, "", port)
}
