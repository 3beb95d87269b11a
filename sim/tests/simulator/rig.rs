//! A simulator with one module loaded, and short ways to run its kernels.

use aleator_sim::{Config, Counters, Error, Fault, Launch, ModuleId, Schedule, Simulator};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub const HEADER: &str = ".version 8.5\n.target sm_90\n.address_size 64\n";

/// Words in the output buffer that [`Rig::run`] passes.
pub const OUTPUT_WORDS: usize = 4096;

pub fn config(schedule: Schedule, seed: u64) -> Config {
    // Shown only if the test fails.
    println!("schedule {schedule:?}, seed {seed}");
    let mut config = Config::default();
    (config.schedule, config.seed, config.step_limit) = (schedule, seed, 20_000_000);
    config
}

pub fn converged() -> Config {
    config(Schedule::Converged, 0)
}

/// A few seeds of the converged schedule, and many of the random one.
pub fn configs() -> impl Iterator<Item = Config> {
    (0..16).map(|seed| {
        config(
            if seed < 2 {
                Schedule::Converged
            } else {
                Schedule::Random
            },
            seed,
        )
    })
}

pub fn noise(seed: u64) -> impl FnMut() -> u64 {
    let mut generator = SplitMix64::seed_from_u64(seed);
    move || generator.next_u64()
}

/// A module whose kernel `k(in, out)` has this body. When the body starts, `%in` and `%out` are
/// the buffers, `%t` is the thread's index along x in the grid, and `%mine` is `&out[%t]`.
pub fn kernel(declarations: &str, body: &str) -> String {
    format!(
        "{HEADER}{declarations}
        .entry k(.param .u64 in, .param .u64 out) {{
            .reg .pred %p<8>; .reg .b16 %h<8>; .reg .b32 %t, %r<16>; .reg .b64 %in, %out, %mine, %d<8>;
            ld.param.u64 %in, [in]; ld.param.u64 %out, [out];
            mov.u32 %r0, %ctaid.x; mov.u32 %r1, %ntid.x; mov.u32 %t, %tid.x;
            mad.lo.u32 %t, %r0, %r1, %t; mad.wide.u32 %mine, %t, 4, %out;
            {body}
            ret;
        }}\n"
    )
}

/// The instructions that [`kernel`] puts around a body.
pub const WRAPPING: u64 = 8;

pub struct Rig {
    pub simulator: Simulator,
    pub module: ModuleId,
    pub shared_bytes: u32,
    /// Of the latest launch that finished.
    pub counters: Counters,
}

impl Rig {
    pub fn new(config: Config, ptx: &str) -> Self {
        let mut simulator = Simulator::new(config).unwrap();
        let module = simulator
            .load(ptx)
            .unwrap_or_else(|error| panic!("{error}"));
        Self {
            simulator,
            module,
            shared_bytes: 0,
            counters: Counters::default(),
        }
    }

    pub fn upload(&mut self, words: &[u32]) -> u64 {
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let address = self.simulator.allocate(bytes.len() as u64).unwrap();
        self.simulator.write(address, &bytes).unwrap();
        address
    }

    pub fn download(&self, address: u64, words: usize) -> Vec<u32> {
        let mut bytes = vec![0; words * 4];
        self.simulator.read(address, &mut bytes).unwrap();
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|word| u32::from_le_bytes(*word))
            .collect()
    }

    pub fn launch(
        &mut self,
        kernel: &str,
        blocks: u32,
        threads: u32,
        arguments: &[&[u8]],
    ) -> Result<(), Error> {
        let (module, shared_bytes) = (self.module, self.shared_bytes);
        let (grid, block) = ([blocks, 1, 1], [threads, 1, 1]);
        self.counters = self.simulator.launch(&Launch {
            module,
            kernel,
            grid,
            block,
            shared_bytes,
            arguments,
        })?;
        Ok(())
    }

    /// Runs a kernel that takes an input and an output buffer, and returns the output.
    pub fn try_run(
        &mut self,
        kernel: &str,
        blocks: u32,
        threads: u32,
        input: &[u32],
    ) -> Result<Vec<u32>, Error> {
        let (input, output) = (self.upload(input), self.upload(&[0; OUTPUT_WORDS]));
        self.launch(
            kernel,
            blocks,
            threads,
            &[&input.to_le_bytes(), &output.to_le_bytes()],
        )?;
        Ok(self.download(output, OUTPUT_WORDS))
    }

    #[track_caller]
    pub fn run(&mut self, kernel: &str, blocks: u32, threads: u32, input: &[u32]) -> Vec<u32> {
        self.try_run(kernel, blocks, threads, input)
            .unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    pub fn fault(&mut self, kernel: &str, blocks: u32, threads: u32) -> Fault {
        match self.try_run(kernel, blocks, threads, &[0; 16]) {
            Err(Error::Fault(fault)) => *fault,
            other => panic!("expected a fault, got {:?}", other.map(drop)),
        }
    }
}

