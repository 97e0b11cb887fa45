//! The default output of macOS and Windows, through `cpal`. Both mix in 32-bit floats.

use super::live::Card;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

/// How far ahead of the device the queue is kept.
const AHEAD_MILLISECONDS: u32 = 40;

pub(super) struct System {
    rate: u32,
    queue: Arc<Mutex<VecDeque<i16>>>,
    _stream: cpal::Stream,
}

impl System {
    pub fn open() -> Option<Self> {
        let device = cpal::default_host().default_output_device()?;
        let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
        let (rate, channels) = (config.sample_rate, usize::from(config.channels).max(1));
        let queue = Arc::new(Mutex::new(VecDeque::<i16>::new()));
        let source = Arc::clone(&queue);
        let feed = move |frames: &mut [f32], _: &cpal::OutputCallbackInfo| {
            let Ok(mut source) = source.lock() else { return frames.fill(0.0) };
            for frame in frames.chunks_mut(channels) {
                frame.fill(f32::from(source.pop_front().unwrap_or(0)) / 32768.0);
            }
        };
        let stream = device.build_output_stream(config, feed, |_| {}, None).ok()?;
        stream.play().ok()?;
        Some(Self { rate, queue, _stream: stream })
    }

    /// Waits until no more than `samples` are queued. `None` if the device has stopped taking them.
    fn wait_for(&self, samples: usize) -> Option<()> {
        for _ in 0..250 {
            if self.queue.lock().ok()?.len() <= samples {
                return Some(());
            }
            thread::sleep(Duration::from_millis(4));
        }
        None
    }
}

impl Card for System {
    fn rate(&self) -> u32 {
        self.rate
    }

    fn write(&mut self, samples: &[i16]) -> Option<()> {
        self.wait_for((self.rate * AHEAD_MILLISECONDS / 1000) as usize)?;
        self.queue.lock().ok()?.extend(samples);
        Some(())
    }
}

impl Drop for System {
    fn drop(&mut self) {
        if self.wait_for(0).is_some() {
            // The device has a buffer of its own.
            thread::sleep(Duration::from_millis(AHEAD_MILLISECONDS.into()));
        }
    }
}
