//! Where a format's printer puts spaces. It depends on the neighbouring elements alone, never on the values.

#[derive(Clone, Copy, Default)]
pub(crate) struct Spacing {
    is_glued: bool,
    follows_punctuation: bool,
}

impl Spacing {
    pub(crate) fn before_literal(&mut self, text: &str) -> bool {
        let unspaced = if self.follows_punctuation { ">)}]," } else { "<>(){}[]," };
        let is_spaced = !(self.is_glued || text.len() == 1 && unspaced.contains(text));
        self.is_glued = matches!(text, "<" | "(" | "{" | "[");
        self.follows_punctuation = !text.starts_with(|first: char| first == '_' || first.is_ascii_alphabetic());
        is_spaced
    }

    pub(crate) fn before_variable(&mut self) -> bool {
        let Self { is_glued, follows_punctuation } = std::mem::take(self);
        !(is_glued && follows_punctuation)
    }

    /// After an empty literal or a space.
    pub(crate) fn explicit(&mut self, is_space: bool) {
        *self = Self { is_glued: true, follows_punctuation: !is_space };
    }

    /// After a dictionary, which brings its own space.
    pub(crate) fn dictionary(&mut self) {
        self.follows_punctuation = false;
    }
}
