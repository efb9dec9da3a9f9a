//! The fewest rules that find every master as its own item, and nothing else.

use std::collections::BTreeSet;

use super::patterns::{Fit, Member, Template, find_name};
use super::toml::{hex, key, quoted, strings, table};
use crate::dyes::Dyeing;
use crate::sheet::{Body, Cut, Layer};
use crate::survey::Survey;
use crate::tally::grouped;
use crate::wardrobe::Wardrobe;

/// A pattern that names its items holds this many, to keep its line short.
const MOST_NAMED: usize = 12;

/// All that files must have in common to share a rule, but for their paths.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Settings {
    pub slot: usize,
    layer: Layer,
    cut: Cut,
    background: Option<u32>,
    /// The traits that its paths do not give.
    when: Body,
    /// The `item` key, if the name is more than what the path has.
    item: Option<String>,
    pub dyeing: Option<Dyeing>,
}

pub(super) struct Rule {
    pub settings: Settings,
    pub pattern: String,
    /// Whether it stands in its slot, rather than among the layers.
    pub is_slots_own: bool,
}

struct Group {
    settings: Settings,
    template: Template,
    members: Vec<Member>,
}

fn groups(wardrobe: &Wardrobe, masters: &[(usize, usize)]) -> Vec<Group> {
    let keyed = masters.iter().map(|&(item, at)| {
        let (own, sheet) = (&wardrobe.items[item], &wardrobe.sheets[at]);
        let (span, prefix) = find_name(sheet, &own.name).unzip();
        let (template, member) = Template::of(wardrobe, item, at, span);
        let mut when = sheet.body.clone();
        when.retain(|&of, _| {
            let varies = own
                .masters
                .iter()
                .any(|&it| wardrobe.sheets[it].body.get(&of) != sheet.body.get(&of));
            varies && !template.has_word(&wardrobe.traits[of].name)
        });
        let name = match prefix {
            Some("") => None,
            Some(prefix) => Some(format!("{prefix}{{item}}")),
            None => Some(own.name.clone()),
        };
        let (cut, background, dyeing) =
            (sheet.cut.clone(), sheet.picture.background, own.dyeing.clone());
        (
            (
                Settings {
                    slot: own.slot,
                    layer: sheet.layer,
                    cut,
                    background,
                    when,
                    item: name,
                    dyeing,
                },
                template,
            ),
            member,
        )
    });
    let groups = grouped(keyed).into_iter();
    groups.map(|((settings, template), members)| Group { settings, template, members }).collect()
}

/// Rules for some masters, each given as its item and its sheet, in the order that they run.
/// With `fills_slots`, each slot holds its largest plain rule.
pub(super) fn make(survey: &Survey, masters: &[(usize, usize)], fills_slots: bool) -> Vec<Rule> {
    let wardrobe = &survey.wardrobe;
    let mut groups = groups(wardrobe, masters);
    let is_plain = |group: &&Group| {
        let Settings { layer, cut, when, item, background, .. } = &group.settings;
        let has_usual_cut = *cut == Cut::default() && *background == super::background(wardrobe);
        fills_slots && *layer == Layer::Main && has_usual_cut && when.is_empty() && item.is_none()
    };
    let of_slots = grouped(
        groups
            .iter()
            .filter(is_plain)
            .map(|it| (it.settings.slot, (it.members.len(), it.members[0].sheet))),
    );
    let own: BTreeSet<usize> =
        of_slots.values().filter_map(|all| Some(all.iter().max()?.1)).collect();
    // A catch-all passes over what earlier rules took, so the largest goes last.
    groups.sort_by_key(|group| {
        let slot = group.settings.slot;
        let is_own = own.contains(&group.members[0].sheet);
        (is_own, wardrobe.slots[slot].rank, slot, group.template.has_item(), group.members.len())
    });
    let all = wardrobe.items.iter().flat_map(|item| &item.masters).copied().collect();
    let mut writer =
        Writer { wardrobe, unclaimed: all, rules: Vec::new(), is_adding: !fills_slots };
    for group in groups {
        let before = writer.rules.len();
        writer.add(&group, &group.members);
        let is_own = own.contains(&group.members[0].sheet);
        writer.rules[before..].iter_mut().for_each(|rule| rule.is_slots_own = is_own);
    }
    writer.rules
}

