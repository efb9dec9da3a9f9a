use web_sys::HtmlCanvasElement;

/// Gives a canvas one pixel for each physical pixel that it covers, and returns its size.
///
/// Call it every frame: it follows resizing and `devicePixelRatio`, and touches the canvas only
/// when they change, which clears it and resets its context. A side that CSS does not set is
/// pinned at its present length, and a canvas that is not displayed is left alone.
pub fn fit(canvas: &HtmlCanvasElement) -> [u32; 2] {
    let shown = || [canvas.client_width(), canvas.client_height()];
    let size = || [canvas.width(), canvas.height()];
    let ratio = web_sys::window().map_or(1.0, |window| window.device_pixel_ratio());
    let before = shown();
    let wanted = before.map(|side| (f64::from(side) * ratio).round() as u32);
    if wanted != size() && !wanted.contains(&0) {
        canvas.set_width(wanted[0]);
        canvas.set_height(wanted[1]);
        // Such a side follows the bitmap, and would grow by the ratio on every call.
        for (axis, property) in ["width", "height"].into_iter().enumerate() {
            if shown()[axis].abs_diff(before[axis]) > 1 {
                _ = canvas.style().set_property(property, &format!("{}px", before[axis]));
            }
        }
    }
    size()
}
