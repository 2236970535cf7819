//! The lists' share of a scene's state: reading and setting them by name, putting them back, and reloading.

use glam::DVec3;

use super::{Contents, PointListData, PointLists};
use crate::widget::{Controls, history::Origin};

/// What the lists held at one moment: for each, nothing if that was its start.
#[derive(Default)]
pub(crate) struct ListBeginnings(Vec<Option<Contents>>);

impl ListBeginnings {
    fn of<'a>(&'a self, index: usize, list: &'a PointListData) -> &'a Contents {
        self.0.get(index).and_then(Option::as_ref).unwrap_or(&list.start)
    }
}

/// The points, or with an index that column.
fn items(contents: &Contents, column: Option<usize>) -> Vec<Vec<f64>> {
    match column {
        Some(column) => contents.columns[column].iter().map(|&number| vec![number]).collect(),
        None => contents.positions.iter().map(|point| point.to_array().to_vec()).collect(),
    }
}

fn point(item: &[f64]) -> Option<DVec3> {
    match *item {
        [x, y] => Some(DVec3::new(x, y, 0.0)),
        [x, y, z] => Some(DVec3::new(x, y, z)),
        _ => None,
    }
    .filter(|point| point.as_vec3().is_finite())
}

impl PointLists {
    /// The list that `NAME` or `NAME.WIDGET` means, and the column that keeps that widget's value.
    fn named(&self, name: &str) -> Option<(usize, Option<usize>)> {
        let column = |(index, list): (usize, &super::PointList)| {
            Some((index, Some(list.0.column_named(name.strip_prefix(list.name())?.strip_prefix('.')?)?)))
        };
        self.find(name).map(|index| (index, None)).or_else(|| self.lists.iter().enumerate().find_map(column))
    }

    /// What such a name holds.
    pub(crate) fn items(&self, name: &str) -> Option<Vec<Vec<f64>>> {
        self.named(name).map(|(list, column)| items(&self[list].contents, column))
    }

    pub(crate) fn beginnings(&self) -> ListBeginnings {
        let own = |list: &PointListData| list.contents.differs_from(&list.start).then(|| list.contents.clone());
        ListBeginnings(self.lists.iter().map(|list| own(&list.0)).collect())
    }

    /// The names of all that has changed since then, with what they hold now.
    pub(crate) fn changes(&self, then: &ListBeginnings) -> Vec<(String, Vec<Vec<f64>>)> {
        let mut changes = Vec::new();
        for (index, list) in self.lists.iter().map(|list| &list.0).enumerate() {
            let (now, before) = (&list.contents, then.of(index, list));
            if now.positions != before.positions {
                changes.push((list.name.clone(), items(now, None)));
            }
            for (column, kept) in list.kept.iter().enumerate() {
                if now.columns[column] != before.columns[column] && !now.positions.is_empty() {
                    changes.push((format!("{}.{}", list.name, kept.name), items(now, Some(column))));
                }
            }
        }
        changes
    }

    /// Takes over, by name, the lists that the user has edited, unless this version of the scene gives another start.
    pub(crate) fn carry_over(&mut self, old: &Self) {
        for old in old.lists.iter().map(|list| &list.0) {
            let Some(list) = self.find(&old.name).map(|index| &mut self[index]) else { continue };
            if list.start.positions != old.start.positions {
                continue;
            }
            list.replace_positions(&old.contents.positions);
            list.contents.selected = old.contents.selected;
            for (from, kept) in old.kept.iter().enumerate() {
                let is_unedited = |&to: &usize| list.start.columns[to] == old.start.columns[from];
                if let Some(to) = list.column_named(&kept.name).filter(is_unedited) {
                    list.replace_column(to, &old.contents.columns[from]);
                }
            }
        }
    }
}

impl Controls {
    /// Sets what such a name holds as the user would, or else says what it takes.
    pub(crate) fn set_items(&mut self, name: &str, items: &[Vec<f64>]) -> Result<(), String> {
        let Some((list, column)) = self.points.named(name) else { return Err("no list".into()) };
        let ([least, most], count) = (self.points[list].limits, self.points[list].len());
        if let Some(column) = column {
            let numbers = items.concat();
            if numbers.len() != count || !numbers.iter().all(|number| number.is_finite()) {
                return Err(format!("a number for each of its {count} points"));
            }
            self.edit_points(list, Origin::Keys, |data| data.replace_column(column, &numbers));
        } else {
            let points: Option<Vec<_>> = items.iter().map(|item| point(item)).collect();
            let points = points.filter(|points| (least..=most).contains(&points.len()));
            let points = points.ok_or_else(|| format!("{least} to {most} points, as [[x, y], [x, y, z], ...]"))?;
            self.edit_points(list, Origin::Keys, |data| data.replace_positions(&points));
        }
        Ok(())
    }

    /// Puts every list back as it was then, with no point selected.
    pub(crate) fn put_back_lists(&mut self, then: &ListBeginnings) {
        for list in 0..self.points.lists.len() {
            let before = Contents { selected: None, ..then.of(list, &self.points[list]).clone() };
            self.edit_points(list, Origin::Pointer, |data| data.contents = before);
        }
    }
}
