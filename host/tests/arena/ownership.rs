//! What the host's types keep alive, and what they refuse.

use aleator_host::{Argument, Error, Heap, Module, Pool, link};

use crate::rig::*;

#[test]
fn on_the_simulator_a_module_an_argument_and_a_variable_each_keep_their_heap() {
    let device = simulator_of(100 * MIB);
    let heap = || Heap::new(&device, 64 * MIB);
    let is_kept = || matches!(heap(), Err(Error::OutOfMemory { .. }));
    let kernels = kernels(&heap().unwrap());
    assert!(kernels.take(&[8]) != [0] && is_kept());
    drop(kernels);
    let module = Module::load(&device, KERNELS).unwrap();
    let argument = Argument::from(&heap().unwrap());
    assert!(is_kept());
    module.set("handle", argument).unwrap();
    assert!(is_kept());
    drop(module);
    heap().unwrap();
}

#[test]
fn an_unbound_module_gets_null_and_takes_only_heaps_of_its_own_device() {
    let device = device();
    let load = |ptx: &str| Module::load(&device, ptx).unwrap();
    let kernels = Kernels(load(&link(KERNELS).unwrap()), device.clone());
    assert_eq!(kernels.take(&[8]), [0]);
    let (mut module, elsewhere) = (kernels.0, simulator());
    let heap = Heap::new(&elsewhere, MIB).unwrap();
    expect_error(module.bind(&heap), "another device");
    let pool = Pool::new(&elsewhere, 1, 16).unwrap();
    let arguments = [(&pool).into(), 0u64.into()];
    expect_error(once(&module, "pages_of", &arguments), "another device");
    expect_error(module.set("handle", &pool), "another device");
    let heap = Heap::new(&device, MIB).unwrap();
    expect_error(load(KERNELS).bind(&heap), "not linked");
    // Release 0.1.0 has no such variable, and another layout.
    let older = aleator_ptx::link(KERNELS)
        .unwrap()
        .replace("BOUND_V2", "BOUND");
    expect_error(load(&older).bind(&heap), "link its original PTX again");
}

#[test]
fn an_impossible_pool_is_an_error() {
    let device = device();
    for (pages, page_size) in [(0, 16), (10, 0), (10, 24)] {
        let pool = Pool::new(&device, pages, page_size);
        assert!(matches!(pool, Err(Error::Layout(_))), "{pool:?}");
    }
    let pool = Pool::new(&device, u32::MAX, 1 << 31);
    assert!(matches!(pool, Err(Error::OutOfMemory { .. })), "{pool:?}");
}

#[test]
fn things_may_be_dropped_in_any_order_and_then_all_memory_is_back() {
    let device = device_of(100 * MIB);
    for order in 0..24 {
        let heap = Heap::growable(&device, 8 * MIB, 1 << 30).unwrap();
        heap.grow(60 * MIB).unwrap();
        let (kernels, pointer) = (kernels(&heap), heap.allocate(4).unwrap());
        kernels.take(&[100]);
        let mut owners: Vec<Box<dyn std::any::Any>> = vec![
            Box::new(kernels),
            Box::new(heap.buffer().clone()),
            Box::new(Argument::from(&heap)),
            Box::new(heap),
        ];
        let (mut choices, read) = (order, || device.read(pointer, &mut [0; 4]));
        while let left @ 1.. = owners.len() {
            read().unwrap();
            owners.remove(choices % left);
            choices /= left;
        }
        device.expect_bad_address(read(), "not inside one allocation");
    }
}
