//! Every key of `pack.toml`.

use crate::shape::Shape::{
    Any, Choice, Color, Either, Flag, List, Many, Map, Named, Nested, Positive, Text, Tuple, Whole,
};
use crate::shape::{Field, Shape, record};

const NAMES: Shape = Many(&Text);
const OFFSET: Shape = Whole(-8192, 8192);
const POINT: Shape = Tuple(&OFFSET, &[2]);
const SIZE: Shape = Either(&[Whole(1, 8192), Tuple(&Whole(1, 8192), &[2])]);
const GAP: Shape = Either(&[Whole(0, 8192), Tuple(&Whole(0, 8192), &[2])]);
const FRAME: Shape = Whole(0, 64_999);
const COUNT: Shape = Whole(1, 65_000);
const MILLIS: Shape = Whole(1, 3_600_000);
const WEIGHT: Shape = Whole(0, 1_000_000);
const DYE: Shape = Either(&[Text, FRAME]);
const SOURCE: Shape = Either(&[Text, FRAME, List(&Color)]);
const DEPTH: Shape = Either(&[Whole(-1_000_000, 1_000_000), Text]);
const FLIP: Shape = Choice(&["x", "y", "xy"]);

const DYED: Shape = record(&[Field("source", &SOURCE, "The ramp it is drawn in.")]).short("source");
const MASK: Shape = Either(&[Text, Flag]);
const BACKGROUND: Shape = Either(&[Color, Flag]);
const FILLER: Shape = Choice(&["blank", "hold", "loop"]);
const COPIES: Shape = Either(&[Text, List(&List(&Text))]);
const MOVE: Shape = Tuple(&Either(&[Text, Whole(-8192, 64_999)]), &[0, 2, 4, 5]);

const ALIASES: Field = Field("aliases", &NAMES, "Earlier names, which old saves still find.");
const SPELLED: Field = Field("spelled", &NAMES, "How file names, tags and data files spell it.");
const CHANCE: Field = Field("weight", &WEIGHT, "Its share of random characters; 1 by default.");
const LABEL: Field = Field("label", &Text, "What a character creator shows in place of the name.");
const PIVOT: Field = Field("pivot", &POINT, "The point of a cell that stands on the origin.");
const WHEN: Field = Field("when", &Map(&Text), "The value that each trait must have.");
const ROWS: Field = Field("rows", &NAMES, "The direction of each row. Empty: any direction.");
const OUTLINE: Field =
    Field("outline", &MASK, "A key colour, a sidecar such as \"{file}-mask.png\", or false.");
const CHANNELS: Field = Field("channels", &Named(&DYED), "The channels that dye it.");

const MISSING_FRAMES: Field =
    Field("missing_frames", &FILLER, "What art shows once its own frames run out.");

const CUT: &[Field] = &[
    Field("cell", &SIZE, "The width and height of a cell."),
    Field("margin", &GAP, "Pixels before the first cell."),
    Field("spacing", &GAP, "Pixels between cells."),
    PIVOT,
    OUTLINE,
    Field("dye_mask", &NAMES, "Says which channel dyes each pixel, such as \"{file}_c.png\"."),
    Field("normal_map", &NAMES, "Says which way each pixel faces, such as \"{file}_n.png\"."),
    Field("emission_map", &NAMES, "The light that each pixel gives, such as \"{file}_e.png\"."),
    Field("transparent", &BACKGROUND, "A background colour to draw as nothing; false for none."),
];

const ANSWERS: Shape = record(&[
    Field("pattern", &NAMES, "What the parts of a path mean."),
    Field("cell", &Text, "The size of a frame."),
    Field("directions", &Text, "The way that each row faces."),
    Field("actions", &Text, "The actions as they lie on a sheet."),
    Field("body", &NAMES, "A pattern for each part that everyone needs."),
    Field("slots", &Text, "The slots from the back, and the percentage who fill each."),
]);

