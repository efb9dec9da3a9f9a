//! A file's path, cut into words that each kind of evidence gives a meaning.

use std::ops::Range;

pub(crate) use spritedoll_model::internal::fold;

/// What a word of a path says about the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// Part of the name of an item or a slot.
    Plain,
    Number,
    Color,
    /// Positions of a trait and of its value.
    Value(usize, usize),
    Action,
    Direction,
    Frame,
    /// A word such as `behind` or `unisex`, by which files of one item may differ.
    Qualifier,
}

#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub span: Range<usize>,
    /// Which folder it is in, from the top; the file's name comes last.
    pub part: usize,
    /// In lower case.
    pub text: String,
    pub meaning: Meaning,
}

#[derive(Clone, Debug)]
pub(crate) struct ArtPath {
    pub text: String,
    pub words: Vec<Word>,
    /// Where each folder's name is, and then the file's without its extension.
    pub parts: Vec<Range<usize>>,
}

/// What stands before and after some words. Files with the same context differ only there.
pub(crate) type Context = (String, String);

/// Splits at marks, between letters and digits, and within `camelCase`.
fn word_spans(text: &str) -> Vec<Range<usize>> {
    let characters: Vec<(usize, char)> = text.char_indices().collect();
    let mut spans: Vec<Range<usize>> = Vec::new();
    for (at, &(start, own)) in characters.iter().enumerate() {
        if !own.is_alphanumeric() {
            continue;
        }
        let starts_capitalised = characters.get(at + 1).is_some_and(|next| next.1.is_lowercase());
        let continues = at.checked_sub(1).map(|at| characters[at].1).is_some_and(|before| {
            let is_hump = own.is_uppercase() && (before.is_lowercase() || starts_capitalised);
            before.is_alphanumeric() && before.is_ascii_digit() == own.is_ascii_digit() && !is_hump
        });
        match spans.last_mut().filter(|_| continues) {
            Some(span) => span.end = start + own.len_utf8(),
            None => spans.push(start..start + own.len_utf8()),
        }
    }
    spans
}

/// The words of any text, in lower case.
pub(crate) fn words_of(text: &str) -> impl Iterator<Item = String> {
    word_spans(text).into_iter().map(|span| fold(&text[span]))
}

impl ArtPath {
    pub(crate) fn new(text: &str) -> Self {
        let (mut words, mut parts, mut start) = (Vec::new(), Vec::new(), 0);
        let named = text.rsplit_once('.').map_or(text, |(named, _)| named);
        for (part, name) in named.split('/').enumerate() {
            words.extend(word_spans(name).into_iter().map(|span| {
                let text = fold(&name[span.clone()]);
                let is_number = text.starts_with(|c: char| c.is_ascii_digit());
                let meaning = if is_number { Meaning::Number } else { Meaning::Plain };
                Word { span: start + span.start..start + span.end, part, text, meaning }
            }));
            parts.push(start..start + name.len());
            start += name.len() + 1;
        }
        Self { text: text.to_owned(), words, parts }
    }

    /// The position of the file's own name among the parts.
    pub(crate) fn file_part(&self) -> usize {
        self.parts.len() - 1
    }

    pub(crate) fn part_text(&self, part: usize) -> &str {
        &self.text[self.parts[part].clone()]
    }

    /// The positions of a part's words.
    pub(crate) fn words_in(&self, part: usize) -> Range<usize> {
        let until = |part| self.words.partition_point(|word| word.part < part);
        until(part)..until(part + 1)
    }

    /// The words of the file's own name.
    pub(crate) fn file_words(&self) -> &[Word] {
        &self.words[self.words_in(self.file_part())]
    }

    /// Every run of at most `longest` words within one part, from the end of the path.
    pub(crate) fn runs(&self, longest: usize) -> impl Iterator<Item = Range<usize>> {
        (1..=self.words.len()).rev().flat_map(move |end| {
            let first = self.words_in(self.words[end - 1].part).start;
            (first.max(end.saturating_sub(longest))..end).map(move |start| start..end)
        })
    }

    pub(crate) fn span(&self, run: &Range<usize>) -> Range<usize> {
        self.words[run.start].span.start..self.words[run.end - 1].span.end
    }

    /// A run of words as it is written.
    pub(crate) fn written(&self, run: &Range<usize>) -> &str {
        &self.text[self.span(run)]
    }

    pub(crate) fn context(&self, run: &Range<usize>) -> Context {
        let span = self.span(run);
        (fold(&self.text[..span.start]), fold(&self.text[span.end..]))
    }

    pub(crate) fn mark(&mut self, run: Range<usize>, meaning: Meaning) {
        self.words[run].iter_mut().for_each(|word| word.meaning = meaning);
    }

    /// The words that have a meaning, if they are one run.
    pub(crate) fn run_of(&self, meaning: Meaning) -> Option<Range<usize>> {
        let start = self.words.iter().position(|word| word.meaning == meaning)?;
        let length = self.words[start..].iter().take_while(|word| word.meaning == meaning).count();
        Some(start..start + length)
    }

    /// The text that has a meaning, as it is written.
    pub(crate) fn text_of(&self, meaning: Meaning) -> Option<&str> {
        Some(self.written(&self.run_of(meaning)?))
    }

    /// Whether no evidence has claimed these words yet.
    pub(crate) fn is_open(&self, run: &Range<usize>) -> bool {
        self.words[run.clone()].iter().all(Word::names_item)
    }

    pub(crate) fn has_word(&self, list: &str) -> bool {
        self.words.iter().any(|word| is_among(&word.text, list))
    }
}

impl Word {
    /// Whether it helps to tell one item, or one colour of it, from another.
    pub(crate) fn names_item(&self) -> bool {
        matches!(self.meaning, Meaning::Plain | Meaning::Number | Meaning::Color)
    }
}

/// Whether a word is in a list that has spaces between its words.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|own| own == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_end_at_marks_digits_and_capitals() {
        let words: Vec<String> = words_of("FHair_12 darkBlue-ÉTÉ (Zoë)").collect();
        assert_eq!(words, ["f", "hair", "12", "dark", "blue", "été", "zoë"]);
    }
}
