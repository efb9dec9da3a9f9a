//! Directions and traits.

use spritedoll_model::Kind;
use spritedoll_model::def::Direction;

use super::declared::Declared;
use crate::build::names::take_named;

pub(super) fn add_directions(declared: &mut Declared<'_>) {
    let inherited = declared.def.directions.len();
    for (name, node) in declared.manifest.table("directions") {
        let name = declared.log.declare(Kind::Direction, name, node);
        let all = &mut declared.def.directions;
        let (at, mut direction) = take_named(all, inherited, |it| it.name == name);
        direction.mirror = node.name("mirror").or(direction.mirror);
        direction.fallback = node.name("fallback").or(direction.fallback);
        let vector = node.pair::<i16>("vector").map(|vector| vector.map(f32::from));
        (direction.vector, direction.name) = (vector.or(direction.vector), name);
        declared.words.directions.add(at, &direction.name, node.names("spelled"));
        all[at] = direction;
    }
    if declared.def.directions.is_empty() {
        declared.words.directions.add(0, &"down".into(), Vec::new());
        declared.def.directions.push(Direction::new("down"));
    }
}

pub(super) fn add_traits(declared: &mut Declared<'_>) {
    let inherited = declared.def.traits.len();
    for (name, values) in declared.manifest.table("traits") {
        let name = declared.log.declare(Kind::Trait, name, values);
        let (at, mut known) = take_named(&mut declared.def.traits, inherited, |it| it.name == name);
        let inherited = known.values.len();
        declared.words.traits.resize_with(declared.def.traits.len(), Default::default);
        for (name, node) in values.entries() {
            let (place, mut value) = take_named(&mut known.values, inherited, |it| it.name == name);
            value.name = name.into();
            value.aliases.extend(node.names("aliases"));
            value.fallback = node.name("fallback").or(value.fallback);
            value.weight = node.whole("weight").or(value.weight);
            declared.words.traits[at].1.add(place, &value.name, node.names("spelled"));
            known.values[place] = value;
        }
        (declared.words.traits[at].0, known.name) = (name.clone(), name);
        declared.def.traits[at] = known;
    }
}