const LAYOUT: &[Field] = &[
    ROWS,
    MISSING_FRAMES,
    Field("transposed", &Flag, "Whether directions are columns and frames run downward."),
    Field("row_step", &COUNT, "Rows from one direction of an action to its next; 1 by default."),
    Field(
        "run_on",
        &Either(&[Flag, COUNT]),
        "Directions follow on in a row, perhaps N cells each.",
    ),
];

const PLAYBACK: &[Field] = &[
    Field("fps", &Positive, "Frames a second."),
    Field("ms", &Many(&Positive), "Milliseconds for every frame, or for each."),
    Field("mode", &Choice(&["loop", "hold", "ping-pong"]), "What follows the last frame."),
    Field("reverse", &Flag, "Whether it starts from the last frame."),
    Field("repeat", &COUNT, "How many times it plays before it holds."),
    Field("then", &Text, "What to play afterwards."),
    Field("events", &Map(&Many(&FRAME)), "For each event, the frames that fire it."),
    Field("frames", &Either(&[Whole(0, 65_000), List(&FRAME)]), "How many frames, or which."),
];

const DEPTH_RULE: Shape = record(&[
    Field("actions", &NAMES, "The actions; all by default."),
    Field("directions", &NAMES, "The directions; all by default."),
    Field("frames", &Many(&FRAME), "The frames; all by default."),
    Field("depth", &DEPTH, "The depth then."),
]);

const DEPTHS: &[Field] = &[
    Field("depth", &DEPTH, "A number, \"behind SLOT\" or \"above SLOT\". Greater is nearer."),
    Field("depth_when", &Many(&DEPTH_RULE), "Exceptions to the depth; the first that fits wins."),
];

/// `[x, y, width, height]`, then perhaps a pivot.
const PARTS: Shape = Map(&Tuple(&Whole(-8192, 1 << 20), &[4, 6]));

const RULE: &[Field] = &[
    Field("files", &NAMES, "Patterns for the files, from the art folder."),
    Field("exclude", &NAMES, "Patterns for files, or layers or frames in them, to pass over."),
    Field("inside", &Text, "A pattern for a layered file's layers or an atlas's frames."),
    Field("item", &Text, "The item's name, which may use placeholders."),
    WHEN,
    Field("actions", &NAMES, "Use this art for these actions only."),
    Field("directions", &NAMES, "Use this art for these directions only."),
    Field("contains", &NAMES, "The actions in each sheet, top to bottom, if not all of them."),
    Field("block", &Tuple(&FRAME, &[4]), "The column, row, columns and rows of each sheet to use."),
    Field("still", &Flag, "Whether each file is one picture, shown on every frame."),
    Field("parts", &Either(&[Text, Flag, PARTS]), "Named rectangles, which poses choose among."),
    Field("at", &NAMES, "The track that places it. Several give a layer each."),
    CHANNELS,
    Field("opacity", &Whole(0, 255), "From 0 to 255."),
    Field("blend", &Choice(&["normal", "multiply"]), "How it meets the layers behind it."),
    Field("erases", &NAMES, "Makes it a mask: these slots are not drawn where it has pixels."),
    Field("keeps", &NAMES, "Makes it a mask: these slots are drawn only where it has pixels."),
];

const SLOT: Shape = record(&[
    LABEL,
    Field("required", &Flag, "Whether it is never empty."),
    Field("default", &NAMES, "Items to wear when nothing else is; the first that fits."),
    Field("chance", &Whole(0, 100), "The percentage of random characters that fill it."),
    Field("ground", &Flag, "Whether it lies on the ground, as a shadow does."),
])
.and(&[DEPTHS, RULE, CUT, LAYOUT])
.short("files");

const LAYER: Shape = record(&[
    Field("slot", &Text, "The slot of the items that it finds."),
    Field("name", &Text, "Which of the item's layers this is; by default its main one."),
])
.and(&[DEPTHS, RULE, CUT, LAYOUT]);

const DIRECTION: Shape = record(&[
    SPELLED,
    Field("mirror", &Text, "The direction to mirror where it has no art of its own."),
    Field("fallback", &Text, "The direction whose art serves where this one has none."),
    Field("vector", &POINT, "Which way it points on screen, if its name does not say."),
])
.short("spelled");

