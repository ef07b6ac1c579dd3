use crate::support::{assert_silent, assert_warns};

fn shop(action: &str) -> String {
    format!(
        "facts = {{ coins = 5, fed = false, thirst = 9, till = {{ default = 5, shared = true }} }}
         actions.buy = {{ {action} }}
         goals.dine.wants = ['fed', 'thirst < 5']"
    )
}

#[test]
fn an_amount_that_nothing_requires() {
    let warns = |action, words| assert_warns("unchecked_amount", &shop(action), words);
    warns("effects = [§'coins -= 2', 'fed = true']", "add `coins >= 2` to its `requires`");
    warns("on_start = §'coins -= 2', effects = 'fed = true'", "`buy` takes from `coins`");
    warns("requires = 'coins < 9', effects = [§'coins -= 2', 'fed = true']", "`coins`");
    warns("requires = 'coins >= 1', effects = [§'coins -= 2', 'fed = true']", "add `coins >= 2`");
    warns("effects = [§'coins = coins - 2', 'fed = true']", "add `coins >= 2`");
    warns("when = 'till >= 2', effects = [§'till -= 2', 'fed = true']", "`till`");
    for action in [
        "requires = 'coins >= 2', effects = ['coins -= 2', 'fed = true']",
        "keeps = 'coins + till >= 2', effects = ['coins -= 2', 'fed = true']",
        "when = 'coins >= 2', effects = ['coins -= 2', 'fed = true']",
        "effects = ['coins -= min(2, coins)', 'fed = true']",
        "effects = ['thirst -= 5', 'coins += 2', 'fed = true']",
    ] {
        assert_silent("unchecked_amount", &shop(action));
    }
}

fn woodpile(action: &str, goal: &str) -> String {
    format!(
        "facts = {{ logs = 0, energy = 9 }}
         actions.chop = {{ effects = ['logs += 1', 'energy -= 1'], {action} }}
         goals.stock = {{ does = 'chop', {goal} }}"
    )
}

#[test]
fn a_when_that_cannot_stop_a_repeat() {
    assert_warns("endless_repeat", &woodpile("repeat_while = true", "when = '§logs < 9'"), "`repeat_while` of `chop`");
    assert_warns("endless_repeat", &woodpile("max_runs = 1000000, when = '§logs < 9'", ""), "cannot stop `chop`");
    for (action, goal) in [
        ("repeat_while = true", ""),
        ("repeat_while = 'logs < 9'", "when = 'logs < 9'"),
        ("repeat_while = true, max_runs = 5", "when = 'logs < 9'"),
        ("repeat_while = true, requires = 'energy >= 1'", "when = 'logs < 9'"),
        ("repeat_while = true", "when = 'logs < 9', abort_when = 'logs >= 9'"),
        ("", "when = 'logs < 9'"),
    ] {
        assert_silent("endless_repeat", &woodpile(action, goal));
    }
}
