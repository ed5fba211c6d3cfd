//! One printed move: a form, its suffixes and its marks.

use std::rc::Rc;

use dawson_model::vocabulary::Customs;
use dawson_model::{Action, Diagram, Move, Placed, Side, Square};

use super::forms::newcomer::NoEntry;
use super::forms::{DESCRIPTIVE_FORMS, FORMS, Fit, Pattern};
use super::promotion::promotion;
use super::rarer::FurtherSteps;
use super::suffixes::SUFFIXES;
use super::{DASHES, Dialect, Marks, NO_MATCH, Parsed, gap};

/// No move is longer, in bytes. The bound keeps scanning linear.
const LONGEST: usize = 400;

/// A form with its suffixes.
type Reading = Rc<[Box<dyn Pattern>]>;

/// A move as printed. It stands for every legal move that fits one of its readings.
#[derive(Clone)]
pub(crate) struct PrintedMove {
    /// The likeliest first.
    readings: Vec<Reading>,
    pub marks: Marks,
}

impl PrintedMove {
    pub(super) fn parse<'t>(dialect: &Dialect, text: &'t str) -> Parsed<'t, Self> {
        if text.starts_with([',', '.', '/', '(', ')', ']', '#', '+', '!', '?'])
            && !dialect.reactions
        {
            return Err(NO_MATCH);
        }
        let window = &text[..text.floor_char_boundary(LONGEST)];
        if let Some((unread, printed)) = Self::with_other_file(dialect, window) {
            return Ok((&text[window.len() - unread..], printed));
        }
        let mut best: Option<(usize, Self)> = None;
        let capitalised = dialect.lower_case.then(|| capitalised(window)).flatten();
        let spellings = std::iter::once(window).chain(capitalised.as_deref());
        let forms = if dialect.descriptive { DESCRIPTIVE_FORMS } else { FORMS };
        for (window, form) in spellings.flat_map(|it| forms.iter().map(move |form| (it, form))) {
            let Ok((rest, pattern)) = form(dialect, window) else { continue };
            let (rest, patterns) =
                match promotion(dialect, &window[..window.len() - rest.len()], rest) {
                    Ok((rest, promotion)) => (rest, vec![pattern, promotion]),
                    Err(_) => (rest, vec![pattern]),
                };
            let Ok((rest, printed)) = Self::with_suffixes(dialect, rest, patterns) else {
                continue;
            };
            let length = window.len() - rest.len();
            match &mut best {
                Some((longest, _)) if *longest > length => {}
                Some((longest, best)) if *longest == length => {
                    best.readings.extend(printed.readings)
                }
                _ => best = Some((length, printed)),
            }
        }
        best.map(|(length, printed)| (&text[length..], printed)).ok_or(NO_MATCH)
    }

    /// Reads a move that gives a second file in brackets, as either move: `Sf(h)g3`, `Ka(c)8`,
    /// `Q(g)h8`. Also returns how many bytes of the text are left.
    fn with_other_file(dialect: &Dialect, text: &str) -> Option<(usize, Self)> {
        let open =
            text.bytes().take(8).take_while(u8::is_ascii_graphic).position(|it| it == b'(')?;
        let &[_, file @ b'a'..=b'h', b')', next @ (b'a'..=b'h' | b'1'..=b'8'), ..] =
            &text.as_bytes()[open..]
        else {
            return None;
        };
        let (before, after, file) = (&text[..open], &text[open + 3..], char::from(file));
        // A second bracket would double the readings again.
        if before.is_empty()
            || after.bytes().take(8).take_while(u8::is_ascii_graphic).any(|it| it == b'(')
        {
            return None;
        }
        let other = match before.strip_suffix(|c| matches!(c, 'a'..='h')) {
            Some(stem) => format!("{stem}{file}{after}"),
            None if next.is_ascii_lowercase() => format!("{before}{file}{}", &after[1..]),
            None => return None,
        };
        let plain = format!("{before}{after}");
        let (rest, mut printed) = Self::parse(dialect, &plain).ok()?;
        let (other_rest, other) = Self::parse(dialect, &other).ok()?;
        printed.readings.extend(other.readings);
        (rest.len() < after.len() && rest == other_rest).then_some((rest.len(), printed))
    }

    /// Reads a defence such as `Sc7 ~`, which may be that move or any move of the man there.
    pub(super) fn parse_spaced_tilde<'t>(dialect: &Dialect, text: &'t str) -> Parsed<'t, Self> {
        text.bytes().take(12).find(|&byte| byte == b'~').ok_or(NO_MATCH)?;
        let (rest, plain) = Self::parse(dialect, text)?;
        let after = gap(rest)?.0.strip_prefix('~').ok_or(NO_MATCH)?;
        let joined = format!("{}~", &text[..text.len() - rest.len()]);
        let mut printed = Self::whole(dialect, &joined).ok_or(NO_MATCH)?;
        printed.readings.extend(plain.readings);
        Ok((after, printed))
    }

    /// Reads a text that is one move and nothing else.
    pub fn whole(dialect: &Dialect, text: &str) -> Option<Self> {
        Self::parse(dialect, text).ok().filter(|(rest, _)| rest.is_empty()).map(|(_, mv)| mv)
    }

    fn with_suffixes<'t>(
        dialect: &Dialect,
        mut text: &'t str,
        mut patterns: Vec<Box<dyn Pattern>>,
    ) -> Parsed<'t, Self> {
        let mut marks = Marks::default();
        loop {
            let is_marked = marks != Marks::default();
            // After a mark, a piece letter starts the next move and is no promotion.
            let suffixes =
                if is_marked && text.starts_with(char::is_alphabetic) { &[] } else { SUFFIXES };
            if let Some((rest, suffix)) = suffixes.iter().find_map(|form| form(dialect, text).ok())
            {
                patterns.push(suffix);
                text = rest;
            } else if let Ok((rest, more)) = Marks::parse(text) {
                marks.add(more);
                text = rest;
            } else if let Some(rest) =
                [":", "(:)", "(+)"].iter().find_map(|it| text.strip_prefix(it))
            {
                // A closing colon is a capture to some and punctuation to others. A sign in
                // brackets holds in some lines only.
                if rest.starts_with(char::is_alphanumeric) {
                    return Err(NO_MATCH);
                }
                text = rest;
            } else if !is_marked && goes_on(text) {
                return Err(NO_MATCH);
            } else {
                let is_open = patterns.iter().any(|it| it.covers_newcomers() || it.is_vague());
                if dialect.customs.contains(Customs::ENTRIES) && !is_open {
                    patterns.push(Box::new(NoEntry));
                }
                if dialect.signs.series && !patterns.iter().any(|it| it.is_vague()) {
                    let steps = patterns.iter().filter_map(|it| it.further_step()).collect();
                    patterns.push(Box::new(FurtherSteps(steps)));
                }
                return Ok((text, Self { readings: vec![patterns.into()], marks }));
            }
        }
    }

    /// Reads the entry of a list that follows the move `before`, and may take over its start:
    /// `Sc7/g7`, `Bxb3/c2`, `Re1/xe5`, `e8=S/B`. Also returns the entry written out in full.
    pub(super) fn parse_in_list<'t>(
        dialect: &Dialect,
        before: &str,
        text: &'t str,
    ) -> Parsed<'t, (Self, String)> {
        let mut best = Self::parse(dialect, text).ok().map(|(rest, printed)| {
            let length = text.len() - rest.len();
            (length, printed, text[..length].to_owned())
        });
        let window = &text[..text.floor_char_boundary(LONGEST)];
        let is_bare = dialect.square(window.trim_start_matches(['x', ':', '*', '×'])).is_ok();
        for stem in stems(dialect, before, is_bare, best.is_none() && dialect.man(text).is_ok()) {
            let whole = format!("{stem}{window}");
            let Ok((rest, printed)) = Self::parse(dialect, &whole) else { continue };
            let Some(length) = window.len().checked_sub(rest.len()).filter(|&n| n > 0) else {
                continue;
            };
            let full = format!("{stem}{}", &text[..length]);
            match &mut best {
                Some((own, best, written)) if *own == length => {
                    best.readings.extend(printed.readings);
                    *written = full;
                }
                // Only with its stem can an entry close the braces of a chain.
                Some((own, ..)) if *own > length || !stem.starts_with('{') => {}
                _ => best = Some((length, printed, full)),
            }
        }
        best.map(|(length, printed, full)| (&text[length..], (printed, full))).ok_or(NO_MATCH)
    }

    /// The best fit of any reading, and that reading's place.
    pub fn fit(&self, mv: &Move) -> (Fit, usize) {
        let fit = |reading: &Reading| {
            let form = reading[0].fit(mv);
            match form {
                Fit::No => form,
                _ => reading[1..].iter().map(|suffix| suffix.fit(mv)).fold(form, Fit::max),
            }
        };
        self.readings.iter().map(fit).zip(0..).min().unwrap_or((Fit::No, 0))
    }

    /// The only squares on which its moves can put men, if all its readings know them.
    pub fn stops(&self) -> Option<Vec<Square>> {
        let each = self.readings.iter().map(|reading| reading[0].stops());
        each.collect::<Option<Vec<_>>>().map(|stops| stops.concat())
    }

    /// Whether it stands for any of many moves.
    pub fn is_vague(&self) -> bool {
        self.readings.iter().any(|reading| reading[0].is_vague())
    }

    /// Whether it is more than the name of a square.
    pub fn names_a_man(&self) -> bool {
        self.readings.iter().any(|reading| reading[0].names_a_man())
    }

    /// Whether it could be the name of a man who stands on a square, as `Bd7` can.
    pub fn names(&self, Placed { square, man }: Placed) -> bool {
        let action =
            Action::Step { man, from: square, to: square, victim: None, en_passant: false };
        let after = Diagram::default();
        let stay = Move { side: Side::White, action, effects: Vec::new(), check: false, after };
        self.marks == Marks::default() && self.fit(&stay).0 <= Fit::Loose
    }

    /// Whether it is castling, or a capture that is said to be en passant.
    pub fn depends_on_the_past(&self) -> bool {
        self.readings.iter().flat_map(|reading| reading.iter()).any(|it| it.depends_on_the_past())
    }

    /// Whether it can stand for no move at all.
    pub fn may_pass(&self) -> bool {
        self.readings.iter().any(|reading| reading[0].may_pass())
    }
}