const DISPLACEMENT: Shape = record(&[
    Field("files", &NAMES, "Patterns for the maps: a picture for each direction, or sheets."),
    Field("slots", &NAMES, "The slots whose art is read through it."),
    WHEN,
    Field("cell", &SIZE, "The width and height of its cells; by default the pack's."),
    PIVOT,
])
.and(&[LAYOUT]);

const TRAIT_VALUE: Shape = record(&[
    SPELLED,
    ALIASES,
    CHANCE,
    Field("fallback", &Text, "The value whose art fills its gaps."),
    Field("displace", &Many(&DISPLACEMENT), "Maps that fit other bodies' art to this one."),
])
.short("spelled");

const PAINT: Shape = record(&[
    Field("color", &Many(&Color), "A colour to multiply by, or a ramp."),
    ALIASES,
    CHANCE,
])
.short("color");

const PALETTE: Shape = record(&[
    Field("file", &Text, "A .json, .gpl, .pal, .hex, .txt, .ase, .aco, .act, .aseprite or .png."),
    Field("transposed", &Flag, "Whether a picture's ramps are its columns; guessed by default."),
    Field("ramp", &COUNT, "Groups the file's colours into ramps of this length."),
    Field("names", &NAMES, "Names for the file's entries, in order."),
    Field("colors", &Either(&[Map(&PAINT), List(&PAINT)]), "Entries, named or not."),
])
.short("file");

const CHANNEL: Shape = record(&[
    Field("palette", &Text, "Its palette; by default the one of the same name."),
    Field("source", &SOURCE, "The entry or colours that the art is drawn in."),
    Field("default", &DYE, "The dye when nothing gives one."),
    Field("per_item", &Flag, "Whether random characters dye each item apart, as for cloth."),
    Field("any_color", &Flag, "Whether it also takes colours that are not in its palette."),
    Field("tolerance", &Whole(0, 255), "How far off its source a colour may be and still count."),
    Field("painted", &Flag, "Whether it maps brightness through a gradient, for soft art."),
    Field("mask_color", &Color, "The colour of its region in dye masks."),
    Field("follows", &Text, "A channel whose dye it takes, by name, unless it is dyed itself."),
    ALIASES,
])
.short("palette");

const ACTION: Shape = record(&[
    SPELLED,
    ROWS,
    Field("directions", &NAMES, "The directions that it has; all by default."),
    Field("from", &Text, "Another action, whose frames it picks from."),
    Field("fallback", &Text, "The action to show for layers that lack this one."),
    Field("row", &FRAME, "Its first row in a sheet of all actions."),
    Field("column", &FRAME, "Its first column in a sheet of all actions."),
    Field("poses", &Nested(&NAMES), "The pose of each frame, by direction or trait."),
])
.and(&[PLAYBACK])
.short("frames");

const PLACE: &[Field] = &[
    Field("offset", &POINT, "From the character's origin."),
    Field("part", &Text, "The named rectangle to show."),
    Field("size", &SIZE, "For a box, its size."),
    Field("flip", &FLIP, "Flips the art about its pivot."),
    Field("depth", &DEPTH, "The depth of art placed here."),
];

const POSE: Shape = List(&record(&[Field("at", &Text, "The track that it sets.")]).and(&[PLACE]));

const MARKS: Shape =
    Nested(&List(&Either(&[Tuple(&OFFSET, &[0, 2, 4]), record(&[]).and(&[PLACE])])));

const TRACK: Shape = record(&[
    Field("file", &Text, "A JSON file of points, by trait value, action and direction."),
    Field("origin", &Choice(&["pivot", "cell"]), "What its points are measured from."),
    Field("at", &Text, "For an item's track, the pack's track that it moves with."),
    Field("always", &MARKS, "Its marks for any body, action and direction."),
])
.short("always")
.rest(&MARKS);

