//! The assignment problem, by the Hungarian method with shortest augmenting paths.

/// A row cannot have such a column.
pub(super) const BARRED: i128 = i128::MAX;

/// For each row a column of its own, at the least total cost. `None` if there is no such choice.
///
/// `costs` has the rows one after another.
pub(super) fn cheapest_matching(costs: &[i128], columns: usize) -> Option<Vec<usize>> {
    let rows = costs.len().checked_div(columns)?;
    // The last column stands for the row that is being placed.
    let (mut row_potentials, mut column_potentials) = (vec![0; rows], vec![0; columns + 1]);
    let mut owners: Vec<Option<usize>> = vec![None; columns + 1];
    for row in 0..rows {
        let (mut slack, mut came_from) = (vec![BARRED; columns], vec![columns; columns]);
        let (mut is_visited, mut at) = (vec![false; columns + 1], columns);
        owners[columns] = Some(row);
        while let Some(owner) = owners[at] {
            is_visited[at] = true;
            for column in (0..columns).filter(|it| !is_visited[*it] && costs[owner * columns + it] != BARRED) {
                let reduced = costs[owner * columns + column] - row_potentials[owner] - column_potentials[column];
                if reduced < slack[column] {
                    (slack[column], came_from[column]) = (reduced, at);
                }
            }
            at = (0..columns).filter(|it| !is_visited[*it] && slack[*it] != BARRED).min_by_key(|it| slack[*it])?;
            let step = slack[at];
            for column in 0..=columns {
                if let Some(owner) = owners[column].filter(|_| is_visited[column]) {
                    row_potentials[owner] += step;
                    column_potentials[column] -= step;
                } else if slack[column] != BARRED {
                    slack[column] -= step;
                }
            }
        }
        while at != columns {
            owners[at] = owners[came_from[at]];
            at = came_from[at];
        }
    }
    (0..rows).map(|row| owners[..columns].iter().position(|owner| *owner == Some(row))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn least_total(costs: &[i128], columns: usize, taken: u32) -> Option<i128> {
        let Some((row, rest)) = costs.split_at_checked(columns) else { return Some(0) };
        let open = (0..columns).filter(|it| taken >> it & 1 == 0 && row[*it] != BARRED);
        open.filter_map(|it| Some(row[it] + least_total(rest, columns, taken | 1 << it)?)).min()
    }

    #[test]
    fn it_agrees_with_trying_every_choice() {
        let mut state = 1_u64;
        let mut draw = |below: u64| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) % below
        };
        let mut impossible = 0;
        for _ in 0..2000 {
            let (rows, columns) = (1 + draw(4) as usize, 1 + draw(6) as usize);
            let costs: Vec<_> =
                (0..rows * columns).map(|_| if draw(3) == 0 { BARRED } else { i128::from(draw(20)) - 5 }).collect();
            let total = |chosen: Vec<usize>| chosen.iter().enumerate().map(|(row, it)| costs[row * columns + it]).sum();
            let expected = least_total(&costs, columns, 0);
            assert_eq!(cheapest_matching(&costs, columns).map(total), expected, "{costs:?} in {columns} columns");
            impossible += usize::from(expected.is_none());
        }
        assert!((200..1800).contains(&impossible));
    }
}