/// The text with a small first letter made a capital, if that leaves its length the same.
fn capitalised(text: &str) -> Option<String> {
    let first = text.chars().next().filter(|first| first.is_lowercase())?;
    let capitalised = format!("{}{}", first.to_uppercase(), &text[first.len_utf8()..]);
    (capitalised.len() == text.len()).then_some(capitalised)
}

/// Whether the text goes on with the same word, as after `e4` in `e4-pawn`.
fn goes_on(text: &str) -> bool {
    text.strip_prefix(|c| DASHES.contains(c)).unwrap_or(text).starts_with(char::is_alphanumeric)
}

/// The starts of a move that a square or a promotion letter after it in a list can take over.
fn stems<'b>(dialect: &Dialect, before: &'b str, square: bool, promotion: bool) -> Vec<&'b str> {
    let ends: &[char] = if before.starts_with('{') { &['(', '['] } else { &['(', '[', ' '] };
    let form = before.split(ends).next().unwrap_or(before);
    let mut offsets = form.char_indices().rev().map(|(offset, _)| offset);
    let Some((start, after)) =
        offsets.find_map(|offset| Some((offset, dialect.square(&form[offset..]).ok()?.0)))
    else {
        return Vec::new();
    };
    if square {
        let stem = &form[..start];
        let unsigned = stem.trim_end_matches(|c| "x:*×х".contains(c) || DASHES.contains(c));
        [unsigned, stem].into_iter().filter(|stem| !stem.is_empty()).collect()
    } else if promotion && dialect.man(after.trim_start_matches(['=', '/'])).is_ok() {
        vec![&form[..form.len() - after.len()]]
    } else {
        Vec::new()
    }
}
