//! A small game written against the first release, played by a script: walk to a dummy, beat it,
//! win a gold sword, and save. It stands for users' programs, so it must never be edited.

use spritedoll::prelude::*;
use spritedoll::{EventKind, Image, Method, PassOptions, Placement, Rect, bundle, save};
use std::error::Error;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(20);
const GRASS: Color = Color::rgb(70, 130, 70);

enum Thing {
    Hero(Box<Character>),
    Dummy { health: i64, flash: u8 },
}

impl Entity for Thing {
    fn look(&self, _action: &Name) -> Look<'_> {
        match self {
            Self::Hero(hero) => {
                Look::character(hero).with_effects(Effects::NONE.with_outline(Outline::BLACK))
            }
            Self::Dummy { flash, .. } => Look::animation("dummy")
                .with_effects(Effects::NONE.with_flash(Color::WHITE, *flash)),
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let loose = spritedoll::pack::open(concat!(env!("CARGO_MANIFEST_DIR"), "/compat/pack"))?;
    let pack = bundle::Bundle::read(bundle::write(&loose)?)?.pack().clone();
    let mut hero = save::from_json(r#"{ "version": 1, "wear": { "hair000": {} } }"#)?;
    assert!(hero.wear(&pack, "Sword")?.is_empty() && hero.misfits(&pack).is_empty());
    assert!(hero.wear(&pack, "sord").is_err());

    let mut renderer = Renderer::new();
    let level = renderer.store_mut().preload(&pack, hero.outfit(&pack).sheets())?;
    let mut hero = fight(&pack, hero, &mut renderer)?;
    renderer.store_mut().release(level);

    let before = renderer.portrait(&pack, &hero)?;
    hero.wear_dyed(&pack, "sword", "gold")?;
    assert_ne!(renderer.portrait(&pack, &hero)?, before);
    assert!(renderer.icon(&pack, &hero, "sword")?.width() < before.width());
    assert_eq!(save::from_json(&save::to_json(&pack, &hero))?, hero);
    assert_eq!(save::decode(&pack, &save::encode(&pack, &hero))?, hero);
    draw_without_a_map(&pack, &hero)?;
    println!("the dummy is beaten");
    Ok(())
}

fn fight(
    pack: &Pack,
    hero: Character,
    renderer: &mut Renderer,
) -> Result<Character, Box<dyn Error>> {
    let damage = pack.item("sword")?.properties["damage"].as_i64().ok_or("no damage")?;
    let mut things = [Thing::Hero(hero.into()), Thing::Dummy { health: 7, flash: 0 }];
    let (mut map, mut frame, mut pixels) = (Map::new(), Frame::new(), vec![0; 320 * 180]);
    let player = map.insert(0, Sprite::new([20.0, 60.0]).playing("walk"));
    let dummy = map.insert(1, Sprite::new(Vec2::new(120.0, 60.0)));
    frame.set_background(GRASS);
    let (view, mut steps, mut swings) = (View::new(320, 180).with_zoom(2.0), 0, 0);

    for _ in 0..400 {
        let gap = map[dummy].position() - map[player].position();
        let is_standing = matches!(things[1], Thing::Dummy { health: 1.., .. });
        map[player].face_toward(gap);
        map[player].set_velocity(if gap.x > 20.0 { [50.0, 0.0] } else { [0.0; 2] });
        if gap.x <= 20.0 && is_standing {
            map[player].play("attack");
        }
        map.advance(TICK, pack, |&at| things.get(at));

        steps += map.events().filter(|(_, event)| event.is("step")).count();
        swings += map.events().filter(|(_, event)| event.kind == EventKind::Finished).count();
        let has_struck = map.events().any(|(id, event)| id == player && event.is("hit"));
        let reach =
            map[player].socket(pack, &things[0], "reach").map_or(Rect::default(), |it| it.rect());
        if let Thing::Dummy { health, flash } = &mut things[1] {
            *flash = flash.saturating_sub(40);
            if has_struck && reach.contains([120, 60]) {
                (*health, *flash) = (*health - damage, 255);
            }
        }
        map.pull(view, pack, |&at| things.get(at), &mut frame);
        renderer.draw(&frame, &mut Surface::new(&mut pixels, 320, 180)?)?;
    }

    assert!(steps > 4 && swings == 3 && matches!(things[1], Thing::Dummy { health: -2, .. }));
    assert_eq!(
        renderer.pick(&frame, view.to_screen([100, 40])).map(SpriteId::from_bits),
        Some(player)
    );
    assert!(pixels[0] == GRASS.to_hex() && pixels.contains(&Color::BLACK.to_hex()));
    let [Thing::Hero(hero), _] = things else { return Err("the hero is gone".into()) };
    Ok(*hero)
}

fn draw_without_a_map(pack: &Pack, hero: &Character) -> Result<(), Box<dyn Error>> {
    let (pose, mut frame) = (pack.pose("walk", "left")?.at_time(pack, TICK * 10), Frame::new());
    frame.begin(View::new(64, 64));
    frame.push(pack, Placement::at([32, 46]), |layers| hero.layers(pack, &pose, layers));
    let mut pictures = Vec::new();
    for method in [Method::Direct, Method::Atlas, Method::Reference] {
        let mut image = Image::new(64, 64);
        Renderer::new().with_method(method).draw(&frame, &mut image.surface())?;
        pictures.push(image.to_rgba());
    }
    assert!(pictures[0] == pictures[1] && pictures[1] == pictures[2] && pictures[0].contains(&255));
    let mut draws = 0;
    Renderer::new().passes(&frame, PassOptions::new().with_whole_figures(true), |pass| {
        draws += pass.draws().len()
    })?;
    assert_eq!(draws, 1);
    Ok(())
}
