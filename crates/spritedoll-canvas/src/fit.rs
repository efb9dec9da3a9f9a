use web_sys::HtmlCanvasElement;

/// Gives a canvas one pixel for each physical pixel inside its padding, and returns its size.
///
/// Call it every frame: it follows resizing and `devicePixelRatio`, and touches the canvas only
/// when they change, which clears it and resets its context. A side that CSS does not set is
/// pinned at its present length, and a canvas that is not displayed is left alone.
pub fn fit(canvas: &HtmlCanvasElement) -> [u32; 2] {
    let size = || [canvas.width(), canvas.height()];
    let shown = web_sys::window().filter(|_| canvas.client_width() > 0);
    let styled = shown.and_then(|window| Some((window.get_computed_style(canvas).ok()??, window)));
    let Some((style, window)) = styled else { return size() };
    // Unlike `clientWidth`, computed lengths keep their fractions.
    let length = |property: &str| -> f64 {
        let text = style.get_property_value(property).unwrap_or_default();
        // Rust's own parser would add 13 KB to the download. What is no length counts as 0.
        web_sys::js_sys::parse_float(&text).max(0.0)
    };
    let has_frame = style.get_property_value("box-sizing").is_ok_and(|it| it == "border-box");
    let frame = |edge| length(&format!("padding-{edge}")) + length(&format!("border-{edge}-width"));
    let before = ["width", "height"].map(length);
    let wanted =
        [(before[0], ["left", "right"]), (before[1], ["top", "bottom"])].map(|(side, edges)| {
            let content = if has_frame { side - frame(edges[0]) - frame(edges[1]) } else { side };
            (content * window.device_pixel_ratio()).round() as u32
        });
    if wanted != size() && !wanted.contains(&0) {
        canvas.set_width(wanted[0]);
        canvas.set_height(wanted[1]);
        // Such a side follows the bitmap, and would grow by the ratio on every call.
        for (property, before) in ["width", "height"].into_iter().zip(before) {
            if (length(property) - before).abs() > 1.0 {
                _ = canvas.style().set_property(property, &format!("{before}px"));
            }
        }
    }
    size()
}
