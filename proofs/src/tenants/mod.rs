//! A heap or pool of any geometry on the simulator, whose threads follow scripts.
//!
//! The kernels are `proofs/kernels`. Heaps are the shipped PTX, through the linker.

mod census;

use aleator::{Heap, HeapLayout, Pool, PoolLayout};
pub use aleator_abi::tenants::*;
use aleator_sim::{Config, Launch, ModuleId, Simulator};
pub use census::Census;

/// The kernels, before they are linked. A pool's code is all here.
pub const KERNELS: &str = include_str!("kernels.ptx");

/// Kernels linked with the shipped allocator, whose lines follow theirs.
pub fn linked(kernels: &str) -> String {
    aleator_ptx::link(kernels).expect("the tenants' kernels link")
}

/// What is allocated from: how many pages, of how many bytes.
#[derive(Clone, Copy, Debug)]
pub enum Geometry {
    /// A heap.
    Heap(u32, u32),
    /// A page pool.
    Pool(u32, u32),
}

impl Geometry {
    /// How many pages there are, and their size.
    pub fn pages(self) -> (u32, u32) {
        let (Self::Heap(pages, size) | Self::Pool(pages, size)) = self;
        (pages, size)
    }
}

#[derive(Clone, Copy)]
enum Layout {
    Heap(HeapLayout),
    Pool(PoolLayout),
}

/// Some tenants, which keep their allocations from launch to launch.
#[derive(Clone, Copy)]
pub struct Crew {
    tenancies: u64,
    threads: u32,
    block: u32,
    /// The threads of its launches, of which those beyond its own do nothing.
    crowd: u32,
}

impl Crew {
    /// The same tenants, in launches that the allocator takes for a crowd of `threads`.
    pub fn amid(self, threads: u32) -> Self {
        let crowd = threads.max(self.threads);
        Self { crowd, ..self }
    }
}

/// A crew's script for one launch, ready on the device.
pub struct Orders {
    crew: Crew,
    arguments: Vec<Vec<u8>>,
}

/// The contents of device memory, by address.
pub struct Snapshot(Vec<(u64, Vec<u8>)>);

/// A simulator with one heap or pool.
pub struct Estate {
    /// The device.
    pub simulator: Simulator,
    module: ModuleId,
    layout: Layout,
    /// The address and size of the metadata.
    metadata: (u64, u64),
    crews: Vec<Crew>,
}

