//! Our own rows of the crowd benchmark.

use crate::HEAP;
use crate::timing::time;
use crate::workload::Workload;
use crate::world::{BACKGROUND, HEIGHT, PERIOD, WIDTH, World};
use anyhow::Result;
use spritedoll::atlas::AtlasOptions;
use spritedoll::prelude::*;
use spritedoll::{Method, PassOptions};
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Job {
    Draw(Method),
    /// Everything but the back end's own drawing.
    List,
    Fill,
}

pub(crate) struct Runner {
    pub(crate) job: Job,
    pub(crate) world: World,
    renderer: Renderer,
}

pub(crate) fn surface(screen: &mut [u32]) -> Surface<'_> {
    Surface::new(screen, WIDTH, HEIGHT).expect("the screen is this size")
}

impl Runner {
    pub(crate) fn new(workload: Workload, pack: &Pack, job: Job, threads: usize) -> Result<Self> {
        let method = if let Job::Draw(method) = job { method } else { Method::Direct };
        let holds_everything = AtlasOptions::new().with_budget(1 << 30);
        let mut renderer = Renderer::new()
            .with_method(method)
            .with_threads(threads > 1)
            .with_atlas(holds_everything);
        let world = World::new(workload, pack);
        let _kept_for_good = world.preload(renderer.store_mut())?;
        Ok(Self { job, world, renderer })
    }

    /// Runs one whole frame, and gives its milliseconds.
    pub(crate) fn frame(&mut self, screen: &mut [u32]) -> f64 {
        time(|| match self.job {
            Job::Fill => surface(screen).fill_rows(0..HEIGHT, BACKGROUND.to_hex()),
            Job::List => self.list(),
            Job::Draw(_) => {
                self.world.update();
                self.renderer
                    .draw(&self.world.frame, &mut surface(screen))
                    .expect("the art is preloaded");
            }
        })
    }

    fn list(&mut self) {
        self.world.update();
        let submit = |pass: &spritedoll::Pass| _ = std::hint::black_box(pass);
        self.renderer
            .passes(&self.world.frame, PassOptions::new(), submit)
            .expect("the art is preloaded");
    }

    pub(crate) fn warm_up(&mut self, screen: &mut [u32]) {
        let frames = match self.job {
            Job::List | Job::Draw(Method::Atlas) => PERIOD,
            Job::Draw(Method::Reference) => 0,
            _ => 12,
        };
        (0..frames).for_each(|_| _ = self.frame(screen));
    }

    /// The peak heap of a fresh run, from opening the pack on.
    pub(crate) fn peak_heap(
        workload: Workload,
        art: &Path,
        job: Job,
        threads: usize,
        screen: &mut [u32],
    ) -> Result<usize> {
        let before = HEAP.current_usage();
        HEAP.reset_peak_usage();
        let mut runner = Self::new(workload, &workload.pack(art)?, job, threads)?;
        runner.frame(screen);
        runner.warm_up(screen);
        Ok(HEAP.peak_usage() - before)
    }
}
