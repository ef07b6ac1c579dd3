//! A scene's `walls`, and which of them stand.

use std::collections::BTreeMap;
use std::sync::Arc;

use wile_source::{Data, Entry, Report, composed};

use crate::reading::Reading;

/// Each corner may see every other.
const MAX_POINTS: usize = 5000;

/// By name, the points of each.
pub(crate) type Walls = BTreeMap<String, Arc<[[f64; 2]]>>;

/// `points` counts those of all the scene's walls.
pub(crate) fn read_walls(entries: &[Entry], report: &Report, points: &mut usize) -> Walls {
    let mut wall = |Entry { key, span, node }: &Entry| {
        if node.items().len() < 2 || node.items().iter().all(|point| !matches!(point.data, Data::List(_))) {
            report.error_with_help(
                node.span,
                "a wall is a line through two or more points",
                "write `[[0, 0], [5, 0]]`",
            );
            report.excuse(key);
            return None;
        }
        *points += node.items().len();
        if *points > MAX_POINTS {
            report.error(*span, format!("a scene's walls have at most {MAX_POINTS} points in all"));
            return None;
        }
        let point = |node: &_| match report.point(node)? {
            [x, y, 0.0] => Some([x, y]),
            _ => report.refuse(node, "a wall has no top or bottom, so its points are `[x, y]`".into()),
        };
        Some((composed(key).into(), node.items().iter().filter_map(point).collect()))
    };
    entries.iter().map_while(|entry| (!report.is_full()).then(|| wall(entry))).flatten().collect()
}
