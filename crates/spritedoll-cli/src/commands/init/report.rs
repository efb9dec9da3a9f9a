//! A guess, as the fields that `--json` gives.

use serde_json::{Value, json};
use spritedoll_guess::{Guess, ImageUse, Question};

use crate::console::Console;

pub(super) fn set_fields(guess: &Guess, console: &mut Console) {
    let asked = |it: &Question| json!({ "topic": it.topic.name(), "text": it.text, "options": it.arguments() });
    console.set("guesses", json!(guess.notes()));
    console.set("unsure", json!(guess.doubts()));
    console.set("questions", guess.questions().iter().map(asked).collect());
    console.set("files", guess.images().iter().map(|(file, used)| account(file, used)).collect());
}

/// The `bake` arguments that show an image, or why there are none.
fn account(file: &str, used: &ImageUse) -> Value {
    let look = match used {
        ImageUse::Shown(look) => look,
        ImageUse::Skipped(reason) => return json!({ "file": file, "skipped": reason }),
        _ => return json!({ "file": file, "skipped": "it is not shown" }),
    };
    let traits = look.traits.iter().map(|(name, value)| ("--trait", format!("{name}={value}")));
    let worn = look.dye.as_ref().map_or(look.item.clone(), |dye| format!("{}={dye}", look.item));
    let actions = look.actions.iter().map(|action| ("--action", action.clone()));
    // A value that starts with a dash would be taken for another option.
    let spelled = |(option, value): (&str, String)| match value.starts_with('-') {
        true => vec![format!("{option}={value}")],
        false => vec![option.to_owned(), value],
    };
    let options = traits.chain([("--wear", worn)]).chain(actions).flat_map(spelled);
    let mut account = json!({ "file": file, "options": options.collect::<Vec<_>>() });
    if look.is_approximate {
        account["approximate"] = true.into();
    }
    account
}
