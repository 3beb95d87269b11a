//! Heaps from cust's types.

use std::sync::Arc;

use aleator_host::{Heap, link};
use cust::prelude::*;

use super::HEAP_BYTES;
use crate::rig::*;
use crate::stand_in::on_the_stand_in;

fn start(ptx: &str) -> (Context, Arc<Stream>, Module) {
    let context = cust::quick_init().unwrap();
    let stream = Stream::new(StreamFlags::DEFAULT, None).unwrap();
    let module = Module::from_ptx(ptx, &[]).unwrap();
    (context, Arc::new(stream), module)
}

#[test]
#[ignore = "needs a CUDA driver"]
fn a_heap_works_on_the_stream_and_may_outlive_its_owners_on_any_thread() {
    driver().keeping(&["misuses", "destroyed_with_context"], || {
        let (context, stream, module) = start(&link(KERNELS).unwrap());
        let heap = Heap::from_cust(DeviceBuffer::zeroed(HEAP_BYTES).unwrap(), &stream).unwrap();
        heap.bind_cust(&module).unwrap();
        // SAFETY: it takes no arguments, and the heap lives.
        unsafe { launch!(module.grab<<<1, 40, 0, stream>>>()) }.unwrap();
        assert_eq!(live(&heap), 40);
        drop((module, stream, context));
        let last = move || assert_eq!(live(&heap), 40);
        std::thread::spawn(last).join().unwrap();
    });
}

#[test]
#[ignore = "needs a CUDA driver"]
fn shared_memory_stays_its_owners_and_a_handle_is_an_argument() {
    let _driver = driver();
    let (_context, stream, module) = start(&link(KERNELS).unwrap());
    let memory = Arc::new(DeviceBuffer::zeroed(HEAP_BYTES).unwrap());
    let heap = Heap::from_cust(memory.clone(), &stream).unwrap();
    let out = DeviceBuffer::<u64>::zeroed(1).unwrap();
    // SAFETY: it takes a handle, and writes one word.
    unsafe { launch!(module.pages_of<<<1, 1, 0, stream>>>(heap.handle(), out.as_device_ptr())) }
        .unwrap();
    stream.synchronize().unwrap();
    assert_eq!(out.as_host_vec().unwrap(), [heap.layout().data()]);
    drop(heap);
    assert_eq!(&memory.as_host_vec().unwrap()[..4], b"ALEH");
}

#[test]
#[ignore = "needs a CUDA driver"]
fn a_module_that_is_not_linked_is_refused() {
    let _driver = driver();
    let (_context, stream, module) = start(BARE);
    let heap = Heap::from_cust(DeviceBuffer::zeroed(HEAP_BYTES).unwrap(), &stream).unwrap();
    expect_rejected(heap.bind_cust(&module), "aleator_host::link");
}

#[test]
#[ignore = "needs the stand-in driver"]
fn each_failed_call_gives_a_typed_error_and_leaks_nothing() {
    on_the_stand_in(|stand_in| {
        let (_context, stream, module) = start(&link(KERNELS).unwrap());
        let memory = Arc::new(DeviceBuffer::zeroed(HEAP_BYTES).unwrap());
        // cust takes the codes of its own calls in a closed enum.
        stand_in.fail_each_call_with([2, 999], || {
            Heap::from_cust(memory.clone(), &stream)?.bind_cust(&module)
        });
    });
}
