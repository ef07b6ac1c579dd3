//! Who stands where, and the answers to Wile's questions that follow from it.

use wile::{AgentId, Domain, Error, Game, PathQuestion, Runtime, SensorQuestion, Value};

use crate::map::{self, Cell, cell};

pub struct Unit {
    pub id: AgentId,
    pub at: Cell,
    /// Its letter on the map, which is also its `user_data`.
    pub mark: char,
}

pub struct Field {
    domain: Domain,
    pub units: Vec<Unit>,
}

impl Field {
    pub fn of(ai: &Runtime) -> Result<Field, Error> {
        let unit = |id| Ok(Unit { id, at: cell(ai.position(id)?), mark: char::from(ai.user_data(id)? as u8) });
        Ok(Field { domain: ai.domain().clone(), units: ai.agents().map(unit).collect::<Result<_, Error>>()? })
    }

    pub fn unit_at(&self, at: Cell) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.at == at)
    }

    pub fn is_won(&self) -> bool {
        self.units.windows(2).all(|pair| pair[0].mark.is_uppercase() == pair[1].mark.is_uppercase())
    }

    pub fn draw(&self) {
        for (at, sign) in map::cells() {
            let ground = if sign.is_alphabetic() { '.' } else { sign };
            print!("{}{}", if at[0] == 0 { "\n" } else { "" }, self.unit_at(at).map_or(ground, |unit| unit.mark));
        }
        println!();
    }
}

impl Game for Field {
    fn sense(&self, question: &SensorQuestion<'_>) -> Option<Value> {
        let (at, is_red) = (cell(question.at), (question.user_data as u8).is_ascii_uppercase());
        Some(Value::Bool(match self.domain.sensor_name(question.sensor) {
            "can_see" => map::sees(at, cell(question.args[0].at)),
            "exposed" => self.units.iter().any(|unit| unit.mark.is_uppercase() != is_red && map::sees(at, unit.at)),
            _ => return None,
        }))
    }

    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        let is_taken = |at| self.unit_at(at).is_some_and(|unit| unit.id != path.agent);
        map::path(cell(path.from), cell(path.to.at), is_taken).map(|way| way.len() as f64)
    }
}
