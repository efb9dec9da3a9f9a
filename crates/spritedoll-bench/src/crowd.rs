//! Whole frames of a crowd. The renderers take turns, so that they share the machine's moods.

use crate::peers::{self, Peer};
use crate::row::Row;
use crate::runner::{Independent, Job, Runner, surface};
use crate::timing::{median, peak_heap, percentile};
use crate::world::{HEIGHT, TIMED_BATTLE, WIDTH, World};
use crate::{Options, Output, bundled};
use anyhow::{Result, ensure};
use spritedoll::{Frame, Method, Renderer};
use spritedoll_bench::workload::{WORKLOADS, Workload};
use spritedoll_render::internal::hidden_layers;

/// Two pictures of the walk, so that a turn has its share of frames where pictures change.
const FRAMES_A_TURN: usize = 12;
/// Each turn starts with at least one untimed frame, and this long of them.
const WARM_UP_MS: f64 = 8.0;
/// A slow renderer's turn ends early, and it sits out rounds once it has had its share.
const LONGEST_TURN_MS: f64 = 700.0;
const LONGEST_TOTAL_MS: f64 = 1500.0;
/// How far from ours another's blend of one translucent pixel may be.
const ROUNDING: u8 = 2;

enum Rival {
    Ours(Box<Runner>),
    Peer(Box<dyn Peer>),
    Independent(Box<Independent>),
}

struct Entrant {
    name: &'static str,
    threads: usize,
    rival: Rival,
    samples: Vec<f64>,
    first_ms: Option<f64>,
    heap_bytes: Option<usize>,
    upload_bytes: usize,
}

const OURS: &[(&str, Job, usize)] = &[
    ("spritedoll", Job::Draw(Method::Direct), 1),
    ("spritedoll", Job::Draw(Method::Direct), 2),
    (OVERLAPPED, Job::Overlapped, 2),
    ("spritedoll-atlas", Job::Draw(Method::Atlas), 1),
    ("spritedoll-draw-list", Job::List, 1),
    ("spritedoll-whole-list", Job::WholeList, 1),
    #[cfg(feature = "wgpu")]
    ("spritedoll-wgpu", Job::Wgpu, 1),
    ("spritedoll-reference", Job::Draw(Method::Reference), 1),
    ("fill", Job::Fill, 1),
];
pub(crate) const OVERLAPPED: &str = "spritedoll-overlapped";
pub(crate) const INDEPENDENT: &str = "independent";
const GUEST: &str = "guest";
/// No target compares with these, so they may take fewer frames.
const SLOWEST: [&str; 4] =
    ["spritedoll-atlas", "spritedoll-reference", "pixman-layers", "tiny-skia-layers"];

/// Where a target compares two workloads, one is a guest in the other's turns.
fn guest_of(workload: Workload) -> Option<(Workload, Job)> {
    match (workload.name, workload.characters) {
        ("outlined" | "offscreen", _) => {
            Some((Workload::new("crowd", 1000), Job::Draw(Method::Direct)))
        }
        ("crowd", 1000) => Some((Workload::new("crowd", 10_000), Job::List)),
        _ => None,
    }
}

pub(crate) fn run(options: &Options) -> Result<Output> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    let mut rows = Vec::new();
    for workload in WORKLOADS {
        if options.wants_workload(&workload.label()) {
            eprintln!("measuring {}", workload.label());
            rows.extend(pool.install(|| measure(workload, options))?);
            if workload.is_battle() && options.wants("spritedoll") {
                rows.push(crate::start::measure(workload, options)?);
            }
        }
    }
    if options.wants_workload(bundled::NAME) && options.wants("spritedoll") {
        eprintln!("measuring {}", bundled::NAME);
        rows.push(bundled::measure(options)?);
    }
    ensure!(!rows.is_empty(), "nothing matches --workloads and --renderers");
    if let Some(path) = &options.chart {
        std::fs::write(path, crate::chart::svg(&rows))?;
    }
    let json = rows.iter().map(serde_json::to_value).collect::<Result<_, _>>()?;
    Ok(Output { text: crate::report::text(&rows), rows: json })
}