struct Writer<'a> {
    wardrobe: &'a Wardrobe,
    /// The masters that no rule has taken yet.
    unclaimed: BTreeSet<usize>,
    rules: Vec<Rule>,
    /// Whether other rules exist, whose future files these must not take.
    is_adding: bool,
}

impl Writer<'_> {
    fn add(&mut self, group: &Group, members: &[Member]) {
        let items: BTreeSet<usize> = members.iter().map(|member| member.item).collect();
        let fits =
            [Fit::AnyItem, Fit::TheseItems, Fit::TheseFiles].into_iter().filter(|fit| match fit {
                // One item that a folder names is no sign that the folders beside it are items too.
                Fit::AnyItem => {
                    !self.is_adding && (items.len() > 1 || group.template.ends_with_item())
                }
                _ => items.len() <= MOST_NAMED,
            });
        let exact = fits.map(|fit| group.template.pattern(self.wardrobe, members, fit)).find(
            |(_, matcher)| {
                matcher.as_ref().is_some_and(|matcher| self.is_exact(group, members, matcher))
            },
        );
        let pattern = match exact {
            Some((pattern, _)) => pattern,
            None if let [first, .., last] = members => {
                // Halves of whole items, and then of one item's files.
                let middle = members[members.len() / 2].item;
                let split = members.iter().position(|it| it.item == middle && middle != first.item);
                let split = split.or(members.iter().position(|it| it.item != first.item));
                let split = split.filter(|_| first.item != last.item).unwrap_or(members.len() / 2);
                self.add(group, &members[..split]);
                return self.add(group, &members[split..]);
            }
            None => group.template.pattern(self.wardrobe, members, Fit::TheseFiles).0,
        };
        members.iter().for_each(|member| _ = self.unclaimed.remove(&member.sheet));
        self.rules.push(Rule { settings: group.settings.clone(), pattern, is_slots_own: false });
    }

    fn is_exact(&self, group: &Group, members: &[Member], matcher: &regex::Regex) -> bool {
        let path = |at: usize| self.wardrobe.sheets[at].path.text.as_str();
        let own: BTreeSet<usize> = members.iter().map(|member| member.sheet).collect();
        let is_foreign = |at: usize| !own.contains(&at) && matcher.is_match(path(at));
        // Only a pattern that finds items passes over copies and files that are taken.
        let has_others = match group.template.has_item() {
            true => self.unclaimed.iter().copied().any(is_foreign),
            false => (0..self.wardrobe.sheets.len()).any(is_foreign),
        };
        !has_others
            && members
                .iter()
                .all(|member| group.template.reads(matcher, member, path(member.sheet)))
    }
}

impl Settings {
    /// The keys that say where and how its art is drawn, but for its channels.
    pub(super) fn keys(&self, wardrobe: &Wardrobe) -> Vec<String> {
        let mut keys: Vec<String> =
            self.item.iter().map(|item| format!("item = {}", quoted(item))).collect();
        match self.layer {
            Layer::Main => {}
            Layer::Oversize => keys.push("name = \"oversize\"".to_owned()),
            Layer::Behind => {
                // What is outermost in front is outermost behind.
                let depth = -1 - wardrobe.slots[self.slot].rank as i32 / 2;
                keys.extend(["name = \"behind\"".to_owned(), format!("depth = {depth}")]);
            }
        }
        let when = self.when.iter().map(|(&of, &value)| {
            format!(
                "{} = {}",
                key(&wardrobe.traits[of].name),
                quoted(&wardrobe.traits[of].values[value].name)
            )
        });
        keys.extend(
            (!self.when.is_empty()).then(|| format!("when = {}", table(&when.collect::<Vec<_>>()))),
        );
        let (Cut { cell, still, contains, actions }, all) = (&self.cut, &wardrobe.layout.actions);
        keys.extend(cell.map(|cell| format!("cell = {}", super::size(cell))));
        keys.extend(still.then(|| "still = true".to_owned()));
        keys.extend(contains.map(|at| format!("contains = {}", quoted(&all[at].name))));
        keys.extend(
            (!actions.is_empty())
                .then(|| format!("actions = {}", strings(actions.iter().map(|&at| &all[at].name)))),
        );
        if self.background != super::background(wardrobe) {
            keys.push(format!(
                "transparent = {}",
                self.background.map_or("false".to_owned(), |it| quoted(&hex(it)))
            ));
        }
        keys
    }
}
