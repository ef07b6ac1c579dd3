//! An agent's two graphs at one moment, laid out.

use std::collections::{BTreeSet, VecDeque};
use std::sync::{Arc, Mutex};

use dagre::graph::Graph;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};
use serde_json::{Value, json};
use wile::inspect::{self, Link, Outline, Part};

use crate::Error;
use crate::format::MemberId;
use crate::past::Past;
use crate::sync::lock;

/// Beyond so many parts or links, the graph of plans shows one goal at a time.
const MAX_PARTS_OF_ALL_GOALS: usize = 150;
/// A graph with more parts or links could not be read, and is slow to lay out.
const MAX_PARTS: usize = 400;
const MAX_LINKS: usize = 600;
const LAYOUTS_KEPT: usize = 16;

/// Each part's size, and the pairs that are linked.
type Shape = (Vec<[f64; 2]>, Vec<[usize; 2]>);

/// A layout is slow to make, and stays the same while only colours change.
pub type Layouts = Vec<(Shape, Arc<Layout>)>;

pub struct Layout {
    corners: Vec<[f64; 2]>,
    /// By pair.
    routes: Vec<Vec<[f64; 2]>>,
}

/// The graph of plans has the `picked` goal, or else all goals if they fit, or else the running or first one.
pub fn graphs(
    past: &Past,
    id: MemberId,
    time: f64,
    picked: Option<&str>,
    layouts: &Mutex<Layouts>,
) -> Result<Value, Error> {
    let moment = past.moment(time)?;
    let ((agent, game), runtime) = (moment.agent(past, id)?, &moment.runtime);
    let explanation = past.explain(id, time)?;
    let plan = explanation.now.as_ref();
    let goal = plan.and_then(|plan| plan.goal.as_ref());
    let paths = explanation
        .rethink
        .iter()
        .chain(plan.and_then(|plan| plan.decision.as_ref()))
        .map(|decision| &decision.graph_path[..]);
    let behavior = inspect::behavior_outline(
        runtime,
        agent,
        &game,
        paths.into_iter().find(|path| path.last() == goal).unwrap_or_default(),
    )?;

    let domain = runtime.domain();
    let goals = inspect::goals_of(domain, runtime.type_of(agent)?);
    let all = inspect::plan_outline(runtime, agent, &game, None, plan)?;
    let all_fit = all.parts.len() <= MAX_PARTS_OF_ALL_GOALS && all.links.len() <= MAX_LINKS;
    let running = goal.and_then(|name| domain.goal(name).ok());
    let picked = picked.and_then(|name| domain.goal(name).ok()).filter(|goal| goals.contains(goal));
    let only = picked.or(running.or(goals.first().copied()).filter(|_| !all_fit));
    let plans = if only.is_some() { inspect::plan_outline(runtime, agent, &game, only, plan)? } else { all };
    Ok(json!({
        "behavior": (!behavior.parts.is_empty()).then(|| draw(&behavior, layouts)),
        "plans": draw(&plans, layouts),
        "goals": goals.iter().map(|goal| domain.goal_name(*goal)).collect::<Vec<_>>(),
        "all_fit": all_fit,
        "reconstructed": explanation.rethink.is_some_and(|rethink| rethink.reconstructed),
    }))
}

/// As much as can be drawn: the active parts, and then those nearest to them and to the roots.
fn trimmed(Outline { parts, links }: &Outline) -> Outline {
    let mut links_of = vec![Vec::<&Link>::new(); parts.len()];
    links.iter().for_each(|link| [link.from, link.to].into_iter().for_each(|end| links_of[end].push(link)));
    let is_root = |part: &usize| links_of[*part].iter().all(|link| link.from == *part);
    let active = (0..parts.len()).filter(|part| parts[*part].active);
    let mut queue: VecDeque<_> = active.chain((0..parts.len()).filter(is_root)).collect();
    let (mut kept, mut rest, mut link_count) = (BTreeSet::new(), 0..parts.len(), 0);
    while let Some(part) = queue.pop_front().or_else(|| rest.next()) {
        if !kept.contains(&part) {
            let added = links_of[part].iter().filter(|link| kept.contains(&link.from) || kept.contains(&link.to));
            link_count += added.count();
            if kept.len() == MAX_PARTS || link_count > MAX_LINKS {
                break;
            }
            kept.insert(part);
            queue.extend(links_of[part].iter().map(|link| link.to));
        }
    }
    let kept = Vec::from_iter(kept);
    let renumbered = |link: &Link| {
        Some(Link { from: kept.binary_search(&link.from).ok()?, to: kept.binary_search(&link.to).ok()?, ..*link })
    };
    Outline {
        parts: kept.iter().map(|part| parts[*part].clone()).collect(),
        links: links.iter().filter_map(renumbered).collect(),
    }
}

