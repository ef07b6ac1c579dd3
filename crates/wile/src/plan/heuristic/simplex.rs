//! Decides whether `A x >= b` has a solution with `x >= 0`, by the dual simplex method.
//!
//! Only a "no" is used, and that comes with weights for the rows which are checked against the system as given. So
//! rounding can lose a proof but not make one. It uses only operations that all machines round alike.

/// The weights rule out every solution whose parts add up to less than this.
const MOST_RUNS: f64 = 1e9;
const EPSILON: f64 = 1e-9;
/// Eight megabytes.
const MAX_CELLS: usize = 1 << 20;
const PIVOTS_A_ROW: usize = 6;

/// `A x >= b`.
#[derive(Clone, Debug, Default)]
pub(super) struct Inequalities {
    /// Row, column and factor.
    pub entries: Vec<(u32, u32, f64)>,
    pub least: Vec<f64>,
    pub columns: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Simplex {
    /// Row after row: `-A`, a slack for each row, and `-b`. The last row holds the reduced costs.
    tableau: Vec<f64>,
    pivots_left: usize,
    /// By row, after a "no".
    pub weights: Vec<f64>,
    /// By how much the weighted rows fall short.
    pub violation: f64,
    sums: Vec<f64>,
    pivot_row: Vec<(usize, f64)>,
    pub spent: u64,
}

impl Simplex {
    pub fn begin(&mut self, Inequalities { entries, least, columns }: &Inequalities) {
        let (rows, width) = (least.len(), columns + least.len() + 1);
        self.pivots_left = if rows * width > MAX_CELLS { 0 } else { PIVOTS_A_ROW * rows };
        if self.pivots_left == 0 {
            return;
        }
        self.spent += (rows * width / 8 + entries.len()) as u64;
        self.tableau.clear();
        self.tableau.resize((rows + 1) * width, 0.0);
        entries
            .iter()
            .for_each(|(row, column, factor)| self.tableau[*row as usize * width + *column as usize] -= factor);
        for (row, least) in least.iter().enumerate() {
            (self.tableau[row * width + columns + row], self.tableau[(row + 1) * width - 1]) = (1.0, -least);
        }
        // Any costs do. Unequal ones keep it from cycling.
        (0..*columns).for_each(|column| self.tableau[rows * width + column] = 1.0 + column as f64 / *columns as f64);
    }

    /// Makes one pivot. At the end, says whether it has proved that there is no solution.
    pub fn advance(&mut self, system: &Inequalities) -> Option<bool> {
        let (rows, width) = (system.least.len(), system.columns + system.least.len() + 1);
        let value = |row: usize| self.tableau[(row + 1) * width - 1];
        let worst = (0..rows)
            .filter(|row| self.pivots_left > 0 && value(*row) < -EPSILON)
            .min_by(|one, other| value(*one).total_cmp(&value(*other)));
        let Some(row) = worst else { return Some(false) };
        let (cells, costs) = (&self.tableau[row * width..][..width - 1], &self.tableau[rows * width..]);
        let entering = (0..width - 1)
            .filter(|column| cells[*column] < -EPSILON)
            .map(|column| (costs[column] / -cells[column], column));
        let Some((_, column)) = entering.min_by(|one, other| one.0.total_cmp(&other.0)) else {
            self.weights.clear();
            self.weights
                .extend(cells[system.columns..].iter().map(|weight| if *weight > EPSILON { *weight } else { 0.0 }));
            return Some(self.are_weights_a_proof(system));
        };
        self.pivots_left -= 1;
        self.pivot(row, column, width);
        None
    }

    fn pivot(&mut self, row: usize, column: usize, width: usize) {
        let cells = &mut self.tableau[row * width..][..width];
        let pivot = cells[column];
        cells.iter_mut().for_each(|cell| *cell /= pivot);
        self.pivot_row.clear();
        self.pivot_row.extend(cells.iter().copied().enumerate().filter(|(_, cell)| *cell != 0.0));
        self.spent += 2 * width as u64;
        for (_, cells) in self.tableau.chunks_exact_mut(width).enumerate().filter(|(other, _)| *other != row) {
            let factor = cells[column];
            self.spent += 2;
            if factor != 0.0 {
                self.pivot_row.iter().for_each(|(at, cell)| cells[*at] -= factor * cell);
                self.spent += self.pivot_row.len() as u64;
            }
        }
    }

    /// Farkas's lemma: the weighted rows ask for more than nothing, and no column gives any.
    fn are_weights_a_proof(&mut self, Inequalities { entries, least, columns }: &Inequalities) -> bool {
        self.sums.clear();
        self.sums.resize(*columns, 0.0);
        entries
            .iter()
            .for_each(|(row, column, factor)| self.sums[*column as usize] += self.weights[*row as usize] * factor);
        let parts = || least.iter().zip(&self.weights).map(|(least, weight)| least * weight);
        self.violation = parts().sum();
        self.violation > 1e-12 * parts().map(f64::abs).sum::<f64>()
            && self.sums.iter().all(|sum| sum * MOST_RUNS < self.violation)
    }
}
