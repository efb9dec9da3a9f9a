//! Our own rows of the crowd benchmark.

use crate::timing::time;
use crate::world::{BACKGROUND, HEIGHT, PERIOD, TIMED_BATTLE, WIDTH, World};
use anyhow::Result;
use spritedoll::atlas::AtlasOptions;
use spritedoll::kernels::Kernels;
use spritedoll::prelude::*;
use spritedoll::{Method, PassOptions};
use spritedoll_bench::workload::Workload;
use spritedoll_kernels::internal::fill_rows;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Job {
    Draw(Method),
    /// Draws the last frame on other threads while it pulls the next.
    Overlapped,
    /// Everything but the back end's own drawing.
    List,
    /// The same, as the Bevy plugin asks for it.
    WholeList,
    /// Everything up to handing the frame to the GPU.
    #[cfg(feature = "wgpu")]
    Wgpu,
    Fill,
}

pub(crate) struct Runner {
    pub(crate) job: Job,
    kernels: Kernels,
    pub(crate) world: World,
    pub(crate) renderer: Renderer,
    /// The frame before the world's, if they overlap.
    earlier: Frame,
    #[cfg(feature = "wgpu")]
    gpu: Option<crate::gpu::Gpu>,
    /// The bytes of cells that the last frame uploaded.
    pub(crate) upload_bytes: Option<usize>,
}

pub(crate) fn surface(screen: &mut [u32]) -> Surface<'_> {
    Surface::new(screen, WIDTH, HEIGHT).expect("the screen is this size")
}

impl Runner {
    pub(crate) fn new(
        workload: Workload,
        pack: &Pack,
        (job, threads): (Job, usize),
        kernels: Kernels,
    ) -> Result<Self> {
        let method = if let Job::Draw(method) = job { method } else { Method::Direct };
        let atlas = match job {
            Job::WholeList => AtlasOptions::new().with_page_size(1024),
            _ if workload.is_battle() => AtlasOptions::new(),
            _ => AtlasOptions::new().with_budget(1 << 30),
        };
        let mut renderer = Renderer::new()
            .with_kernels(kernels)
            .with_method(method)
            .with_threads(threads > 1)
            .with_atlas(atlas);
        let world = World::new(workload, pack);
        let earlier = world.frame.clone();
        if !workload.is_battle() {
            let _kept_for_good = world.preload(renderer.store_mut())?;
        }
        Ok(Self {
            job,
            kernels,
            world,
            renderer,
            earlier,
            #[cfg(feature = "wgpu")]
            gpu: (job == Job::Wgpu).then(crate::gpu::Gpu::open).transpose()?,
            upload_bytes: None,
        })
    }

    /// Runs one whole frame, and gives its milliseconds.
    pub(crate) fn frame(&mut self, screen: &mut [u32]) -> f64 {
        if self.job == Job::Overlapped {
            let Self { world, renderer, earlier, .. } = self;
            std::mem::swap(&mut world.frame, earlier);
            return time(|| {
                rayon::in_place_scope(|scope| {
                    scope.spawn(|_| {
                        renderer.draw(earlier, &mut surface(screen)).expect("the art decodes")
                    });
                    world.update();
                });
            });
        }
        let updating = if self.job == Job::Fill { 0.0 } else { time(|| self.world.update()) };
        updating + self.draw(screen)
    }

    /// Draws the last update's frame, and gives its milliseconds.
    pub(crate) fn draw(&mut self, screen: &mut [u32]) -> f64 {
        let (renderer, frame) = (&mut self.renderer, &self.world.frame);
        let whole = PassOptions::new().with_single_pass(true).with_whole_figures(true);
        match self.job {
            Job::Fill => time(|| {
                fill_rows(self.kernels, &mut surface(screen), 0..HEIGHT, BACKGROUND.to_hex())
            }),
            Job::Draw(_) | Job::Overlapped => {
                time(|| renderer.draw(frame, &mut surface(screen)).expect("the art decodes"))
            }
            Job::List => time(|| self.list(PassOptions::new())),
            Job::WholeList => time(|| self.list(whole)),
            #[cfg(feature = "wgpu")]
            Job::Wgpu => {
                let gpu = self.gpu.as_mut().expect("this job opened one");
                let ms = gpu.hand_over(renderer, frame);
                self.upload_bytes = Some(gpu.upload_bytes());
                ms
            }
        }
    }

    fn list(&mut self, options: PassOptions) {
        let bytes = self.upload_bytes.insert(0);
        let submit = |pass: &spritedoll::Pass| {
            *bytes += std::hint::black_box(pass).patches().map(|it| it.rgba.len()).sum::<usize>();
        };
        self.renderer.passes(&self.world.frame, options, submit).expect("the art decodes");
    }

    /// Leaves the last frame's pixels on the screen, if this job makes any.
    #[allow(unused, reason = "only a GPU's are elsewhere")]
    pub(crate) fn show(&self, screen: &mut [u32]) -> bool {
        #[cfg(feature = "wgpu")]
        if let Some(gpu) = &self.gpu {
            gpu.read(screen);
            return true;
        }
        self.is_on_cpu()
    }

    pub(crate) fn is_on_cpu(&self) -> bool {
        matches!(self.job, Job::Draw(_) | Job::Overlapped)
    }

    /// The frame that it drew last.
    pub(crate) fn drawn(&self) -> &Frame {
        if self.job == Job::Overlapped { &self.earlier } else { &self.world.frame }
    }

    pub(crate) fn texture_bytes(&self) -> Option<u64> {
        #[cfg(feature = "wgpu")]
        if let Some(gpu) = &self.gpu {
            return Some(gpu.texture_bytes());
        }
        self.upload_bytes.map(|_| self.renderer.atlas_stats().bytes)
    }

    pub(crate) fn warm_up(&mut self, screen: &mut [u32]) {
        let frames = match self.job {
            Job::Fill | Job::Draw(Method::Reference) => 0,
            _ if self.world.workload.is_battle() => TIMED_BATTLE.start - self.world.updates,
            Job::Draw(Method::Direct) | Job::Overlapped => 24,
            _ => PERIOD,
        };
        (0..frames).for_each(|_| _ = self.frame(screen));
    }
}

/// What two cores give at best: each runs a game of its own, and neither waits for the other.
pub(crate) struct Independent([(Runner, Vec<u32>); 2]);

impl Independent {
    pub(crate) fn new(workload: Workload, pack: &Pack, kernels: Kernels) -> Result<Self> {
        let game = || {
            let mut runner = Runner::new(workload, pack, (Job::Draw(Method::Direct), 1), kernels)?;
            let mut screen = vec![0; (WIDTH * HEIGHT) as usize];
            runner.warm_up(&mut screen);
            anyhow::Ok((runner, screen))
        };
        Ok(Self([game()?, game()?]))
    }

    /// Runs a frame of each at once, and gives the milliseconds for one frame at their joint rate.
    pub(crate) fn frame(&mut self) -> f64 {
        let [(first, its_screen), (second, other_screen)] = &mut self.0;
        let (one, other) = rayon::join(|| first.frame(its_screen), || second.frame(other_screen));
        one * other / (one + other)
    }
}