/// The page draws to these measures.
fn size(part: &Part) -> [f64; 2] {
    let columns = part
        .lines
        .iter()
        .map(|line| line.field.len() + 1 + line.text.chars().count())
        .chain([part.name.chars().count() + 8])
        .max();
    let lines = part.lines.len() as f64;
    [(columns.unwrap_or(0).clamp(14, 48) as f64 * 7.2 + 40.0).round(), 30.0 + 18.0 * lines + 8.0 * lines.min(1.0)]
}

fn draw(whole: &Outline, layouts: &Mutex<Layouts>) -> Value {
    let outline = &trimmed(whole);
    let mut pairs: Vec<_> = outline.links.iter().map(|link| [link.from, link.to]).collect();
    pairs.sort_unstable();
    pairs.dedup();
    let shape: Shape = (outline.parts.iter().map(size).collect(), pairs);
    let layout = {
        let mut layouts = lock(layouts);
        layouts.iter().find(|(other, _)| *other == shape).map(|(_, layout)| layout.clone()).unwrap_or_else(|| {
            layouts.truncate(LAYOUTS_KEPT - 1);
            layouts.insert(0, (shape.clone(), Arc::new(lay_out(&shape))));
            layouts[0].1.clone()
        })
    };
    let boxes = || layout.corners.iter().zip(&shape.0);
    let nodes = outline.parts.iter().zip(boxes()).map(|(part, ([x, y], [width, height]))| {
        json!({ "sort": part.sort, "subject": part.subject, "name": part.name, "active": part.active, "lines": part.lines, "x": x, "y": y, "width": width, "height": height })
    });
    let edges = outline.links.iter().map(|link| {
        let points = shape.1.binary_search(&[link.from, link.to]).map_or(&[][..], |pair| &layout.routes[pair]);
        json!({ "from": link.from, "to": link.to, "line": link.line, "rank": link.rank, "points": points })
    });
    let far_corners =
        boxes().map(|([x, y], [width, height])| [x + width, y + height]).chain(layout.routes.iter().flatten().copied());
    let [width, height] =
        far_corners.fold([0.0_f64; 2], |far, corner| [far[0].max(corner[0] + 16.0), far[1].max(corner[1] + 16.0)]);
    let omitted = whole.parts.len() - outline.parts.len();
    json!({ "width": width, "height": height, "nodes": nodes.collect::<Vec<_>>(), "edges": edges.collect::<Vec<_>>(), "omitted": omitted })
}

fn lay_out((sizes, pairs): &Shape) -> Layout {
    let mut graph: Graph<NodeLabel, EdgeLabel> =
        Graph::with_options(dagre::graph::GraphOptions { directed: true, multigraph: true, compound: false });
    for (index, &[width, height]) in sizes.iter().enumerate() {
        graph.set_node(index.to_string(), Some(NodeLabel { width, height, ..NodeLabel::default() }));
    }
    for [from, to] in pairs {
        graph.set_edge(from.to_string(), to.to_string(), Some(EdgeLabel::default()), None);
    }
    if !sizes.is_empty() {
        let spacing = LayoutOptions {
            nodesep: 18.0,
            edgesep: 8.0,
            ranksep: 64.0,
            marginx: 16.0,
            marginy: 16.0,
            ..LayoutOptions::default()
        };
        dagre::layout(&mut graph, Some(LayoutOptions { rankdir: RankDir::LR, tie_keep_first: true, ..spacing }));
    }
    let corner = |(index, [width, height]): (usize, &[f64; 2])| {
        let (x, y) = graph.node(&index.to_string()).and_then(|node| node.x.zip(node.y)).unwrap_or_default();
        [x - width / 2.0, y - height / 2.0]
    };
    let route = |[from, to]: &[usize; 2]| {
        let points = graph.edge(&from.to_string(), &to.to_string(), None).into_iter().flat_map(|edge| &edge.points);
        points.map(|point| [point.x, point.y]).collect()
    };
    Layout { corners: sizes.iter().enumerate().map(corner).collect(), routes: pairs.iter().map(route).collect() }
}