/// Runs a body in one block under every schedule, and checks what each thread leaves in `%r0`.
#[track_caller]
pub fn check_threads(declarations: &str, body: &str, threads: u32, expected: impl Fn(u32) -> u32) {
    let ptx = kernel(
        declarations,
        &format!("{body}\nst.global.u32 [%mine], %r0;"),
    );
    for config in configs() {
        let output = Rig::new(config, &ptx).run("k", 1, threads, &[]);
        assert_eq!(
            output[..threads as usize],
            (0..threads).map(&expected).collect::<Vec<_>>(),
            "{body}"
        );
    }
}

/// Runs instructions on many operands at once, and returns each thread's result.
///
/// The operands are in `a`, `b`, `c` and `d` followed by a width (`a16`, `a32`, `a64`), and the
/// instructions write one of `x16`, `x32`, `x64` and the predicate `x`. The schedule is random, so
/// that whole warps, parts of warps and single lanes all run them.
#[track_caller]
pub fn evaluate(instructions: &str, operands: &[[u64; 4]]) -> Vec<u64> {
    let mut body = format!(
        ".reg .pred x; .reg .b16 a16, b16, c16, d16, x16; .reg .b32 a32, b32, c32, d32, x32;
        .reg .b64 a64, b64, c64, d64, x64;
        setp.ge.u32 %p0, %t, {}; @%p0 ret; mad.wide.u32 %in, %t, 32, %in;
        ld.global.v2.u64 {{a64, b64}}, [%in]; ld.global.v2.u64 {{c64, d64}}, [%in+16];",
        operands.len()
    );
    for name in ["a", "b", "c", "d"] {
        body += &format!("cvt.u32.u64 {name}32, {name}64; cvt.u16.u64 {name}16, {name}64;");
    }
    body += &format!(
        "mov.pred x, 0; mov.b16 x16, 0; mov.b32 x32, 0; mov.b64 x64, 0;
        {instructions};
        cvt.u64.u16 %d0, x16; cvt.u64.u32 %d1, x32; selp.b64 %d2, 1, 0, x;
        or.b64 x64, x64, %d0; or.b64 x64, x64, %d1; or.b64 x64, x64, %d2;
        mad.wide.u32 %out, %t, 8, %out; st.global.u64 [%out], x64;"
    );
    let input: Vec<u32> = operands
        .iter()
        .flatten()
        .flat_map(|x| [*x as u32, (x >> 32) as u32])
        .collect();
    let mut config = Config::default();
    config.schedule = Schedule::Random;
    let output = Rig::new(config, &kernel("", &body)).run(
        "k",
        operands.len().div_ceil(64) as u32,
        64,
        &input,
    );
    output
        .chunks(2)
        .take(operands.len())
        .map(|x| u64::from(x[0]) | u64::from(x[1]) << 32)
        .collect()
}

/// Checks instructions against a definition, for each set of operands.
#[track_caller]
pub fn check_definition(
    instructions: &str,
    operands: &[[u64; 4]],
    definition: impl Fn([u64; 4]) -> u64,
) {
    for (found, operands) in evaluate(instructions, operands).into_iter().zip(operands) {
        let expected = definition(*operands);
        assert!(
            found == expected,
            "`{instructions}` of {operands:x?} gave {found:#x}, not {expected:#x}"
        );
    }
}

/// Checks instructions that have their operands written into them.
#[track_caller]
pub fn check_examples(examples: &[(&str, u64)]) {
    for (instructions, expected) in examples {
        check_definition(instructions, &[[0; 4]], |_| *expected);
    }
}
