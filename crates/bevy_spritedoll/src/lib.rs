//! Customisable layered characters for Bevy. A [`Doll`] is drawn as one ordinary [`Sprite`], with no
//! custom shader, so it sorts, fades and batches like any other.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_spritedoll::{Animator, Doll, SpritedollPlugin};
//!
//! fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn(Camera2d);
//!     let hero = Doll::new(assets.load("town/pack.toml")).with_template("squire");
//!     commands.spawn((hero, Animator::playing("walk")));
//! }
//!
//! App::new().add_plugins((DefaultPlugins, SpritedollPlugin::default())).add_systems(Startup, spawn).run();
//! ```

mod animate;
mod asset;
mod components;
mod draw;
mod listing;
mod pictures;
mod riders;
mod sight;
mod texture;
mod upload;

pub use animate::DollEvent;
pub use asset::{DollPack, DollPackSettings};
pub use components::{Animator, Doll, DollEffects, DollSocket};
pub use pictures::DollPictures;
pub use riders::DollRider;
pub use spritedoll;

use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use spritedoll::atlas::{AtlasOptions, Policy};
use std::time::Duration;

/// Loads packs, and animates and draws every [`Doll`].
#[derive(Clone, Debug)]
pub struct SpritedollPlugin {
    atlas: AtlasOptions,
}

/// Where dolls are animated and drawn, in [`PostUpdate`] before transforms propagate.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DollSystems;

impl Default for SpritedollPlugin {
    fn default() -> Self {
        // A new page is uploaded whole, so they are modest.
        let atlas = AtlasOptions::new().with_page_size(1024).with_budget(64 << 20);
        Self { atlas: atlas.with_policy(Policy::EvictLeastRecent) }
    }
}

impl SpritedollPlugin {
    /// Uses this atlas, in place of 64 MiB of 1024x1024 pages. A character must fit on one page.
    #[must_use]
    pub fn with_atlas(self, atlas: AtlasOptions) -> Self {
        Self { atlas }
    }
}

impl Plugin for SpritedollPlugin {
    fn build(&self, app: &mut App) {
        let order = DollSystems
            .before(TransformSystems::Propagate)
            .before(VisibilitySystems::CalculateBounds)
            .before(VisibilitySystems::VisibilityPropagate)
            .before(AssetEventSystems);
        let moving = (animate::advance, riders::seat, animate::follow_sockets).chain();
        let systems = (moving, draw::fill_atlas, draw::show).chain();
        app.init_asset::<DollPack>()
            .init_asset_loader::<asset::PackLoader>()
            .add_message::<DollEvent>()
            .insert_resource(draw::Atlas::new(self.atlas))
            .init_resource::<riders::Riding>()
            .add_observer(draw::release)
            .add_systems(First, listing::list_again.run_if(on_real_timer(Duration::from_secs(1))))
            .configure_sets(PostUpdate, order)
            .add_systems(PostUpdate, systems.in_set(DollSystems));
    }

    fn finish(&self, app: &mut App) {
        upload::send_patches(app);
    }
}
