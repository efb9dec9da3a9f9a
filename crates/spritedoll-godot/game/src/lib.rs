//! The add-on as an exported game has it. It reads bundles, and holds no importer or authoring.

#![expect(unsafe_code, reason = "gdext's entry point is an unsafe trait")]

use godot::prelude::*;

struct Game;

#[gdextension]
unsafe impl ExtensionLibrary for Game {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            spritedoll_godot::start(spritedoll_godot::read_bundle);
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            spritedoll_godot::stop();
        }
    }
}
