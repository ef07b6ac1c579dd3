use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_tasks::futures::check_ready;
use bevy_tasks::{AsyncComputeTaskPool, Task};
use bevy_wile::prelude::*;
use bevy_wile::wile::{Domain, Error};
use bevy_wile::{OpenPath, PathAnswer, PathQuestion};

use crate::support::*;

/// A river runs along the y axis.
fn find_way(path: &PathQuestion) -> PathAnswer {
    if path.to.at.x < 0.0 { PathAnswer::NoWay } else { path.along([path.to.at]) }
}

#[test]
fn an_agent_sets_off_on_a_guess_and_turns_when_the_answer_comes() {
    let mut app = camp();
    app.answer_paths_later();
    let (across, far, ada) = (app.tree(-3.0), app.tree(9.0), app.put(Agent::new(), 0.0));
    app.update();
    let [open] = app.wile().take_paths().try_into().unwrap();
    assert_eq!((open.question().agent, open.question().action, open.question().to.entity), (ada, "walk", across));
    app.frames(5);
    assert!(app.heading(ada) == Some(across) && app.wile().take_paths().is_empty());

    open.answer(&mut app.wile(), PathAnswer::NoWay).unwrap();
    app.update();
    assert_eq!(app.heading(ada), Some(far));
}

#[test]
fn tasks_answer_paths() {
    fn find_paths(mut wile: ResMut<Wile>, mut tasks: Local<Vec<Task<(PathAnswer, OpenPath)>>>) {
        for open in wile.take_paths() {
            tasks.push(AsyncComputeTaskPool::get().spawn(async move { (find_way(&open.question()), open) }));
        }
        tasks.retain_mut(|task| check_ready(task).map(|(way, open)| open.answer(&mut wile, way).unwrap()).is_none());
    }
    let mut app = camp();
    app.answer_paths_later().add_systems(Update, find_paths);
    let [_, _, far] = [-3.0, -4.0, 9.0].map(|x| app.tree(x));
    let ada = app.put(Agent::new(), 0.0);
    app.update_until(|app| app.heading(ada) == Some(far));
}

#[test]
fn each_system_takes_only_its_own_questions() {
    let mut app = playing(
        r#"
        kinds.tree = {}
        sensors = { cover = { args = "tree", place = true }, is_night = { default = false }, is_wet = { default = false } }
        actions.walk = { moves = true, cost = "distance" }
        facts.home = { kind = "tree" }
        goals.hide = { priority = 1, target = "cover(home)", within = 0 }
        goals.go_home = { target = "home", when = ["is_wet()", "not is_night()"], within = 1 }
        "#,
    );
    app.answer_paths_later().add_late_sensor("cover").add_late_sensor("is_night").add_sensor("is_wet", |_, _| true);
    assert!(app.wile().take_sensor_calls("cover").unwrap().is_empty());
    let tree = app.tree(5.0);
    let ada = app.put(Agent::new().fact("home", tree), 1.0);
    app.update();
    assert_eq!(app.wile().take_paths().len(), 1);
    assert_eq!(app.wile().take_sensor_calls("is_night").unwrap().len(), 1);
    assert!(app.wile().take_sensor_calls("is_wet").unwrap().is_empty());
    assert!(matches!(app.wile().take_sensor_calls("covr"), Err(Error::UnknownName { .. })));

    app.frames(5);
    let [call] = app.wile().take_sensor_calls("cover").unwrap().try_into().unwrap();
    assert_eq!((call.agent, call.at, call.args[0].entity), (ada, Vec3::X, tree));
    call.answer(&mut app.wile(), Vec3::Y).unwrap();
    app.update();
    assert_eq!(app.step::<Walk>(ada).unwrap().destination(), Some(Vec3::Y));
}

#[test]
fn a_wrong_answer_is_an_error_and_one_for_a_despawned_agent_is_not() {
    let mut app = camp();
    app.answer_paths_later().add_late_sensor("is_sound");
    let (_, _, ada, _) = (app.tree(5.0), app.tree(6.0), app.put(Agent::new(), 0.0), app.put(Agent::new(), 0.0));
    app.update();
    let [of_ada, of_bo] = app.wile().take_paths().try_into().unwrap();
    let call = app.wile().take_sensor_calls("is_sound").unwrap().remove(0);
    assert!(matches!(call.answer(&mut app.wile(), 3.0), Err(Error::Mismatch(_))));
    assert!(matches!(of_bo.answer(&mut app.wile(), PathAnswer::Length(-1.0)), Err(Error::BadNumber { .. })));
    app.world_mut().despawn(ada);
    app.update();
    assert_eq!(of_ada.answer(&mut app.wile(), PathAnswer::NoWay), Ok(()));
}

#[test]
fn a_load_asks_again_and_passes_over_the_answers_from_before() {
    let mut app = camp();
    app.answer_paths_later();
    let (tree, ada) = (app.tree(5.0), app.put(Agent::new(), 0.0));
    app.update();
    let save = app.wile().save();
    let [before] = app.wile().take_paths().try_into().unwrap();
    app.wile().load(&save).unwrap();
    before.answer(&mut app.wile(), PathAnswer::NoWay).unwrap();
    app.frames(3);
    assert_eq!(app.heading(ada), Some(tree));

    let [again] = app.wile().take_paths().try_into().unwrap();
    again.answer(&mut app.wile(), PathAnswer::NoWay).unwrap();
    app.update();
    assert_eq!(app.heading(ada), None);
}

#[test]
fn an_answer_from_before_a_reload_or_a_change_of_the_map_is_not_final() {
    let changes: [fn(&mut Wile); 2] = [|wile| _ = wile.reload(Domain::parse(CAMP).unwrap()), |wile| wile.map_changed()];
    for change in changes {
        let mut app = camp();
        app.answer_paths_later();
        let (tree, ada) = (app.tree(5.0), app.put(Agent::new(), 0.0));
        app.update();
        let [before] = app.wile().take_paths().try_into().unwrap();
        change(&mut app.wile());
        app.update();
        before.answer(&mut app.wile(), PathAnswer::NoWay).unwrap();
        app.update();
        let [again] = app.wile().take_paths().try_into().unwrap();
        again.answer(&mut app.wile(), PathAnswer::Length(5.0)).unwrap();
        app.frames(3);
        assert_eq!(app.heading(ada), Some(tree));
    }
}

#[test]
fn a_question_that_is_put_back_is_given_again() {
    let mut app = camp();
    app.answer_paths_later();
    let (tree, _) = (app.tree(5.0), app.put(Agent::new(), 0.0));
    app.update();
    let [open] = app.wile().take_paths().try_into().unwrap();
    open.answer(&mut app.wile(), PathAnswer::NotYet).unwrap();
    let [again] = app.wile().take_paths().try_into().unwrap();
    assert_eq!(again.question().to.entity, tree);
}
