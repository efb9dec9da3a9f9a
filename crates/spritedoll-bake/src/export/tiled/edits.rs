//! Carries what was added in Tiled, such as properties and collision shapes, into a new tileset.

use roxmltree::{Document, Node};

use crate::export::edits::Merged;

/// Text to put in at a position of the new file.
type Insertion = (usize, String);

/// `None` if the old file is no tileset.
pub(in crate::export) fn merged(new: &str, old: &str) -> Option<Merged> {
    let [new_document, old_document] = [new, old].map(|text| Document::parse(text).ok());
    let (new_document, old_document) = (new_document?, old_document?);
    let (ours, theirs) = (new_document.root_element(), old_document.root_element());
    theirs.has_tag_name("tileset").then_some(())?;
    let mut added = attributes(ours, theirs);
    let mut is_whole = true;
    for child in elements(theirs).filter(|it| !is_one_of(*it, &["tileoffset", "image"])) {
        let is_tile = child.has_tag_name("tile");
        let is_same = |own: &Node<'_, '_>| match animation_name(child) {
            Some(name) => animation_name(*own) == Some(name),
            None => own.has_tag_name("tile") && own.attribute("id") == child.attribute("id"),
        };
        // A tile that is known only by its number is another frame once the layout changes.
        let has_moved = ours.attribute("columns") != theirs.attribute("columns");
        match elements(ours).find(is_same) {
            _ if is_tile && extras(child).next().is_none() => {}
            _ if is_tile && has_moved && animation_name(child).is_none() => is_whole = false,
            Some(own) if is_tile => added.extend(tile_additions(own, child)),
            _ if animation_name(child).is_some() => is_whole = false,
            _ => added.push(appended(ours, child)),
        }
    }
    let mut text = new.to_owned();
    added.sort_by_key(|(at, _)| *at);
    added.iter().rev().for_each(|(at, piece)| text.insert_str(*at, piece));
    Some(Merged { text, is_whole })
}

fn elements<'a, 'b>(node: Node<'a, 'b>) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(Node::is_element)
}

fn is_one_of(node: Node<'_, '_>, tags: &[&str]) -> bool {
    tags.iter().any(|tag| node.has_tag_name(*tag))
}

fn properties<'a, 'b>(tile: Node<'a, 'b>) -> impl Iterator<Item = Node<'a, 'b>> {
    elements(tile).filter(|it| it.has_tag_name("properties")).flat_map(elements)
}

/// The name that a bake gave an animated tile.
fn animation_name<'a>(tile: Node<'a, '_>) -> Option<&'a str> {
    let property = |name| properties(tile).find(|it| it.attribute("name") == Some(name));
    property("loop").filter(|_| tile.has_tag_name("tile"))?;
    property("name")?.attribute("value")
}

/// The properties and other children of a tile that no bake writes.
fn extras<'a, 'b>(tile: Node<'a, 'b>) -> impl Iterator<Item = Node<'a, 'b>> {
    let is_baked = animation_name(tile).is_some();
    let own = properties(tile)
        .filter(move |it| !is_baked || !matches!(it.attribute("name"), Some("loop" | "name")));
    own.chain(elements(tile).filter(move |it| {
        !(is_one_of(*it, &["properties", "image"]) || is_baked && it.has_tag_name("animation"))
    }))
}

fn tile_additions(ours: Node<'_, '_>, theirs: Node<'_, '_>) -> Vec<Insertion> {
    let list = elements(ours).find(|it| it.has_tag_name("properties"));
    let pieces = extras(theirs).filter_map(|it| match (it.has_tag_name("property"), list) {
        (true, Some(list)) => Some(appended(list, it)),
        (true, None) => {
            Some(appended(ours, it.parent()?)).filter(|_| it.prev_sibling_element().is_none())
        }
        (false, _) => Some(appended(ours, it)),
    });
    pieces.chain(attributes(ours, theirs)).collect()
}

/// An element of the old file, as the last child of one of the new.
fn appended(parent: Node<'_, '_>, child: Node<'_, '_>) -> Insertion {
    let end = elements(parent).last().map_or(parent.range().end, |last| last.range().end);
    let indent = " ".repeat(parent.ancestors().count() - 1);
    (end, format!("\n{indent}{}", &child.document().input_text()[child.range()]))
}

/// The attributes that only the old element has.
fn attributes(ours: Node<'_, '_>, theirs: Node<'_, '_>) -> Vec<Insertion> {
    let end = ours.attributes().next_back().map_or(0, |last| last.range().end);
    // These would cut the new image wrongly.
    let is_kept = |name| !ours.has_attribute(name) && !["margin", "spacing"].contains(&name);
    let own = theirs.attributes().filter(|it| is_kept(it.name()));
    own.map(|it| (end, format!(" {}", &theirs.document().input_text()[it.range()]))).collect()
}
