//! How the two versions of Godot spell the same things.

use crate::export::Engine;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    Godot4,
    Godot3,
}

impl Syntax {
    pub(super) fn of(engine: Engine) -> Self {
        if engine == Engine::Godot3 { Self::Godot3 } else { Self::Godot4 }
    }

    pub(super) fn pick<T>(self, godot_4: T, godot_3: T) -> T {
        if self == Self::Godot4 { godot_4 } else { godot_3 }
    }

    pub(super) fn format(self) -> u8 {
        self.pick(3, 2)
    }

    pub(super) fn sprite_class(self) -> &'static str {
        self.pick("AnimatedSprite2D", "AnimatedSprite")
    }

    /// The property that holds a sprite's `SpriteFrames`.
    pub(super) fn frames_property(self) -> &'static str {
        self.pick("sprite_frames", "frames")
    }

    pub(super) fn id(self, id: usize) -> String {
        self.pick(format!("\"{id}\""), id.to_string())
    }

    /// The path is relative, so the files work in any folder of a project.
    pub(super) fn external(self, class: &str, file: &str, id: usize) -> String {
        format!("[ext_resource type=\"{class}\" path={} id={}]\n", quoted(file), self.id(id))
    }

    pub(super) fn internal(self, class: &str, id: usize) -> String {
        format!("[sub_resource type=\"{class}\" id={}]\n", self.id(id))
    }

    /// `kind` is `Ext` or `Sub`.
    pub(super) fn reference(self, kind: &str, id: usize) -> String {
        format!("{kind}Resource({})", self.id(id))
    }

    /// An animation's or an event's name, as a value.
    pub(super) fn name(self, name: &str) -> String {
        format!("{}{}", self.pick("&", ""), quoted(name))
    }
}

pub(super) fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '\\' | '"' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    });
    format!("\"{}\"", String::from_iter(escaped))
}

pub(super) fn array(values: impl IntoIterator<Item: ToString>) -> String {
    format!("[{}]", Vec::from_iter(values.into_iter().map(|it| it.to_string())).join(", "))
}

/// Its keys are text, and its values are as Godot spells them.
pub(super) fn dictionary(entries: impl IntoIterator<Item = (String, String)>) -> String {
    let entries = entries.into_iter().map(|(key, value)| format!("{}: {value}", quoted(&key)));
    let entries = Vec::from_iter(entries).join(",\n");
    if entries.is_empty() { "{}".to_owned() } else { format!("{{\n{entries}\n}}") }
}

/// A number that Godot reads as a fraction, even if it is whole.
pub(super) fn real(number: f64) -> String {
    let text = format!("{number:.6}");
    let short = text.trim_end_matches('0');
    format!("{short}{}", if short.ends_with('.') { "0" } else { "" })
}
