(** Evaluates the definitions on the cases that [tests/lemmas] ran through the allocator's public calls.

    Each entry here only unpacks a list of numbers, applies definitions that the theorems are about,
    and packs the result. No theorem depends on this file. *)

From Coq Require Uint63 PArray.
From Aleator Require Export Runs Addresses.

(** No Rust result is negative, so an overflow that reaches one shows as a disagreement. *)
Global Instance poison : Overflow := fun _ => - 2 ^ 80.

(** Numbers come as 32-bit halves in primitive arrays, which Coq reads far faster than numerals. *)
Definition numbers halves :=
  let half i := Uint63.to_Z (PArray.get halves (Uint63.of_Z i)) in
  map (fun i => Z.shiftl (half (2 * i)) 32 + half (2 * i + 1))
    (range (Uint63.to_Z (PArray.length halves) / 2)).

(** The first few cases that differ: the input, Rust's answer, and the definitions'. *)
Definition disagreements (entry : list Z -> list Z) cases :=
  firstn 3 (flat_map (fun case =>
    let (input, rust) := (numbers (fst case), numbers (snd case)) in
    let answer := entry input in
    if list_eq_dec Z.eq_dec rust answer then [] else [(input, rust, answer)]) cases).

Definition heap := Build_HeapLayout.

Notation "'given' input 'is' shape => answer" := (match input with shape => answer | _ => [] end)
  (at level 200, shape pattern, only parsing).

Definition classes input := given input is [shift; bytes; alignment] =>
  given aligned shift bytes alignment is Some class => [size class].

(** What an empty heap gives: the usable size, and how far the address is from being aligned. Where
    there are too few pages for a slab, the request gets whole pages. *)
Definition outcome h bytes alignment :=
  let run length mask :=
    match first_fit (fun _ => true) 0 (pages h) length id (align (mask + 1) ((data h / page_size h) mod 2 ^ 32)) with
    | Some (Some _) => [length * page_size h; 0]
    | _ => [0; 0]
    end in
  match route h bytes alignment with
  | Slot class => if slab_pages class <=? pages h then [size class; 0] else run (pages_for h (size class)) 0
  | Run length mask => run length mask
  | Refusal => [0; 0]
  end.
Definition requests input := given input is [data; pages; shift; bytes; alignment] =>
  outcome (heap data pages shift) bytes alignment.
Definition callocs input := given input is [pages; shift; count; each] =>
  firstn 1 (outcome (heap (2 ^ shift) pages shift) (calloc_bytes count each) 16).
Definition roundings input := given input is [pages; shift; bytes] =>
  match route (heap (2 ^ shift) pages shift) bytes 16 with
  | Slot class => [if bytes <=? pages * 2 ^ shift then size class else 0]
  | Run length _ => [length * 2 ^ shift] | Refusal => [0]
  end.

(** Slabs lie end to end from page [lowest]. *)
Definition frees input := given input is [data; pages; shift; bytes; lowest; address] =>
  let (h, class) := (heap data pages shift, class_of shift bytes) in
  given locate h address is Some (page, _) =>
  let first := page - (page - lowest) mod slab_pages class in
  given slot_at h first class address is Some number => [slot_address h first class number].

Definition pool_frees input := given input is [data; pages; page_size; address] =>
  match pool_page data pages page_size address with Page _ => [0] | Interior => [1] | Foreign => [2] end.

Definition heap_layouts input := given input is [data; pages; shift] =>
  let h := heap data pages shift in if is_legal h then [metadata_bytes h] else [].

Definition buffers input := given input is [buffer; bytes] =>
  if is_buffer buffer bytes then
    let h := within 23 buffer bytes in [metadata_address buffer; data h; capacity h; page_size h]
  else [].

Definition pool_layouts input := given input is [data; pages; page_size] =>
  if pool_is_legal data pages page_size then [8 * marks pages (bitmap_words pages)] else [].
