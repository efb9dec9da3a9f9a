//! How `check` words what it finds.

use super::*;
use crate::people::*;

const HEAD: &str = "format = 1\ncell = [24, 32]\ndirections = ['down', 'left', 'right', 'up']\n";

fn codes(desk: &Desk) -> Vec<String> {
    list(&desk.json("check w")["problems"]).iter().map(|it| text(&it["code"]).to_owned()).collect()
}

#[test]
fn many_problems_of_one_cause_are_a_few_lines_and_one_wrong_cell_is_one_error() {
    let desk = Desk::new();
    (0..40).for_each(|at| desk.draw(&format!("hat/h{at}_walk.png"), &walk(Part::Body, FAIR)));
    let manifest = format!(
        "{HEAD}actions = ['walk', 'run']\nslots.hat = 'hat/{{item}}_{{action}}.png'\nitems.h3.tags = 'odd'\n"
    );
    desk.write("w/pack.toml", &manifest);
    let said = desk.ok("check w").0;
    assert!(
        said.lines().count() < 8
            && said.contains("40 items lack run: h0, h1")
            && said.contains("--all"),
        "{said}"
    );
    assert_eq!(desk.ok("check w --all").0.matches("missing-art").count(), 40);
    assert_eq!(codes(&desk).len(), 40);

    desk.write("w/pack.toml", manifest.replace("[24, 32]", "[25, 33]"));
    assert_eq!(codes(&desk), ["bad-grid"]);
    desk.fails("check w", &["pack.toml:2", "40 of its 40 sheets", "96x128", "25x33"]);
}

#[test]
fn art_partly_in_its_ramp_and_templates_that_clash_are_found() {
    let desk = Desk::new();
    let [red, blue] = [0, 1].map(|at| RAMPS[at].1);
    desk.draw("shirt/whole.png", &walk(Part::Shirt(8), red));
    desk.draw("shirt/short.png", &walk(Part::Shirt(1), red));
    let manifest = format!(
        "{HEAD}actions = ['walk']\ntraits.age = ['old', 'young']\nchannels.cloth.source = 'red'\n\
         palettes.cloth.colors = {{ red = ['#F08070', '#C04030', '#702018'], blue = ['#80A0F0', '#3050C0', '#182870'] }}\n\
         slots.shirt = {{ files = 'shirt/{{item}}.png', channels = 'cloth' }}\nitems.short.only.age = 'young'\n"
    );
    desk.write("w/pack.toml", &manifest);
    assert_eq!(codes(&desk), [""; 0], "a belt off the ramp, or a few steps unused, are no fault");
    for ramp in [
        [red[0], blue[1], blue[2]],
        [red[0], red[1], red[2] + 0x0A0A0A],
        [red[0], 0x00FF00, 0x008000],
    ] {
        desk.draw("shirt/mixed.png", &walk(Part::Shirt(8), ramp));
        assert_eq!(codes(&desk), ["partly-in-ramp"]);
    }
    desk.draw("shirt/mixed.png", &walk(Part::Shirt(8), red));
    desk.write("w/pack.toml", manifest + "templates.two.wear = ['whole', 'mixed']\ntemplates.elder = { traits.age = 'old', wear = 'short' }\n");
    assert_eq!(codes(&desk), ["template-clash"; 2]);
    assert!(desk.ok("check w").0.contains("\"mixed\" and \"whole\" both need slot \"shirt\""));
}
