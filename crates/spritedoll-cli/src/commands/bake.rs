use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use spritedoll_bake::{BakedFile, Baker, Engine, Sheet};
use spritedoll_bake::{encode_png, file_stem, keep_edits, unique_stem};
use spritedoll_kernels::{Image, Kernels};
use spritedoll_model::{Color, Effects, Name, Pack};
use spritedoll_resolve::Character;

use crate::character::{CharacterArguments, warn_of_gaps};
use crate::console::Console;
use crate::crowd::Crowd;
use crate::effects::EffectArguments;
use crate::mount::MountArgument;
use crate::output::{Output, check_is_file, file_name, present};
use crate::pack::PackArguments;

/// Bake a character for an engine, or to a sheet, an atlas, layers, a GIF, a portrait or icons.
#[derive(Args)]
#[command(after_help = "\
Examples:
  spritedoll bake art --trait gender=female --dye skin=olive --wear tunic=red -o hero.png
  spritedoll bake art --template guard --for godot4 -o game/guard.png
  spritedoll bake art --template guard --action walk --layout atlas -o guard.png
  spritedoll bake art --random 20 --seed 7 --save -o npcs/npc.png
  spritedoll bake art --layout icons -o icons/item.png
  spritedoll bake knight.aseprite --zoom 4 -o knight.gif")]
pub(crate) struct Bake {
    #[command(flatten)]
    pack: PackArguments,
    /// The file to write. Further files go beside it and start with its name.
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write what this engine loads. Godot also takes `--layout layers`.
    #[arg(long = "for", value_name = "ENGINE", value_parser = engine(), ignore_case = true, conflicts_with = "metadata")]
    engine: Option<Engine>,
    /// What to make. By default a GIF for a .gif file, and otherwise a grid.
    #[arg(long, ignore_case = true)]
    layout: Option<Layout>,
    /// An action to bake; all of them by default.
    #[arg(long, value_name = "NAME")]
    action: Vec<String>,
    /// A direction to bake; all of them by default.
    #[arg(long, value_name = "NAME")]
    direction: Vec<String>,
    /// One of the pack's expressions. Eyes that blink and mouths that talk are baked at rest.
    #[arg(long, value_name = "NAME")]
    expression: Option<String>,
    /// An item to make an icon of; by default, all that the character could wear.
    #[arg(long, value_name = "NAME")]
    item: Vec<String>,
    /// Bake this many random characters, to numbered files.
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    random: Option<u32>,
    #[command(flatten)]
    mount: MountArgument,
    /// Write each character's save beside it, to edit and give to `--character`.
    #[arg(long)]
    save: bool,
    /// Write Aseprite-style JSON beside a grid. Atlases and layers always have it.
    #[arg(long)]
    metadata: bool,
    /// Widen the transparent margin round each frame of an atlas or an engine's bake, for outline shaders.
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(1..=256))]
    padding: Option<u16>,
    /// Enlarge a GIF, a portrait or icons.
    #[arg(long, value_name = "FACTOR", value_parser = clap::value_parser!(u32).range(1..=64))]
    zoom: Option<u32>,
    /// Scale a portrait smoothly, so that its longer side has this many pixels.
    #[arg(long, value_name = "PIXELS", conflicts_with = "zoom", value_parser = clap::value_parser!(u32).range(1..=8192))]
    size: Option<u32>,
    /// Put a GIF on this colour, which keeps soft shadows.
    #[arg(long, value_name = "COLOR")]
    background: Option<Color>,
    #[command(flatten)]
    character: CharacterArguments,
    #[command(flatten)]
    effects: EffectArguments,
}

fn engine() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(Engine::ALL.iter().map(|it| it.name()))
        .try_map(|name| name.parse::<Engine>())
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
    /// One picture, in the pack's portrait pose and crop.
    Portrait,
    /// A picture of each item by itself.
    Icons,
}

