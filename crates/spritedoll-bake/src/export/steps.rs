//! Each row of a sheet as a plain list of frames, which is all that every engine can play.

use std::collections::HashSet;
use std::time::Duration;

use spritedoll_model::internal::ClipExt;
use spritedoll_model::{Clip, Name};

use super::unique_stem;
use crate::{BakeError, Result, Sheet};

const MOST_STEPS: u64 = 1 << 20;

#[derive(Clone)]
pub(super) struct Animation {
    pub name: String,
    pub action: Name,
    pub facing: Name,
    /// The position of its row's first frame among the sheet's.
    pub first: usize,
    /// Positions among the sheet's frames, each with how long it shows.
    pub steps: Vec<(usize, Duration)>,
    /// What each step fires as it begins. A last step that only rests has no entry.
    pub events: Vec<Vec<Name>>,
    /// If not, its last step stays.
    pub loops: bool,
}

/// Reversed, ping-pong and repeated actions are written out in the order that they play.
pub(super) fn animations(sheet: &Sheet) -> Result<Vec<Animation>> {
    let (mut all, mut first, mut count, mut taken) = (Vec::new(), 0, 0, HashSet::new());
    for tag in &sheet.tags {
        let round = Vec::from_iter(tag.clip.steps());
        let played =
            tag.clip.end().map_or(round.len() as u64, |end| tag.clip.frame_changes(end) + 1);
        count += played;
        if count > MOST_STEPS {
            return Err(BakeError::TooManyFrames(count));
        }
        let mut steps = Vec::from_iter(round.iter().copied().cycle().take(played as usize));
        let by_frame = events_by_frame(&tag.clip);
        let events = steps.iter().map(|step| by_frame[usize::from(step.0)].clone()).collect();
        // A ping-pong that ends comes to rest on the frame that it began with.
        let rest = tag.clip.end().map(|end| tag.clip.frame_at(end));
        let rest = rest.filter(|&rest| steps.last().is_none_or(|last| last.0 != rest));
        steps.extend(round.iter().find(|step| Some(step.0) == rest));
        let steps =
            steps.into_iter().map(|(frame, duration)| (first + usize::from(frame), duration));
        let name = unique_stem(tag.name.clone(), &mut taken);
        let loops = tag.clip.end().is_none();
        let (action, facing) = (tag.action.clone(), tag.facing.clone());
        all.push(Animation { name, action, facing, first, steps: steps.collect(), events, loops });
        first += tag.frames;
    }
    Ok(all)
}

fn events_by_frame(clip: &Clip) -> Vec<Vec<Name>> {
    let mut all = vec![Vec::new(); clip.frame_count().into()];
    let round = u64::try_from(clip.duration().as_nanos()).unwrap_or(u64::MAX);
    clip.events(0, round.saturating_sub(1), 0, &mut |frame, name, _| {
        // A ping-pong passes most of its frames twice in a round.
        let own = &mut all[usize::from(frame)];
        if !own.contains(name) {
            own.push(name.clone());
        }
    });
    all
}

impl Animation {
    /// When each step begins.
    pub(super) fn starts(&self) -> impl Iterator<Item = Duration> {
        let advance = |time: &mut Duration, length| Some(std::mem::replace(time, *time + length));
        self.steps.iter().map(|step| step.1).scan(Duration::ZERO, advance)
    }

    pub(super) fn duration(&self) -> Duration {
        self.steps.iter().map(|step| step.1).sum()
    }

    /// For an engine whose frames all last one `tick`: how many ticks each step takes. Rounding the
    /// running total keeps the speed right, and no step is left out.
    pub(super) fn ticks(&self, tick: Duration) -> Result<Vec<usize>> {
        let total = self.duration().div_duration_f64(tick) as u64;
        if total > MOST_STEPS {
            return Err(BakeError::TooManyFrames(total));
        }
        let (mut elapsed, mut counted) = (Duration::ZERO, 0);
        let counts = self.steps.iter().map(|&(_, duration)| {
            elapsed += duration;
            let count =
                (elapsed.div_duration_f64(tick).round() as usize).saturating_sub(counted).max(1);
            counted += count;
            count
        });
        Ok(counts.collect())
    }
}

/// Milliseconds, to a microsecond.
pub(super) fn millis(duration: Duration) -> f64 {
    (duration.as_secs_f64() * 1e6).round() / 1e3
}
