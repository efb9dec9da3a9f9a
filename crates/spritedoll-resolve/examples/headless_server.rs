//! Resolution alone: a server dresses a character and places a hit box, with no pixels at all.

use spritedoll_model::def::{Action, Direction, Item, Mark, PackDef, Slot, Track, With};
use spritedoll_model::{MemoryImages, Pack};
use spritedoll_resolve::Character;
use std::time::Duration;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let blade = (0..3).map(|frame| Mark::new([4, -20]).with(|mark| mark.size = [8 + 6 * frame, 6]));
    let def = PackDef::default().with(|def| {
        def.directions = vec![
            Direction::new("right"),
            Direction::new("left").with(|left| left.mirror = Some("right".into())),
        ];
        def.actions = vec![Action::new("slash", 3)];
        def.slots = vec![Slot::new("main hand"), Slot::new("off hand")];
        def.items.push(Item::new("shield", "off hand"));
        def.items.push(Item::new("claymore", "main hand").with(|claymore| {
            claymore.occupies.push("off hand".into());
            claymore.tracks.push(Track::new("blade", blade));
        }));
    });
    let pack = Pack::new(def, MemoryImages::new())?;

    let mut player = Character::new();
    player.wear(&pack, "shield")?;
    println!("back to the inventory: {:?}", player.wear(&pack, "claymore")?);
    for millis in [0, 100, 200] {
        let pose = pack.pose("slash", "left")?.at_time(&pack, Duration::from_millis(millis));
        println!(
            "at {millis} ms the blade covers {:?}",
            player.socket(&pack, &pose, "blade").map(|it| it.rect())
        );
    }
    Ok(())
}
