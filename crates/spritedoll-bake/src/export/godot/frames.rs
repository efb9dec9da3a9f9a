//! A `SpriteFrames` resource.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use spritedoll_model::Rect;

use super::flipbook::FlipbookStep;
use super::scene::{METADATA, Properties, property};
use super::syntax::{Syntax, array, dictionary, real};
use crate::export::steps::{Animation, millis};
use crate::{BakeError, Result, Sheet};

/// Godot 3 gets frames of one length, none shorter than this unless the action's own are.
const SHORTEST_TICK: Duration = Duration::from_millis(10);

/// Before 3.5.3, Godot pairs an animation with its normals when it is named, and not when it is loaded.
pub(super) const PAIRS_NORMALS: &str = "extends SpriteFrames
func _init():
\tfor it in get_animation_names():
\t\trename_animation(it, ':')
\t\trename_animation(':', it)
";

/// What a layer's frames tell the script of any scene that they are put into.
pub(super) struct OfLayer {
    /// The item's other layers, each with the file of its frames.
    pub further: Vec<(String, String)>,
    pub tables: Properties,
}

/// Every texture has margins that put the feet at its centre, where a sprite's origin is by default.
/// So the frames of any bake of a pack line up in any node.
///
/// `pages` are the files of the sheet's colours, then those of any normal map. Godot 4 pairs them in
/// a `CanvasTexture`, and Godot 3 looks for an animation whose name ends in `_normal`.
pub(super) fn write(
    syntax: Syntax,
    sheet: &Sheet,
    animations: &[Animation],
    pages: &[String],
    layer: Option<OfLayer>,
) -> Result<String> {
    let (mut textures, mut ids) = (String::new(), HashMap::new());
    let (colors, has_normals) = (sheet.pages.len(), pages.len() > sheet.pages.len());
    let paired = if has_normals { syntax.pick(colors, 0) } else { 0 };
    for page in 1..=paired {
        let [diffuse, normal] = [page, colors + page].map(|it| syntax.reference("Ext", it));
        textures += &syntax.internal("CanvasTexture", page);
        textures += &format!("diffuse_texture = {diffuse}\nnormal_texture = {normal}\n\n");
    }
    let mut texture = |step: (usize, Duration), first_page: usize| {
        let FlipbookStep { page, region, margin, .. } = FlipbookStep::of(sheet, step);
        let (page, next) = (first_page + page, paired + ids.len() + 1);
        let id = *ids.entry((page, region, margin)).or_insert_with(|| {
            textures += &syntax.internal("AtlasTexture", next);
            let kind = if page < paired { "Sub" } else { "Ext" };
            textures += &format!("atlas = {}\n", syntax.reference(kind, page + 1));
            for (key, Rect { x, y, width, height }) in [("region", region), ("margin", margin)] {
                textures += &format!("{key} = Rect2({x}, {y}, {width}, {height})\n");
            }
            textures += "\n";
            next
        });
        syntax.reference("Sub", id)
    };
    let mut entries = Vec::new();
    let has_normals_apart = has_normals && syntax == Syntax::Godot3;
    let names = if has_normals_apart { names_of_normals(animations)? } else { Vec::new() };
    let of_normals = animations.iter().zip(names).map(|(it, name)| (it, name, colors));
    for (animation, name, first_page) in
        animations.iter().map(|it| (it, it.name.clone(), 0)).chain(of_normals)
    {
        let (tick, counts) = ticks(syntax, animation)?;
        let mut frames = Vec::new();
        for (&(frame, duration), count) in animation.steps.iter().zip(counts) {
            let (texture, length) =
                (texture((frame, duration), first_page), real(duration.div_duration_f64(tick)));
            let timed = format!("{{\n\"duration\": {length},\n\"texture\": {texture}\n}}");
            frames.extend(std::iter::repeat_n(syntax.pick(timed, texture), count));
        }
        entries.push(dictionary([
            property("frames", array(frames)),
            property("loop", animation.loops),
            property("name", syntax.name(&name)),
            property("speed", real(1.0 / tick.as_secs_f64())),
        ]));
    }
    let (mut internals, mut script) = (paired + ids.len(), String::new());
    if has_normals_apart {
        internals += 1;
        textures += &syntax.internal("GDScript", internals);
        textures += &format!("script/source = \"{PAIRS_NORMALS}\"\n\n");
        script = format!("script = {}\n", syntax.reference("Sub", internals));
    }
    let class = syntax.pick("Texture2D", "Texture");
    let mut externals = Vec::from_iter(pages.iter().map(|page| (class, page.clone())));
    let metadata = layer.map_or(String::new(), |OfLayer { further, tables }| {
        let further = further.into_iter().map(|(name, file)| {
            externals.push(("SpriteFrames", file));
            (name, syntax.reference("Ext", externals.len()))
        });
        let all = [property("further", dictionary(further))].into_iter().chain(tables);
        format!("{METADATA} = {}\n", dictionary(all))
    });
    let (steps, format) = (internals + externals.len() + 1, syntax.format());
    let externals = externals.iter().zip(1..).map(|(it, id)| syntax.external(it.0, &it.1, id));
    Ok(format!(
        "[gd_resource type=\"SpriteFrames\" load_steps={steps} format={format}]\n\n\
         {}\n{textures}[resource]\nanimations = [{}]\n{script}{metadata}",
        String::from_iter(externals),
        entries.join(", "),
    ))
}

/// What Godot 3 calls the normals of each animation.
fn names_of_normals(animations: &[Animation]) -> Result<Vec<String>> {
    let taken = HashSet::<_>::from_iter(animations.iter().map(|it| &it.name));
    let free = |name| match taken.contains(&name) {
        true => Err(BakeError::NameOfNormals(name)),
        false => Ok(name),
    };
    animations.iter().map(|it| free(format!("{}_normal", it.name))).collect()
}

/// The length of one of Godot's frames, and how many of them each step is. Godot 4 has durations;
/// in Godot 3 a longer step is the same frame several times.
pub(super) fn ticks(syntax: Syntax, animation: &Animation) -> Result<(Duration, Vec<usize>)> {
    let lengths = || animation.steps.iter().map(|step| step.1);
    let shortest = lengths().min().unwrap_or(SHORTEST_TICK);
    if syntax == Syntax::Godot4 || lengths().all(|length| millis(length) == millis(shortest)) {
        return Ok((shortest, vec![1; animation.steps.len()]));
    }
    let common = lengths().map(|length| millis(length).round() as u64).fold(0, num_integer::gcd);
    let tick = Duration::from_millis(common).max(SHORTEST_TICK).min(shortest);
    Ok((tick, animation.ticks(tick)?))
}
