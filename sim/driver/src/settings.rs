//! What the environment asks for.

use aleator_sim::Schedule;

use crate::abi::{CUDA_ERROR_UNKNOWN, sys};

pub(crate) const MOST_DEVICES: usize = 16;

/// What the devices allow a NIC.
#[derive(Clone, Copy)]
pub(crate) struct Rdma {
    pub direct: bool,
    pub dma_buf: bool,
    /// Whether kernels see its writes with no flush.
    pub ordered: bool,
    /// As under WSL2, reserved memory that asks for it cannot be given access.
    pub is_false: bool,
}

impl Rdma {
    fn level(level: usize) -> Self {
        Self {
            direct: level >= 1,
            dma_buf: matches!(level, 2 | 3),
            ordered: level == 3,
            is_false: level == 4,
        }
    }
}

pub(crate) struct Settings {
    pub devices: usize,
    pub capability: (u32, u32),
    /// As `cuDriverGetVersion` gives it.
    pub version: i32,
    /// Of each device.
    pub memory_bytes: u64,
    pub seed: u64,
    pub schedule: Schedule,
    pub step_limit: u64,
    /// Whether work runs as soon as it is queued.
    pub eager: bool,
    pub virtual_memory: bool,
    pub rdma: Rdma,
    /// The call to fail, and its code.
    pub fail: Option<(u64, u32)>,
    /// What was wrong with the variables. Their settings have the defaults.
    pub complaints: Vec<String>,
}

/// Reads variables, and keeps what was wrong with them.
#[derive(Default)]
struct Reader(Vec<String>);

impl Reader {
    fn read<T>(
        &mut self,
        name: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let name = format!("ALEATOR_STAND_IN_{name}");
        let text = std::env::var_os(&name).filter(|text| !text.is_empty())?;
        let value = text.to_str().and_then(parse);
        if value.is_none() {
            self.0.push(format!("{name} is {text:?}; give {wanted}"));
        }
        value
    }

    /// Which of the words a variable is.
    fn choose(&mut self, name: &str, words: &[&str]) -> Option<usize> {
        let (last, others) = words.split_last()?;
        let wanted = format!("`{}` or `{last}`", others.join("`, `"));
        self.read(name, &wanted, |text| {
            words.iter().position(|&word| word == text)
        })
    }
}

fn dotted(text: &str) -> Option<(u32, u32)> {
    let (major, minor) = text.split_once('.')?;
    let pair = (major.parse().ok()?, minor.parse().ok()?);
    matches!(pair, (1..100, 0..10)).then_some(pair)
}

fn size(text: &str) -> Option<u64> {
    let units = [("KiB", 10), ("MiB", 20), ("GiB", 30), ("", 0)];
    let strip = |(unit, shift)| Some((text.strip_suffix(unit)?, shift));
    let (digits, shift) = units.into_iter().find_map(strip)?;
    let bytes = digits.parse::<u64>().ok()?.checked_mul(1 << shift)?;
    (1..=1 << 40).contains(&bytes).then_some(bytes)
}

fn failure(text: &str) -> Option<(u64, u32)> {
    Some(match text.split_once(':') {
        Some((call, code)) => (
            call.parse().ok()?,
            code.parse().ok().filter(|&code| code != 0)?,
        ),
        None => (text.parse().ok()?, CUDA_ERROR_UNKNOWN as u32),
    })
}

/// How many of `devices` `CUDA_VISIBLE_DEVICES` shows. Its list ends at the first bad entry.
fn visible(devices: usize) -> usize {
    let Some(list) = std::env::var_os("CUDA_VISIBLE_DEVICES") else {
        return devices;
    };
    let ordinal = |entry: &str| entry.trim().parse().ok().filter(|&n: &usize| n < devices);
    let list = list.to_string_lossy();
    let shown: std::collections::BTreeSet<_> = list.split(',').map_while(ordinal).collect();
    shown.len()
}

impl Settings {
    pub fn from_environment() -> Self {
        let mut env = Reader::default();
        let devices = env.read("DEVICES", "a number from 0 to 16", |text| {
            text.parse().ok().filter(|&count| count <= MOST_DEVICES)
        });
        let version = env.read("VERSION", "a CUDA version such as 12.4", dotted);
        let version = version.map(|(major, minor)| 1000 * major + 10 * minor);
        let schedule = env.choose("SCHEDULE", &["converged", "random"]);
        let rdma = env.choose("RDMA", &["off", "peermem", "dma-buf", "ordered", "wsl2"]);
        let step_limit = env.read("STEPS", "a whole number above 0", |text| {
            text.parse().ok().filter(|&steps| steps > 0)
        });
        let capability = env.read("CAPABILITY", "one such as 8.6", dotted);
        let sizes = "a size up to 1024GiB, such as 4096 or 512MiB";
        let seed = env.read("SEED", "a whole number", |text| text.parse().ok());
        let failures = "a call's number, or that and a CUDA error's, as in 7:2";
        Self {
            devices: visible(devices.unwrap_or(1)),
            capability: capability.unwrap_or((9, 0)),
            version: version.unwrap_or(sys::CUDA_VERSION) as i32,
            memory_bytes: env.read("MEMORY", sizes, size).unwrap_or(80 << 30),
            seed: seed.unwrap_or(0),
            schedule: [Schedule::Converged, Schedule::Random][schedule.unwrap_or(0)],
            step_limit: step_limit.unwrap_or(4_000_000_000),
            eager: env.choose("STREAMS", &["lazy", "eager"]) == Some(1),
            virtual_memory: env.choose("VIRTUAL", &["on", "off"]) != Some(1),
            rdma: Rdma::level(rdma.unwrap_or(2)),
            fail: env.read("FAIL", failures, failure),
            complaints: env.0,
        }
    }
}
