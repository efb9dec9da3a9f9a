use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use spritedoll_bake::{Baker, Sheet};
use spritedoll_model::{Color, Outline};
use spritedoll_resolve::Character;

use crate::character::{CharacterArguments, mount, warn_of_gaps};
use crate::console::Console;
use crate::output::{Output, file_name};
use crate::pack::PackArguments;

/// Bake a character to a sprite sheet, an atlas, separate layers or a GIF.
#[derive(Args)]
#[command(after_help = "\
Examples:
  spritedoll bake art --trait gender=female --dye skin=olive --wear tunic=red -o hero.png
  spritedoll bake art --template guard --action walk --layout atlas -o guard.png
  spritedoll bake art --random 20 --seed 7 -o npcs/npc.png
  spritedoll bake knight.aseprite --zoom 4 -o knight.gif")]
pub(crate) struct Bake {
    #[command(flatten)]
    pack: PackArguments,
    /// The file to write. Further files go beside it and start with its name.
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// What to make. By default a GIF for a .gif file, and otherwise a grid.
    #[arg(long, ignore_case = true)]
    layout: Option<Layout>,
    /// An action to bake; all of them by default.
    #[arg(long, value_name = "NAME")]
    action: Vec<String>,
    /// Bake this many random characters, to numbered files.
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    random: Option<u32>,
    /// Seat the character on a mount, which is a template or a save, and bake the mount's actions.
    #[arg(long, value_name = "NAME|FILE")]
    mount: Option<String>,
    /// Write Aseprite-style JSON beside a grid. Atlases and layers always have it.
    #[arg(long)]
    metadata: bool,
    /// Draw an outline in this colour.
    #[arg(long, value_name = "COLOR")]
    outline: Option<Color>,
    /// Enlarge a GIF.
    #[arg(long, value_name = "FACTOR", value_parser = clap::value_parser!(u32).range(1..=64))]
    zoom: Option<u32>,
    /// Put a GIF on this colour, which keeps soft shadows.
    #[arg(long, value_name = "COLOR")]
    background: Option<Color>,
    #[command(flatten)]
    character: CharacterArguments,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Layout {
    /// A row for each direction and a column for each frame.
    Grid,
    /// Trimmed frames, each stored once, with JSON.
    Atlas,
    /// A grid for each layer, with JSON.
    Layers,
    /// An animated preview.
    Gif,
}

impl Bake {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let name = file_name(&self.output);
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        let is_gif = extension.eq_ignore_ascii_case("gif");
        let layout = self.layout.unwrap_or(if is_gif { Layout::Gif } else { Layout::Grid });
        let wanted = if layout == Layout::Gif { "gif" } else { "png" };
        ensure!(
            extension.eq_ignore_ascii_case(wanted),
            "this layout makes a .{wanted} file; give `-o` a name that ends so, not \"{name}\""
        );
        ensure!(
            is_gif || self.zoom.is_none() && self.background.is_none(),
            "--zoom and --background are for GIFs; leave them out"
        );
        ensure!(
            layout != Layout::Layers || self.outline.is_none(),
            "an outline goes round a whole character, not its layers; leave it out"
        );

        let pack = self.pack.open(console)?;
        let mut actions = self.pack.actions(&pack, &self.action);
        let mount = self.mount.as_ref().map(|it| mount(&pack, it, &actions)).transpose()?;
        let mount = mount.map(|(mount, seated)| {
            for action in
                actions.iter().filter(|it| !self.action.is_empty() && !seated.contains(it))
            {
                console.warn(format!("the mount has no seat in \"{action}\", which is left out"));
            }
            actions = seated;
            mount
        });
        let characters = self.character.many(self.random, &pack, console)?;
        let mut baker =
            Baker::new(&pack).with_actions(&actions).with_outline(self.outline.map(Outline::new));
        baker = baker.with_mount(mount);
        let mut output = Output::beside(&self.output)?;
        let progress = console.progress("baking", characters.len());
        let digits = (characters.len() - 1).to_string().len();
        for (at, character) in characters.iter().enumerate() {
            progress.suspend(|| warn_of_gaps(&pack, character, &actions, console))?;
            let stem = if self.random.is_some() || characters.len() > 1 {
                format!("{stem}-{at:0digits$}")
            } else {
                stem.to_owned()
            };
            self.bake(&mut baker, character, layout, (&stem, extension), &mut output)?;
            progress.inc(1);
        }
        drop(progress);
        output.commit(console)
    }

    fn bake(
        &self,
        baker: &mut Baker,
        character: &Character,
        layout: Layout,
        (stem, extension): (&str, &str),
        output: &mut Output,
    ) -> Result<()> {
        let mut add = |stem: &str, sheet: &Sheet| {
            let image = format!("{stem}.{extension}");
            output.add(&image, sheet.png()?)?;
            if self.metadata || layout != Layout::Grid {
                output.add(&format!("{stem}.json"), sheet.json(&image))?;
            }
            Ok(())
        };
        match layout {
            Layout::Grid => add(stem, &baker.grid(character)?),
            Layout::Atlas => add(stem, &baker.atlas(character)?),
            Layout::Layers => {
                (baker.layers(character)?.iter().enumerate()).try_for_each(|(at, layer)| {
                    add(&format!("{stem}-{at:02}-{}", layer.file_stem()), &layer.sheet)
                })
            }
            Layout::Gif => {
                let gif = baker.gif(character, self.zoom.unwrap_or(1), self.background)?;
                output.add(&format!("{stem}.{extension}"), gif)
            }
        }
    }
}
