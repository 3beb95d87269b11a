//! Growth, export and snapshots, through CUDA's virtual memory calls.

use aleator_host::{Contents, Device, Error, Heap, Pool};

use super::owner::{Owner, must};
use crate::rig::*;
use crate::stand_in::on_the_stand_in;

#[test]
#[ignore = "needs the stand-in driver"]
fn a_growth_or_trim_with_any_call_failing_leaves_the_heap_as_it_was() {
    on_the_stand_in(|stand_in| {
        let gpu = gpu();
        stand_in.fail_each_call(|| {
            // Its headers and its list of vacancies are in different blocks, so a change takes several writes.
            let heap = Heap::growable(&gpu, 2 * MIB, 256 * MIB)?;
            let state = || Ok::<_, Error>((heap.statistics()?, gpu.free_bytes()?));
            let (before, sound) = (state()?, |_: &Error| heap.check(drop).unwrap());
            let unchanged = |_: &Error| assert_eq!(state().unwrap(), before);
            heap.grow(4 * MIB)
                .inspect_err(sound)
                .inspect_err(unchanged)?;
            heap.trim().inspect_err(sound)?;
            assert_eq!(state()?, before);
            Ok(())
        });
    });
}

#[test]
#[ignore = "needs the stand-in driver"]
fn each_failed_call_of_an_export_or_a_snapshot_gives_a_typed_error_and_leaks_nothing() {
    on_the_stand_in(|stand_in| {
        let gpu = gpu();
        let pool = Pool::growable(&gpu, 1, 1000, 4096).unwrap();
        pool.allocate(5000).unwrap();
        stand_in.fail_each_call(|| {
            let mut file = Vec::new();
            pool.save_to(&mut file, Contents::Data)?;
            let (copy, _) = Pool::restore(&gpu, &open(file)?)?;
            copy.export()?.map(&gpu).map(drop)
        });
    });
}

/// The stand-in holds a kernel back until something waits for its stream, which a GPU cannot be made to do.
#[test]
#[ignore = "needs the stand-in driver"]
fn the_host_allocates_beside_another_streams_kernel_but_trims_and_drops_after_it() {
    on_the_stand_in(|_| {
        let (gpu, owner) = (gpu(), Owner::linked(true));
        let heap = Heap::growable(&gpu, 2 * MIB, 64 * MIB).unwrap();
        owner.bind(&heap).unwrap();
        heap.grow(8 * MIB).unwrap();
        // This leaves a slab for the host's small allocation below the run.
        heap.free(heap.allocate(8).unwrap()).unwrap();
        let run = heap.allocate(4 * MIB).unwrap();
        owner.start(c"grab", 40, 0);
        owner.start(c"poke", 1, run.0 + 4 * MIB - 4);
        stored(&heap, &[1; 8]);
        heap.free(run).unwrap();
        assert_eq!(live(&heap), 1);
        assert_eq!(heap.trim().unwrap(), 8 * MIB);
        assert_eq!(live(&heap), 41);
        owner.start(c"grab", 40, 0);
        drop(heap);
        must!(cuStreamSynchronize(owner.stream));
    });
}

#[test]
#[ignore = "needs a CUDA driver"]
fn heaps_on_two_gpus_know_nothing_of_each_other() {
    alone(&[("ALEATOR_STAND_IN_DEVICES", "2")], || {
        let gpu = gpu();
        let another = match Device::cuda(1) {
            Err(Error::NoGpu(_)) if gpu.is_hardware() => return skip("it needs two GPUs"),
            another => another.unwrap(),
        };
        let [first, second] =
            [&*gpu, &another].map(|it| Heap::growable(it, 2 * MIB, 64 * MIB).unwrap());
        let borrowed = Owner::linked(true)
            .buffer(second.buffer().address().0, 8)
            .map(drop);
        expect_rejected(borrowed, "is on GPU 1");
        let (ours, theirs) = (kernels(&first), kernels(&second));
        let state = || (first.statistics().unwrap(), gpu.free_bytes().unwrap());
        let untouched = state();
        second.grow(8 * MIB).unwrap();
        theirs.grab(5).unwrap();
        assert_eq!(state(), untouched);
        let handed = once(&ours.0, "pages_of", &[(&second).into(), 0u64.into()]);
        expect_rejected(handed, "on another device");
        let freed = first.free(second.allocate(1).unwrap());
        assert!(matches!(freed, Err(Error::InvalidFree { .. })));

        // A fault ends one GPU's context, and not the other's.
        ours.poke(64).unwrap_err();
        assert_eq!(live(&second), 6);
    });
}

#[test]
#[ignore = "needs the stand-in driver"]
fn without_virtual_memory_a_heap_is_of_fixed_size_and_says_so() {
    let test = || {
        let gpu = gpu();
        let heap = Heap::growable(&gpu, 4 * MIB, 1 << 30).unwrap();
        assert!(!heap.can_grow());
        assert_eq!(heap.statistics().unwrap().maximum_bytes, 4 * MIB);
        let starved = heap.run_growing(|| heap.allocate(8 * MIB).map(drop).or(Ok(())), || Ok(()));
        for result in [heap.grow(1).map(drop), heap.export().map(drop), starved] {
            let error = expect_error(result, "virtual memory");
            assert!(matches!(error, Error::FixedSize(_)));
        }
        kernels(&heap).grab(5).unwrap();
        let pointer = stored(&heap, b"kept");
        let (copy, relocation) = Heap::restore(&gpu, &snapshot(&heap)).unwrap();
        let text = read(&copy, relocation.translate(pointer).unwrap()).unwrap();
        assert_eq!((&text, copy.allocations().unwrap().len()), (b"kept", 6));
        assert_eq!(Pool::growable(&gpu, 10, 1000, 48).unwrap().capacity(), 480);
    };
    on_the_stand_in(|_| alone(&[("ALEATOR_STAND_IN_VIRTUAL", "off")], test));
}

#[test]
#[ignore = "needs the stand-in driver"]
fn a_heap_grows_where_memory_for_rdma_is_offered_and_does_not_work() {
    let test = || {
        let gpu = gpu();
        let heap = Heap::growable(&gpu, 2 * MIB, 64 * MIB).unwrap();
        heap.grow(8 * MIB).unwrap();
        let run = heap.allocate(8 * MIB).unwrap();
        kernels(&heap).poke(run.0 + 8 * MIB - 4).unwrap();
    };
    on_the_stand_in(|_| alone(&[("ALEATOR_STAND_IN_RDMA", "wsl2")], test));
}
