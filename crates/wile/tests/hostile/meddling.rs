//! What the hostile game does between ticks.

use wile::*;

use crate::domain::{KINDS, TYPES};
use crate::session::{Session, WORK_LIMIT};

const REPORTS: [Option<Report>; 8] = {
    use Report::*;
    [
        Some(Success),
        Some(Success),
        Some(Success),
        Some(Success),
        Some(Failure),
        Some(SuccessAndStop),
        Some(SuccessAndRepeat),
        None,
    ]
};

impl Session<'_> {
    pub fn meddle(&mut self) {
        self.flip_a_fact();
        for agent in self.living_agents() {
            self.perform_badly(agent);
        }
        if !self.audit.runs.is_empty() {
            let (old, report) = (self.dice.pick(&self.audit.runs), self.dice.pick(&REPORTS));
            self.report(old, report);
        }
        if self.dice.one_in(4) {
            self.change_the_cast();
        }
        while self.dice.one_in(2) {
            match self.control() {
                Ok(()) => {}
                Err(Error::Gone) => self.coverage.note("stale id refused"),
                Err(Error::Full) => self.coverage.note("full object refused"),
                Err(error) => assert!(matches!(error, Error::Mismatch(_) | Error::RunOver), "{error}"),
            }
        }
    }

    /// Nearly always one that is still there.
    fn some_agent(&mut self) -> AgentId {
        let living = self.living_agents();
        let may_be_stale = self.dice.one_in(8);
        self.dice.pick(if may_be_stale { &self.agents } else { &living })
    }

    fn some_object(&mut self) -> ObjectId {
        let living: Vec<_> = self.objects.iter().copied().filter(|object| self.ai.position(*object).is_ok()).collect();
        let may_be_stale = self.dice.one_in(8);
        self.dice.pick(if may_be_stale { &self.objects } else { &living })
    }

    fn flip_a_fact(&mut self) {
        let (agent, object, flag) = (self.some_agent(), self.some_object(), self.dice.one_in(2));
        let domain = self.ai.domain().clone();
        // Some of these are refused, as the agent is gone or the object has no such fact.
        _ = match self.dice.below(8) {
            0..3 => self.ai.set(agent, domain.fact(self.dice.pick(&["a", "b", "c", "home"])).unwrap(), flag),
            3 | 4 => {
                let fact = domain.fact(self.dice.pick(&["stock", "skill", "mood"])).unwrap();
                self.ai.set(agent, fact, self.dice.below(7) as f64)
            }
            5 if self.dice.one_in(4) => self.ai.set_shared(domain.fact("curfew").unwrap(), flag && self.dice.one_in(2)),
            5 => self.ai.set_shared(domain.fact("alarm").unwrap(), flag),
            6 => self.ai.fact_of(object, "marked").and_then(|fact| self.ai.set(object, fact, flag.into())),
            _ => self.ai.fact_of(object, "seen").and_then(|it| self.ai.set_personal(agent, object, it, flag.into())),
        };
    }

    /// Reports late, twice or never, and for a move often without going anywhere.
    fn perform_badly(&mut self, agent: AgentId) {
        let Some(run) = self.ai.current_run(agent).unwrap() else { return };
        if let Some(approach) = run.approach.filter(|_| self.dice.one_in(4)) {
            self.ai.set_position(agent, approach.destination).unwrap();
        }
        if self.dice.one_in(8) {
            _ = self.ai.apply_sizeless(run.id, 1.0);
        }
        for _ in 0..self.dice.pick(&[0, 0, 0, 0, 1, 1, 2]) {
            let report = self.dice.pick(&REPORTS);
            self.report(run.id, report);
        }
    }

    fn change_the_cast(&mut self) {
        let agent = self.some_agent();
        let target = self.ai.current_run(agent).ok().flatten().and_then(|run| run.target).map(|target| target.id);
        let object = target.filter(|target| self.objects.contains(target)).unwrap_or_else(|| self.some_object());
        if !self.dice.one_in(3) {
            _ = self.ai.set_position(object, self.dice.point());
            return;
        }
        let (kind, was_agent) = (self.ai.kind_of(object), self.ai.as_agent(object).is_some());
        let Ok(kind) = kind else { return };
        self.ai.remove(object).unwrap();
        self.paused.retain(|paused| ObjectId::from(*paused) != object);
        match kind
            .filter(|_| !was_agent)
            .and_then(|id| KINDS.into_iter().find(|it| self.ai.domain().kind(it) == Ok(id)))
        {
            Some(kind) => self.add_object(kind),
            None => self.spawn(),
        }
    }

    fn control(&mut self) -> Result<(), Error> {
        let (agent, object, domain) = (self.some_agent(), self.some_object(), self.ai.domain().clone());
        let action = self.dice.pick(&domain.actions().collect::<Vec<_>>());
        let goal = self.dice.pick(&domain.goals().collect::<Vec<_>>());
        let subject = self.dice.pick(&[Subject::from(action), goal.into()]);
        let ty = domain.agent_type(self.dice.pick(&TYPES))?;
        let (target, flag) = (self.dice.one_in(2).then_some(object), self.dice.one_in(2));
        let run = self.ai.current_run(agent).ok().flatten();
        let run_id = run.map(|run| run.id).ok_or(Error::RunOver);
        match self.dice.below(22) {
            0 | 1 => self.ai.force_goal(agent, goal, target).map(|()| self.audit.note_order(agent)),
            2 | 3 => self.ai.force_step(agent, action, None, target).map(|()| self.audit.note_order(agent)),
            4 => self.ai.hand_back(agent),
            5 => self.ai.set_paused(agent, true).map(|()| _ = self.paused.insert(agent)),
            6 | 7 => self.paused.pop_first().map_or(Ok(()), |paused| self.ai.set_paused(paused, false)),
            8 | 9 => {
                let from = run.and_then(|run| run.target).map_or(object, |target| target.id);
                self.ai.retarget(agent, from, object).map(|()| self.coverage.note("retargeted by the game"))
            }
            10 => self.ai.set_type(agent, ty),
            11 => self.ai.set_enabled(agent, subject, flag),
            12 => self.ai.set_enabled(ty, subject, !self.dice.one_in(4)),
            13 => self.ai.claim(agent, object).map(|()| _ = self.claimed_by_game.insert((agent, object))),
            14 => {
                let (agent, object) = self.claimed_by_game.pop_first().unwrap_or((agent, object));
                self.ai.release(agent, object)
            }
            15 if flag => self.ai.abort(agent),
            15 if self.dice.one_in(2) => {
                self.ai.set_rethink_every(agent, self.dice.pick(&[None, Some(0.2), Some(3.0)]))
            }
            15 => self.ai.rethink(agent),
            16 => self.ai.set_cooldown(agent, subject, self.dice.pick(&[0.0, 2.0])),
            17 if self.dice.one_in(2) => self.ai.set_interruptible(run_id?, flag),
            17 => self.ai.set_progress(run_id?, self.dice.pick(&[0.0, 0.5, 1.0])),
            18 => {
                let shout = Raise::new(domain.event("shout")?).source(object);
                self.ai.raise(self.dice.pick(&[shout, shout.to(agent), shout.near([3.0, 0.0], 5.0)]))
            }
            19 => self.ai.set(agent, domain.fact("my_seat")?, target),
            20 => self.touch_learning(ty, subject),
            _ => {
                self.ai.set_work_limit(if self.dice.one_in(4) { 1 } else { WORK_LIMIT });
                self.ai.plan(agent, None, &())?;
                self.ai.is_last_task(run_id?, &()).map(drop)
            }
        }
    }

    fn touch_learning(&mut self, ty: TypeId, subject: Subject) -> Result<(), Error> {
        let learned = self.ai.export_success_rates();
        self.ai.reset_success_rates(None)?;
        assert_eq!(self.ai.import_success_rates(learned.clone()), []);
        assert_eq!(self.ai.export_success_rates(), learned);
        self.ai.record_outcome(ty, subject, self.dice.one_in(2))
    }
}