fn bytes_of(words: &[u64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

impl Estate {
    /// An empty heap or pool, for the [`linked`] module `ptx`.
    pub fn new(config: Config, ptx: &str, geometry: Geometry) -> Self {
        let seed = config.seed;
        let mut simulator = Simulator::new(config).unwrap();
        let module = simulator.load(ptx).unwrap();
        let (layout, metadata) = Self::format(&mut simulator, module, geometry, seed);
        Self {
            simulator,
            module,
            layout,
            metadata,
            crews: Vec::new(),
        }
    }

    /// Another heap or pool and another seed, without the cost of loading the module again. The
    /// old one's memory is not given back.
    pub fn renew(&mut self, geometry: Geometry, seed: u64) {
        (self.layout, self.metadata) =
            Self::format(&mut self.simulator, self.module, geometry, seed);
        self.crews.clear();
    }

    fn format(
        simulator: &mut Simulator,
        module: ModuleId,
        geometry: Geometry,
        seed: u64,
    ) -> (Layout, (u64, u64)) {
        simulator.reseed(seed);
        let (seed, (pages, page_size)) = (seed as u32, geometry.pages());
        let bytes = u64::from(pages + 1) * u64::from(page_size);
        let data = (simulator.allocate(bytes).unwrap()).next_multiple_of(page_size.into());
        let layout = match geometry {
            Geometry::Heap(..) => {
                Layout::Heap(HeapLayout::new(data, pages, page_size, seed).unwrap())
            }
            Geometry::Pool(..) => {
                Layout::Pool(PoolLayout::new(data, pages, page_size, seed).unwrap())
            }
        };
        let size = match layout {
            Layout::Heap(layout) => layout.metadata_bytes(),
            Layout::Pool(layout) => layout.metadata_bytes(),
        };
        let metadata = simulator.allocate(size).unwrap();
        let descriptor = match layout {
            Layout::Heap(layout) => Heap::at(metadata, layout).descriptor(),
            Layout::Pool(layout) => Pool::at(metadata, layout).descriptor(),
        };
        simulator.write(metadata, &bytes_of(&descriptor)).unwrap();
        let bind = Launch {
            module,
            kernel: "aleator_bind",
            grid: [1; 3],
            block: [1; 3],
            shared_bytes: 0,
            arguments: &[&metadata.to_le_bytes()],
        };
        simulator.launch(&bind).unwrap();
        (layout, (metadata, size))
    }

    /// New tenants with no allocations, who run in blocks of `block`.
    pub fn crew(&mut self, threads: u32, block: u32) -> Crew {
        let bytes = u64::from(threads) * size_of::<Tenancy>() as u64;
        let crew = Crew {
            tenancies: self.simulator.allocate(bytes).unwrap(),
            threads,
            block,
            crowd: threads,
        };
        self.crews.push(crew);
        crew
    }

    /// Every tenant of a crew takes one step, in a launch of its own.
    pub fn everyone(&mut self, crew: Crew, step: impl Fn(u32) -> Step) -> Result<(), String> {
        let orders = self.orders(crew, 1, |thread, _| step(thread));
        self.run(&[&orders])
    }

    /// Gives the lowest `ballast` pages of an empty heap or pool to a tenant who keeps them. That
    /// makes summaries deep and page numbers high, while few pages are in play.
    pub fn lay_ballast(&mut self, geometry: Geometry, ballast: u32) -> Result<Crew, String> {
        let (pages, page_size) = geometry.pages();
        let [above, keeper] = [(); 2].map(|()| self.crew(1, 1));
        if ballast != 0 {
            // A pool places runs from the top.
            if let Geometry::Pool(..) = geometry {
                self.everyone(above, |_| Step(TAKE, (pages - ballast) * page_size))?;
            }
            self.everyone(keeper, |_| Step(TAKE, ballast * page_size))?;
            self.everyone(above, |_| Step(FREE, 1))?;
            if self.tenancies(keeper)[0].pointer == 0 {
                return Err("the ballast found no place".into());
            }
        }
        Ok(keeper)
    }

    /// `script` gives the step for a thread and a round.
    pub fn orders(
        &mut self,
        crew: Crew,
        rounds: u32,
        mut script: impl FnMut(u32, u32) -> Step,
    ) -> Orders {
        let steps: Vec<_> = (0..rounds * crew.threads)
            .map(|index| script(index % crew.threads, index / crew.threads))
            .map(|Step(operation, size)| u64::from(size) << 32 | u64::from(operation))
            .collect();
        let address = self.simulator.allocate(8 * steps.len() as u64).unwrap();
        self.simulator.write(address, &bytes_of(&steps)).unwrap();
        let numbers = [crew.tenancies, address, rounds.into(), crew.threads.into()];
        let mut arguments = numbers.map(|number| bytes_of(&[number])).to_vec();
        if let Layout::Pool(layout) = self.layout {
            arguments.push(bytes_of(&Pool::at(self.metadata.0, layout).to_words()));
        }
        Orders { crew, arguments }
    }

    /// Hands `run` a launch for each of the `orders`.
    pub fn with_launches<T>(
        &mut self,
        orders: &[&Orders],
        run: impl FnOnce(&mut Simulator, &[Launch<'_>]) -> T,
    ) -> T {
        let arguments: Vec<Vec<_>> = (orders.iter())
            .map(|orders| orders.arguments.iter().map(Vec::as_slice).collect())
            .collect();
        let launches: Vec<_> = (orders.iter().zip(&arguments))
            .map(|(Orders { crew, .. }, arguments)| Launch {
                module: self.module,
                kernel: match self.layout {
                    Layout::Heap(_) => "in_heap",
                    Layout::Pool(_) => "in_pool",
                },
                grid: [crew.crowd.div_ceil(crew.block), 1, 1],
                block: [crew.block, 1, 1],
                shared_bytes: 0,
                arguments,
            })
            .collect();
        run(&mut self.simulator, &launches)
    }

    /// Carries out the orders at the same time.
    pub fn run(&mut self, orders: &[&Orders]) -> Result<(), String> {
        let outcome = self.with_launches(orders, Simulator::launch_together);
        outcome.map(drop).map_err(|error| error.to_string())
    }

    fn read(&self, address: u64, bytes: u64) -> Vec<u8> {
        let mut contents = vec![0; bytes as usize];
        self.simulator.read(address, &mut contents).unwrap();
        contents
    }

    /// What each of a crew's tenants had when it last finished.
    pub fn tenancies(&self, crew: Crew) -> Vec<Tenancy> {
        let bytes = self.read(crew.tenancies, 24 * u64::from(crew.threads));
        let words = bytes.as_chunks().0.as_chunks().0.iter();
        words
            .map(|words: &[_; 3]| words.map(u64::from_le_bytes))
            .map(|[pointer, size, damage]| Tenancy {
                pointer,
                size,
                damage,
            })
            .collect()
    }

    /// The metadata, the tenancies, and the allocations of the `movers`. No others may have been
    /// written by the time that it is restored.
    pub fn snapshot(&self, movers: &[Crew]) -> Snapshot {
        let crews = (self.crews.iter()).map(|crew| (crew.tenancies, 24 * u64::from(crew.threads)));
        let held = (movers.iter().flat_map(|crew| self.tenancies(*crew)))
            .filter(|tenancy| tenancy.pointer != 0)
            .map(|tenancy| (tenancy.pointer, tenancy.size.next_multiple_of(16)));
        let ranges = crews.chain(held).chain([self.metadata]);
        Snapshot(ranges.map(|(at, size)| (at, self.read(at, size))).collect())
    }

    /// Goes back to a snapshot.
    pub fn restore(&mut self, Snapshot(ranges): &Snapshot) {
        for (address, contents) in ranges {
            self.simulator.write(*address, contents).unwrap();
        }
    }
}