fn entrants(workload: Workload, options: &Options, screen: &mut [u32]) -> Result<Vec<Entrant>> {
    let (pack, kernels) = (workload.pack(&options.art)?, options.instructions);
    let is_wanted = |name: &str| match name {
        "spritedoll-whole-list" => workload.is_battle() && options.wants(name),
        "spritedoll-atlas" => !workload.is_battle() && options.wants(name),
        OVERLAPPED | INDEPENDENT => workload.characters >= 5000 && options.wants(name),
        _ => options.wants(name),
    };
    let mut all = Vec::new();
    let mut enter = |name, threads, rival, first_ms, heap_bytes| {
        let (samples, upload_bytes) = (Vec::new(), 0);
        all.push(Entrant { name, threads, rival, samples, first_ms, heap_bytes, upload_bytes });
    };
    for &(name, job, threads) in OURS.iter().filter(|ours| is_wanted(ours.0)) {
        // The heap is that of a fresh run, from opening the pack on.
        let fresh_run = || {
            let mut runner =
                Runner::new(workload, &workload.pack(&options.art)?, (job, threads), kernels)?;
            runner.frame(screen);
            runner.warm_up(screen);
            Ok(())
        };
        let heap = if job == Job::Fill { None } else { Some(peak_heap(fresh_run)?.1) };
        let mut runner = Runner::new(workload, &pack, (job, threads), kernels)?;
        let first = runner.frame(screen);
        runner.warm_up(screen);
        enter(name, threads, Rival::Ours(runner.into()), Some(first), heap);
    }
    if is_wanted(INDEPENDENT) {
        let both = Independent::new(workload, &pack, kernels)?;
        enter(INDEPENDENT, 2, Rival::Independent(both.into()), None, None);
    }
    if let Some((guest, job)) = guest_of(workload) {
        let mut runner = Runner::new(guest, &pack, (job, 1), kernels)?;
        runner.warm_up(screen);
        enter(GUEST, 1, Rival::Ours(runner.into()), None, None);
    }
    for (name, peer) in peers::all(workload).into_iter().filter(|peer| is_wanted(peer.0)) {
        enter(name, 1, Rival::Peer(peer), None, None);
    }
    Ok(all)
}

fn measure(workload: Workload, options: &Options) -> Result<Vec<Row>> {
    let mut screen = vec![0; (WIDTH * HEIGHT) as usize];
    let mut entrants = entrants(workload, options, &mut screen)?;
    let (mut script, mut judge) =
        (World::new(workload, &workload.pack(&options.art)?), Judge::default());
    let mut rounds = options.rounds;
    if workload.is_battle() {
        (0..TIMED_BATTLE.start).for_each(|_| script.update());
        rounds = rounds.min((TIMED_BATTLE.len() / FRAMES_A_TURN) as u32);
    }
    for round in 0..rounds {
        let mut next = || {
            script.update();
            script.frame.clone()
        };
        let frames: Vec<Frame> = (0..FRAMES_A_TURN).map(|_| next()).collect();
        for entrant in &mut entrants {
            let is_a_yardstick = !SLOWEST.contains(&entrant.name);
            let spent: f64 = entrant.samples.iter().sum();
            if is_a_yardstick || spent <= LONGEST_TOTAL_MS * f64::from(round) / f64::from(rounds) {
                entrant.take_turn(&frames, &mut screen, &mut judge)?;
            }
        }
    }
    let guest_ms =
        entrants.iter().find(|entrant| entrant.name == GUEST).map(|guest| median(&guest.samples));
    let rows = entrants.iter().filter(|entrant| entrant.name != GUEST).map(|entrant| Row {
        workload: workload.name,
        characters: workload.characters,
        renderer: entrant.name,
        threads: entrant.threads,
        instructions: match entrant.rival {
            Rival::Peer(_) => "its own".into(),
            _ => options.instructions.name(),
        },
        median_ms: median(&entrant.samples),
        p99_ms: percentile(&entrant.samples, 0.99),
        first_ms: entrant.first_ms,
        heap_bytes: entrant.heap_bytes,
        guest_ms,
        frames: entrant.samples.len(),
        ..entrant.memory()
    });
    Ok(rows.collect())
}