const INTENDED_GAP: Shape = record(&[
    Field("actions", &NAMES, "The actions that it lacks; all by default."),
    Field("except", &NAMES, "Or the only actions that it should have."),
    Field("directions", &NAMES, "The directions; all by default."),
    Field("layer", &Text, "The layer; all by default."),
    WHEN,
])
.short("actions");

const ITEM: Shape = record(&[
    Field("from", &Text, "Makes it a preset that shows this item's art."),
    Field("slot", &Text, "Its slot, for an item with no art."),
    LABEL,
    ALIASES,
    CHANCE,
    CHANNELS,
    Field("tags", &NAMES, "Words to search and filter by."),
    Field("properties", &Map(&Any), "The game's own values."),
    Field("dyes", &Map(&DYE), "Dyes that it comes in, by channel."),
    Field("occupies", &NAMES, "Further slots that it fills."),
    Field("hides", &NAMES, "Slots that are not drawn while it is worn."),
    Field("substitutes", &Map(&Text), "For items (or \"*\"), what to draw in their place."),
    Field("only", &Map(&NAMES), "For each trait, the values that may wear it."),
    Field("plays", &Map(&Text), "The action to play when another is asked for."),
    MISSING_FRAMES,
    Field("lift", &OFFSET, "How many pixels it raises its wearer."),
    Field("seats", &Map(&Text), "Sockets that carry a rider, and the action that one plays."),
    Field("shows", &Map(&NAMES), "For a clock, its own item for each step; [] keeps it still."),
    Field("tracks", &Map(&TRACK), "Its own sockets and boxes."),
    Field("icon", &Text, "An image for its icon; {item} stands for its name."),
    Field("unlisted", &Flag, "Whether creators and random characters leave it out."),
    Field("gaps", &Many(&INTENDED_GAP), "Art that it lacks on purpose."),
])
.and(&[DEPTHS]);

const POOL: Shape = Either(&[Map(&WEIGHT), Many(&DYE)]);

const POOLS: Shape = record(&[
    Field("traits", &Map(&POOL), "For each trait, its values by name or pattern."),
    Field("slots", &Map(&POOL), "For each slot, its items by name, pattern or \"tag:NAME\"."),
    Field("dyes", &Map(&POOL), "For each channel, its dyes by name or pattern."),
]);

const SCHEME: Shape = record(&[Field("dyes", &Map(&DYE), "The dye of each channel."), CHANCE]);

const TEMPLATE: Shape = record(&[
    Field("from", &Text, "The template that it falls back to."),
    ALIASES,
    Field("traits", &Map(&Text), "The value of each trait."),
    Field("dyes", &Map(&DYE), "The dye of each channel."),
    Field("wear", &Named(&Either(&[DYE, Map(&DYE)])), "Items, each with optional dyes."),
    Field("bare", &NAMES, "Slots to keep empty."),
    Field("pools", &POOLS, "What its random characters choose among: lists, or weights."),
    Field("chances", &Map(&Whole(0, 100)), "The percentage of them who fill each slot."),
    Field("schemes", &Map(&SCHEME), "Dyes that go together; each of them gets one."),
]);

const CLOCK: Shape = record(&[
    Field("shows", &Map(&NAMES), "For each slot, the item of each step; {item} is that at rest."),
    Field("ms", &Many(&MILLIS), "Milliseconds for every step, or for each; 100 by default."),
    Field(
        "every",
        &Either(&[MILLIS, Tuple(&MILLIS, &[2])]),
        "The least and most milliseconds from one run to the next. Without it, it loops.",
    ),
    Field("while", &Choice(&["talking"]), "Runs it only while the character talks."),
]);

const ANIMATION: Shape = record(&[
    Field("file", &Text, "A PNG, layered or atlas file; {name} makes one of each match."),
    Field("columns", &COUNT, "Columns of cells, in place of `cell`."),
    Field("rows", &COUNT, "Rows of cells, in place of `cell`."),
    Field("directions", &NAMES, "The direction of each row."),
    Field("exclude", &NAMES, "Patterns for layers to leave out."),
    Field("tag", &Text, "The tag or named animation to play."),
])
.and(&[CUT, PLAYBACK])
.short("file");

