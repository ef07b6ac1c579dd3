//! Measures what a domain unfolds to. A short file can multiply out, so this comes before the compiling.

use wile_source::Entry;

use super::Compiler;
use super::unfolding::Stack;

const MAX_WAYS: usize = 100_000;
/// Compiled, each byte takes up to 50.
const MAX_BYTES: usize = 8 << 20;
const MAX_TYPES: usize = 1000;
/// Each type has a row for every action and goal, and is linted on its own.
const MAX_TYPE_ROWS: usize = 2_000_000;

#[derive(Default)]
struct Size {
    ways: usize,
    bytes: usize,
}

impl Compiler<'_> {
    /// `None`, once reported, if the domain is past a limit.
    pub(super) fn check_size(&self) -> Option<()> {
        let (document, mut size) = (self.document, Size::default());
        let types = document.section("types");
        if let Some(extra) = types.get(MAX_TYPES) {
            self.report.error(extra.span, format!("a domain has at most {MAX_TYPES} types"));
            return None;
        }
        for Entry { node, .. } in document.section("actions") {
            self.unfold_action(node, &mut |stack, _| self.count(stack, &mut size))?;
        }
        for Entry { node, .. } in document.section("goals") {
            self.unfold_goal(node, &mut |stack, _| self.count(stack, &mut size))?;
        }
        if let Some(extra) = types.get(MAX_TYPE_ROWS / size.ways.max(1)) {
            self.report.error(extra.span, format!("types, times actions and goals, come to more than {MAX_TYPE_ROWS}"));
            return None;
        }
        for kind in &self.usable {
            self.unfold_use(*kind).iter().try_for_each(|stack| self.count_bytes(stack, &mut size))?;
        }
        for ty in types {
            let layers = self.lineage(ty);
            for node in self.tuned_actions(&layers).values() {
                self.unfold_action(node, &mut |stack, _| self.count(stack, &mut size))?;
            }
            for node in self.tuned_goals(&layers).values() {
                self.unfold_goal(node, &mut |stack, _| self.count(stack, &mut size))?;
            }
        }
        Some(())
    }

    fn count(&self, stack: &Stack<'_>, size: &mut Size) -> Option<()> {
        size.ways += 1;
        if size.ways > MAX_WAYS {
            let message = format!("actions and goals, times their options and kinds, come to more than {MAX_WAYS}");
            return self.report.refuse(stack.layers[0], message);
        }
        self.count_bytes(stack, size)
    }

    fn count_bytes(&self, stack: &Stack<'_>, size: &mut Size) -> Option<()> {
        let fields = stack.layers.iter().flat_map(|layer| layer.entries());
        size.bytes += fields.filter(|field| !is_spread(field)).map(|field| field.node.size()).sum::<usize>();
        if size.bytes > MAX_BYTES {
            let message = format!(
                "actions and goals, written out for each option, kind and tuned copy, come to more than {} MiB",
                MAX_BYTES >> 20
            );
            return self.report.refuse(stack.layers[0], message);
        }
        Some(())
    }
}

/// Whether a way has just one of the field's items.
fn is_spread(field: &Entry) -> bool {
    field.key == "options" || field.key == "target"
}
