//! A law's last sampler that was built from lists. A loop often gives the same ones again, and a
//! table or a factor takes far longer to build than to compare.

use crate::job::{Column, Columns};
use crate::shared::lock;
use lanerand::catalogue::{AnySampler, ValueType};
use pyo3::prelude::*;
use std::sync::{Arc, Mutex};

/// Parameters of more elements are not worth the memory that they would hold.
const MOST: usize = 1 << 21;

pub struct Built {
    /// It may borrow from `columns`, so it comes first and is dropped first.
    sampler: AnySampler<'static>,
    shown: ValueType,
    columns: Vec<Column>,
}

impl Built {
    pub fn sampler(&self) -> &AnySampler<'_> {
        &self.sampler
    }
}

/// Locked only by a thread that is attached to the interpreter, and so never during a fork.
#[derive(Default)]
pub struct Kept(Mutex<Option<Arc<Built>>>);

impl Kept {
    /// The sampler of parameters with just these bits.
    pub fn get_or_build(
        &self,
        _: Python,
        shown: ValueType,
        columns: Columns,
        build: impl FnOnce(&[Column]) -> PyResult<AnySampler<'_>>,
    ) -> PyResult<Arc<Built>> {
        let last = lock(&self.0).clone();
        if let Some(last) = last.filter(|last| last.shown == shown && last.columns == columns[..]) {
            return Ok(last);
        }
        let columns = columns.into_vec();
        // SAFETY: the vector's elements stay in place and unchanged until the sampler is dropped.
        let sampler = build(unsafe { &*std::ptr::from_ref(&columns[..]) })?;
        let built = Arc::new(Built { sampler, shown, columns });
        if built.columns.iter().map(|column| column.len).sum::<usize>() <= MOST {
            *lock(&self.0) = Some(built.clone());
        }
        Ok(built)
    }
}
