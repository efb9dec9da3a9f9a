use crate::color::{add_dyed, dyeable};
use spritedoll::def::{Action, Cut, Frames, Slot, Timing, Trait, With};
use spritedoll::prelude::*;

#[test]
fn unknown_names_suggest_the_nearest() {
    let mut sketch = dyeable();
    add_dyed(&mut sketch, "Shoes 02 - Boots", &[0], &["cloth"]);
    let (pack, mut hero) = (sketch.pack(), Character::new());
    for typed in ["Shoes 02 - Bots", "boots", "bootz"] {
        assert!(
            hero.wear(&pack, typed)
                .unwrap_err()
                .to_string()
                .ends_with("did you mean \"Shoes 02 - Boots\"?"),
            "{typed}"
        );
    }
    let mut dye =
        |dye: &str| hero.wear_dyed(&pack, "SHOES 02 - BOOTS", dye).unwrap_err().to_string();
    assert_eq!(
        dye("greeen"),
        "unknown colour \"greeen\" in palette \"dyes\"; did you mean \"green\"?"
    );
    assert_eq!(dye("9"), "unknown colour \"9\" in palette \"dyes\"; use a position from 0 to 4");
    assert_eq!(
        pack.clip("somersault").unwrap_err().to_string(),
        "unknown action \"somersault\"; use one of \"walk\""
    );
    assert_eq!(hero, Character::new());
}

#[test]
fn a_broken_definition_reports_every_problem_at_once() {
    let mut sketch = dyeable();
    add_dyed(&mut sketch, "odd.png", &[0; 5], &["clth"]);
    sketch.def.sheets[0].cut = Cut::grid([2, 1]);
    sketch.plain_item("short", "hat").layers[0].art[0].frames = Frames::Run { first: 2, count: 4 };
    sketch.def.slots.push(Slot::new("HAT"));
    sketch.def.actions.extend([
        Action::new("empty", 0),
        Action::new("frozen", 1).with(|it| it.playback.timing = Timing::Fps(f64::NAN)),
    ]);
    sketch.def.traits.push(Trait::new("age", ["a", "b"]).with(|age| {
        (age.values[0].fallback, age.values[1].fallback) = (Some("b".into()), Some("a".into()));
    }));
    let error = Pack::new(sketch.def, sketch.images).unwrap_err();
    let expected = [
        "slot \"HAT\": more than one slot",
        "trait \"age\": its fallbacks lead round in a cycle",
        "image \"odd.png\": it is 5x1, which does not divide into 2x1 cells",
        "action \"empty\": it has no frames",
        "action \"frozen\": fps is NaN",
        "item \"odd.png\": unknown channel \"clth\"; did you mean \"cloth\"?",
        "item \"short\": cell 5 is out of bounds: \"short\" has 4 cells",
    ];
    assert_eq!(error.problems().len(), expected.len(), "{error}");
    for (problem, start) in error.problems().iter().zip(expected) {
        assert!(problem.to_string().starts_with(start), "{problem}");
    }
}
