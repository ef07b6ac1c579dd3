//! Research the tips of a tree of `size` technologies. Buildings make it cheaper. Short of a crystal.

use crate::draft::{Draft, put};

const RULES: &str = "
facts.timber = { min = 0, max = 20 }
facts.gold = { min = 0, max = 20 }
facts.science = { min = 0, max = 20 }
facts.crystals = { min = 0, max = 20 }
facts.has_library = false
facts.has_market = false
facts.has_academy = false
actions.fell = { cost = 2, effects = 'timber += 2' }
actions.tax = { cost = 2, effects = 'gold += if has_market then 4 else 2' }
actions.study = { cost = 'if has_academy then 2 else 3', effects = 'science += if has_library then 4 else 2' }
actions.mine = { cost = 4, requires = ['deposit >= 1', 'tech_0'], effects = ['deposit -= 1', 'crystals += 1'] }
actions.build_library = { cost = 3, requires = ['timber >= 4', 'tech_0', 'not has_library'], \
    effects = ['timber -= 4', 'has_library = true'] }
actions.build_market = { cost = 3, requires = ['timber >= 4', 'tech_1', 'not has_market'], \
    effects = ['timber -= 4', 'has_market = true'] }
actions.build_academy = { cost = 5, requires = ['timber >= 2', 'gold >= 4', 'has_library', 'not has_academy'], \
    effects = ['timber -= 2', 'gold -= 4', 'has_academy = true'] }
";

pub fn write(draft: &mut Draft, size: u32) {
    draft.add(RULES);
    let mut tips: Vec<_> = (0..size).collect();
    let mut prerequisites = vec![None];
    for tech in 1..size {
        let (one, other) = (draft.earlier(tech, 5), draft.earlier(tech, 5));
        tips.retain(|&tip| tip != one && tip != other);
        let joint = draft.pick(&["and", "or"]);
        let second = if one == other { String::new() } else { format!(" {joint} tech_{other}") };
        prerequisites.push(Some(format!("tech_{one}{second}")));
    }

    for (tech, prerequisite) in (0..size).zip(prerequisites) {
        let mut price = vec![("science", draft.roll(2..=4 + tech.min(60) / 6))];
        if draft.one_in(2) {
            price.push((draft.pick(&["gold", "gold", "timber"]), draft.roll(1..=4)));
        }
        price.extend(tips.contains(&tech).then_some(("crystals", 2)));
        let mut requires = vec![format!("not tech_{tech}")];
        requires.extend(prerequisite);
        requires.extend(price.iter().map(|(resource, amount)| format!("{resource} >= {amount}")));
        let mut effects: Vec<_> = price.iter().map(|(resource, amount)| format!("{resource} -= {amount}")).collect();
        effects.push(format!("tech_{tech} = true"));
        put!(draft, "facts.tech_{tech} = false");
        put!(draft, "actions.research_{tech} = {{ requires = {requires:?}, effects = {effects:?} }}");
    }
    put!(draft, "facts.deposit = {{ default = {}, min = 0 }}", draft.provide(2 * tips.len() as u32, 1));
    let wants: Vec<_> = tips.iter().map(|tip| format!("tech_{tip}")).collect();
    put!(draft, "goals.advance.wants = {wants:?}");
}
