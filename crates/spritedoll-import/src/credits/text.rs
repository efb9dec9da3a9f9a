//! Credits in a text file.

use super::{CreditEntry, CreditSubject, Field, field, starts_with_license};

/// A notice up to this long is quoted whole.
const LONGEST_NOTICE: usize = 600;

fn is_rule(line: &str) -> bool {
    line.len() >= 3 && line.chars().all(|c| "-=_*~".contains(c))
}

fn labelled(line: &str) -> Option<(Field, &str)> {
    let (label, text) = line.split_once(':')?;
    Some((field(label)?, text.trim_start_matches('*')))
}

pub(super) fn read(text: &str) -> Vec<CreditEntry> {
    let lines: Vec<&str> =
        text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
    let mut sections = vec![CreditEntry::default()];
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| !is_rule(line)) {
        let next = lines.get(at + 1).copied().unwrap_or("");
        match (labelled(line), sections.last_mut()) {
            (Some((field, text)), Some(section)) => {
                if field == Field::Path && section.names_anyone() {
                    sections.push(CreditEntry::default());
                }
                sections.last_mut().into_iter().for_each(|section| section.add(field, text));
            }
            _ if is_rule(next)
                || line.starts_with('#')
                || at > 0 && labelled(next).is_some() && line.len() < 80 =>
            {
                let subject =
                    CreditSubject::Heading(line.trim_matches(['#', ' ', ':', '*']).to_owned());
                sections.push(CreditEntry { subject, ..CreditEntry::default() });
            }
            _ => {}
        }
    }
    if sections.iter().any(CreditEntry::names_anyone) {
        sections.retain(CreditEntry::names_anyone);
        // A single section is about everything, whatever it is headed.
        if let [only] = &mut sections[..]
            && matches!(only.subject, CreditSubject::Heading(_))
        {
            only.subject = CreditSubject::Beside;
        }
        return sections;
    }
    if lines.is_empty() { Vec::new() } else { vec![notice(&lines)] }
}

/// Text with no labels is about everything beside it.
fn notice(lines: &[&str]) -> CreditEntry {
    let text = lines.iter().filter(|line| !is_rule(line)).copied().collect::<Vec<_>>().join(" ");
    let is_mark = |c: char| "().,;\"<>".contains(c);
    let words: Vec<&str> = text.split_whitespace().map(|word| word.trim_matches(is_mark)).collect();
    let mut entry = CreditEntry::default();
    // In a list of contributors, each is a heading over what they drew.
    let underlined = lines.windows(2).filter(|pair| is_rule(pair[1]) && !is_rule(pair[0]));
    let headings: Vec<String> = underlined.map(|pair| pair[0].to_owned()).collect();
    if text.len() > LONGEST_NOTICE {
        entry.authors.extend(Some(headings).filter(|all| all.len() > 2).into_iter().flatten());
        return entry;
    }
    for (at, word) in words.iter().enumerate() {
        let name =
            Vec::from_iter(words[at..].iter().take(if *word == "CC" { 2 } else { 1 }).copied());
        let is_license = starts_with_license(&name.join(" "));
        let is_number = |next: &&&str| next.starts_with(|c: char| c.is_ascii_digit());
        let version = words.get(at + name.len()).filter(is_number);
        if is_license {
            entry.licenses.push(Vec::from_iter(name.into_iter().chain(version.copied())).join(" "));
        } else if word.contains("://") {
            entry.urls.push((*word).to_owned());
        }
    }
    let by = lines
        .iter()
        .filter_map(|line| line.split_once(" by ").map(|it| it.1).or(line.strip_prefix("By ")));
    for names in by {
        let ends = [". ", " under ", " licensed ", " (http", " http", " is ", " - "];
        let end = ends.iter().filter_map(|end| names.find(end)).min();
        entry.add(Field::Authors, names[..end.unwrap_or(names.len())].trim_end_matches('.'));
    }
    entry.notes = text;
    entry
}
