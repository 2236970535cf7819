//! Puts things after what they depend on, and finds the cycles that make that impossible.

use crate::{diagnostic::Problem, source::Place};

/// How many members of a cycle its report shows.
const SHOWN: usize = 8;

/// The indices of `needs`, each after those that it lists, and otherwise in their own order. `name_of` gives the words
/// and the place by which a member of a cycle is reported; `relation` is how it stands to the next.
pub(super) fn sort(
    needs: &[Vec<usize>],
    relation: &str,
    name_of: impl Fn(usize) -> (String, Place),
    problems: &mut Vec<Problem>,
) -> Vec<usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        Unseen,
        /// At this depth of the trail.
        Open(usize),
        /// Open, and in a cycle that was reported.
        Blamed,
        Done,
    }
    let (mut marks, mut order) = (vec![Mark::Unseen; needs.len()], Vec::with_capacity(needs.len()));
    let everything: Vec<usize> = (0..needs.len()).collect();
    let mut trail = vec![(None, everything.iter())];
    while let Some((node, rest)) = trail.last_mut() {
        match rest.next().map(|&next| (next, marks[next])) {
            Some((next, Mark::Unseen)) => {
                marks[next] = Mark::Open(trail.len());
                trail.push((Some(next), needs[next].iter()));
            }
            Some((_, Mark::Open(depth))) => {
                let cycle: Vec<usize> = trail[depth..].iter().filter_map(|step| step.0).collect();
                cycle.iter().for_each(|&member| marks[member] = Mark::Blamed);
                problems.push(report(&cycle, relation, &name_of));
            }
            Some(_) => {}
            None => {
                if let Some(node) = *node {
                    marks[node] = Mark::Done;
                    order.push(node);
                }
                trail.pop();
            }
        }
    }
    order
}

fn report(cycle: &[usize], relation: &str, name_of: impl Fn(usize) -> (String, Place)) -> Problem {
    let (first, place) = name_of(cycle[0]);
    let others: Vec<_> = cycle[1..].iter().take(SHOWN).map(|&member| name_of(member)).collect();
    let mut chain: Vec<_> = others.iter().map(|(name, _)| format!("`{name}`")).collect();
    if cycle.len() > SHOWN + 1 {
        chain.push(format!("{} more", cycle.len() - SHOWN - 1));
    }
    chain.push(if others.is_empty() { "itself".into() } else { format!("`{first}`") });
    let message = format!("a cycle: `{first}` {relation} {}", chain.join(&format!(", which {relation} ")));
    others
        .into_iter()
        .fold(Problem::new(place, message), |problem, (_, other)| problem.also(other, "part of the cycle"))
}
