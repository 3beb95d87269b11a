//! How much of a thread's stack a GPU would use.
//!
//! ptxas adds up the frames that it can bound, and the driver gives a kernel that much whatever the limit.
//! Recursion, all that it calls, and `alloca` are not in that sum, so they must fit within the limit.

use rustc_hash::FxHashMap;

use super::Program;

/// What a function saves besides its values: the return address, and a register that rejoins lanes.
const LINKAGE_BYTES: u32 = 12;
/// A thread has 255 registers.
const MOST_SAVED: u32 = 255;

/// The graph's sets of nodes that all reach each other, each after those that it reaches.
fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const DONE: usize = usize::MAX;
    // `places` has each node's position in `open`, from 1. `starts` divides `open` into candidate sets.
    let (mut places, mut open, mut starts) = (vec![0; edges.len()], Vec::new(), Vec::new());
    let mut found = Vec::new();
    let mut work = Vec::from_iter((0..edges.len()).map(|node| (node, false)));
    while let Some((node, is_leaving)) = work.pop() {
        if is_leaving {
            if starts.pop_if(|start| *start == places[node]).is_some() {
                let members = open.split_off(places[node] - 1);
                members.iter().for_each(|&member| places[member] = DONE);
                found.push(members);
            }
        } else if places[node] == 0 {
            open.push(node);
            places[node] = open.len();
            starts.push(open.len());
            work.push((node, true));
            work.extend(edges[node].iter().map(|&next| (next, false)));
        } else {
            while starts.pop_if(|start| *start > places[node]).is_some() {}
        }
    }
    found
}

impl Program {
    /// Sets each function's `saved_bytes` and `bounded_stack`.
    pub(super) fn measure_stacks(&mut self) {
        let callees = self.functions.iter().map(|it| it.callees.iter());
        let mut edges = Vec::from_iter(callees.map(|it| Vec::from_iter(it.map(|&it| it as usize))));
        // A call through a pointer goes, by way of a node for its parameters' sizes, to each function that has them.
        let mut nodes = FxHashMap::default();
        let mut node = |edges: &mut Vec<Vec<usize>>, sizes: Vec<u32>| {
            *nodes.entry(sizes).or_insert_with(|| {
                edges.push(Vec::new());
                edges.len() - 1
            })
        };
        for &target in &self.address_taken {
            let parameters = self.functions[target as usize].parameters.iter();
            let from = node(&mut edges, parameters.map(|it| it.count).collect());
            edges[from].push(target as usize);
        }
        for (caller, function) in self.functions.iter().enumerate() {
            for sizes in &function.indirect_calls {
                let to = node(&mut edges, sizes.clone());
                edges[caller].push(to);
            }
        }
        let mut bounded = vec![0u32; edges.len()];
        for members in components(&edges) {
            let callees = members.iter().flat_map(|&member| &edges[member]);
            let below = callees.map(|&callee| bounded[callee]).max().unwrap_or(0);
            let recurses = members.len() > 1 || edges[members[0]].contains(&members[0]);
            for member in members {
                bounded[member] = if recurses { 0 } else { below };
                let Some(function) = self.functions.get_mut(member) else {
                    continue;
                };
                if recurses {
                    let saved = LINKAGE_BYTES + 4 * function.rows_across_calls.min(MOST_SAVED);
                    function.saved_bytes = saved.next_multiple_of(8);
                } else {
                    let frame = function.local_bytes + function.local_alignment;
                    bounded[member] = below.saturating_add(frame);
                }
                function.bounded_stack = bounded[member];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn cycles_are_found_and_callees_come_first() {
        let edges = [vec![1, 4], vec![2], vec![1, 3], vec![3], vec![2, 0], vec![]];
        let mut found = super::components(&edges);
        found.iter_mut().for_each(|members| members.sort_unstable());
        assert_eq!(found, [vec![5], vec![3], vec![1, 2], vec![0, 4]]);
    }
}
