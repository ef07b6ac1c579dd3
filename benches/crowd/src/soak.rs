//! A long game with spawns, despawns, transfers, reloads and saves, to show that memory stays flat.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wile::{AgentDef, AgentId, Domain, EventKind, ObjectDef, ObjectId, Report, Run, Runtime};

use crate::Result;

const DOMAIN: &str = include_str!("soak.toml");
const TICK: f64 = 0.25;
const TICKS_A_MINUTE: u32 = 240;
const SPEED: f64 = 3.0;
const KINDS: [&str; 3] = ["field", "stall", "table"];
/// Watching one agent takes as long as playing dozens.
const AGENTS_FOR_EACH_WATCHED: usize = 500;

/// The game.
#[derive(Debug)]
pub struct Soak {
    ai: Runtime,
    /// The second has a fact and an action more.
    versions: [Domain; 2],
    dice: Pcg64Mcg,
    width: f64,
    minutes: u32,
    names_given: u64,
    /// Each with the tick at which it ends.
    runs: Vec<(Run, u64)>,
    ticks: u64,
    /// How many steps have started.
    pub steps: u64,
}

impl Soak {
    /// So many agents, among half as many objects.
    pub fn new(agents: usize) -> Result<Soak> {
        let patched = DOMAIN
            .replace("[facts]", "[facts]\nalms = 0")
            .replace("[actions]", "[actions]\nbeg = { effects = ['coins += 1', 'alms += 1'], cost = 25 }");
        let versions = [Domain::parse(DOMAIN)?, Domain::parse(&patched)?];
        let mut soak = Soak {
            ai: Runtime::new(versions[0].clone()),
            versions,
            dice: Pcg64Mcg::seed_from_u64(1),
            width: (agents as f64).sqrt() * 8.0,
            minutes: 0,
            names_given: 0,
            runs: Vec::new(),
            ticks: 0,
            steps: 0,
        };
        (0..agents).try_for_each(|_| soak.spawn())?;
        (0..agents / 2).try_for_each(|index| soak.add_object(KINDS[index % KINDS.len()]))?;
        Ok(soak)
    }

    /// In each minute, 2% of the agents and objects are replaced. There is a save in each, a reload in
    /// every tenth, and one load, in the first: a load would sweep away whatever had piled up.
    pub fn play_minute(&mut self) -> Result<()> {
        (0..TICKS_A_MINUTE).try_for_each(|_| self.tick())?;
        self.replace_some()?;
        self.minutes += 1;
        if self.minutes.is_multiple_of(10) {
            self.ai.reload(self.versions[self.minutes as usize / 10 % 2].clone());
        }
        let (bytes, mut copy) = (self.ai.save(), Runtime::new(self.ai.domain().clone()));
        copy.load(&bytes)?;
        if copy.state_hash() != self.ai.state_hash() {
            return Err(format!("the save of minute {} loads as another world", self.minutes).into());
        }
        if self.minutes == 1 {
            self.ai = copy;
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        self.ticks += 1;
        for (run, _) in self.runs.extract_if(.., |(_, ends)| *ends <= self.ticks) {
            let report = if self.dice.random_ratio(1, 20) { Report::Failure } else { Report::Success };
            if self.ai.finish(run.id, report).is_ok() {
                run.approach.iter().try_for_each(|to| self.ai.set_position(run.id.agent(), to.destination))?;
            }
        }
        self.ai.tick(TICK, &())?;
        while let Some(event) = self.ai.next_event() {
            if let EventKind::StepStarted(run) | EventKind::StepRepeated(run) = event.kind {
                let at = self.ai.position(event.agent).unwrap_or_default();
                let walk = run.approach.map(|to| (to.destination[0] - at[0]).hypot(to.destination[1] - at[1]));
                self.runs.push((run, self.ticks + (walk.map_or(4.0, |walk| walk / SPEED) / TICK) as u64));
                self.steps += 1;
            }
        }
        Ok(())
    }

    fn replace_some(&mut self) -> Result<()> {
        let (agents, objects): (Vec<AgentId>, Vec<ObjectId>) =
            (self.ai.agents().collect(), self.ai.objects().collect());
        for agent in agents {
            match self.dice.random_range(0..100) {
                0 | 1 => self.ai.remove(agent).map_err(Into::into).and_then(|()| self.spawn())?,
                2 => {
                    let bytes = self.ai.take_agent(agent)?;
                    self.ai.put_agent(&bytes)?;
                }
                _ => {}
            }
        }
        for object in objects {
            if let Some(kind) = self.ai.kind_of(object)?.filter(|_| self.dice.random_ratio(1, 50)) {
                self.ai.remove(object)?;
                self.add_object(self.versions[0].clone().kind_name(kind))?;
            }
        }
        let first: Vec<_> = self.ai.agents().take(self.ai.agents().count() / AGENTS_FOR_EACH_WATCHED).collect();
        Ok(first.into_iter().try_for_each(|agent| self.ai.watch(agent, true))?)
    }

    fn spawn(&mut self) -> Result<()> {
        let (name, at) = self.name_and_place();
        Ok(self.ai.spawn(AgentDef::new().name(&name).at(at)).map(drop)?)
    }

    fn add_object(&mut self, kind: &str) -> Result<()> {
        let (name, at) = self.name_and_place();
        Ok(self.ai.add_object(ObjectDef::of(kind).name(&name).at(at)).map(drop)?)
    }

    fn name_and_place(&mut self) -> (String, [f64; 2]) {
        self.names_given += 1;
        (format!("n{:07}", self.names_given), [(); 2].map(|()| self.dice.random_range(0.0..self.width)))
    }
}

/// The bytes on the heap at the end of each of some equal spells, and how many steps started.
pub fn heap_over(
    begin: impl FnOnce() -> Result<Soak>,
    spells: u32,
    minutes: u32,
    mut show: impl FnMut(u32, i64),
) -> Result<(Vec<i64>, u64)> {
    let mut soak = Err("not begun".into());
    let mut live = allocation_counter::measure(|| soak = begin()).bytes_current;
    let (mut soak, mut heap) = (soak?, Vec::new());
    for spell in 1..=spells {
        let mut played = Ok(());
        live +=
            allocation_counter::measure(|| played = (0..minutes).try_for_each(|_| soak.play_minute())).bytes_current;
        played?;
        show(spell, live);
        heap.push(live);
    }
    Ok((heap, soak.steps))
}

/// How much more the heap holds at its most in the second half than in the first, in percent.
pub fn growth(heap: &[i64]) -> f64 {
    let (early, late) = heap.split_at(heap.len() / 2);
    let [early, late] = [early, late].map(|half| half.iter().copied().max().unwrap_or(0) as f64);
    (late / early - 1.0) * 100.0
}

/// Up to this, memory counts as flat.
pub const MAX_PERCENT_GROWTH: f64 = 5.0;

#[test]
fn memory_stays_flat_in_a_small_town() {
    // The buffers of the longest search yet are kept, and would dwarf so small a town.
    let begin = || {
        let mut soak = Soak::new(60)?;
        soak.ai.set_work_limit(200);
        Ok(soak)
    };
    let (heap, steps) = heap_over(begin, 6, 20, |_, _| {}).unwrap();
    assert!(growth(&heap) < 2.0 * MAX_PERCENT_GROWTH && steps > 50_000, "{heap:?}, {steps} steps");
}
