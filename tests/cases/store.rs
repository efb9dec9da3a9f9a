use crate::color::add_dyed;
use crate::stage::*;
use spritedoll::def::{self, Action, With};
use spritedoll::prelude::*;
use spritedoll::{Image, MemoryImages, PixelSource, Placement, Problem, Store};
use spritedoll_testkit::Sketch;
use std::sync::{Arc, Mutex};
use std::thread::ThreadId;

#[test]
fn a_look_says_what_it_needs_and_a_preload_outlasts_the_budget() {
    let mut sketch = Sketch::default();
    sketch.def.actions.push(Action::new("swim", 1));
    let arts = ["walk", "swim"]
        .map(|action| sketch.strip(action).with(|art| art.action = Some(action.into())));
    sketch.item("body", "body", arts);
    sketch.plain_item("hat", "hat");
    sketch.plain_item("cap", "hat");
    let pack = sketch.pack();
    let outfit = wearing(&pack, &["body"]).outfit(&pack);
    assert_eq!(
        (outfit.sheets().len(), outfit.sheets_in([pack.clip("swim").unwrap()]).len()),
        (2, 1)
    );

    let mut renderer = Renderer::new().with_store(Store::with_budget(0));
    let level = renderer.store_mut().preload(&pack, outfit.sheets()).unwrap();
    let preloaded = renderer.store().bytes();
    for item in ["hat", "cap", "body", "hat", "body"] {
        render(
            &mut renderer,
            &alone(&pack, &wearing(&pack, &[item]), View::new(1, 1), Placement::at([0, 0])),
        );
    }
    assert_eq!((renderer.store().sheets_decoded(), renderer.store().bytes()), (5, preloaded));
    renderer.store_mut().release(level);
    assert_eq!(renderer.store().bytes(), 0);
}

#[test]
fn an_unreadable_image_is_named_and_all_else_is_drawn() {
    let mut sketch = Sketch::default();
    add_dyed(&mut sketch, "body", &[RED], &[]);
    add_dyed(&mut sketch, "hat", &[BLUE], &[]);
    sketch.images.insert("hat", [1, 2, 3]);
    let pack = sketch.pack();
    let frame =
        alone(&pack, &wearing(&pack, &["body", "hat"]), View::new(1, 1), Placement::at([0, 0]));
    for method in METHODS {
        let mut image = Image::new(1, 1);
        assert_eq!(renderer(method).draw(&frame, &mut image.surface()).unwrap_err().path(), "hat");
        assert_eq!(image.pixels(), [RED]);
    }
}

