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
    Model::new(scene, &[&[Give(last)], &[Take(wanted)]], 0..=1)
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

/// One slab of 16-byte slots that is marked as perhaps empty, with all its words open. The slots
/// that are `kept` are live, and their words have no duty.
fn drained(words: u64, kept: &[u64]) -> Scene {
    let mut scene = full(Scene::heap(1, words * WORD), &[]);
    scene.keep(&[]);
    (0..32 * words).for_each(|_| _ = scene.take(GRAIN));
    scene.keep(kept);
    scene
}

/// A run, on a page that was a slab of 16-byte slots. The class's seat still names it.
fn former_slab() -> Scene {
    let mut scene = page();
    scene.borrow(16);
    scene.take(PAGE);
    scene
}

/// The first slot of the last of four words.
const HIGH: u64 = DATA + 3 * WORD;

/// A slab of four words that is marked as perhaps empty. Its only live slots are `high` ones, and
/// their word has the duty to inspect. It takes two closers to leave that, one of which has stalled.
fn guarded(high: &[u64]) -> Scene {
    let mut scene = drained(4, high);
    // The first marks the slab as closing, and gives the high word the duty.
    scene.stall(4 * WORD, 2);
    let low = scene.take(GRAIN);
    assert!(low < HIGH, "the seat leads to the last word");
    // The second finds the low word first, and gives it the duty too.
    assert_eq!(scene.try_take(4 * WORD), None);
    scene.give(low);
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
    three_claims_share_two_slots(3, 5) {
        Model::new(full(page(), &[1, 2]), &[&[Take(16)][..]; 3], 2..=2)
    }
    three_claims_share_two_pages(0, 2) {
        Model::new(Scene::pool(2), &[&[Take(16)][..]; 3], 2..=2)
    }
    the_last_vacant_page_serves_both_who_would_grow_into_it(1, 3) {
        Model::new(page(), &[&[Take(32)], &[Take(32)]], 2..=2)
    }
    two_classes_that_grow_at_once_get_a_page_each(2, 3) {
        Model::new(Scene::heap(2, PAGE), &[&[Take(16)], &[Take(32)]], 2..=2)
    }
    room_that_moves_from_a_slab_to_a_vacant_page_is_found(_, 3) {
        let mut scene = Scene::heap(2, PAGE);
        let (run, _) = (scene.take(PAGE), scene.take(32));
        Model::new(scene, &[&[Give(run), Take(32), Take(32)], &[Take(32)]], 3..=3)
    }
    room_that_moves_behind_a_scan_for_a_run_is_found(_, 3) {
        // Scans go down from the last page, and slabs start from the first.
        let mut scene = Scene::heap(33, PAGE);
        let top = scene.take(PAGE);
        scene.take(31 * PAGE);
        Model::new(scene, &[&[Give(top), Take(32)], &[Take(PAGE)]], 2..=2)
    }
    room_that_moves_behind_a_scan_of_a_pool_is_found(_, 3) {
        // Single pages come from the richer word.
        let scene = full(Scene::pool(66), &[0, 1, 3]);
        let top = DATA + 64 * GRAIN;
        Model::new(scene, &[&[Give(top), Give(top + GRAIN), Take(16)], &[Take(32)]], 2..=2)
    }

    // Claim against free, and a summary marked full against a free.
    a_page_passes_on_while_its_window_is_marked_full(3, 5) { hand_off(Scene::pool(3), &[32, 16], 16) }
    a_slot_passes_on_while_its_slab_is_marked_full(3, 5) { hand_off(page(), &[32, 32], 32) }
    a_slot_passes_on_while_a_long_slab_is_marked_full(1, 2) {
        // It is full, but listed, and the free's word is not one that a search reads first.
        let mut scene = Scene::heap(1, 16 * WORD);
        (0..512).for_each(|_| _ = scene.take(16));
        Model::new(scene, &[&[Give(DATA)], &[Take(16)]], 0..=1)
    }
    a_free_is_not_hidden_by_marks_on_two_levels(1, 5) {
        hand_off(Scene::heap(34, PAGE), &[32 * PAGE, PAGE, PAGE], PAGE)
    }
    a_free_is_not_hidden_while_its_row_is_pruned(2, 5) {
        let mut scene = Scene::heap(34, PAGE);
        scene.take(32 * PAGE);
        let run = scene.take(PAGE);
        Model::new(scene, &[&[Give(run)], &[Take(PAGE)]], 1..=1)
    }
    a_slab_is_not_unlisted_with_a_word_that_will_not_announce(2, 4) {
        Model::new(full(page(), &[]), &[&[Give(DATA)], &[Take(16), Take(16)]], 0..=1)
    }

    // A slab changes class, or becomes a run, against allocation from it.
    a_slab_does_not_change_class_under_a_claim(2, 4) {
        let mut scene = page();
        scene.borrow(16);
        Model::new(scene, &[&[Take(16)], &[Take(32)]], 1..=1)
    }
    a_slab_does_not_become_a_run_under_a_claim(1, 4) {
        let mut scene = page();
        scene.borrow(16);
        Model::new(scene, &[&[Take(16)], &[Take(PAGE)]], 1..=1)
    }
    a_word_is_not_opened_for_a_class_that_has_lost_the_page(1, 3) {
        let mut scene = former_slab();
        scene.keep(&[]);
        Model::new(scene, &[&[Take(16), GiveBack, Take(32)], &[Take(16)]], 2..=2)
    }
    a_lagging_closer_does_not_bring_an_old_stamp_back(_, 2) {
        let mut scene = page();
        scene.borrow(16);
        let opener: &[_] = &[Take(PAGE), GiveBack, Take(16)];
        Model::new(scene, &[&[Take(PAGE)], opener, &[Take(16), GiveBack, Take(PAGE)]], 1..=5)
    }
    an_empty_slab_is_not_lost_to_a_closing_that_saw_it_in_use(3, 5) {
        Model::new(drained(2, &[DATA]), &[&[Give(DATA)], &[Take(2 * WORD)]], 0..=1)
    }
    an_empty_slab_is_not_lost_to_a_closing_that_trusted_its_duty(2, 4) {
        Model::new(guarded(&[HIGH]), &[&[Give(HIGH)], &[Take(4 * WORD)]], 0..=1)
    }
    a_slab_that_drains_while_it_is_adopted_stays_vacant(2, 4) {
        // The page ends up free but listed for the class, so neither thread has to grow it.
        let mut scene = page();
        scene.borrow(32);
        scene.borrow(PAGE);
        Model::new(scene, &[&[Take(32), GiveBack][..]; 2], 2..=2)
    }
    a_second_free_does_not_reach_the_next_class(2, 4) {
        let mut scene = full(page(), &[]);
        scene.keep(&[DATA + 16]);
        let twice = GiveToo(DATA + 16);
        Model::new(scene, &[&[twice], &[twice, Take(32), Take(32)]], 0..=2)
    }

    // Overlapping runs, with undo.
    overlapping_heap_runs_lose_no_page(1, 4) {
        Model::new(Scene::heap(3, PAGE), &[&[Take(3 * PAGE)], &[Take(2 * PAGE)]], 1..=1)
    }
    overlapping_pool_runs_lose_no_page(1, 4) {
        let scene = full(Scene::pool(66), &[62, 63, 64, 65]);
        Model::new(scene, &[&[Take(64)], &[Take(32)]], 1..=1)
    }
    a_doomed_pool_run_takes_no_part_of_a_word(2, 4) {
        Model::new(Scene::pool(2), &[&[Take(32)], &[Take(16), Take(16)]], 1..=2).filling()
    }
    a_run_is_undone_for_a_slab(1, 4) {
        let mut scene = Scene::heap(2, PAGE);
        // The seat names the upper page, which the run claims last.
        let (low, _) = (scene.take(32), scene.borrow(16));
        scene.give(low);
        scene.borrow(2 * PAGE);
        Model::new(scene, &[&[Take(2 * PAGE)], &[Take(16)]], 1..=1)
    }
    one_of_two_frees_of_a_run_is_refused(3, 5) {
        let mut scene = Scene::heap(2, PAGE);
        let run = scene.take(2 * PAGE);
        Model::new(scene, &[&[GiveToo(run)][..]; 2], 0..=0)
    }

    // Data handed from one owner to the next.
    a_pool_run_passes_to_another(3, 5) { hand_off(Scene::pool(3), &[16, 32], 32) }
    a_heap_run_passes_to_another(2, 5) { hand_off(page(), &[PAGE], PAGE) }
    a_run_becomes_a_slab(3, 5) { hand_off(page(), &[PAGE], 32) }
    a_slab_becomes_a_run(3, 5) { hand_off(page(), &[32], PAGE) }
    a_slab_changes_class(3, 5) { hand_off(page(), &[32], 16) }
    a_run_passes_through_an_adopter_and_an_opener_to_a_third(_, 2) {
        Model::new(former_slab(), &[&[Give(DATA), Take(16)], &[Take(16)], &[Take(16)]], 1..=3)
    }
    a_slot_that_is_borrowed_during_a_closing_passes_to_the_run(2, 4) {
        Model::new(drained(1, &[]), &[&[Take(16), GiveBack], &[Take(WORD)]], 1..=2)
    }
    a_slot_passes_through_a_closer_to_a_third(_, 3) {
        let taker: &[_] = &[Take(WORD)];
        Model::new(drained(1, &[DATA]), &[&[Give(DATA)], taker, taker], 0..=1)
    }

    // Lanes that cooperate.
    lanes_hand_slots_to_lanes(_, 3) {
        let givers: &[&[_]] = &[&[Give(DATA)], &[Give(DATA + 16)]];
        let mut scene = full(page(), &[0, 1]);
        (0..2).for_each(|_| _ = scene.take(16));
        Model::of_warps(scene, &[givers, &[&[Take(16)][..]; 2]], 0..=2)
    }
    lanes_hand_scattered_slots_to_lanes(_, 3) {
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
    lanes_that_empty_a_slab_cancel_its_closing(_, 4) {
        let givers: &[&[_]] = &[&[Give(HIGH)], &[Give(HIGH + 16)]];
        let scene = guarded(&[HIGH, HIGH + 16]);
        Model::of_warps(scene, &[givers, &[&[Take(4 * WORD)]]], 0..=1)
    }
    a_slot_passes_through_lanes_that_close_its_slab(_, 2) {
        let scene = drained(2, &[DATA + WORD]);
        let closers: &[&[_]] = &[&[Take(32)][..]; 2];
        Model::of_warps(scene, &[&[&[Give(DATA + WORD)]], closers, &[&[Take(2 * WORD)]]], 0..=2)
    }
    lanes_that_stamp_words_stop_their_opener(_, 2) {
        let closers: &[&[_]] = &[&[Take(32)][..]; 2];
        Model::of_warps(drained(2, &[]), &[closers, &[&[Take(16)][..]; 2]], 2..=2)
    }
    lanes_that_grow_a_class_serve_each_other(_, 2) {
        let mut scene = Scene::heap(2, PAGE);
        scene.arena.launch_size = 64;
        Model::of_warps(scene, &[&[&[Take(16)][..]; 3], &[&[Take(16)][..]; 2]], 5..=5)
    }
    a_lane_gets_back_the_slot_that_another_freed_for_it(_, 4) {
        let lanes: &[&[_]] = &[&[Give(DATA), Take(16)], &[Give(DATA + 16), Give(0)]];
        Model::of_warps(full(page(), &[]), &[lanes], 1..=1)
    }
    a_lane_gets_the_slab_that_another_drained_for_it(_, 4) {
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
