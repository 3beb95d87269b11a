//! Checked mode as the simulator has it: a bad access stops its launch.

use super::*;

#[test]
fn an_underrun_of_the_first_page_is_stopped() {
    let rig = Rig::new(&simulator());
    let pointer = rig.take(100);
    let before = rig.heap.layout().data() - 1;
    rig.poke(before as i64 - pointer.0 as i64).unwrap_err();
    assert_eq!(rig.only_finding(FindingKind::WildAccess).address.0, before);
}

#[test]
fn an_overrun_of_one_byte_stops_at_its_line_and_names_the_allocation() {
    let rig = Rig::new(&simulator());
    for size in [0, 1, 13, 16, 64, 1000, 65_536] {
        let pointer = rig.take(size);
        if size > 0 {
            rig.poke(size as i64 - 1).unwrap();
        }
        let fault = rig.poke(size as i64).unwrap_err();
        let finding = rig.only_finding(FindingKind::Overrun);
        assert!(matches!(&fault, Error::Fault(text) if *text == finding.to_string()));
        let words = format!("offset {size} of the {size}-byte allocation at {pointer}, just past");
        assert!(fault.to_string().contains(&words), "{fault}");
        assert_eq!(finding.address.0, pointer.0 + size);
        expect_site(&finding.culprit, "poke", "st.global.u8", "[offset] = 1");
        expect_site(&finding.allocated, "take", "call", "malloc(size)");
        assert_eq!(finding.freed, None);
        rig.give();
        rig.expect_clean(0);
    }
}

#[test]
fn a_read_that_straddles_the_end_and_an_underrun_are_stopped() {
    let rig = Rig::new(&simulator());
    rig.take(3);
    let fault = expect_error(rig.peek(), "a 4-byte read");
    assert!(fault.to_string().contains("runs past"), "{fault}");
    rig.only_finding(FindingKind::Overrun);
    let pointer = rig.take(3);
    expect_error(rig.poke(-1), &format!("underrun, 1 byte before {pointer}"));
}

#[test]
fn a_use_after_free_names_both_calls_in_quarantine_and_after_it() {
    let rig = Rig::new(&simulator());
    let pointer = rig.take(24);
    rig.give();
    let others: Vec<_> = (0..8).map(|_| rig.heap.allocate(24).unwrap()).collect();
    for _ in 0..2 {
        rig.peek().unwrap_err();
        let finding = rig.only_finding(FindingKind::UseAfterFree);
        assert_eq!(finding.allocation, Some(pointer));
        assert_eq!(finding.size, Some(24));
        expect_site(&finding.culprit, "peek", "ld.global.u32", "*out =");
        expect_site(&finding.allocated, "take", "call", "malloc(size)");
        expect_site(&finding.freed, "give", "call", "free(slots[thread()]");
        // Counting empties the quarantine.
        rig.expect_clean(others.len() as u64);
    }
}

#[test]
fn a_pointer_from_before_realloc_is_stale() {
    let rig = Rig::new(&simulator());
    let moved = Buffer::zeroed(rig.heap.device(), 8 * THREADS).unwrap();
    let resize = || rig.launch("resize", &[(&moved).into(), 25u64.into()]);
    rig.take(24);
    resize().unwrap();
    rig.poke(0).unwrap_err();
    let finding = rig.only_finding(FindingKind::UseAfterFree);
    expect_site(&finding.freed, "resize", "call", "aleator_realloc");
    resize().unwrap();
    assert_eq!(rig.only_finding(FindingKind::DoubleFree).count, THREADS);
    assert_eq!(moved.to_vec().unwrap(), [0; 8 * THREADS as usize]);
}

#[test]
fn a_call_through_a_pointer_is_checked_and_has_no_line() {
    let ptx = ".version 7.0\n.target sm_70\n.address_size 64
        .extern .func (.param .b64 result) malloc(.param .b64 size);
        .entry k() {
            .reg .b64 %function, %pointer;
            shape: .callprototype (.param .b64 _) _ (.param .b64 _);
            mov.u64 %function, malloc;
            call (%pointer), %function, (10), shape;
            st.u8 [%pointer+10], 1;
        }";
    let heap = Heap::new(&simulator(), 1 << 20).unwrap();
    let module = heap.load_checked(ptx).unwrap();
    once(&module, "k", &[]).unwrap_err();
    let site = heap.take_findings().remove(0).allocated.unwrap();
    assert_eq!((site.kernel.as_deref(), site.line), (Some("k"), None));
}

#[test]
fn a_full_heap_gives_null_and_still_shrinks() {
    let rig = Rig::on(Heap::new(&simulator(), 64 << 10).unwrap());
    for size in [u64::MAX, u64::MAX - 63, 1 << 47] {
        assert_eq!(rig.take(size), DevicePtr(0));
    }
    let all = rig.heap.allocate(rig.heap.capacity() - 64).unwrap();
    rig.slots.write(&all.0.to_le_bytes()).unwrap();
    let slots = || (&rig.slots).into();
    once(&rig.module, "resize", &[slots(), slots(), 5u64.into()]).unwrap();
    assert_eq!(rig.slots.read::<u64>().unwrap()[0], all.0);
    rig.launch("poke", &[0u32.into(), 5i64.into()]).unwrap_err();
    assert_eq!(rig.only_finding(FindingKind::Overrun).size, Some(5));
}

#[test]
fn a_buffer_is_not_poisoned_once_its_heap_has_gone() {
    let device = simulator();
    let memory = Buffer::zeroed(&device, 1 << 20).unwrap();
    let mut rig = Rig::on(Heap::within(memory.clone(), 0).unwrap());
    rig.take(8);
    rig.heap = Heap::new(&device, 1 << 20).unwrap();
    // The module keeps the old heap, and its checks.
    rig.poke(8).unwrap_err();
    rig.module = rig.heap.load(&BUGS).unwrap();
    rig.poke(8).unwrap();
}
