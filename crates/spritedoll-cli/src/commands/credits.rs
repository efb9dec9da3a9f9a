use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use serde_json::json;
use spritedoll_bake::Baker;

use crate::character::CharacterArguments;
use crate::console::Console;
use crate::mount::MountArgument;
use crate::output::Output;
use crate::pack::PackArguments;

/// List the authors and licences of the files that characters use, or of the whole pack.
#[derive(Args)]
#[command(after_help = "\
Examples:
  spritedoll credits art --template guard --format markdown -o CREDITS.md
  spritedoll credits art --allow CC0-1.0 --allow \"OGA-BY 3.0\"")]
pub(crate) struct Credits {
    #[command(flatten)]
    pack: PackArguments,
    /// How to write them. By default it follows the output's extension, or is text.
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// A file to write, in place of standard output.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Fail, naming each file that has none of the licences allowed.
    #[arg(long, value_name = "LICENSE")]
    allow: Vec<String>,
    /// Count only the art of this action.
    #[arg(long, value_name = "NAME")]
    action: Vec<String>,
    /// Credit this many random characters: the same ones that `bake` makes.
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    random: Option<u32>,
    #[command(flatten)]
    mount: MountArgument,
    #[command(flatten)]
    character: CharacterArguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    #[value(alias = "md")]
    Markdown,
    Csv,
}

impl Credits {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let pack = self.pack.open(console)?;
        let is_of_characters =
            self.character.is_given() || self.random.is_some() || self.mount.is_given();
        let credits = if is_of_characters || !self.action.is_empty() {
            let members = self.character.many(self.random, &pack, console)?;
            let characters = members.iter().map(|member| &member.character);
            match self.mount.mount(&pack, console)? {
                Some(mount) => {
                    let actions = self.pack.actions(&pack, &self.action, Some(&mount));
                    Baker::new(&pack).with_actions(actions).with_mount(mount).credits(characters)?
                }
                None if self.action.is_empty() => {
                    spritedoll_bake::Credits::of_characters(&pack, characters)
                }
                None => spritedoll_bake::Credits::of_actions(&pack, characters, &self.action)?,
            }
        } else {
            spritedoll_bake::Credits::of_pack(&pack)
        };
        console.set("files", json!(credits.files()));
        if !self.allow.is_empty() {
            let offenders = credits.offenders(&self.allow);
            console.set("offenders", json!(offenders));
            let lines = offenders.iter().map(|file| match file.licenses.join(" or ") {
                licenses if licenses.is_empty() => {
                    format!("\n    {}: no licence is stated", file.file)
                }
                licenses => format!("\n    {}: {licenses}", file.file),
            });
            let lines: String = lines.collect();
            ensure!(offenders.is_empty(), "these files have no allowed licence:{lines}");
        }
        let of_output =
            || Format::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        let text = match self.format.or_else(of_output).unwrap_or(Format::Text) {
            Format::Text => credits.text(),
            Format::Markdown => credits.markdown(),
            Format::Csv => credits.csv(),
        };
        let Some(path) = &self.output else {
            console.say(text.trim_end());
            return Ok(());
        };
        let mut output = Output::default();
        output.add(path, text)?;
        let inputs = [self.pack.inputs(), self.character.inputs()?, self.mount.inputs()];
        output.commit(&inputs.concat(), console)
    }
}