const CREDIT: Shape = record(&[
    Field("files", &NAMES, "Patterns for the files; all by default. The first match wins."),
    Field("from", &NAMES, "Patterns for CSV, JSON or text files to read credits from."),
    Field("authors", &NAMES, "Who made them."),
    Field("licenses", &NAMES, "The licences, of which a user may choose one."),
    Field("urls", &NAMES, "Where they were published."),
    Field("notes", &Text, "Anything else that the credit must say."),
]);

const PORTRAIT: Shape = record(&[
    Field("action", &Text, "By default idle, or else the first."),
    Field("direction", &Text, "By default the one that faces the viewer."),
    Field("frame", &FRAME, "The frame, from 0."),
    Field("rect", &Tuple(&OFFSET, &[4]), "The crop from the origin: x, y, width, height."),
]);

const RECIPE: Shape = record(&[
    Field("slot", &Text, "The slot whose items it fills."),
    Field("action", &Text, "The action that it fills."),
    Field("from", &Text, "The action whose first frame is moved, where a move names none."),
    WHEN,
    Field("frames", &Map(&List(&MOVE)), "For each direction, each frame's move."),
]);

/// A file that `moves` names.
pub(crate) static MOVES: Shape = record(&[
    Field("format", &Whole(1, 1 << 30), "The version of this format: 1."),
    Field("no_blanks", &NAMES, "Items whose sheets need not be searched for blank actions."),
    Field("moves", &Many(&RECIPE), "An item takes the first whose frames it has."),
]);

pub(crate) static MANIFEST: Shape = record(&[
    Field("format", &Whole(1, 1 << 30), "The version of this format: 1."),
    Field("name", &Text, "The pack's name."),
    Field("art", &Text, "The folder that paths start from; by default the manifest's."),
    Field("extends", &NAMES, "Folders, manifests or bundles that this one adds to."),
    Field("import", &NAMES, "Layered files or atlases to take slots, items and actions from."),
    Field("exclude", &NAMES, "Patterns for layers to leave out of every file that has layers."),
    Field("ignore", &NAMES, "Patterns for files that are not art."),
    Field("answers", &ANSWERS, "What `spritedoll init` was told. Only it reads them."),
    Field("copies", &COPIES, "Files that dyes stand in for: a CSV file, or its rows."),
    Field("moves", &NAMES, "Files of moves that fill missing frames, from `spritedoll fill`."),
    Field("fps", &Positive, "Frames a second, for actions that do not say."),
    Field("stable_seeds", &Flag, "Makes no difference: every seed is stable."),
    Field("directions", &Named(&DIRECTION), "The ways that characters face."),
    Field("traits", &Map(&Named(&TRAIT_VALUE)), "Parameters that select art."),
    Field("palettes", &Map(&PALETTE), "Colours and ramps to dye with."),
    Field("channels", &Named(&CHANNEL), "Named dye inputs."),
    Field("actions", &Named(&ACTION), "What characters do."),
    Field("slots", &Named(&SLOT), "Places to wear things, back to front."),
    Field("layers", &Many(&LAYER), "Further patterns that find items' art."),
    Field("items", &Map(&ITEM), "Rules for items, by name or pattern, and presets."),
    Field("parts", &Map(&PARTS), "Sets of named rectangles that sheets share."),
    Field("poses", &Map(&POSE), "Parts and where they go, back to front."),
    Field("tracks", &Map(&TRACK), "Sockets, hit boxes and places for parts."),
    Field("templates", &Map(&TEMPLATE), "Shared characters."),
    Field("clocks", &Map(&CLOCK), "What slots do apart from the action, such as blinking."),
    Field("expressions", &Map(&Map(&NAMES)), "For each, the item that each of its slots shows."),
    Field("animations", &Map(&ANIMATION), "The looks of plain entities."),
    Field("credits", &Many(&CREDIT), "Authors and licences."),
    Field("portrait", &PORTRAIT, "How portraits and icons are taken."),
])
.and(&[CUT, LAYOUT]);