impl Entrant {
    /// A row with what it uploads, keeps on a GPU and skips.
    fn memory(&self) -> Row {
        let Rival::Ours(runner) = &self.rival else { return Row::default() };
        let layers: usize = runner.world.frame.figures().map(|figure| figure.layers.len()).sum();
        let is_direct = (runner.job, self.threads) == (Job::Draw(Method::Direct), 1);
        Row {
            texture_bytes: runner.texture_bytes(),
            upload_bytes: runner.upload_bytes.map(|_| self.upload_bytes / self.samples.len()),
            hidden_share: is_direct.then(|| hidden_layers(&runner.renderer) as f64 / layers as f64),
            ..Row::default()
        }
    }

    /// Times some frames after some untimed, then has the last one's pixels checked.
    fn take_turn(&mut self, frames: &[Frame], screen: &mut [u32], judge: &mut Judge) -> Result<()> {
        if let Rival::Peer(peer) = &mut self.rival {
            peer.prepare(frames, &mut judge.renderer)?;
        }
        // The other renderers have emptied the caches, so the first frames are not steady ones.
        let mut spent = 0.0;
        while spent < WARM_UP_MS {
            spent += match &mut self.rival {
                // Every update of a battle's is counted, so it draws the last one again.
                Rival::Ours(runner) if runner.world.workload.is_battle() => runner.draw(screen),
                Rival::Ours(runner) => runner.frame(screen),
                Rival::Peer(peer) => peer.frame(0),
                Rival::Independent(both) => both.frame(),
            };
        }
        let mut last = 0;
        for at in 0..frames.len() {
            let (ms, uploaded) = match &mut self.rival {
                Rival::Ours(runner) => (runner.frame(screen), runner.upload_bytes),
                Rival::Peer(peer) => (peer.frame(at), None),
                Rival::Independent(both) => (both.frame(), None),
            };
            self.samples.push(ms);
            self.upload_bytes += uploaded.unwrap_or(0);
            (spent, last) = (spent + ms, at);
            if spent > LONGEST_TURN_MS && SLOWEST.contains(&self.name) {
                break;
            }
        }
        let difference = match &self.rival {
            Rival::Ours(runner) if runner.show(screen) => {
                let frame = runner.drawn();
                let blends = if runner.is_on_cpu() { Vec::new() } else { judge.blends(frame)? };
                judge.excess(frame, screen, &blends)?
            }
            Rival::Ours(_) | Rival::Independent(_) => 0,
            Rival::Peer(peer) => judge.excess(&frames[last], &peer.pixels(), &peer.blends(last))?,
        };
        ensure!(difference == 0, "{} differs from us, by {difference} too much", self.name);
        Ok(())
    }
}

/// Draws each frame again on one thread, to compare. The reference is an entrant, so it vouches for this.
#[derive(Default)]
struct Judge {
    renderer: Renderer,
    screen: Vec<u32>,
    counter: Option<Box<dyn Peer>>,
}

impl Judge {
    fn blends(&mut self, frame: &Frame) -> Result<Vec<u8>> {
        let counter = self.counter.get_or_insert_with(peers::blend_counter);
        counter.prepare(std::slice::from_ref(frame), &mut self.renderer)?;
        Ok(counter.blends(0))
    }

    /// The most by which a channel differs, beyond the rounding of the blends onto its pixel.
    fn excess(&mut self, frame: &Frame, pixels: &[u32], blends: &[u8]) -> Result<u8> {
        let allowed = |at: usize| blends.get(at).map_or(0, |count| count.saturating_mul(ROUNDING));
        self.screen.resize(pixels.len(), 0);
        self.renderer.draw(frame, &mut surface(&mut self.screen))?;
        let pairs = self.screen.iter().zip(pixels).enumerate();
        let unequal = pairs.filter(|(_, (ours, theirs))| (*ours ^ *theirs) << 8 != 0);
        let excesses = unequal.map(|(at, (ours, theirs))| {
            let apart = |it: usize| ours.to_le_bytes()[it].abs_diff(theirs.to_le_bytes()[it]);
            apart(0).max(apart(1)).max(apart(2)).saturating_sub(allowed(at))
        });
        Ok(excesses.max().unwrap_or(0))
    }
}
