//! Runs the demo in a window, or with no display into a PNG or GIF file.

mod animation;
mod files;
mod recording;
mod screenshot;
mod window;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use spritedoll_demo::{Demo, Settings};
use spritedoll_pack::Loader;
use spritedoll_softbuffer::WindowError;

use screenshot::screenshot;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const WINDOW: [u32; 2] = [1280, 720];

/// A town to walk about in. The keys are listed on screen.
#[derive(Parser)]
struct Arguments {
    /// Take the players and the crowd from this pack.
    #[arg(long)]
    pack: Option<PathBuf>,
    /// The folder that the pack's art is in.
    #[arg(long, value_name = "DIR", requires = "pack")]
    art: Option<PathBuf>,
    /// How many townsfolk there are.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=200_000))]
    crowd: Option<u32>,
    /// Play for a second with no window, and write the picture.
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Play a short script with no window, and write it as an animation.
    #[arg(long, value_name = "FILE.gif", conflicts_with = "screenshot")]
    record: Option<PathBuf>,
    /// Where K saves and L loads.
    #[arg(long, value_name = "FILE.json", default_value = "spritedoll-demo-save.json")]
    save: PathBuf,
}

fn main() -> ExitCode {
    let outcome = launch(Arguments::parse()).inspect_err(|error| eprintln!("error: {error}"));
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn launch(arguments: Arguments) -> Result<()> {
    let mut settings = Settings::default();
    settings.crowd = arguments.crowd.map_or(settings.crowd, |crowd| crowd as usize);
    if let Some(path) = arguments.pack {
        let pack = arguments.art.into_iter().fold(Loader::new(&path), Loader::with_art).load()?;
        if pack.default_action().is_none() || pack.def().items.is_empty() {
            Err(format!("{} has no characters: it needs an action and an item", path.display()))?;
        }
        settings.pack = Some(pack);
    }
    let mut demo = Demo::new(settings)?;
    if let Some(path) = arguments.record {
        return files::replace(&path, &recording::record(&mut demo)?);
    }
    if let Some(path) = arguments.screenshot {
        return screenshot(&mut demo, &path);
    }
    match window::play(&mut demo, files::SaveFile(arguments.save)) {
        Err(error @ (WindowError::NoDisplay(_) | WindowError::MissingLibrary { .. })) => {
            eprintln!("{error}\nTaking a screenshot instead.");
            screenshot(&mut demo, Path::new("spritedoll-demo.png"))
        }
        outcome => Ok(outcome?),
    }
}
