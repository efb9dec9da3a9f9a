use godot::classes::{Control, EditorPlugin, GDScript, IEditorPlugin};
use godot::prelude::*;

const TOOLS: &str = "res://addons/spritedoll/editor/tools.gd";

/// Starts the editor's tools, which are in GDScript. Godot runs a library's plugin by itself, so
/// there is none for the user to enable.
#[derive(GodotClass)]
#[class(base = EditorPlugin, tool, internal, init)]
struct DollEditorPlugin {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl DollEditorPlugin {
    #[signal]
    fn overlay_drawn(overlay: Option<Gd<Control>>);
}

#[godot_api]
impl IEditorPlugin for DollEditorPlugin {
    fn forward_canvas_force_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        self.signals().overlay_drawn().emit(overlay.as_ref());
    }

    fn ready(&mut self) {
        let Ok(mut script) = try_load::<GDScript>(TOOLS) else {
            return godot_error!("spritedoll: {TOOLS} is missing; put the add-on in that folder");
        };
        if let Ok(tools) = script.instantiate(&[]).try_to::<Gd<Node>>() {
            self.base_mut().add_child(&tools);
        }
    }
}
