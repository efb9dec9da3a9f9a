//! A Godot 4 project to bake into, and the town with what its own art lacks.

use spritedoll_model::Pack;
use spritedoll_resolve::Character;
use spritedoll_testkit::{Godot, repository};

use crate::*;

/// An event and a socket whose names hold the marks that Godot gives a meaning to.
pub(super) const ODD_EVENT: &str = "\"), print(\"x\") \\ é: [1] %s\n# ;";
pub(super) const ODD_SOCKET: &str = r#"a.b:c/"d"@%\é"#;
pub(super) const ODD_ACTION: &str = r#"sway, "slow" [1:2]/\é's"#;

/// A staff of two layers, a lantern with no main layer, two layers that multiply, and an action, a
/// socket and a box that use every feature.
const MORE: &str = r#"
[slots.shade]
files = "more/cape-{action}.png"
item = "shade"
channels = ["cloak", "trim"]
blend = "multiply"
depth = "behind hair"

[slots.'gloom "&" glow']
files = "more/wizardhat-{action}.png"
item = "gloom"
channels = ["cloak", "trim"]
blend = "multiply"
opacity = 150

[[layers]]
slot = "weapon"
item = "staff"
name = "banner"
files = "more/hood-{action}.png"
depth = "behind body"
depth_when = { directions = "up", depth = "above hat" }

[[layers]]
slot = "offhand"
item = "lantern"
name = "light"
files = "more/helmet-{action}.png"
depth = "behind hair"

[tracks.blade]
attack.left = [[], [], [-20, -18, 9, 4], [-26, -14, 12, 7], [], []]
"#;

pub(super) struct Game {
    pub desk: Desk,
    godot: Godot,
}

impl Game {
    /// With the town in `town`, and the project in `game`; `None` where there is no Godot 4.
    pub(super) fn new() -> Option<Self> {
        let desk = Desk::of_input("godot-layers-multiply");
        let godot = Godot::find(&desk.path(""))?;
        copy_folder(&repository().join("examples/packs/town"), &desk.path("town"));
        for item in ["cape", "wizardhat", "hood", "helmet"] {
            for action in ["idle", "walk", "attack", "thrust", "ride"] {
                let art = desk.read(&format!("town/people/human-male-{item}-{action}.png"));
                desk.write(&format!("town/more/{item}-{action}.png"), art);
            }
        }
        let [action, event, socket] = [ODD_ACTION, ODD_EVENT, ODD_SOCKET].map(Value::from);
        let odd = format!(
            "[actions.{action}]\nfrom = 'attack'\nframes = [1, 2, 3]\nfps = 7\nmode = 'ping-pong'\n\
             repeat = 2\nevents = {{ {event} = [0, 1], turn = 1 }}\n\
             [tracks.{socket}]\nwalk.left = [[1, -2], [3, -4], [], [], [5, -6], [], [], []]\n"
        );
        let town = engines::with_shadow_above_cape(&desk.text("town/pack.toml"));
        desk.write("town/pack.toml", [&town, MORE, &odd].concat());
        // With so few ticks, whatever is interpolated is caught on its way.
        let physics = "common/physics_interpolation=true\ncommon/physics_ticks_per_second=2";
        desk.write("game/project.godot", format!("config_version=5\n[physics]\n{physics}\n"));
        Some(Self { desk, godot })
    }

    pub(super) fn pack(&self, folder: &str) -> Pack {
        spritedoll_pack::open(self.desk.path(folder)).unwrap()
    }

    /// Bakes the town's character into the project, and gives what the command warned of.
    #[track_caller]
    pub(super) fn bake(&self, name: &str, options: &str) -> String {
        self.desk.ok(&format!("bake town {options} --for godot4 -o 'game/{name}.png'")).1
    }

    /// Runs Godot with no display.
    #[track_caller]
    pub(super) fn run(&self, arguments: &str) {
        self.godot.headless(&self.desk.path("game"), arguments).assert_quiet();
    }

    /// Runs Godot on a display of its own. Returns whether there was one to have.
    #[track_caller]
    pub(super) fn draw(&self, renderer: &str, arguments: &str) -> bool {
        let (project, arguments) =
            (self.desk.path("game"), format!("--resolution 64x64 {arguments}"));
        self.godot.on_screen(renderer, &project, &arguments).map(|it| it.assert_quiet()).is_some()
    }

    pub(super) fn report(&self) -> Value {
        serde_json::from_slice(&self.desk.read("game/report.json")).unwrap()
    }
}

/// A template with more items on.
pub(super) fn dressed(pack: &Pack, template: &str, items: &[&str]) -> Character {
    let mut character = Character::from_template(pack, template).unwrap();
    items.iter().for_each(|item| _ = character.wear(pack, *item).unwrap());
    character
}

pub(super) fn animation_name(action: &str, direction: &str) -> String {
    format!("{}_{direction}", action.replace(['/', ':', ',', '['], "_"))
}
