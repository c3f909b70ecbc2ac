//! `--table`: the values that the rules give, a row to a line.

use crate::answer;
use crate::output::{complain, Buffering};
use std::ops::RangeInclusive;

type Value<'a> = dyn FnMut(&[u64]) -> Option<String> + 'a;

pub struct Table<'a> {
    pub ranges: Vec<RangeInclusive<u64>>,
    pub value: Box<Value<'a>>,
}

impl Table<'_> {
    pub fn print(&mut self) {
        let buffering = Buffering::start();
        let left_out = self.print_from(&mut Vec::new());
        drop(buffering);
        if left_out > 0 {
            complain(format_args!("note: left out {left_out} points that have no value"));
        }
    }

    /// Prints the rows that start with `point`, and returns how many had no value.
    fn print_from(&mut self, point: &mut Vec<u64>) -> u64 {
        let Some(range) = self.ranges.get(point.len()).cloned() else {
            let Some(value) = (self.value)(point) else { return 1 };
            let parameters: Vec<String> = point.iter().map(u64::to_string).collect();
            answer(format_args!("{}: {value}", parameters.join(" ")));
            return 0;
        };
        let mut left_out: u64 = 0;
        for parameter in range {
            point.push(parameter);
            left_out += self.print_from(point);
            point.pop();
        }
        left_out
    }
}
