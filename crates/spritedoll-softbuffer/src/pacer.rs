use std::time::{Duration, Instant};

/// A frame never reports more time than this, so a game does not leap after a stall.
const LONGEST_STEP: Duration = Duration::from_millis(250);

/// Decides when frames are due.
#[derive(Debug)]
pub(crate) struct Pacer {
    pub(crate) period: Duration,
    pub(crate) due: Instant,
    last: Option<Instant>,
}

impl Pacer {
    pub(crate) fn new(period: Duration, now: Instant) -> Self {
        Self { period, due: now, last: None }
    }

    /// Starts a frame, and returns the time since the one before.
    pub(crate) fn tick(&mut self, now: Instant) -> Duration {
        // Counting from the deadline keeps the rate exact although wake-ups are late. A redraw
        // that the system asked for early leaves the deadline alone.
        if now >= self.due {
            self.due = (self.due + self.period).max(now);
        }
        self.last.replace(now).map_or(Duration::ZERO, |last| (now - last).min(LONGEST_STEP))
    }

    /// Stops the game's time until the next frame.
    pub(crate) fn pause(&mut self) {
        self.last = None;
    }
}

#[test]
fn late_wake_ups_do_not_drift_and_a_stall_is_not_made_up() {
    let (start, ms) = (Instant::now(), Duration::from_millis);
    let mut pacer = Pacer::new(ms(10), start);
    for _ in 0..100 {
        pacer.tick(pacer.due + ms(2));
    }
    assert_eq!(pacer.due, start + ms(1000));
    assert_eq!(pacer.tick(start + ms(9000)), LONGEST_STEP);
    assert_eq!(pacer.due, start + ms(9000));
    pacer.pause();
    assert_eq!(pacer.tick(start + ms(9100)), Duration::ZERO);
}
