//! Draws the manual's pictures with the command, from the town.

use anyhow::Result;
use xshell::{Shell, cmd};

/// Each is a file's name, and what to bake into it as a GIF.
const FIGURES: [(&str, &str); 13] = [
    ("human", "--template squire --action walk"),
    ("dwarf", "--template squire --trait species=dwarf --action walk"),
    ("rider", "--template squire --mount horse --action walk"),
    ("ginger", "--action walk --direction down --dye hair=ginger --dye top=teal"),
    ("silver", "--action walk --direction down --dye hair=silver --dye top=red"),
    ("own-color", "--action walk --direction down --dye hair=#3FA7D6 --dye top=red"),
    ("plain", "--template scout --action walk --direction down"),
    ("outline", "--template scout --action walk --direction down --outline 000"),
    ("tint", "--template scout --action walk --direction down --tint 8090FF"),
    ("silhouette", "--template scout --action walk --direction down --silhouette 241C30"),
    ("flash", "--template scout --action walk --direction down --flash FFF --flash-amount 60%"),
    ("opacity", "--template scout --action walk --direction down --opacity 50%"),
    ("guard", "--template guard --action walk --direction down --random 6 --seed 7"),
];

pub(crate) fn run(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo build --package spritedoll-cli --target-dir target").run()?;
    let root = crate::repository();
    let (program, town) = (root.join("target/debug/spritedoll"), root.join("examples/packs/town"));
    let (out, scratch) = (root.join("docs/pictures"), shell.create_temp_dir()?);
    let _inside = shell.push_dir(shell.create_dir(out)?);
    for (name, options) in FIGURES {
        let options = options.split(' ').chain(["--zoom=2", "--background=#7FA873"]);
        cmd!(shell, "{program} bake {town} {options...} -o {name}.gif").run()?;
    }
    cmd!(shell, "{program} bake {town} --template scout --action walk -o sheet.png").run()?;

    let (copy, manifest) = (scratch.path().join("town"), scratch.path().join("guessed.toml"));
    cmd!(shell, "{program} init {town}/people -o {manifest} --preview people.png").run()?;
    crate::files::copy(shell, &town, &copy)?;
    shell.remove_path(copy.join("people/human-male-helmet-walk.png"))?;
    Ok(cmd!(shell, "{program} fill {copy} --preview filled.png").run()?)
}
