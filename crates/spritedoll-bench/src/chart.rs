use crate::row::{Row, find};

const BARS: [(&str, usize, &str); 6] = [
    ("spritedoll", 2, "spritedoll, 2 threads"),
    ("spritedoll", 1, "spritedoll, 1 thread"),
    ("sdl2-baked", 1, "SDL2, baked beforehand"),
    ("sdl2-layers", 1, "SDL2, by layers"),
    ("pixman-layers", 1, "pixman, by layers"),
    ("tiny-skia-layers", 1, "tiny-skia, by layers"),
];
const LEFT: f64 = 180.0;
const LONGEST: f64 = 440.0;

/// Bars of the median frame for the largest crowd.
pub(crate) fn svg(rows: &[Row]) -> String {
    let bar = |&(by, threads, label)| Some((label, find(rows, ("crowd", 10_000), by, threads)?));
    let bars: Vec<_> = BARS.iter().filter_map(bar).collect();
    let scale = LONGEST / bars.iter().map(|(_, row)| row.median_ms).fold(20.0, f64::max);
    let (bottom, budget) = (46 + 26 * bars.len(), LEFT + scale * 1000.0 / 60.0);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='700' height='{}' font-family='sans-serif' font-size='13' fill='#222'>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n\
         <text x='12' y='24' font-weight='bold'>10,000 six-layer characters at 1920x1080: median frame, shorter is better</text>\n\
         <path d='M{budget:.1} 36V{bottom}' stroke='#c33' stroke-dasharray='3 3'/>\n\
         <text x='{budget:.1}' y='{}' text-anchor='middle' fill='#c33'>60 frames a second</text>\n",
        bottom + 26,
        bottom + 16,
    );
    for (at, (label, row)) in bars.iter().enumerate() {
        let (y, width) = (42 + 26 * at, row.median_ms * scale);
        let color = if row.renderer == "spritedoll" { "#2a7d4f" } else { "#9aa3ad" };
        let (label_x, text_y, ms_x) = (LEFT - 8.0, y + 15, (LEFT + width).max(budget) + 6.0);
        svg += &format!("<text x='{label_x}' y='{text_y}' text-anchor='end'>{label}</text>");
        svg += &format!("<rect x='{LEFT}' y='{y}' width='{width:.1}' height='20' fill='{color}'/>");
        svg += &format!("<text x='{ms_x:.1}' y='{text_y}'>{:.1} ms</text>\n", row.median_ms);
    }
    svg + "</svg>\n"
}