impl Bake {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        check_is_file(&self.output)?;
        let name = file_name(&self.output);
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        let layout = self.layout(&name, extension)?;
        let pack = self.pack.open(console)?;
        let is_still = matches!(layout, Layout::Portrait | Layout::Icons);
        let mount = self.mount.mount(&pack, console)?;
        let actions = match is_still {
            true => self.action.iter().map(Name::from).collect(),
            false => self.pack.actions(&pack, &self.action, mount.as_ref()),
        };
        let members = self.character.many(self.random, &pack, console)?;
        let mut baker = Baker::new(&pack)
            .with_actions(&actions)
            .with_directions(&self.direction)
            .with_effects(self.effects.effects())
            .with_padding(self.padding.unwrap_or(1))
            .with_expression(self.expression.as_deref().unwrap_or_default())
            .with_portrait_size(self.size.map(|side| [side; 2]))
            .with_mount(mount);
        let mut output = Output::default();
        let progress = console.progress("baking", members.len());
        let (is_random, is_of_saves) = (self.random.is_some(), self.character.names_a_crowd());
        let crowd = Crowd { is_random, is_of_saves, writes_saves: self.save };
        for (member, stem) in members.iter().zip(&crowd.stems(stem, &members)) {
            progress.suspend(|| {
                warn_of_gaps(&pack, &member.character, &actions, console)?;
                crowd.add_save(&pack, member, &self.beside(stem), &mut output, console)
            })?;
            match self.engine {
                Some(engine) => {
                    let export =
                        if layout == Layout::Layers { Baker::export_layers } else { Baker::export };
                    let files = export(&mut baker, &member.character, engine, stem)?;
                    progress.suspend(|| say_how_to_load(engine, &files, console));
                    self.add_export(files, &mut output)?;
                }
                None => {
                    let (with, name) = ((&pack, &mut baker), (stem.as_str(), extension));
                    self.bake(with, &member.character, layout, name, &mut output)?
                }
            }
            progress.inc(1);
        }
        drop(progress);
        let inputs = [self.pack.inputs(), self.character.inputs()?, self.mount.inputs()];
        output.commit(&inputs.concat(), console)
    }

    fn beside(&self, name: &str) -> PathBuf {
        self.output.with_file_name(name)
    }

    /// An engine's files, with what has been added to them since they were last baked.
    fn add_export(&self, mut files: Vec<BakedFile>, output: &mut Output) -> Result<()> {
        let losing = keep_edits(&mut files, |name| present(&self.beside(name)));
        for BakedFile { name, bytes, .. } in &files {
            if losing.contains(name) {
                output.back_up(&self.beside(name), bytes)?;
            }
            output.add(&self.beside(name), bytes)?;
        }
        Ok(())
    }

    /// What to make, once it is seen that the other arguments go with it.
    fn layout(&self, name: &str, extension: &str) -> Result<Layout> {
        let is = |wanted: &str| extension.eq_ignore_ascii_case(wanted);
        let (usual, others): (_, &[&str]) = match self.engine {
            None if is("gif") => (Layout::Gif, &[]),
            None => (Layout::Grid, &[]),
            Some(Engine::Tiled) => (Layout::Grid, &["tsx"]),
            Some(Engine::Godot4 | Engine::Godot3) => (Layout::Atlas, &["tscn", "tres"]),
            Some(_) => (Layout::Atlas, &["json"]),
        };
        let layout = self.layout.unwrap_or(usual);
        let is_still = matches!(layout, Layout::Portrait | Layout::Icons);
        let suits_engine = self.engine.is_none() || layout == usual || layout == Layout::Layers;
        ensure!(suits_engine, "with --for, the engine decides the layout; leave out --layout");
        let wanted = if layout == Layout::Gif { "gif" } else { "png" };
        ensure!(
            is(wanted) || others.iter().any(|other| is(other)),
            "this layout makes a .{wanted} file; give `-o` a name that ends so, not \"{name}\""
        );
        ensure!(
            layout == Layout::Gif || self.background.is_none() && (is_still || self.zoom.is_none()),
            "--zoom and --background are for GIFs, and --zoom for portraits and icons too; leave them out"
        );
        ensure!(
            layout != Layout::Layers || self.effects.effects() == Effects::NONE,
            "an outline or other effect goes on a whole character, not its layers; leave it out"
        );
        let takes_size = layout == Layout::Portrait || self.size.is_none();
        ensure!(takes_size, "--size is for `--layout portrait`; leave it out");
        let takes_expression = layout != Layout::Icons || self.expression.is_none();
        ensure!(takes_expression, "an icon shows one item, and no --expression; leave it out");
        let takes_items = layout == Layout::Icons || self.item.is_empty();
        ensure!(takes_items, "--item is for `--layout icons`; to put one on, use --wear");
        ensure!(
            self.padding.is_none() || self.engine.is_some() || layout == Layout::Atlas,
            "--padding is for `--for` and `--layout atlas`, since a grid's cells are fixed; leave it out"
        );
        let most = if layout == Layout::Icons { 0 } else { 1 };
        let is_one_pose = self.action.len().max(self.direction.len()) <= most;
        ensure!(
            !is_still || is_one_pose && !self.metadata && !self.mount.is_given(),
            "a portrait takes one --action and one --direction, icons take neither, and they have no --metadata or --mount"
        );
        Ok(layout)
    }

    fn bake(
        &self,
        (pack, baker): (&Pack, &mut Baker),
        character: &Character,
        layout: Layout,
        (stem, extension): (&str, &str),
        output: &mut Output,
    ) -> Result<()> {
        let mut add_file = |name: &str, bytes: &[u8]| output.add(&self.beside(name), bytes);
        let mut add = |stem: &str, sheet: &Sheet| {
            let image = format!("{stem}.{extension}");
            sheet.png_files(&image)?.iter().try_for_each(|it| add_file(&it.name, &it.bytes))?;
            if self.metadata || layout != Layout::Grid {
                add_file(&format!("{stem}.json"), sheet.json(&image).as_bytes())?;
            }
            Ok(())
        };
        match layout {
            Layout::Grid => add(stem, &baker.grid(character)?),
            Layout::Atlas => {
                let files = baker.atlas_files(character, &format!("{stem}.{extension}"))?;
                files.iter().try_for_each(|file| add_file(&file.name, &file.bytes))
            }
            Layout::Layers => {
                (baker.layers(character)?.iter().enumerate()).try_for_each(|(at, layer)| {
                    add(&format!("{stem}-{at:02}-{}", layer.file_stem()), &layer.sheet)
                })
            }
            Layout::Gif => {
                let gif = baker.gif(character, self.zoom.unwrap_or(1), self.background)?;
                add_file(&format!("{stem}.{extension}"), &gif)
            }
            Layout::Portrait => {
                add_file(&format!("{stem}.{extension}"), &self.zoomed(&baker.portrait(character)?)?)
            }
            Layout::Icons => {
                let mut taken = HashSet::new();
                for item in self.items(pack, character)? {
                    let name =
                        unique_stem(format!("{stem}-{}", file_stem(item, "item")), &mut taken);
                    let icon = self.zoomed(&baker.icon(character, item)?)?;
                    add_file(&format!("{name}.{extension}"), &icon)?;
                }
                Ok(())
            }
        }
    }

    /// The items asked for, or all the listed ones that a character's body can wear.
    fn items<'a>(&self, pack: &'a Pack, character: &Character) -> Result<Vec<&'a Name>> {
        let (outfit, mut names) = (character.outfit(pack), self.item.clone());
        for slot in pack.def().slots.iter().filter(|_| self.item.is_empty()) {
            names.extend(outfit.choices(&slot.name)?.map(|item| item.name.to_string()));
        }
        names.iter().map(|name| Ok(&pack.item(name)?.name)).collect()
    }

    fn zoomed(&self, image: &Image) -> Result<Vec<u8>> {
        let zoom = self.zoom.unwrap_or(1);
        let [width, height] =
            [image.width(), image.height()].map(|side| u64::from(side) * u64::from(zoom));
        let fits = width * height <= 1 << 28;
        ensure!(fits, "{width}x{height} is past the limit of 2^28 pixels; use a smaller zoom");
        Ok(encode_png(&Kernels::detect().zoom(image, zoom))?)
    }
}

/// Phaser has another call for an atlas of several pages.
fn say_how_to_load(engine: Engine, files: &[BakedFile], console: &mut Console) {
    if engine == Engine::Phaser && files.iter().any(|it| it.name.ends_with("-page2.png")) {
        console.warn("an atlas has several pages; load it with `load.multiatlas`");
    }
}
