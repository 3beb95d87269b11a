//! The races. Each names its scene, its calls, and how many of its `Take`s may be served.

use crate::model::Call::{Give, GiveBack, GiveToo, Take};
use crate::model::Model;
use crate::scene::{DATA, GRAIN, Scene};

/// The smallest page: four slots of 16 bytes, or two of 32.
const PAGE: u64 = 64;
/// The bytes that one word of 16-byte slots covers.
const WORD: u64 = 32 * GRAIN;

/// The `scene` holds each of `held`. One thread frees the last, while another asks for `wanted`.
fn hand_off(mut scene: Scene, held: &[u64], wanted: u64) -> Model {
    let last = held.iter().map(|&bytes| scene.take(bytes)).last().unwrap();
    Model::new(scene, &[&[Give(last)], &[Take(wanted)]], 0..=1).leaving(wanted)
}

fn page() -> Scene {
    Scene::heap(1, PAGE)
}

/// `scene` with all of it taken 16 bytes at a time, but for the `spare` grains.
fn full(mut scene: Scene, spare: &[u64]) -> Scene {
    scene.fill(GRAIN);
    spare
        .iter()
        .for_each(|grain| scene.give(DATA + grain * GRAIN));
    scene
}

/// A run, on a page that was a slab of 16-byte slots. The class's hint still names it.
fn former_slab() -> Scene {
    let mut scene = page();
    scene.borrow(16);
    scene.take(PAGE);
    scene
}

/// The last slot of a slab's first word.
const EDGE: u64 = DATA + WORD - GRAIN;

/// A slab of two words. Its only gap is so many `slots` from the last of the first word on.
fn gap_across_words(slots: u64) -> Scene {
    full(Scene::heap(1, 2 * WORD), &Vec::from_iter(31..31 + slots))
}

/// The same, with the gap lent out as one allocation.
fn span_across_words() -> Scene {
    let mut scene = gap_across_words(3);
    scene.take(48);
    scene
}

/// Declares the models, each with the most preemptions for loom, or `_` if its lanes cooperate, and
/// the most detours for `warps`.
macro_rules! models {
    (@loom _) => { None };
    (@loom $preemptions:literal) => { Some($preemptions) };
    ($($name:ident($preemptions:tt, $detours:literal) $body:block)*) => {
        pub const ALL: &[crate::Entry] = &[$($name::ENTRY),*];

        $(mod $name {
            use super::*;

            pub const ENTRY: crate::Entry = crate::Entry {
                name: stringify!($name),
                preemptions: models!(@loom $preemptions),
                detours: $detours,
                build: || $body,
            };

            #[test]
            fn holds() {
                ENTRY.check();
            }
        })*
    };
}

