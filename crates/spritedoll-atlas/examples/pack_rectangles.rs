//! Packs rectangles with the packer alone, frees some, and draws the page as text.

use spritedoll_atlas::{InsertError, Packer};

fn main() {
    let mut packer = Packer::new(64, 20);
    let mut placed = Vec::new();
    for (n, letter) in (0..).zip('a'..='z') {
        match packer.allocate(4 + n * 5 % 11, 2 + n * 3 % 5) {
            Ok(allocation) => placed.push((letter, allocation.id)),
            Err(InsertError::Full) => println!("no room for {letter}"),
            Err(error) => println!("{letter}: {error}"),
        }
    }
    for (_, id) in placed.iter().step_by(5) {
        packer.free(*id);
    }

    let mut page = [['.'; 64]; 20];
    for (letter, rect) in placed.iter().filter_map(|&(letter, id)| Some((letter, packer.get(id)?)))
    {
        for row in &mut page[rect.y as usize..][..rect.height as usize] {
            row[rect.x as usize..][..rect.width as usize].fill(letter);
        }
    }
    for row in page {
        println!("{}", String::from_iter(row));
    }
    println!("{} pixels in use, on {} shelves", packer.used_area(), packer.shelves().count());
}