/// Images that arrive when the test says so.
struct Slow(MemoryImages, Mutex<Vec<&'static str>>);

impl PixelSource for Slow {
    fn version(&self, image: &def::Image) -> u64 {
        self.0.version(image)
    }

    fn load(&self, image: &def::Image) -> Result<Option<Vec<u8>>, Problem> {
        if self.request(image) { self.0.load(image) } else { Ok(None) }
    }

    fn streams(&self) -> bool {
        true
    }

    fn request(&self, image: &def::Image) -> bool {
        self.1.lock().unwrap().contains(&image.file())
    }
}

#[test]
fn a_character_keeps_its_old_look_moving_until_the_new_one_has_arrived_whole() {
    let mut sketch = Sketch::default();
    for (name, slot) in [("shirt", "top"), ("coat", "top"), ("hat", "hat")] {
        sketch.plain_item(name, slot);
    }
    let source = Arc::new(Slow(sketch.images, Mutex::default()));
    let pack = Pack::new(sketch.def, source.clone()).unwrap();
    let seen = |hero: &Character, frame: u16| {
        let layers = layers(&pack, hero, &walk(&pack, "down", frame));
        assert!(layers.iter().all(|layer| layer.cell().cell == u32::from(frame)));
        paths(&pack, &layers)
    };
    let mut hero = wearing(&pack, &["shirt"]);
    assert!(seen(&hero, 0).is_empty());
    source.1.lock().unwrap().push("shirt");
    assert_eq!(seen(&hero, 0), ["shirt"]);
    hero.wear(&pack, "coat").unwrap();
    hero.wear(&pack, "hat").unwrap();
    source.1.lock().unwrap().push("hat");
    assert_eq!(seen(&hero, 1), ["shirt"]);
    assert_eq!(seen(&hero, 2), ["shirt"]);
    source.1.lock().unwrap().push("coat");
    assert_eq!(seen(&hero, 2), ["coat", "hat"]);
}

#[test]
fn of_parts_that_overlap_only_those_drawn_are_cut_and_kept_within_the_budget() {
    const BUDGET: u64 = 1 << 20;
    let mut sketch = Sketch::default();
    let colors = Vec::from_iter((0..410 * 410).map(|at| BLACK | (at % 410 % 9 + at / 410 % 5 * 9)));
    let art = sketch.still("parts", 410, &colors);
    let parts = (0..2000).map(|at| def::Region::new([at % 10, at / 10 % 10], [400, 400]));
    sketch.def.sheets[art.sheet as usize].cut = def::Cut::Regions(parts.collect());
    let pack = sketch.pack();
    let mut renderer = Renderer::new().with_store(Store::with_budget(BUDGET));
    let mut draw = |cell| {
        let layer = spritedoll::Layer::new(&pack, def::CellRef { sheet: art.sheet, cell }, [0, 0]);
        let mut frame = Frame::new();
        frame.begin(View::new(1, 1));
        frame.push(&pack, Placement::at([0, 0]), |layers| layers.extend(layer));
        let corner = colors[(cell % 10 + cell / 10 % 10 * 410) as usize];
        assert_eq!(render(&mut renderer, &frame).pixels(), [corner]);
        assert!(renderer.store().bytes() <= BUDGET, "{}", renderer.store().bytes());
        renderer.store().sheets_decoded()
    };
    assert_eq!([1999, 1999, 12, 1999, 12].map(&mut draw), [1, 1, 2, 2, 2]);
    (20..40).for_each(|cell| _ = draw(cell));
}

/// Images that are decoded only while the test leaves the gate unlocked, and the threads that did so.
struct Gated(MemoryImages, Mutex<Vec<ThreadId>>);

impl PixelSource for Gated {
    fn version(&self, image: &def::Image) -> u64 {
        self.0.version(image)
    }

    fn load(&self, image: &def::Image) -> Result<Option<Vec<u8>>, Problem> {
        self.1.lock().unwrap().push(std::thread::current().id());
        self.0.load(image)
    }
}

fn in_background(renderer: &mut Renderer, broken: Option<&str>) -> (Pack, Arc<Gated>) {
    let mut sketch = Sketch::default();
    add_dyed(&mut sketch, "body", &[RED], &[]);
    add_dyed(&mut sketch, "hat", &[BLUE], &[]);
    broken.into_iter().for_each(|path| sketch.images.insert(path, [1, 2, 3]));
    let source = Arc::new(Gated(sketch.images, Mutex::default()));
    let pack = Pack::new(sketch.def, source.clone()).unwrap();
    (renderer.store_mut().decode_in_background(&pack).unwrap(), source)
}

fn shown(renderer: &mut Renderer, pack: &Pack, hero: &Character) -> u32 {
    render(renderer, &alone(pack, hero, View::new(1, 1), Placement::at([0, 0]))).pixels()[0]
}

fn finish_decoding(renderer: &Renderer) {
    while renderer.store().sheets_waiting() > 0 {
        std::thread::yield_now();
    }
}

#[test]
fn art_decoded_in_the_background_never_holds_up_a_frame_and_the_old_look_stays_meanwhile() {
    let renderer = &mut Renderer::new();
    let (pack, source) = in_background(renderer, None);
    let mut hero = Character::new();
    for (item, meanwhile, then) in [("body", 0, RED), ("hat", RED, BLUE)] {
        let gate = source.1.lock().unwrap();
        hero.wear(&pack, item).unwrap();
        assert_eq!([(); 2].map(|()| shown(renderer, &pack, &hero)), [meanwhile; 2]);
        assert_eq!(renderer.store().sheets_waiting(), 1);
        drop(gate);
        finish_decoding(renderer);
        assert_eq!(shown(renderer, &pack, &hero), then);
    }
    let threads = source.1.lock().unwrap();
    assert!(threads.len() == 2 && !threads.contains(&std::thread::current().id()));
}

#[test]
fn in_the_background_a_look_past_the_budget_still_appears_and_stays() {
    let renderer = &mut Renderer::new().with_store(Store::with_budget(0));
    let (pack, _) = in_background(renderer, None);
    let (hero, nobody) = (wearing(&pack, &["body", "hat"]), Character::new());
    shown(renderer, &pack, &hero);
    finish_decoding(renderer);
    for _ in 0..2 {
        assert_eq!((shown(renderer, &pack, &nobody), renderer.store().bytes()), (0, 0));
        assert_eq!(shown(renderer, &pack, &hero), BLUE);
    }
}

#[test]
fn in_the_background_an_unreadable_image_is_named_and_a_pack_outlives_its_store() {
    let mut renderer = Renderer::new();
    let (pack, _) = in_background(&mut renderer, Some("hat"));
    let hero = wearing(&pack, &["hat"]);
    shown(&mut renderer, &pack, &hero);
    finish_decoding(&renderer);
    let frame = alone(&pack, &hero, View::new(1, 1), Placement::at([0, 0]));
    assert_eq!(renderer.draw(&frame, &mut Image::new(1, 1).surface()).unwrap_err().path(), "hat");

    let (other, hero) = (&mut Renderer::new(), wearing(&pack, &["body"]));
    drop(renderer);
    while shown(other, &pack, &hero) != RED {
        std::thread::yield_now();
    }
}
