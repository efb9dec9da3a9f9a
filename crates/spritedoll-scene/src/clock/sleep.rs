use std::time::Duration;

/// How long a clock has nothing to report, so that an update need only add to its time.
///
/// It is stale once anything but time has changed the clock, its sprite's second track or named
/// direction, or the map's pack; each of those wakes the clock.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sleep {
    /// Of the clock's own time; 0 when awake.
    nanos_left: u32,
    /// The position in the map's pack of a clip that it loops for ever, if its sprite has nothing
    /// else to see to. Waking then only fires that clip's events.
    looping: Option<u16>,
}

impl Sleep {
    /// An entity out of view can come to want another clip, so no clock sleeps for longer.
    const LONGEST: Duration = Duration::from_secs(1);

    pub(super) fn lasting(nanos: u64) -> Self {
        Self { nanos_left: nanos.min(Self::LONGEST.as_nanos() as u64) as u32, looping: None }
    }

    pub(super) fn in_loop(self, clip: u32) -> Self {
        Self { looping: clip.try_into().ok(), ..self }
    }

    #[inline]
    pub(super) fn looping(self) -> Option<usize> {
        self.looping.map(usize::from)
    }

    /// Lets time pass, and says whether the clock is now awake.
    #[inline]
    pub(super) fn pass(&mut self, nanos: u64) -> bool {
        self.nanos_left = u64::from(self.nanos_left).saturating_sub(nanos) as u32;
        self.nanos_left == 0
    }
}