models! {
    // Claim against claim.
    three_claims_share_two_slots(0, 2) {
        Model::new(full(page(), &[1, 2]), &[&[Take(16)][..]; 3], 2..=2)
    }
    three_claims_share_two_pages(0, 2) {
        Model::new(Scene::pool(2), &[&[Take(16)][..]; 3], 2..=2)
    }
    the_last_empty_page_serves_both_who_would_open_it(1, 2) {
        Model::new(page(), &[&[Take(32)], &[Take(32)]], 2..=2)
    }
    two_classes_that_refill_at_once_are_both_served(1, 2) {
        Model::new(Scene::heap(2, PAGE), &[&[Take(16)], &[Take(32)]], 2..=2)
    }
    two_classes_share_the_last_page(1, 2) {
        let mut scene = page();
        scene.borrow(16);
        Model::new(scene, &[&[Take(16)], &[Take(32)]], 1..=2)
    }
    room_that_moves_from_a_slab_to_an_empty_page_is_found(_, 2) {
        let mut scene = Scene::heap(2, PAGE);
        let (run, _) = (scene.take(PAGE), scene.take(32));
        Model::new(scene, &[&[Give(run), Take(32), Take(32)], &[Take(32)]], 3..=3)
    }
    room_that_moves_behind_a_scan_for_a_run_is_found(_, 2) {
        let mut scene = Scene::heap(34, PAGE);
        let [low, _] = [2, 30].map(|pages| scene.take(pages * PAGE));
        Model::new(scene, &[&[Give(low), Take(2 * PAGE)], &[Take(2 * PAGE)]], 2..=2)
    }
    room_that_moves_behind_a_scan_of_a_pool_is_found(_, 3) {
        // Single pages come from the richer word.
        let scene = full(Scene::pool(66), &[0, 1, 3]);
        let top = DATA + 64 * GRAIN;
        Model::new(scene, &[&[Give(top), Give(top + GRAIN), Take(16)], &[Take(32)]], 2..=2)
    }

    // Claim against free, and a summary marked full against a free.
    a_page_passes_on_while_its_window_is_marked_full(3, 5) { hand_off(Scene::pool(3), &[32, 16], 16) }
    a_slot_passes_on_while_its_slab_is_unlisted(2, 3) { hand_off(page(), &[32, 32], 32) }
    a_slot_passes_to_a_claim_that_reserved_another(2, 3) {
        let mut scene = page();
        let slots = [16; 4].map(|bytes| scene.take(bytes));
        scene.give(slots[2]);
        Model::new(scene, &[&[Give(slots[0])], &[Take(16)]], 1..=1)
    }
    a_free_is_not_hidden_by_marks_on_two_levels(_, 2) {
        let mut scene = Scene::heap(33, PAGE);
        let [_, last] = [32, 1].map(|pages| scene.take(pages * PAGE));
        // All is unlisted, and then the last page's row is listed again.
        assert_eq!(scene.try_take(16), None);
        scene.give(last);
        hand_off(scene, &[PAGE], 16)
    }
    a_failure_is_not_remembered_past_a_free(_, 2) {
        // A hint names the last page, so only the list of room can show that it is empty.
        let mut scene = Scene::heap(34, PAGE);
        let [_, run, slot] = [32 * PAGE, PAGE, 16].map(|bytes| scene.take(bytes));
        assert_eq!(scene.try_take(PAGE), None);
        scene.give(run);
        Model::new(scene, &[&[Give(slot)], &[Take(2 * PAGE)]], 0..=1).leaving(2 * PAGE)
    }
    a_flag_is_not_cleared_behind_an_unlisting(1, 2) {
        let (scene, taker) = (full(page(), &[]), &[Take(16), Take(16)]);
        Model::new(scene, &[&[Give(DATA)], taker], 0..=1)
    }

    // A slab changes class, or becomes a run, against allocation from it.
    a_slab_does_not_become_a_run_under_a_claim(1, 2) {
        let mut scene = page();
        scene.borrow(16);
        Model::new(scene, &[&[Take(16)], &[Take(PAGE)]], 1..=1)
    }
    a_stale_hint_does_no_harm_to_a_run(1, 2) {
        Model::new(former_slab(), &[&[Give(DATA), Take(PAGE)], &[Take(16)]], 1..=1)
    }
    one_of_two_frees_of_a_slot_is_refused(3, 5) {
        Model::new(full(page(), &[]), &[&[GiveToo(DATA)][..]; 2], 0..=0)
    }

    // Spans.
    overlapping_spans_lose_no_slot(1, 2) {
        Model::new(gap_across_words(3), &[&[Take(48)], &[Take(32)]], 1..=1)
    }
    a_span_is_undone_for_a_slot(1, 2) {
        Model::new(gap_across_words(2), &[&[Take(32)], &[Take(16), Take(16)]], 1..=2)
    }
    one_of_two_frees_of_a_span_is_refused(3, 4) {
        Model::new(span_across_words(), &[&[GiveToo(EDGE)][..]; 2], 0..=0)
    }
    a_span_passes_to_a_slot_that_is_freed_in_turn(_, 3) {
        Model::new(span_across_words(), &[&[Give(EDGE)], &[Take(16), GiveBack]], 0..=1).leaving(48)
    }
    a_spans_end_passes_on_before_its_start(_, 2) {
        let mut scene = gap_across_words(4);
        scene.take(48);
        Model::new(scene, &[&[Give(EDGE)], &[Take(32)]], 0..=1)
    }
    a_span_passes_to_a_run(2, 3) {
        let mut scene = full(page(), &[1, 2]);
        let span = scene.take(32);
        scene.keep(&[span]);
        Model::new(scene, &[&[Give(span)], &[Take(PAGE)]], 0..=1)
    }

    // Overlapping runs, with undo.
    overlapping_heap_runs_lose_no_page(_, 2) {
        Model::new(Scene::heap(4, PAGE), &[&[Take(4 * PAGE)], &[Take(3 * PAGE)]], 1..=1)
    }
    a_run_that_fails_never_fails_a_small_request(_, 2) {
        // The list of room still has the last page but one, which is in use.
        let mut scene = Scene::heap(3, PAGE);
        let [low, _] = [PAGE; 2].map(|bytes| scene.take(bytes));
        scene.give(low);
        Model::new(scene, &[&[Take(3 * PAGE)], &[Take(PAGE), Take(16)]], 2..=2)
    }
    a_slab_of_several_pages_is_not_released_under_a_claim(1, 2) {
        let mut scene = Scene::heap(3, PAGE);
        let slot = scene.take(96);
        Model::new(scene, &[&[Give(slot)], &[Take(96)]], 0..=1).leaving(3 * PAGE)
    }
    overlapping_pool_runs_lose_no_page(1, 4) {
        let scene = full(Scene::pool(66), &[62, 63, 64, 65]);
        Model::new(scene, &[&[Take(64)], &[Take(32)]], 1..=1)
    }
    a_doomed_pool_run_takes_no_part_of_a_word(2, 4) {
        Model::new(Scene::pool(2), &[&[Take(32)], &[Take(16), Take(16)]], 1..=2).filling()
    }
    one_of_two_frees_of_a_run_is_refused(3, 5) {
        let mut scene = Scene::heap(2, PAGE);
        let run = scene.take(2 * PAGE);
        Model::new(scene, &[&[GiveToo(run)][..]; 2], 0..=0)
    }
    one_of_two_frees_that_empty_a_slab_of_several_pages_is_refused(2, 3) {
        let mut scene = Scene::heap(3, PAGE);
        let slot = scene.take(96);
        Model::new(scene, &[&[GiveToo(slot)][..]; 2], 0..=0)
    }

    // Data handed from one owner to the next.
    a_pool_run_passes_to_another(3, 5) { hand_off(Scene::pool(3), &[16, 32], 32) }
    a_heap_run_passes_to_another(1, 2) { hand_off(page(), &[PAGE], PAGE) }
    a_run_becomes_a_slab(2, 3) { hand_off(page(), &[PAGE], 32) }
    a_slab_becomes_a_run(1, 2) { hand_off(page(), &[32], PAGE) }
    a_slab_changes_class(2, 3) { hand_off(page(), &[32], 16) }
    a_run_passes_through_one_who_evicts_it_to_a_third(_, 2) {
        Model::new(former_slab(), &[&[Give(DATA)], &[Take(32)], &[Take(16)]], 0..=2)
    }
    a_slot_passes_through_the_free_that_ends_its_slab(_, 1) {
        let mut scene = Scene::heap(3, PAGE);
        let [low, high] = [96; 2].map(|bytes| scene.take(bytes));
        Model::new(scene, &[&[Give(low)], &[Give(high), Take(PAGE)], &[Take(PAGE)]], 0..=2)
    }
    a_page_passes_through_a_new_slab_to_a_third(_, 1) {
        let mut scene = Scene::heap(3, PAGE);
        let runs = [PAGE; 3].map(|bytes| scene.take(bytes));
        scene.keep(&runs[2..]);
        Model::new(scene, &[&[Give(runs[2])], &[Take(96)], &[Take(96)]], 0..=2)
    }

    // Lanes that cooperate.
    lanes_hand_slots_to_lanes(_, 2) {
        let givers: &[&[_]] = &[&[Give(DATA)], &[Give(DATA + 16)]];
        let mut scene = full(page(), &[0, 1]);
        (0..2).for_each(|_| _ = scene.take(16));
        Model::of_warps(scene, &[givers, &[&[Take(16)][..]; 2]], 0..=2)
    }
    lanes_hand_scattered_slots_to_lanes(_, 2) {
        let (first, second) = (DATA + WORD - 16, DATA + WORD);
        let mut scene = full(Scene::heap(1, 2 * WORD), &[31, 32]);
        (0..2).for_each(|_| _ = scene.take(16));
        let givers: &[&[_]] = &[&[Give(first)], &[Give(second)]];
        Model::of_warps(scene, &[givers, &[&[Take(16)][..]; 2]], 0..=2)
    }
    lanes_hand_pages_to_lanes(_, 3) {
        let mut scene = Scene::pool(2);
        let pages = [scene.take(16), scene.take(16)];
        let givers: &[&[_]] = &[&[Give(pages[0])], &[Give(pages[1])]];
        Model::of_warps(scene, &[givers, &[&[Take(16)][..]; 2]], 0..=2)
    }
    lanes_that_mark_a_window_full_miss_no_free(_, 3) {
        let mut scene = full(Scene::pool(129), &[0]);
        // It is full, but listed. Only the second lane reads the last page's word.
        scene.stall(16, 1);
        scene.live.insert(DATA, 16);
        let last = DATA + 128 * GRAIN;
        Model::of_warps(scene, &[&[&[Give(last)]], &[&[Take(16)][..]; 2]], 0..=1)
    }
    a_page_passes_through_a_lane_that_helps_to_claim_it(_, 1) {
        let mut scene = Scene::heap(16, PAGE);
        let runs = [PAGE; 10].map(|bytes| scene.take(bytes));
        scene.keep(&[runs[1], runs[9]]);
        let takers: &[&[_]] = &[&[Take(8 * PAGE)], &[Take(PAGE)]];
        Model::of_warps(scene, &[&[&[Give(runs[9])]], takers], 1..=2)
    }
    lanes_hand_slots_to_lanes_that_reserved_others(_, 2) {
        let mut scene = page();
        let slots = [16; 4].map(|bytes| scene.take(bytes));
        scene.keep(&slots[..2]);
        let givers: &[&[_]] = &[&[Give(slots[0])], &[Give(slots[1])]];
        Model::of_warps(scene, &[givers, &[&[Take(16)][..]; 2]], 2..=2)
    }
    lanes_that_refill_a_hint_serve_each_other(_, 1) {
        let mut scene = Scene::heap(2, PAGE);
        scene.arena.launch_size = 5;
        Model::of_warps(scene, &[&[&[Take(16)][..]; 3], &[&[Take(16)][..]; 2]], 5..=5)
    }
    a_lane_gets_back_the_slot_that_another_freed_for_it(_, 3) {
        let lanes: &[&[_]] = &[&[Give(DATA), Take(16)], &[Give(DATA + 16), Give(0)]];
        Model::of_warps(full(page(), &[]), &[lanes], 1..=1)
    }
    a_lane_gets_the_slab_that_another_emptied_for_it(_, 3) {
        let mut scene = page();
        let [low, high] = [32, 32].map(|bytes| scene.take(bytes));
        assert_eq!(scene.try_take(PAGE), None);
        Model::of_warps(scene, &[&[&[Give(low), Give(0)], &[Give(high), Take(PAGE)]]], 1..=1)
    }
    a_lane_gets_back_the_pages_that_another_freed_for_it(_, 4) {
        let lanes: &[&[_]] = &[&[Give(DATA), Give(0)], &[Give(DATA + 16), Take(32)]];
        Model::of_warps(full(Scene::pool(2), &[]), &[lanes], 1..=1)
    }
    of_two_lanes_that_free_one_slot_one_is_refused(_, 5) {
        let givers: &[&[_]] = &[&[GiveToo(DATA)], &[Give(DATA + 16)], &[GiveToo(DATA)]];
        let mut scene = full(page(), &[]);
        scene.keep(&[DATA, DATA + 16]);
        Model::of_warps(scene, &[givers, &[&[Give(0)]]], 0..=0)
    }
}
