//! Heaps from cudarc's types.

use std::sync::Arc;

use aleator_host::{Buffer, Heap, Pool, link};
use cudarc::driver::{CudaModule, CudaSlice, CudaStream, DeviceRepr, LaunchConfig, PushKernelArg};

use super::HEAP_BYTES;
use super::owner::new_context;
use crate::rig::*;
use crate::stand_in::on_the_stand_in;

fn threads(count: u32) -> LaunchConfig {
    LaunchConfig {
        grid_dim: (1, 1, 1),
        block_dim: (count, 1, 1),
        shared_mem_bytes: 0,
    }
}

fn start(ptx: &str) -> (Arc<CudaStream>, Arc<CudaModule>) {
    let context = new_context(true);
    let module = context.load_module(ptx.into()).unwrap();
    (context.new_stream().unwrap(), module)
}

fn memory(stream: &Arc<CudaStream>) -> CudaSlice<u8> {
    stream.alloc_zeros(HEAP_BYTES).unwrap()
}

fn pages_of(stream: &Arc<CudaStream>, module: &Arc<CudaModule>, handle: impl DeviceRepr) -> u64 {
    let kernel = module.load_function("pages_of").unwrap();
    let mut out = stream.alloc_zeros::<u64>(1).unwrap();
    let mut launch = stream.launch_builder(&kernel);
    // SAFETY: it takes a handle, and writes one word.
    unsafe { launch.arg(&handle).arg(&mut out).launch(threads(1)) }.unwrap();
    stream.clone_dtoh(&out).unwrap()[0]
}

#[test]
#[ignore = "needs a CUDA driver"]
fn a_heap_works_on_its_slices_stream_and_may_outlive_its_owners() {
    for (primary, default_stream) in [(true, true), (true, false), (false, true), (false, false)] {
        driver().keeping(&["live", "misuses"], || {
            let context = new_context(primary);
            let stream = match default_stream {
                true => context.default_stream(),
                false => context.new_stream().unwrap(),
            };
            let module = context.load_module(link(KERNELS).unwrap().into()).unwrap();
            let heap = Heap::from_cudarc(memory(&stream)).unwrap();
            heap.bind_cudarc(&module).unwrap();
            let grab = module.load_function("grab").unwrap();
            // SAFETY: it takes no arguments, and the heap lives.
            unsafe { stream.launch_builder(&grab).launch(threads(40)) }.unwrap();
            assert_eq!(live(&heap), 40);
            drop((grab, module, stream, context));
            assert_eq!(live(&heap), 40);
        });
    }
}

#[test]
#[ignore = "needs a CUDA driver"]
fn shared_memory_stays_its_owners_and_handles_are_arguments() {
    let _driver = driver();
    let (stream, module) = start(&link(KERNELS).unwrap());
    let shared = Arc::new(memory(&stream));
    let heap = Heap::from_cudarc(shared.clone()).unwrap();
    let pool = Pool::within(Buffer::from_cudarc(memory(&stream)).unwrap(), 4096, 0).unwrap();
    assert_eq!(
        pages_of(&stream, &module, heap.handle()),
        heap.layout().data()
    );
    assert_eq!(
        pages_of(&stream, &module, pool.handle()),
        pool.buffer().address().0
    );
    drop(heap);
    let memory = Arc::into_inner(shared).unwrap();
    assert_eq!(&stream.clone_dtoh(&memory).unwrap()[..4], b"ALEH");
}

#[test]
#[ignore = "needs a CUDA driver"]
fn a_module_that_is_not_linked_is_refused() {
    let _driver = driver();
    let (stream, module) = start(BARE);
    let heap = Heap::from_cudarc(memory(&stream)).unwrap();
    expect_rejected(heap.bind_cudarc(&module), "aleator_host::link");
}

#[test]
#[ignore = "needs the stand-in driver"]
fn each_failed_call_gives_a_typed_error_and_leaks_nothing() {
    on_the_stand_in(|stand_in| {
        let (stream, module) = start(&link(KERNELS).unwrap());
        let memory = Arc::new(memory(&stream));
        // cudarc takes the codes of its own calls in a closed enum.
        stand_in.fail_each_call_with([2, 999], || {
            Heap::from_cudarc(memory.clone())?.bind_cudarc(&module)
        });
    });
}
