// Draws an `UndyedList`. `UndyedDraw` describes its words and texels, and `UndyedList::dyes` its dyes.
// All is whole numbers up to the last step, so that every GPU gives the CPU renderer's colours.

struct Screen {
    // The world pixel at the top left.
    origin: vec2<i32>,
    size: vec2<i32>,
    // Screen pixels a world pixel, in 256ths.
    zoom: i32,
    page_size: u32,
    pages_a_column: u32,
    is_linear: u32,
}

@group(0) @binding(0) var<uniform> screen: Screen;
@group(0) @binding(1) var pages: texture_2d<u32>;
@group(0) @binding(2) var dyes: texture_2d<u32>;

const FLIP_X = 0x100u;
const FLIP_Y = 0x200u;
const INDEXED = 0x400u;
// The presenter's own: fills the view with the colour that stands in place of a dye.
const BACKGROUND = 0x8000u;
const DYES_A_ROW = 1024u;

struct Quad {
    @builtin(position) clip: vec4<f32>,
    // In the view, which a viewport may have moved.
    @location(0) pixel: vec2<f32>,
    // The top left from the view's origin, then the size, in world pixels.
    @location(1) @interpolate(flat, either) rect: vec4<i32>,
    // The top left texel, the style and the dye.
    @location(2) @interpolate(flat, either) cell: vec4<u32>,
}

fn halves(word: u32) -> vec2<u32> {
    return vec2(word & 0xFFFFu, word >> 16u);
}

@vertex
fn place(
    @builtin(vertex_index) vertex: u32,
    @location(0) position: vec2<i32>,
    @location(1) words: vec4<u32>,
) -> Quad {
    let corner = vec2<i32>(vec2(vertex & 1u, vertex >> 1u));
    let start = position - screen.origin;
    let size = vec2<i32>(halves(words.x));
    let edge = ((start + corner * size) * screen.zoom + 128) >> vec2(8u);
    let shown = clamp(edge, vec2(0), screen.size);
    let pixel = vec2<f32>(select(shown, corner * screen.size, (words.z & BACKGROUND) != 0u));
    let clip = (pixel / vec2<f32>(screen.size) * 2.0 - 1.0) * vec2(1.0, -1.0);
    let page = (words.z >> 16u) % (screen.pages_a_column * screen.pages_a_column);
    let page_corner = vec2(page / screen.pages_a_column, page % screen.pages_a_column) * screen.page_size;
    return Quad(vec4(clip, 0.0, 1.0), pixel, vec4(start, size), vec4(page_corner + halves(words.y), words.zw));
}

fn channels(color: u32) -> vec3<u32> {
    return (vec3(color) >> vec3(16u, 8u, 0u)) & vec3(255u);
}

fn multiply(color: vec3<u32>, by: u32) -> vec3<u32> {
    return (color * channels(by) + 127u) / 255u;
}

fn dye_word(at: u32) -> u32 {
    return textureLoad(dyes, vec2(at % DYES_A_ROW, at / DYES_A_ROW), 0).x;
}

fn dyed(color: vec3<u32>, dye: u32) -> vec3<u32> {
    let code = (color.r << 16u) | (color.g << 8u) | color.b;
    let tint = dye_word(dye + 2u);
    let end = dye + 3u + 2u * dye_word(dye);
    for (var swap = dye + 3u; swap < end; swap += 2u) {
        if dye_word(swap) == code {
            return multiply(channels(dye_word(swap + 1u)), tint);
        }
    }
    return multiply(multiply(color, dye_word(dye + 1u)), tint);
}

fn undyed(quad: Quad) -> vec4<u32> {
    let style = quad.cell.z;
    let size = vec2<u32>(quad.rect.zw);
    let world = (vec2<i32>(quad.pixel) * 256 + 127) / screen.zoom;
    let unflipped = vec2<u32>(clamp(world - quad.rect.xy, vec2(0), quad.rect.zw - 1));
    let at = select(unflipped, size - 1u - unflipped, (vec2(style) & vec2(FLIP_X, FLIP_Y)) != vec2(0u));
    if (style & INDEXED) == 0u {
        return textureLoad(pages, quad.cell.xy + at, 0);
    }
    let index = textureLoad(pages, quad.cell.xy + vec2(at.x / 4u, at.y), 0)[at.x % 4u];
    let across = (size.x + 3u) / 4u;
    return textureLoad(pages, quad.cell.xy + vec2(index % across, size.y + index / across), 0);
}

fn output(color: vec3<u32>, alpha: u32) -> vec4<f32> {
    let encoded = vec3<f32>(color) / 255.0;
    let curve = pow((encoded + 0.055) / 1.055, vec3(2.4));
    let light = select(curve, encoded / 12.92, encoded <= vec3(0.04045));
    return vec4(select(encoded, light, screen.is_linear != 0u), f32(alpha) / 255.0);
}

@fragment
fn shade(quad: Quad) -> @location(0) vec4<f32> {
    if (quad.cell.z & BACKGROUND) != 0u {
        return output(channels(quad.cell.w), 255u);
    }
    let color = undyed(quad);
    if color.a == 0u {
        discard;
    }
    return output(dyed(color.rgb, quad.cell.w), (color.a * (quad.cell.z & 255u) + 127u) / 255u);
}
