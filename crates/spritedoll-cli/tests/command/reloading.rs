//! Reloading goes on whatever becomes of the folders that were watched at first.

use spritedoll_pack::{Loader, Reloader};

use super::viewing::wait_until;
use super::*;

fn manifest(name: &str) -> String {
    format!("format = 1\nname = '{name}'")
}

#[track_caller]
fn becomes(reloader: &mut Reloader, name: &str) {
    wait_until(|| reloader.poll() && reloader.pack().def().name == name);
}

#[test]
fn a_folder_may_be_deleted_and_made_again_or_swapped() {
    let desk = Desk::new();
    desk.write("assets/people/pack.toml", manifest("first"));
    let mut reloader = Reloader::new(Loader::new(desk.path("assets/people"))).unwrap();
    std::fs::remove_dir_all(desk.path("assets")).unwrap();
    wait_until(|| reloader.poll() && reloader.error().is_some());
    for name in ["remade", "edited"] {
        desk.write("assets/people/pack.toml", manifest(name));
        becomes(&mut reloader, name);
    }
    desk.write("next/people/pack.toml", manifest("swapped"));
    std::fs::rename(desk.path("assets"), desk.path("old")).unwrap();
    std::fs::rename(desk.path("next"), desk.path("assets")).unwrap();
    becomes(&mut reloader, "swapped");
    desk.write("assets/people/pack.toml", manifest("edited again"));
    becomes(&mut reloader, "edited again");
}

#[cfg(unix)]
#[test]
fn a_links_target_may_be_saved_or_the_link_aimed_elsewhere() {
    let desk = Desk::new();
    desk.write("source/a.toml", manifest("first"));
    desk.write("game/readme.txt", "");
    std::os::unix::fs::symlink("../source/a.toml", desk.path("game/pack.toml")).unwrap();
    let mut reloader = Reloader::new(Loader::new(desk.path("game/pack.toml"))).unwrap();
    for name in ["saved", "saved again"] {
        desk.write("source/a.tmp", manifest(name));
        std::fs::rename(desk.path("source/a.tmp"), desk.path("source/a.toml")).unwrap();
        becomes(&mut reloader, name);
    }
    desk.write("other/b.toml", manifest("elsewhere"));
    std::fs::remove_file(desk.path("game/pack.toml")).unwrap();
    std::os::unix::fs::symlink("../other/b.toml", desk.path("game/pack.toml")).unwrap();
    becomes(&mut reloader, "elsewhere");
    desk.write("other/b.toml", manifest("edited"));
    becomes(&mut reloader, "edited");
}
